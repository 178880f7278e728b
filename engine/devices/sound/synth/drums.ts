// The DRUM wave: a pitch's place in the octave chooses a drum. The numbers in each recipe are Hz and rates of decay.
import { sine } from "./signal.ts";

export type Drum = "kick" | "snare" | "closed hat" | "open hat" | "crash" | "high tom" | "low tom";

/** By semitone from C. */
export const DRUMS: readonly Drum[] = [
  ...(["kick", "kick", "snare", "snare", "closed hat", "open hat"] as const),
  ...(["open hat", "crash", "crash", "high tom", "high tom", "low tom"] as const),
];
const OCTAVE = DRUMS.length;
const C0_HZ = 16.3516;

/** Notes the drum of the frequency at `frequencies[at]` in `drums[at]`, and says whether it needs a draw of noise. */
export function chooseDrum(frequencies: Float64Array, drums: Uint8Array, at: number): boolean {
  const semitones = frequencies[at] > 0 ? Math.round(OCTAVE * Math.log2(frequencies[at] / C0_HZ)) : 0;
  drums[at] = semitones - OCTAVE * Math.floor(semitones / OCTAVE);
  const drum = DRUMS[drums[at]];
  return drum !== "kick" && drum !== "high tom" && drum !== "low tom";
}

/** A tone starts `bend` Hz above `hz`. The snare's has no bend, and dies away at its `bendRate`. */
const RECIPES: Record<Drum, { hz: number; rate: number; bend: number; bendRate: number }> = {
  kick: { hz: 50, rate: 15, bend: 100, bendRate: 40 },
  snare: { hz: 180, rate: 15, bend: 0, bendRate: 20 },
  "closed hat": { hz: 3527, rate: 60, bend: 0, bendRate: 0 },
  "open hat": { hz: 3527, rate: 8, bend: 0, bendRate: 0 },
  crash: { hz: 4200, rate: 3, bend: 0, bendRate: 0 },
  "high tom": { hz: 120, rate: 10, bend: 80, bendRate: 25 },
  "low tom": { hz: 80, rate: 8, bend: 70, bendRate: 20 },
};
const RECIPES_BY_SEMITONE = DRUMS.map((drum) => RECIPES[drum]);

const DECAY_STEPS = 256;
/** By then it is under a billionth. */
const LONGEST_DECAY = 21;
const DECAYS = Float64Array.from({ length: DECAY_STEPS * LONGEST_DECAY + 1 }, (_, at) => Math.exp(-at / DECAY_STEPS));

/** `Math.exp(-x)` to within 1e-8, in a fraction of its time. */
function decay(x: number): number {
  if (!(x < LONGEST_DECAY)) return 0;
  const step = (x * DECAY_STEPS) | 0;
  const rest = x - step * (1 / DECAY_STEPS);
  return DECAYS[step] * (1 - rest * (1 - 0.5 * rest));
}

/** A block's worth of drums to strike. */
export interface Strikes {
  /** Seconds into the note, for each sample. */
  times: Float64Array;
  /** For each sample, each partial's place in DRUMS. */
  drums: Uint8Array;
  samples: Float64Array;
}

export function addDrums(strikes: Strikes, weights: Float64Array, white: Float64Array, count: number): void {
  const { times, drums, samples } = strikes;
  let strike = 0;
  let draw = 0;
  for (let i = 0; i < count; i++) {
    const t = times[i];
    for (let k = 0; k < weights.length; k++) {
      const drum = DRUMS[drums[strike]];
      // With more calls than these, V8 would not inline them all, and would allocate for their fractions.
      const { hz, rate, bend, bendRate } = RECIPES_BY_SEMITONE[drums[strike++]];
      const fade = decay(rate * t);
      const bent = bendRate > 0 ? decay(bendRate * t) : 0;
      const tone = sine((hz + bend * bent) * t);
      let value = tone * fade;
      if (drum === "kick") value += 0.8 * decay(200 * t);
      else if (drum === "snare") value = 0.3 * tone * bent + 0.7 * white[draw++] * fade;
      else if (drum === "closed hat" || drum === "open hat")
        value = (0.6 * tone * sine(4735 * t) + 0.4 * white[draw++]) * fade;
      else if (drum === "crash") value = (0.1 * (tone + sine(5386 * t) + sine(3750 * t)) + 0.7 * white[draw++]) * fade;
      samples[i] += weights[k] * Math.min(Math.max(value, -1), 1);
    }
  }
}
