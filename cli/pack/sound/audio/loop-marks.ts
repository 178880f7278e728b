// The loop that a sound file marks in itself, in the two ways that music tools and other engines use.
import type { IAudioMetadata } from "music-metadata";

/** In frames. The end is not included. */
export interface LoopMarks {
  start?: number;
  end?: number;
}

/** MP3 files keep such tags as TXXX frames. */
const LOOP_TAG = /^(?:TXXX:)?LOOP[_-]?(START|END|LENGTH)$/i;
const RIFF_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
/** Offsets in the body of a `smpl` chunk, the last three of them in its first loop. */
const SAMPLER = { loopCount: 28, start: 44, lastFrame: 48, size: 60 };

/** A whole number counts frames, and "1:02.5" or "62.5" is a time. Anything else is NaN. */
function framesIn(text: string, rate: number): number {
  if (/^\d+$/.test(text)) return Number(text);
  return Math.round(rate * text.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0));
}

/** LOOPSTART, with LOOPLENGTH as RPG Maker writes it or LOOPEND. */
export function loopInTags({ native }: IAudioMetadata, rate: number): LoopMarks {
  const found: Record<string, number | undefined> = {};
  for (const { id, value } of Object.values(native).flat()) {
    const kind = LOOP_TAG.exec(id)?.[1].toUpperCase();
    if (kind) found[kind] = framesIn(String(value).trim(), rate);
  }
  const { START: start, END: end, LENGTH: length } = found;
  // Tools write 0 for "to the end".
  return { start, end: length ? (start ?? 0) + length : end || undefined };
}

/** The first loop of a WAV file's `smpl` chunk. */
export function loopInWav(bytes: Uint8Array): LoopMarks | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.length; ) {
    const size = file.readUInt32LE(at + 4);
    const body = file.subarray(at + CHUNK_HEADER_BYTES, at + CHUNK_HEADER_BYTES + size);
    if (
      file.toString("latin1", at, at + 4) === "smpl" &&
      body.length >= SAMPLER.size &&
      body.readUInt32LE(SAMPLER.loopCount) > 0
    ) {
      return { start: body.readUInt32LE(SAMPLER.start), end: body.readUInt32LE(SAMPLER.lastFrame) + 1 };
    }
    at += CHUNK_HEADER_BYTES + size + (size % 2);
  }
  return undefined;
}
