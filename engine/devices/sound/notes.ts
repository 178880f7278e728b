// Note names, such as Cs4 or Bb2, and their pitches.
import { pow } from "../../math/deterministic.ts";

export const SHARP_NAMES = ["C", "Cs", "D", "Ds", "E", "F", "Fs", "G", "Gs", "A", "As", "B"] as const;
const FLAT_NAMES = ["C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B"] as const;
export const OCTAVE = SHARP_NAMES.length;
/** C0 to B8. */
export const SEMITONE_COUNT = 9 * OCTAVE;
const A4 = 57;
const A4_HZ = 440;
/** Tiny's table has this one a hundredth of a Hz below the rule. */
const D8 = 98;
const D8_HZ = 4698.63;

export function noteName(semitone: number, names: readonly string[] = SHARP_NAMES): string {
  return `${names[semitone % OCTAVE]}${Math.floor(semitone / OCTAVE)}`;
}

/** Every name, with its semitones from C0. */
export const SEMITONES: ReadonlyMap<string, number> = new Map(
  Array.from({ length: SEMITONE_COUNT }, (_, semitone) => semitone).flatMap((semitone) =>
    [SHARP_NAMES, FLAT_NAMES].map((names) => [noteName(semitone, names), semitone] as const),
  ),
);

/** `name` must be one of SEMITONES. */
export function semitoneOf(name: string): number {
  return SEMITONES.get(name) as number;
}

/** Hz, to a hundredth. */
export function pitchOf(semitone: number): number {
  return semitone === D8 ? D8_HZ : Math.round(100 * A4_HZ * pow(2, (semitone - A4) / OCTAVE)) / 100;
}
