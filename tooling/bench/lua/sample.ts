import { summarise, type Timing } from "../measure.ts";

/** The workloads log their checksum at tick 10. */
export const MIN_TICKS = 12;
export const MAX_TICKS = 2000;
export const SECONDS_EACH = 0.7;

export interface Outcome extends Timing {
  checksum: string;
}

/** Ticks for a fixed time, so that slow and fast runtimes take equally long. */
export function sample(tick: () => void, checksum: () => string): Outcome {
  const samples: number[] = [];
  const end = performance.now() + SECONDS_EACH * 1000;
  while (samples.length < MIN_TICKS || (samples.length < MAX_TICKS && performance.now() < end)) {
    const start = performance.now();
    tick();
    samples.push(performance.now() - start);
  }
  return { ...summarise(samples), checksum: checksum() };
}
