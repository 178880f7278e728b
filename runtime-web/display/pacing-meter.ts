// Measures the loop that advances the game. Nothing here reaches the console, so it cannot change a run.

export const PACING_PARTS = ["update", "draw", "present"] as const;
export type PacingPart = (typeof PACING_PARTS)[number];

/** Milliseconds that a frame spent on each part. */
export type FrameCost = Record<PacingPart, number>;

/** Times are in milliseconds. The percentiles are of the intervals between frames; the costs are means a frame. */
export interface PacingReport extends FrameCost {
  fps: number;
  /** The share of intervals over `LATE_MILLISECONDS`, from 0 to 1. */
  late: number;
  p95: number;
  p99: number;
  worst: number;
}

/** One and a half frames at 60 Hz: longer than jitter, and shorter than a missed frame. */
export const LATE_MILLISECONDS = 25;
const REPORT_MILLISECONDS = 2000;

export class PacingMeter {
  /** The latest report; there is none for the first two seconds. */
  report?: PacingReport;
  /** Told of every frame, with the time since the one before. */
  onFrame?: (interval: number, cost: Readonly<FrameCost>) => void;
  private readonly intervals: number[] = [];
  private readonly cost: FrameCost = { update: 0, draw: 0, present: 0 };
  private readonly totals: FrameCost = { ...this.cost };
  private elapsed = 0;
  private last?: number;

  constructor(private readonly onReport?: (report: PacingReport) => void) {}

  spend(part: PacingPart, milliseconds: number): void {
    this.cost[part] += milliseconds;
  }

  endFrame(timestamp: number): void {
    if (this.last !== undefined) this.count(timestamp - this.last);
    this.skip();
    this.last = timestamp;
  }

  /** Leaves out the time since the last frame: a pause is no hitch. */
  skip(): void {
    this.last = undefined;
    for (const part of PACING_PARTS) this.cost[part] = 0;
  }

  private count(interval: number): void {
    this.onFrame?.(interval, this.cost);
    for (const part of PACING_PARTS) this.totals[part] += this.cost[part];
    this.intervals.push(interval);
    this.elapsed += interval;
    if (this.elapsed < REPORT_MILLISECONDS) return;
    this.report = this.summarise();
    this.intervals.length = 0;
    this.elapsed = 0;
    for (const part of PACING_PARTS) this.totals[part] = 0;
    this.onReport?.(this.report);
  }

  private summarise(): PacingReport {
    const sorted = this.intervals.sort((a, b) => a - b);
    const frames = sorted.length;
    const percentile = (share: number): number => sorted[Math.ceil(frames * share) - 1];
    return {
      fps: (frames * 1000) / this.elapsed,
      late: sorted.filter((interval) => interval > LATE_MILLISECONDS).length / frames,
      p95: percentile(0.95),
      p99: percentile(0.99),
      worst: percentile(1),
      update: this.totals.update / frames,
      draw: this.totals.draw / frames,
      present: this.totals.present / frames,
    };
  }
}

/** The report as three short lines. */
export function describePacing(report: PacingReport | undefined): string {
  if (!report) return "Frame times appear after two seconds of play";
  const times = (...names: (keyof PacingReport)[]): string =>
    `${names.map((name) => `${name} ${report[name].toFixed(1)}`).join(" · ")} ms`;
  return [
    `${report.fps.toFixed(0)} fps · ${(report.late * 100).toFixed(1)}% over ${LATE_MILLISECONDS} ms`,
    times("p95", "p99", "worst"),
    times(...PACING_PARTS),
  ].join("\n");
}
