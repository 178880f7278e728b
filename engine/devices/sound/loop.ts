// Where a loop comes round. The jukebox and the synth both ask here, so they stay in step.
import type { SoundFile } from "../../cartridge/sound/file.ts";
import { type Piece, SAMPLE_RATE } from "../../cartridge/sound/piece.ts";
import type { LoopPoints } from "./output.ts";

/** The frames of a file that a loop repeats. Points that a reloaded file no longer has give way to its own. */
export function loopFrames(file: SoundFile, { loopStart, loopEnd }: LoopPoints): [start: number, end: number] {
  const start = loopStart === undefined ? file.loopStart : Math.round(loopStart * file.rate);
  const end = loopEnd === undefined ? file.loopEnd : Math.min(Math.round(loopEnd * file.rate), file.frames);
  return start >= 0 && start < end ? [start, end] : [file.loopStart, file.loopEnd];
}

export function wrapped(position: number, start: number, end: number): number {
  return position < end ? position : start + ((position - start) % (end - start));
}

/** Where a looping piece is after this many samples. */
export function positionInLoop({ file, loopLength, length }: Piece, points: LoopPoints, samples: number): number {
  if (!file) return samples % (loopLength ?? length);
  const [start, end] = loopFrames(file, points);
  return wrapped(samples, (start * SAMPLE_RATE) / file.rate, (end * SAMPLE_RATE) / file.rate);
}
