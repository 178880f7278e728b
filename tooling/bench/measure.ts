/** One line of the report: Mote's figure, and the peer's from the same run. */
export interface Row {
  name: string;
  unit: string;
  mote: number;
  p99?: number;
  peer?: { name: string; value: number };
  /** What the project aims for, in words. */
  target?: string;
}

/** A file in `suites/` exports one of these as its default. `words` are the arguments after the suite's name. */
export type Suite = (words: string[]) => Promise<Row[]>;

export interface Timing {
  median: number;
  p99: number;
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

/** Leaves out the first half of the samples, which is the JIT's warm-up. */
export function summarise(samples: readonly number[]): Timing {
  const warm = samples.slice(samples.length >> 1);
  return { median: percentile(warm, 0.5), p99: percentile(warm, 0.99) };
}

/** Milliseconds that a step takes, over `count` calls. */
export function timeSteps(count: number, step: () => void): Timing {
  const samples: number[] = [];
  for (let i = 0; i < count; i++) {
    const start = performance.now();
    step();
    samples.push(performance.now() - start);
  }
  return summarise(samples);
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}
