// The bank of a game that has no sound file, and the instruments of a file that lists none.
import {
  type Bank,
  INSTRUMENT_SLOTS,
  type Instrument,
  newEffect,
  newInstrument,
  newSequence,
  type Wave,
} from "../../cartridge/sound/bank.ts";

const EFFECT_COUNT = 32;
const SEQUENCE_COUNT = 8;

export type Recipe = readonly [
  name: string,
  wave: Wave,
  envelope: readonly [attack: number, decay: number, sustain: number, release: number],
  harmonics: readonly number[],
  dutyCycle?: number,
];

const STOCK: readonly Recipe[] = [
  ["clarinet", "TRIANGLE", [0.01, 0.1, 0.8, 0.5], [1.1, 0.3, 0.031, 0.039, 0.345, 0.29, 0.0119]],
  ["violon", "SINE", [0.1, 0.1, 0.9, 0.05], [1, 0.65, 0.7, 0.55, 0.45, 0.35, 0.3]],
  ["obos", "SAW_TOOTH", [0.1, 0.1, 0.9, 0.05], [1, 0.05, 0.01]],
  ["drum", "DRUM", [0.001, 0.01, 1, 0.05], [1]],
  ["bass", "PULSE", [0.005, 0.15, 0.6, 0.1], [1, 0.5, 0.25, 0.12, 0.06], 0.25],
  ["lead", "SQUARE", [0.01, 0.08, 0.85, 0.15], [1, 0, 0.45, 0, 0.25, 0, 0.15]],
  ["pluck", "TRIANGLE", [0.002, 0.2, 0.05, 0.08], [1, 0.4, 0.3, 0.15, 0.08, 0.04, 0.02]],
  ["snare", "NOISE", [0.001, 0.08, 0.1, 0.05], [1, 0.8, 0.5, 0.3]],
];

export function instrumentFrom([name, wave, envelope, weights, duty]: Recipe, index: number): Instrument {
  const plain = newInstrument(index);
  const [attack, decay, sustain, release] = envelope;
  const harmonics = plain.harmonics.map((_, k) => weights[k] ?? 0);
  return { ...plain, name, wave, attack, decay, sustain, release, harmonics, dutyCycle: duty ?? plain.dutyCycle };
}

export function stockBank(): Bank {
  return {
    instruments: Array.from({ length: INSTRUMENT_SLOTS }, (_, slot) =>
      slot < STOCK.length ? instrumentFrom(STOCK[slot], slot) : null,
    ),
    musicalBars: Array.from({ length: EFFECT_COUNT }, (_, index) => newEffect(index)),
    sequences: Array.from({ length: SEQUENCE_COUNT }, (_, index) => newSequence(index)),
  };
}
