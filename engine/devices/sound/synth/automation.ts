// Follows a part's level, pan and pitch as they change under its notes. The oscillator knows only a note's time, so a
// bend is played by running that time faster or slower, which keeps the wave unbroken.
import {
  SAMPLE_RATE,
  STEP_LEFT,
  STEP_POSITION,
  STEP_RIGHT,
  STEP_SIZE,
  STEP_SPEED,
  STEP_VIBRATO,
} from "../../../cartridge/sound/piece.ts";
import { BLOCK, sine } from "./signal.ts";

const VIBRATO_HZ = 5.5;
/** The share of the way to a new level that each sample goes: about 3 ms in all, against clicks. */
const LEVEL_SLEW = 1 / 128;

export class Automation {
  /** What `advance` leaves for each sample: the two channels' gains, and seconds on the bent clock. */
  readonly left = new Float64Array(BLOCK);
  readonly right = new Float64Array(BLOCK);
  readonly clock = new Float64Array(BLOCK);
  /** Where the current step starts in `steps`. */
  private step = 0;
  /** The sample after the last that was worked out. Silences are skipped. */
  private reached = -1;
  private leftLevel = Number.NaN;
  private rightLevel = Number.NaN;
  private seconds = Number.NaN;

  constructor(private readonly steps: Float64Array) {}

  rewind(): void {
    this.step = 0;
    this.reached = -1;
  }

  /** Works out `count` samples, at most a block, from `position` on. */
  advance(position: number, count: number): void {
    const { steps, left, right, clock } = this;
    if (position !== this.reached) {
      this.seek(position);
      this.leftLevel = steps[this.step + STEP_LEFT];
      this.rightLevel = steps[this.step + STEP_RIGHT];
      this.seconds = 0;
    }
    let { leftLevel, rightLevel, seconds } = this;
    for (let i = 0; i < count; i++) {
      const step = this.seek(position + i);
      leftLevel += (steps[step + STEP_LEFT] - leftLevel) * LEVEL_SLEW;
      rightLevel += (steps[step + STEP_RIGHT] - rightLevel) * LEVEL_SLEW;
      left[i] = leftLevel;
      right[i] = rightLevel;
      clock[i] = seconds;
      const depth = steps[step + STEP_VIBRATO];
      const wobble = depth === 0 ? 1 : 1 + depth * sine(((position + i) * VIBRATO_HZ) / SAMPLE_RATE);
      seconds += (steps[step + STEP_SPEED] * wobble) / SAMPLE_RATE;
    }
    this.leftLevel = leftLevel;
    this.rightLevel = rightLevel;
    this.seconds = seconds;
    this.reached = position + count;
  }

  private seek(position: number): number {
    const { steps } = this;
    while (this.step + STEP_SIZE < steps.length && steps[this.step + STEP_SIZE + STEP_POSITION] <= position) {
      this.step += STEP_SIZE;
    }
    return this.step;
  }
}
