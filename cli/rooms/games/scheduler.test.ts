import { expect, test } from "vitest";
import { Lane, Scheduler } from "./scheduler.ts";

function setUp() {
  const world = { time: 0, wakesAt: Number.POSITIVE_INFINITY, news: [] as (() => void)[], failures: [] as unknown[] };
  const scheduler = new Scheduler({
    now: () => world.time,
    poll: () => world.news.shift()?.(),
    wakeAt: (time) => Object.assign(world, { wakesAt: time }),
  });
  const lane = () => new Lane(scheduler, (thrown) => world.failures.push(thrown));
  /** Works for that long by the room's own clock, looking at it as the watchdog does. */
  const work = (room: Lane, milliseconds: number) => {
    for (const began = room.ownTime(); room.ownTime() - began < milliseconds; ) world.time++;
  };
  return { world, scheduler, lane, work };
}

test("a room keeps its time while others are in long calls, which are not charged for it", () => {
  const { world, lane, work } = setUp();
  const [steady, slow, slower] = [lane(), lane(), lane()];
  const lateness: number[] = [];
  const tick = (due: number) =>
    steady.after(due - world.time, () => {
      lateness.push(world.time - due);
      work(steady, 2);
      tick(due + 16);
    });
  tick(16);
  slower.after(100, () => work(slower, 1000));
  slow.run(() => work(slow, 600));
  expect(world.time).toBe(1600 + 2 * lateness.length);
  expect(lateness.length).toBeGreaterThan(100);
  expect(Math.max(...lateness)).toBeLessThan(16);
});

test("what comes for a room in the middle of a call waits, in order, and its timer is not lost", () => {
  const { world, scheduler, lane, work } = setUp();
  const room = lane();
  const order: string[] = [];
  world.news = ["first", "second"].map((name) => () => room.run(() => order.push(name)));
  room.after(5, () => order.push("timer"));
  room.after(0, () => {
    work(room, 50);
    order.push("call");
  });
  scheduler.runDue();
  expect([order, world.wakesAt]).toEqual([["call", "first", "second"], 5]);
  scheduler.runDue();
  expect(order.at(-1)).toBe("timer");
});

test("a throw reaches its own room's handler, and not the call that it ran inside", () => {
  const { world, lane, work } = setUp();
  const [outer, inner] = [lane(), lane()];
  inner.after(1, () => {
    throw "broken";
  });
  outer.run(() => work(outer, 50));
  expect([world.failures, world.time]).toEqual([["broken"], 50]);
});
