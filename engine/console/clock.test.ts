import { describe, expect, it } from "vitest";
import { TICK_MILLISECONDS } from "../cartridge/tick-rate.ts";
import { FrameClock, MAX_TICKS_PER_FRAME } from "./clock.ts";

/** A display whose timestamps stray by up to `jitter` and are then rounded to a millisecond, as browsers' are. */
function* timestamps(hertz, seconds, jitter, start = 1000) {
  for (let frame = 0; frame < hertz * seconds; frame++) {
    const noise = (((frame * frame * 7919 + frame * 104729) % 1009) / 1009) * 2 - 1;
    yield Math.round(start + (frame * 1000) / hertz + noise * jitter);
  }
}

function play(times, clock = new FrameClock(() => 0)) {
  let ticks = 0;
  return [...times].map((time) => ({
    count: clock.frame(time, () => ticks++),
    position: ticks + clock.alpha,
    alpha: clock.alpha,
  }));
}

const total = (frames) => frames.reduce((sum, { count }) => sum + count, 0);

describe.each([0, 1, 2])("with %d ms of jitter", (jitter) => {
  it.each([30, 60, 75, 120, 144, 240])("gives 60 ticks a second at %d Hz", (hertz) => {
    expect(Math.abs(total(play(timestamps(hertz, 60, jitter))) - 3600)).toBeLessThanOrEqual(1);
  });

  it("gives exactly one tick a frame at 60 Hz", () => {
    expect(new Set(play(timestamps(60, 60, jitter)).map(({ count }) => count))).toEqual(new Set([1]));
  });

  it("gives exactly two at 30 Hz", () => {
    expect(
      new Set(
        play(timestamps(30, 60, jitter))
          .slice(1)
          .map(({ count }) => count),
      ),
    ).toEqual(new Set([2]));
  });

  it.each([30, 60, 75, 120, 144])("moves the picture evenly at %d Hz", (hertz) => {
    const frames = play(timestamps(hertz, 10, jitter)).slice(hertz);
    const steps = frames.slice(1).map(({ position }, i) => ((position - frames[i].position) * hertz) / 60);
    expect(Math.min(...steps)).toBeGreaterThan(0.9);
    expect(Math.max(...steps)).toBeLessThan(1.1);
    expect(frames.every(({ alpha }) => alpha >= 0 && alpha <= 1)).toBe(true);
  });

  it.each([59.94, 60.05])("makes up for %d Hz with single slips, and never flutters", (hertz) => {
    const frames = play(timestamps(hertz, 100, jitter));
    expect(Math.abs(total(frames) - 6000)).toBeLessThanOrEqual(2);
    expect(frames.filter(({ count }) => count !== 1).length).toBeLessThanOrEqual(Math.abs(hertz - 60) * 100 + 1);
  });
});

it.each([30, 60, 75, 120, 144])("drops a two-second stall at %d Hz", (hertz) => {
  const frames = play([...timestamps(hertz, 1, 1), ...timestamps(hertz, 2, 1, 4000)]);
  expect(frames[hertz].count).toBe(MAX_TICKS_PER_FRAME);
  const after = frames.slice(hertz + 1);
  expect(Math.max(...after.map(({ count }) => count))).toBe(hertz === 30 ? 2 : 1);
  expect(Math.abs(total(after) - 120)).toBeLessThanOrEqual(2);
});

it("catches up after one missed frame", () => {
  const times = [...timestamps(60, 2, 1)].filter((_, frame) => frame !== 60);
  expect(
    play(times)
      .slice(58, 63)
      .map(({ count }) => count),
  ).toEqual([1, 1, 2, 1, 1]);
});

it("follows a display that changes its rate", () => {
  const frames = play([...timestamps(144, 2, 1), ...timestamps(60, 3, 1, 3000)]);
  expect(Math.abs(total(frames) - 300)).toBeLessThanOrEqual(1);
  expect(frames.slice(-120).every(({ count }) => count === 1)).toBe(true);
});

it("does not spiral when a tick takes longer than its share", () => {
  let now = 0;
  const clock = new FrameClock(() => now);
  const counts = Array.from({ length: 100 }, () =>
    clock.frame(now, () => {
      now += 2 * TICK_MILLISECONDS;
    }),
  );
  expect(new Set(counts)).toEqual(new Set([1]));
});

it("forgets a pause", () => {
  const clock = new FrameClock(() => 0);
  play(timestamps(60, 1, 0), clock);
  clock.reset();
  expect(total(play(timestamps(60, 1, 0, 50_000), clock))).toBe(60);
});
