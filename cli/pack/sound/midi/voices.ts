// Which of the synth's sounds stands in for each General MIDI instrument.
import { OCTAVE } from "../../../../engine/devices/sound/notes.ts";
import type { Recipe } from "../../../../engine/devices/sound/stock.ts";
import { DRUMS, type Drum } from "../../../../engine/devices/sound/synth/drums.ts";

const PROGRAMS_PER_FAMILY = 8;

const PIANO: Recipe = ["piano", "SINE", [0.003, 0.9, 0.3, 0.12], [1, 0.45, 0.2, 0.1]];
const BELL: Recipe = ["bell", "SINE", [0.002, 0.6, 0.15, 0.3], [1, 0, 0, 0.3]];
const ORGAN: Recipe = ["organ", "SINE", [0.01, 0.05, 0.9, 0.05], [1, 0.7, 0.4, 0.3]];
const GUITAR: Recipe = ["guitar", "TRIANGLE", [0.002, 0.5, 0.25, 0.1], [1, 0.4, 0.25]];
const BASS: Recipe = ["bass", "TRIANGLE", [0.004, 0.25, 0.7, 0.05], [1, 0.3]];
const STRINGS: Recipe = ["strings", "SAW_TOOTH", [0.06, 0.1, 0.8, 0.15], [0.6]];
const BRASS: Recipe = ["brass", "SAW_TOOTH", [0.02, 0.15, 0.7, 0.06], [0.8]];
const REED: Recipe = ["reed", "PULSE", [0.02, 0.1, 0.8, 0.06], [0.45], 0.3];
const FLUTE: Recipe = ["flute", "SINE", [0.04, 0.1, 0.85, 0.08], [1, 0.15]];
const LEAD: Recipe = ["lead", "SQUARE", [0.004, 0.1, 0.8, 0.05], [0.45]];
const PAD: Recipe = ["pad", "TRIANGLE", [0.2, 0.2, 0.8, 0.4], [1, 0.3]];
const NOISE: Recipe = ["noise", "NOISE", [0.02, 0.3, 0.4, 0.2], [1]];
export const KIT: Recipe = ["kit", "DRUM", [0.001, 0.01, 1, 0.05], [1]];

/** In General MIDI's order, from pianos to sound effects. */
const FAMILIES = [
  PIANO,
  BELL,
  ORGAN,
  GUITAR,
  BASS,
  STRINGS,
  STRINGS,
  BRASS,
  REED,
  FLUTE,
  LEAD,
  PAD,
  PAD,
  GUITAR,
  BELL,
  NOISE,
];

/** Seconds that each drum rings for, whatever its note's length, and the percussion keys that strike it. */
const KIT_KEYS: Record<Drum, [seconds: number, keys: number[]]> = {
  kick: [0.25, [35, 36]],
  snare: [0.22, [37, 38, 39, 40]],
  "open hat": [0.35, [46, 51, 53, 59]],
  crash: [1.1, [49, 52, 55, 57]],
  "high tom": [0.3, [47, 48, 50, 60, 62, 63, 65]],
  "low tom": [0.4, [41, 43, 45, 61, 64, 66]],
  "closed hat": [0.06, []],
};

export function recipeFor(program: number): Recipe {
  return FAMILIES[Math.floor(program / PROGRAMS_PER_FAMILY) % FAMILIES.length];
}

/** The note that makes the kit play a percussion key. The small instruments are all a closed hat. */
export function drumFor(key: number): { semitone: number; duration: number } {
  const drum = DRUMS.find((each) => KIT_KEYS[each][1].includes(key)) ?? "closed hat";
  return { semitone: 2 * OCTAVE + DRUMS.indexOf(drum), duration: KIT_KEYS[drum][0] };
}
