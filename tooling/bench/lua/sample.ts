import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { percentile, summarise, type Timing } from "../measure.ts";

/** The workloads log their checksum at tick 10. */
export const MIN_TICKS = 12;
export const MAX_TICKS = 2000;
export const SECONDS_EACH = 0.7;

/** A player feels the first second, in which the JIT is still at work. */
const FIRST_TICKS = 60;

/** How a workload is run. By default it is for a fixed time, so that slow and fast runtimes take equally long. */
export interface Plan {
  /** For a game whose work changes as it goes on. */
  ticks?: number;
  /**
   * Whether the first and the last second of `ticks` run at 60 Hz, which lets the caches and the processor cool as in a
   * real game. The median is then that of the last second.
   */
  paced?: boolean;
}

export interface Outcome extends Timing {
  /** The mean of the first ticks, of which the very first loads the game. */
  first: number;
  checksum: string;
}

export function outcomeOf(samples: readonly number[], checksum: string): Outcome {
  const first = samples.slice(0, FIRST_TICKS);
  return { ...summarise(samples), first: first.reduce((sum, time) => sum + time) / first.length, checksum };
}

export async function sample(tick: () => void, checksum: () => string, { ticks, paced }: Plan = {}): Promise<Outcome> {
  const samples: number[] = [];
  const began = performance.now();
  let start = began;
  const hasTime = (): boolean => samples.length < MAX_TICKS && performance.now() < began + SECONDS_EACH * 1000;
  while (ticks ? samples.length < ticks : samples.length < MIN_TICKS || hasTime()) {
    const isPaced = paced && (samples.length < FIRST_TICKS || samples.length >= (ticks ?? 0) - TICKS_PER_SECOND);
    if (isPaced)
      await new Promise((resolve) => setTimeout(resolve, start + 1000 / TICKS_PER_SECOND - performance.now()));
    start = performance.now();
    tick();
    samples.push(performance.now() - start);
  }
  const outcome = outcomeOf(samples, checksum());
  return paced ? { ...outcome, median: percentile(samples.slice(-TICKS_PER_SECOND), 0.5) } : outcome;
}
