// What a wrong guess looks and sounds like.
import { describe, expect, test } from "vitest";
import { cartridgeOf } from "../../../../tooling/testing/game.ts";
import { SimulatedMatch } from "../../../../tooling/testing/net/simulated-match.ts";
import type { SoundCommand } from "../../../devices/sound/output.ts";

/** The first screen is far away and is watched. The second is beside the authority, so the first guesses it wrongly. */
function setUp(source: string, host = {}) {
  const match = new SimulatedMatch(cartridgeOf(source));
  const far = match.join({ lag: 200 }, { host, draws: true });
  match.run(0.5);
  const near = match.join();
  match.run(2);
  const tap = (screen: typeof far, button: "south" | "east" = "south") => {
    screen.set(button, true);
    screen.set(button, false);
  };
  return { match, far, near, tap };
}

describe("sound, rumble and messages", () => {
  const GAME = `function _update()
    if ctrl.pressed("south", 1) then fuse = tiny.frame + 3 end
    if ctrl.pressed("east", 2) then fuse, defused = nil, true end
    if tiny.frame == fuse and not defused then
      sound.play({ note = "C3", duration = 2 }) ctrl.rumble(1, 0.3, 1) page.send("boom") console.log("boom")
    end
    if ctrl.pressed("south", 2) then
      if hum then hum.stop() hum = nil else hum = sound.play({ note = "C5", duration = 1, loop = true }) end
    end
  end`;
  function listen() {
    const heard: SoundCommand[] = [];
    const felt: unknown[] = [];
    const sound = { beginTick() {}, send: (command: SoundCommand) => heard.push(command) };
    const host = { sound, rumble: () => felt.push("rumble"), message: ({ name }) => felt.push(name) };
    const match = setUp(GAME, host);
    // The screen's own game may have been playing music.
    expect(heard.splice(0)).toEqual([{ kind: "silence" }]);
    return { ...match, heard, felt };
  }

  test("happen once, however often their tick is played", () => {
    const { match, far, near, tap, heard, felt } = listen();
    tap(far);
    for (let frame = 0; frame < 40; frame++) {
      near.client.send({ type: "stick", player: 0, source: "gamepad", x: frame / 40, y: 0 });
      match.run(1 / 60);
      if (frame === 5) expect([heard.length, felt, far.log]).toEqual([1, ["rumble"], []]);
    }
    expect(far.client.figures.lastCorrection).toBeGreaterThan(10);
    expect([heard.map(({ kind }) => kind), felt, far.log]).toEqual([["play"], ["rumble", "boom"], ["boom"]]);
  });

  test("a sound that was guessed wrongly fades out, and its message and log never leave", () => {
    const { match, far, near, tap, heard, felt } = listen();
    tap(far);
    match.run(0.05);
    tap(near, "east");
    match.run(1);
    expect(heard).toMatchObject([{ kind: "play" }, { kind: "stop", id: heard[0].id, fade: 0.08 }]);
    expect([felt, far.log]).toEqual([["rumble"], []]);
  });

  test("a loop that only the correction started joins in where it should be, and stops with the game's", () => {
    const { match, near, tap, heard } = listen();
    for (const _ of [1, 2]) {
      tap(near);
      match.run(0.5);
    }
    expect(heard).toMatchObject([
      { kind: "play", loop: true },
      { kind: "stop", id: heard[0].id },
    ]);
    expect(heard[0].offset / 44_100).toBeCloseTo(0.22, 1);
  });
});

describe("juice.smooth", () => {
  /** Where the far screen draws the thing in each frame, from just before the near player moves it by 100. */
  function film(move: string): number[] {
    const { match, far, near, tap } = setUp(`thing = { x = 0, y = 0 }
      function _update() if ctrl.pressed("south", 2) then ${move} end end
      function _draw(alpha) console.log((juice.smooth(thing, alpha))) end`);
    far.log.length = 0;
    tap(near);
    match.run(1);
    const frames = far.log.map(Number);
    return frames.slice(frames.findIndex((x) => x !== 0) - 1);
  }

  test("eases from the pose that was on screen, 95% of the way in 190 ms, and never overshoots", () => {
    const frames = film("thing.x = 100");
    expect(frames).toEqual(frames.toSorted((a, b) => a - b));
    expect([frames[1] < 10, frames[11] < 95, frames[12] > 95, frames.at(-1) <= 100]).toEqual([true, true, true, true]);
  });

  test("juice.snap still cuts", () => {
    expect(film("thing.x = 100 juice.snap(thing)").slice(0, 3)).toEqual([0, 100, 100]);
  });

  test("a guess that was right about a thing leaves its motion alone, though its ticks are played again", () => {
    const { match, far, near } = setUp(`thing = { x = 0, y = 0 }
      function _update() thing.x = tiny.frame * 2 end
      function _draw(alpha) console.log(juice.smooth(thing, 0.5) - thing.x) end`);
    far.log.length = 0;
    near.beforeFrame = () => near.client.send({ type: "stick", player: 0, source: "gamepad", x: match.random(), y: 0 });
    match.run(1);
    expect([new Set(far.log), far.client.figures.lastCorrection > 10]).toEqual([new Set(["-1"]), true]);
  });
});
