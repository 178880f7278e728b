import { describe, expect, it } from "vitest";
import { loadGame, TIERS } from "../../tooling/testing/game.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import { Recorder } from "./recorder.ts";
import { divergenceWarning, emptyRecording } from "./recording.ts";
import { Replay } from "./replay.ts";

const GAME = `x, best = 30, floppy.get("best") or 0
function _update()
  x = x + ctrl.stick().x + math.sin(math.rnd(7))
  if ctrl.pressed("south") then best = best + 1 floppy.put("best", best) ctrl.rumble() end
  console.log(x, best, floppy.stored(), ctrl.touch().x)
end
function _draw(alpha) gfx.pset(x + alpha * 9, math.rnd(48), tiny.frame % 7 + 1) end`;

function hostInto(heard) {
  const note = (value) => heard.push(value);
  return { now: () => 0, timeoutSeconds: 10, log: note, warn() {}, error: note };
}

/** Plays with uneven frames, on storage that fills up after its first write. */
function playAndRecord(tier) {
  const real = new MemoryStorage({ "test-best": "40", "other-secret": "1" });
  const write = real.write.bind(real);
  real.write = (key, text) => {
    if (text !== "41") throw new Error("full");
    write(key, text);
  };
  const recorder = new Recorder(real);
  const game = loadGame(GAME, { tier, seed: 77, storage: recorder, recorder });
  for (let tick = 0; tick < 60; tick++) {
    if (tick % 20 === 5) game.press("z").release("z");
    if (tick % 7 === 0) game.console.send({ type: "stick", player: 0, source: "gamepad", x: (tick % 3) - 0.7, y: -0 });
    game.console.send({ type: "pointer", x: tick, y: 0 });
    game.console.tick();
    for (let draw = 0; draw < tick % 3; draw++) game.console.draw((tick * 0.37 + draw / 3) % 1);
  }
  return { game, real, recording: JSON.parse(JSON.stringify(recorder.recording(game.console))) };
}

describe.each(TIERS)("on the %s tier", (tier) => {
  it("replays to the same log and pixels, with the saves as they were", () => {
    const { game, real, recording } = playAndRecord(tier);
    expect(recording).toMatchObject({ version: 2, seed: 77, tier, ticks: 60, failedWrites: [1, 2] });
    expect(recording.saves).toEqual({ "test-best": "40" });
    const heard = [];
    const replay = new Replay(game.console.cartridge, recording, hostInto(heard));
    while (!replay.finished) replay.step();
    expect(heard).toEqual(game.log);
    expect(replay.console.graphics.screen.pixels).toEqual(game.pixels);
    expect(real.read("test-best")).toBe("41");
  });
});

it("lets the game see what another tab saves, and replays that too", () => {
  const real = new MemoryStorage({ "test-best": "1" });
  const recorder = new Recorder(real);
  const game = loadGame('function _update() console.log(floppy.get("best"), floppy.get("new")) end', {
    storage: recorder,
    recorder,
  });
  game.tick();
  real.write("test-best", "9");
  real.write("test-new", "2");
  game.tick();
  const heard = [];
  const replay = new Replay(game.console.cartridge, recorder.recording(game.console), hostInto(heard));
  while (!replay.finished) replay.step();
  expect([game.log, heard]).toEqual([["1 nil", "9 2"], game.log]);
});

it("doubts a recording with a reload, unless it has checks to tell by", () => {
  const recording = { ...emptyRecording(0, "compiled"), reloads: [60] };
  expect(divergenceWarning(recording)).toContain("reloaded after tick 60");
  expect(divergenceWarning({ ...recording, checks: [] })).toBeUndefined();
});
