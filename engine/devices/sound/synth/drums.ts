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
      const drum = DRUMS[drums[strike++]];
      let value: number;
      if (drum === "kick") {
        value = sine((50 + 100 * Math.exp(-40 * t)) * t) * Math.exp(-15 * t) + 0.8 * Math.exp(-200 * t);
      } else if (drum === "snare") {
        value = 0.3 * sine(180 * t) * Math.exp(-20 * t) + 0.7 * white[draw++] * Math.exp(-15 * t);
      } else if (drum === "closed hat" || drum === "open hat") {
        const decay = drum === "open hat" ? -8 : -60;
        value = (0.6 * sine(3527 * t) * sine(4735 * t) + 0.4 * white[draw++]) * Math.exp(decay * t);
      } else if (drum === "crash") {
        value = (0.1 * (sine(4200 * t) + sine(5386 * t) + sine(3750 * t)) + 0.7 * white[draw++]) * Math.exp(-3 * t);
      } else if (drum === "high tom") {
        value = sine((120 + 80 * Math.exp(-25 * t)) * t) * Math.exp(-10 * t);
      } else {
        value = sine((80 + 70 * Math.exp(-20 * t)) * t) * Math.exp(-8 * t);
      }
      samples[i] += weights[k] * Math.min(Math.max(value, -1), 1);
    }
  }
}
