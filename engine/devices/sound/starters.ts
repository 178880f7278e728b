// Ready-made effects to start from, each with an instrument of its own.
import { type Bank, type Effect, type Instrument, isSame, sweepOf } from "../../cartridge/sound/bank.ts";
import { instrumentFrom, type Recipe } from "./stock.ts";

/** At this tempo a beat is a tenth of a second. */
const TEMPO = 600;

export interface Starter {
  recipe: Recipe;
  /** Hz a second; below zero it falls. */
  sweep?: number;

  notes: readonly (readonly [name: string, beat: number, duration: number])[];
  volume: number;
}

export const STARTERS: readonly Starter[] = [
  {
    recipe: ["jump", "PULSE", [0.002, 0.12, 0.5, 0.06], [1], 0.35],
    sweep: 1100,
    notes: [["D4", 0, 1.5]],
    volume: 0.45,
  },
  {
    recipe: ["coin", "SQUARE", [0.001, 0.25, 0.3, 0.15], [1]],
    notes: [
      ["A5", 0, 0.5],
      ["E6", 0.5, 2],
    ],
    volume: 0.4,
  },
  { recipe: ["hit", "SAW_TOOTH", [0.001, 0.1, 0.3, 0.04], [1, 0.6]], sweep: -1000, notes: [["F4", 0, 1]], volume: 0.9 },
  {
    recipe: ["explosion", "NOISE", [0.002, 0.45, 0.4, 0.5], [1]],
    sweep: -1100,
    notes: [
      ["C6", 0, 4],
      ["C5", 0.5, 3],
    ],
    volume: 1,
  },
];

function instrumentOf({ recipe, sweep }: Starter, slot: number): Instrument {
  const instrument = instrumentFrom(recipe, slot);
  if (sweep)
    Object.assign(sweepOf(instrument), { active: true, sweep: Math.abs(sweep), acceleration: sweep > 0 ? 1 : 0 });
  return instrument;
}

/** The slot that holds a starter's instrument unchanged, or else the first free one, or else -1. */
export function slotForStarter({ instruments }: Bank, starter: Starter): number {
  const same = instruments.findIndex((each, slot) => isSame(each, instrumentOf(starter, slot)));
  return same >= 0 ? same : instruments.indexOf(null);
}

/** Puts a starter's instrument in `slot`, and makes `effect` play it. */
export function applyStarter(bank: Bank, effect: Effect, slot: number, starter: Starter): void {
  const { recipe, notes, volume } = starter;
  bank.instruments[slot] = instrumentOf(starter, slot);
  const beats = notes.map(([note, beat, duration]) => ({ note, beat, duration, volume: 1 }));
  Object.assign(effect, { name: recipe[0], instrumentIndex: slot, tempo: TEMPO, volume, beats });
}
