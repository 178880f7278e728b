import { expect, test } from "vitest";
import { describePacing, PacingMeter, type PacingReport } from "./pacing-meter.ts";

function measure(intervals: (number | "pause")[]) {
  const reports: PacingReport[] = [];
  const meter = new PacingMeter((report) => reports.push(report));
  let time = 0;
  for (const interval of [0, ...intervals]) {
    if (interval === "pause") meter.skip();
    time += interval === "pause" ? 60_000 : interval;
    meter.spend("update", 1);
    meter.spend("update", 2);
    meter.spend("draw", 4);
    meter.spend("present", 0.5);
    meter.endFrame(time);
  }
  return reports;
}

test("reports every two seconds", () => {
  const reports = measure([...Array(94).fill(18), 26, 30, 32, 40, 60, 120, ...Array(100).fill(20)]);
  expect(reports).toEqual([
    { fps: 50, late: 0.06, p95: 26, p99: 60, worst: 120, update: 3, draw: 4, present: 0.5 },
    { fps: 50, late: 0, p95: 20, p99: 20, worst: 20, update: 3, draw: 4, present: 0.5 },
  ]);
  expect(describePacing(reports[0])).toBe(
    "50 fps · 6.0% over 25 ms\np95 26.0 · p99 60.0 · worst 120.0 ms\nupdate 3.0 · draw 4.0 · present 0.5 ms",
  );
});

test("a pause is no hitch", () => {
  expect(measure([...Array(50).fill(20), "pause", ...Array(50).fill(20)])).toMatchObject([{ fps: 50, worst: 20 }]);
});
