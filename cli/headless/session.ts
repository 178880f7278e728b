import type { Tier } from "../../engine/lua/lua.ts";
import { divergenceWarning, emptyRecording } from "../../engine/replay/recording.ts";
import { Replay, type ReplayHost } from "../../engine/replay/replay.ts";
import { Packer } from "../pack/packer.ts";

export interface SessionOptions {
  /** A recording, or a list of events. */
  input?: string;
  /** The recording's, or else 0. */
  seed?: number;
  /** The recording's, or else the compiled tier. */
  vm?: Tier;
}

/** Packs a game and readies it to be played, with the input file if there is one. */
export async function openSession(
  directory: string,
  { input, seed, vm }: SessionOptions,
  host: ReplayHost,
): Promise<Replay> {
  const { cartridge, warnings } = await new Packer(directory).pack();
  const read =
    input === undefined ? emptyRecording(0, "compiled") : (await import("./input-file.ts")).readInputFile(input);
  const recording = { ...read, seed: seed ?? read.seed, tier: vm ?? read.tier };
  for (const warning of [...warnings, divergenceWarning(recording)]) if (warning) host.warn(warning);
  if (read.ticks > 0 && (recording.seed !== read.seed || recording.tier !== read.tier)) {
    host.warn(
      `${input} was recorded with --seed ${read.seed} --vm ${read.tier}, so the replay may differ from what was played.`,
    );
  }
  return new Replay(cartridge, recording, host);
}
