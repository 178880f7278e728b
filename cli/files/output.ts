// A path that the user gives for a command's result may replace an earlier result, and nothing else: one slip of the
// shell's completion must not turn a recording, a test or a drawing into a GIF. So results are made recognisable.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";
import { crc32 } from "node:zlib";
import { CARTRIDGE_TYPE } from "../../engine/cartridge/exported-page.ts";
import { SAMPLE_RATE } from "../../engine/cartridge/sound/piece.ts";
import { TICKS_PER_SECOND } from "../../engine/cartridge/tick-rate.ts";
import { STATE_SIGNATURE } from "../../engine/console/state-file.ts";
import { explaining, UserError } from "../user-error.ts";
import { writeFileAtomically } from "./write.ts";

export type OutputKind = "png" | "gif" | "wav" | "zip" | "html" | "state";

/** As in Tiny. Nothing else has these names, and earlier versions left no mark in a GIF. */
export const DEFAULT_ARCHIVE = "tiny-export.zip";
export const DEFAULT_FILM = "recording.gif";

const MARK = "Mote capture";
/** More than the head of an exported page, with its icon, or the list at the end of a zip. */
const LOOK_BYTES = 64 * 1024;
const WAV_HEADER_BYTES = 44;
/** Two channels of 16 bits. */
const WAV_FRAME_BYTES = 4;

function pngChunk(type: string, text: string): Buffer {
  const chunk = Buffer.from(`....${type}${text}....`, "latin1");
  chunk.writeUInt32BE(text.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** Each goes just before the end of its file, which is that many bytes long. An editor that saves the file moves or drops it. */
const COMMENTS = {
  png: { bytes: pngChunk("tEXt", `Software\0${MARK}`), ending: 12 },
  gif: { bytes: Buffer.from([0x21, 0xfe, MARK.length, ...Buffer.from(MARK), 0]), ending: 1 },
};

function endsOf(path: string, size: number): Buffer[] {
  const file = openSync(path, "r");
  try {
    return [0, Math.max(0, size - LOOK_BYTES)].map((position) => {
      const bytes = Buffer.alloc(Math.min(size, LOOK_BYTES));
      readSync(file, bytes, { position });
      return bytes;
    });
  } finally {
    closeSync(file);
  }
}

/** Many programs take all after a WAV's header for sound, so it has no comment. It is stereo, and lasts whole ticks. */
function isSoundOfTicks(head: Buffer, size: number): boolean {
  const tickBytes = (WAV_FRAME_BYTES * SAMPLE_RATE) / TICKS_PER_SECOND;
  if (size % tickBytes !== WAV_HEADER_BYTES || head.toString("latin1", 36, 40) !== "data") return false;
  return head.readUInt16LE(22) === 2 && head.readUInt32LE(28) === WAV_FRAME_BYTES * SAMPLE_RATE;
}

function isResult(path: string, size: number, kind: OutputKind): boolean {
  const [head, tail] = endsOf(path, size);
  if (kind === "html") return head.includes(`<script type="${CARTRIDGE_TYPE}"`);
  if (kind === "zip")
    return (
      basename(path) === DEFAULT_ARCHIVE ||
      ["mote.js", "index.html", "licenses.txt"].every((name) => tail.includes(name))
    );
  if (kind === "state") return head.toString("latin1", 0, STATE_SIGNATURE.length) === STATE_SIGNATURE;
  if (kind === "wav") return isSoundOfTicks(head, size);
  if (kind === "gif" && basename(path) === DEFAULT_FILM && head.toString("latin1", 0, 3) === "GIF") return true;
  const { bytes, ending } = COMMENTS[kind];
  return tail.subarray(-ending - bytes.length, -ending).equals(bytes);
}

function marked(content: Uint8Array, kind: OutputKind): Uint8Array {
  if (kind !== "png" && kind !== "gif") return content;
  const { bytes, ending } = COMMENTS[kind];
  return Buffer.concat([content.subarray(0, -ending), bytes, content.subarray(-ending)]);
}

/** A file that a command is going to write. */
export class Output {
  /** Refuses at once, before any work, a path that holds something else. */
  constructor(
    readonly path: string,
    private readonly kind: OutputKind,
  ) {
    this.check();
  }

  write(content: Uint8Array): void {
    this.check();
    writeFileAtomically(this.path, marked(content, this.kind));
  }

  private check(): void {
    const { path, kind } = this;
    explaining(`Cannot write ${path}`, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size === 0 || isResult(path, stats.size, kind)) return;
      throw new UserError(
        `${path} exists, and this command did not make it; write to another name, or delete it first.`,
      );
    });
  }
}
