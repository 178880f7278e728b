// Plays a sound file at 44,100 Hz. The position is counted in the file's own frames, and the interpolation reads on
// across a loop's seam, so a loop is gapless at any sample rate.
import { SAMPLE_RATE } from "../../../cartridge/sound/piece.ts";
import { loopFrames, wrapped } from "../loop.ts";
import type { PlayCommand } from "../output.ts";
import type { Samples } from "./samples.ts";
import type { Stream } from "./stream.ts";

const FULL_SCALE = 32_767;
/** Seconds that a sound waits for its samples. After that it runs on unheard, to stay where the game believes it is. */
const PATIENCE = { music: 0.5, oneShot: 0.1 };
/** A Lanczos window of this many frames, worked out for this many places between two frames. */
const TAPS = 8;
const PHASES = 1024;
const REACH = TAPS / 2;

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

/** For each phase, the weights of the frames from `REACH - 1` before it. They add up to a full-scale sample of 1. */
function lanczosKernel(): Float64Array {
  const weights = new Float64Array(PHASES * TAPS);
  for (let phase = 0; phase < PHASES; phase++) {
    const row = weights.subarray(phase * TAPS, (phase + 1) * TAPS);
    for (let tap = 0; tap < TAPS; tap++) {
      const distance = tap - (REACH - 1) - phase / PHASES;
      row[tap] = sinc(distance) * sinc(distance / REACH);
    }
    const total = row.reduce((sum, weight) => sum + weight);
    for (let tap = 0; tap < TAPS; tap++) row[tap] /= total * FULL_SCALE;
  }
  return weights;
}

let sharedKernel: Float64Array | undefined;

export class FileStream implements Stream {
  readonly stereo: boolean;
  /** There is none for a file at the output's own rate. */
  private readonly kernel?: Float64Array;
  private readonly loop: boolean;
  /** All in frames of the file. `end` is the loop's, or else the file's. */
  private readonly start: number;
  private readonly end: number;
  private readonly step: number = 1;
  private position = 0;
  private cameRound = false;
  /** Samples that it may still wait for. */
  private patience: number;

  constructor(
    private readonly samples: Samples,
    command: PlayCommand,
  ) {
    const { file } = samples;
    this.stereo = file.channels > 1;
    this.loop = command.loop;
    [this.start, this.end] = this.loop ? loopFrames(file, command) : [0, file.frames];
    this.step = file.rate / SAMPLE_RATE;
    this.patience = SAMPLE_RATE * (command.loop || command.music ? PATIENCE.music : PATIENCE.oneShot);
    this.moveTo(Math.floor(command.offset * this.step));
    if (this.step === 1) return;
    sharedKernel ??= lanczosKernel();
    this.kernel = sharedKernel;
  }

  get ended(): boolean {
    return this.position >= this.end;
  }

  read(left: Float64Array, right: Float64Array, count: number): void {
    const { position, step, end, kernel } = this;
    left.fill(0, 0, count);
    if (this.stereo) right.fill(0, 0, count);
    if (this.samples.ready < Math.min(position + count * step + REACH, end)) this.wait(count);
    else if (kernel) this.interpolate(kernel, left, right, count);
    else this.copy(left, right, count);
  }

  private wait(count: number): void {
    if (this.patience > 0) this.patience -= count;
    else this.moveTo(this.position + count * this.step);
  }

  private moveTo(position: number): void {
    this.position = this.loop ? wrapped(position, this.start, this.end) : position;
  }

  private copy(left: Float64Array, right: Float64Array, count: number): void {
    const { stereo, loop, start, end } = this;
    const { values } = this.samples;
    let frame = this.position | 0;
    for (let i = 0; i < count && frame < end; i++) {
      left[i] = values[stereo ? 2 * frame : frame] / FULL_SCALE;
      if (stereo) right[i] = values[2 * frame + 1] / FULL_SCALE;
      if (++frame === end && loop) frame = start;
    }
    this.position = frame;
  }

  private interpolate(kernel: Float64Array, left: Float64Array, right: Float64Array, count: number): void {
    const { stereo, loop, start, end, step } = this;
    const { values } = this.samples;
    let { position, cameRound } = this;
    for (let i = 0; i < count && position < end; i++) {
      const whole = position | 0;
      const row = (((position - whole) * PHASES) | 0) * TAPS;
      const first = cameRound ? start : 0;
      let leftSum = 0;
      let rightSum = 0;
      for (let tap = 0; tap < TAPS; tap++) {
        let frame = whole + tap - (REACH - 1);
        if (frame >= end || frame < first) {
          // Silence lies before the file and after it, and a loop's other end lies across its seam.
          if (frame >= end ? !loop : !cameRound) continue;
          frame = start + ((frame - start + TAPS * (end - start)) % (end - start));
        }
        leftSum += kernel[row + tap] * values[stereo ? 2 * frame : frame];
        if (stereo) rightSum += kernel[row + tap] * values[2 * frame + 1];
      }
      left[i] = leftSum;
      if (stereo) right[i] = rightSum;
      position += step;
      for (; loop && position >= end; position -= end - start) cameRound = true;
    }
    this.position = position;
    this.cameRound = cameRound;
  }
}
