// Sounds to test with, and ways to listen.
import type { Bank } from "../../engine/cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE } from "../../engine/cartridge/sound/piece.ts";
import { OfflineAudio } from "../../engine/devices/sound/offline.ts";
import type { PlayCommand } from "../../engine/devices/sound/output.ts";
import { applyStarter, STARTERS, slotForStarter } from "../../engine/devices/sound/starters.ts";
import { stockBank } from "../../engine/devices/sound/stock.ts";
import type { Synth } from "../../engine/devices/sound/synth/synth.ts";

const FULL_SCALE = 32_767;

type Samples = ArrayLike<number>;

export function playCommand(piece: Piece, changes: Partial<PlayCommand> = {}): PlayCommand {
  const plain = { id: 1, loop: false, music: false, volume: 1, pitch: 1, pan: 0, fade: 0, offset: 0 };
  return { kind: "play", piece, ...plain, ...changes };
}

/** The synth's next samples, left and right. */
export function render(synth: Synth, count: number): [Float32Array, Float32Array] {
  const channels: [Float32Array, Float32Array] = [new Float32Array(count), new Float32Array(count)];
  synth.render(...channels);
  return channels;
}

/** An output that gives back what it has recorded, from -1 to 1. */
export class Listener extends OfflineAudio {
  channel(side: "left" | "right" = "left"): Float32Array {
    const samples = this.samples();
    return new Float32Array(samples.length / 2).map((_, i) => samples[2 * i + (side === "left" ? 0 : 1)] / FULL_SCALE);
  }
}

/** Where one is longer, the other counts as silent. */
export function largestDifference(a: Samples, b: Samples): number {
  let largest = 0;
  for (let i = 0; i < Math.max(a.length, b.length); i++)
    largest = Math.max(largest, Math.abs((a[i] ?? 0) - (b[i] ?? 0)));
  return largest;
}

export function peak(samples: Samples): number {
  return largestDifference(samples, []);
}

/** Hz of a plain wave, from its first rise through zero to its last. */
export function frequencyOf(samples: Samples, sampleRate = SAMPLE_RATE): number {
  const rises: number[] = [];
  for (let i = 1; i < samples.length; i++) {
    if (samples[i - 1] < 0 && samples[i] >= 0) rises.push(i - samples[i] / (samples[i] - samples[i - 1]));
  }
  return ((rises.length - 1) * sampleRate) / (rises[rises.length - 1] - rises[0]);
}

/** The stock instruments, and each starter as an effect. */
export function starterBank(): Bank {
  const bank = stockBank();
  for (const [index, starter] of STARTERS.entries()) {
    applyStarter(bank, bank.musicalBars[index], slotForStarter(bank, starter), starter);
  }
  return bank;
}
