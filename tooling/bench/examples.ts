// The example games, and somebody to play them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { headlessHost } from "../../cli/headless/host.ts";
import { Packer } from "../../cli/pack/packer.ts";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { emptyRecording, type Recording } from "../../engine/timeline/recording.ts";
import type { ReplayHost } from "../../engine/timeline/replay.ts";

export const CARTS = fileURLToPath(new URL("../../carts", import.meta.url));
const TICKS_PER_KEY = 15;
const PLAYED_KEYS = [KEYS.space, KEYS.right, KEYS.up, KEYS.z, KEYS.left, KEYS.right, KEYS.down];

export interface Game {
  name: string;
  cartridge: Cartridge;
}

/** An error would make a game fast and small, so it ends the benchmark. */
export const host: ReplayHost = {
  ...headlessHost({ log() {}, error() {} }),
  error({ file, line, message }) {
    throw new Error(`${file}:${line}: ${message}`);
  },
};

export function someonePlaying(ticks: number): Recording {
  const recording = { ...emptyRecording(1, "compiled"), ticks };
  for (let turn = 0; turn * TICKS_PER_KEY < ticks; turn++) {
    const [key, frame] = [PLAYED_KEYS[turn % PLAYED_KEYS.length], 1 + turn * TICKS_PER_KEY];
    recording.input.push({ ...keyEvent(key, true), frame }, { ...keyEvent(key, false), frame: frame + TICKS_PER_KEY });
  }
  return recording;
}

export function milliseconds(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** Those of these names, or else all. */
export async function packExamples(names: readonly string[]): Promise<Game[]> {
  const all = readdirSync(CARTS).filter((entry) => existsSync(join(CARTS, entry, "_tiny.json")));
  const chosen = all.filter((name) => names.includes(name));
  const games: Game[] = [];
  for (const name of chosen.length > 0 ? chosen : all)
    games.push({ name, cartridge: (await new Packer(join(CARTS, name)).pack()).cartridge });
  return games;
}

export function bytesInUse(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
