// Turns a display's frames into 60 ticks a second. Browsers round and jitter their timestamps, so the clock first
// smooths them: each frame is taken to last the display's usual period, and the difference is paid back a little at a
// time. The smoothed time fills an accumulator, whose remainder is alpha. On a display that runs at the ticks' own
// rate, or half of it, the accumulator may stray a little outside 0 to 1 rather than alternate between 0 and 2 ticks.
import { TICK_MILLISECONDS } from "../cartridge/tick-rate.ts";
import { clamp } from "../math/clamp.ts";

/** Enough for a display at 7.5 Hz. Anything longer is a hitch, which is dropped rather than played fast. */
export const MAX_TICKS_PER_FRAME = 8;

/** A timestamp further than this from where it was expected is a missed frame or a new rate, not jitter. */
const JITTER_MILLISECONDS = 5;
/** The share of the difference from real time that a frame pays back. */
const PAYBACK = 0.1;
/** How many frames the display's period is averaged over. */
const PERIOD_FRAMES = 32;
/** A period this near to a whole number of ticks is taken to be in step with them. */
const IN_STEP_TICKS = 0.1;
/** How far outside 0 to 1 the accumulator may go to keep in step. */
const SLACK_TICKS = 0.25;
/** Leaves half a tick of room for jitter on either side, before the period is known. */
const STARTING_ALPHA = 0.5;

export class FrameClock {
  private last?: number;
  private period = TICK_MILLISECONDS;
  private periodSamples = 0;
  private wasSurprised = false;
  /** Real time that the smoothed time has yet to catch up with. */
  private lag = 0;
  private accumulator = STARTING_ALPHA;

  /** `now` gives milliseconds, and tells the clock when a frame has used up its time. */
  constructor(private readonly now: () => number) {}

  /** Where the picture stands between the last two ticks, from 0 to 1. */
  get alpha(): number {
    return clamp(this.accumulator, 0, 1);
  }

  /** Calls `tick` for each tick that is due at a display frame, and returns how many that was. */
  frame(timestamp: number, tick: () => void): number {
    const due = this.last === undefined ? 1 : this.ticksDue(this.smooth(timestamp - this.last));
    this.last = timestamp;
    const deadline = this.now() + TICK_MILLISECONDS;
    let done = 0;
    while (done < Math.min(due, MAX_TICKS_PER_FRAME) && (done === 0 || this.now() < deadline)) {
      tick();
      done++;
    }
    return done;
  }

  /** Forgets the time since the last frame. Call it after a pause. */
  reset(): void {
    this.last = undefined;
    this.lag = 0;
    this.accumulator = STARTING_ALPHA;
  }

  private smooth(elapsed: number): number {
    const owed = this.lag + elapsed;
    const surprised = Math.abs(owed - this.period) > JITTER_MILLISECONDS;
    const step = Math.max(0, surprised ? owed : this.period + (owed - this.period) * PAYBACK);
    this.lag = surprised ? 0 : owed - step;
    // One surprise is a missed frame. Two running mean that the rate has changed.
    if (surprised && this.wasSurprised) this.periodSamples = 0;
    if (!surprised || this.periodSamples === 0) {
      this.periodSamples = Math.min(this.periodSamples + 1, PERIOD_FRAMES);
      this.period += (elapsed - this.period) / this.periodSamples;
    }
    this.wasSurprised = surprised;
    return step;
  }

  private ticksDue(milliseconds: number): number {
    this.accumulator += milliseconds / TICK_MILLISECONDS;
    const ticksPerFrame = this.period / TICK_MILLISECONDS;
    const usual = Math.round(ticksPerFrame);
    const left = this.accumulator - usual;
    const inStep = usual > 0 && Math.abs(ticksPerFrame - usual) < IN_STEP_TICKS;
    const keepsStep = inStep && left > -SLACK_TICKS && left < 1 + SLACK_TICKS;
    const due = keepsStep ? usual : Math.max(0, Math.floor(this.accumulator));
    this.accumulator -= due;
    return due;
  }
}
