import { errorText } from "../../engine/lua/error-text.ts";
import type { Tier } from "../../engine/lua/lua.ts";
import { divergenceWarning, emptyRecording, isOfMatch, type Recording } from "../../engine/timeline/recording.ts";
import { Replay, type ReplayHost } from "../../engine/timeline/replay.ts";
import type { Output } from "../files/output.ts";
import { type Packed, Packer } from "../pack/packer.ts";
import { bundlePageScript } from "../pack/page-script.ts";
import { Reviewer } from "../pack/review.ts";
import { printable } from "../terminal/text.ts";

export interface SessionOptions {
  /** A recording, or a list of events. */
  input?: string;
  /** The recording's, or else 0. */
  seed?: number;
  /** The recording's, or else the compiled tier. */
  vm?: Tier;
  /** Plays all of a recording with the game as it is now, and none of the versions that it holds. */
  newCode?: boolean;
}

/** What the flags ask to be played. It warns if that may not show what was recorded. */
export async function chooseRecording(
  { input, seed, vm, newCode }: SessionOptions,
  warn: (line: string) => void,
): Promise<Recording> {
  const read =
    input === undefined ? emptyRecording(0, "compiled") : (await import("./input-file.ts")).readInputFile(input);
  const recording = { ...read, seed: seed ?? read.seed, tier: vm ?? read.tier };
  // The two tiers take a save differently.
  if (newCode || recording.tier !== read.tier) recording.earlier = undefined;
  const warning = divergenceWarning(recording);
  if (warning) warn(warning);
  if (read.ticks > 0 && !read.checks && (recording.seed !== read.seed || recording.tier !== read.tier)) {
    warn(
      `${input} was recorded with --seed ${read.seed} --vm ${read.tier}, so the replay may differ from what was played.`,
    );
  }
  return recording;
}

export interface Session {
  replay: Replay;
  packed: Packed;
  /** Warns of what `mote export` would, and that the run may never have come to. */
  review(): Promise<void>;
}

/** Packs a game and readies it to be played, with the input file if there is one. `outputs` will be written after it. */
export async function openSession(
  directory: string,
  options: SessionOptions,
  host: ReplayHost,
  outputs: (Output | undefined)[] = [],
): Promise<Session> {
  const packer = new Packer(directory);
  const packed = await packer.pack();
  for (const output of outputs) if (output) packer.files.checkNotOwn(output.path);
  for (const warning of packed.warnings) host.warn(warning);
  const recording = await chooseRecording(options, (line) => host.warn(line));
  const { codeSwapper } = recording.earlier?.length ? await import("../../engine/lua/reload/swapper.ts") : host;
  const Kind = isOfMatch(recording) ? (await import("../../engine/timeline/match-replay.ts")).MatchReplay : Replay;
  return {
    replay: new Kind(packed.cartridge, recording, { ...host, codeSwapper }),
    packed,
    async review(): Promise<void> {
      const { errors, warnings } = new Reviewer(packer.files).review(packed);
      for (const problem of [...errors, ...warnings]) host.warn(printable(errorText(problem)));
      const { page } = packed.settings;
      if (page === undefined) return;
      const bundled = await bundlePageScript(packer.files, page).catch(({ message }: Error) => ({
        warnings: [message],
      }));
      for (const warning of bundled.warnings) host.warn(warning);
    },
  };
}
