import { newInstrument, sweepOf, type Wave } from "../../cartridge/sound/bank.ts";
import { type Piece, releaseSeconds } from "../../cartridge/sound/piece.ts";
import { makePart, makePiece } from "./compile.ts";

/** Leaves room for four at once before the output clips. */
const BEEP_GAIN = 0.5;

/** One note that needs no sound file. Times are in seconds. */
export interface Beep {
  wave: Wave;
  frequency: number;
  /** Until the release. */
  duration: number;
  attack: number;
  decay: number;
  sustain: number;
  release: number;
  /** Hz a second, as heard. */
  sweep: number;
  dutyCycle: number;
}

export function compileBeep({
  frequency,
  duration,
  sweep,
  wave,
  attack,
  decay,
  sustain,
  release,
  dutyCycle,
}: Beep): Piece {
  const instrument = { ...newInstrument(0), wave, attack, decay, sustain, release, dutyCycle, harmonics: [1] };
  // A fall stops short of 0 Hz, below which the pitch would rise again and the sharp waves would get very loud.
  const heard = Math.max(sweep, -frequency / (duration + releaseSeconds(instrument)));
  // A wave's phase is its frequency times the time, which doubles a sweep. For noise the frequency is a filter's.
  Object.assign(sweepOf(instrument), { active: sweep !== 0, sweep: wave === "NOISE" ? heard : heard / 2 });
  return makePiece([makePart(instrument, [{ start: 0, duration, pitch: frequency, gain: BEEP_GAIN }], false)], "sum");
}
