import { expect, test } from "vitest";
import { writeFolder } from "../tooling/testing/cli.ts";
import { loadGame } from "./index.ts";

const GAME = {
  "_tiny.json": JSON.stringify({ resolution: { width: 3, height: 1 }, colors: ["#000000", "#ff8000"] }),
  "game.lua": `local x = 0
function _update()
  if ctrl.pressing(keys.right) then x = x + 1 console.log(x) end
  if ctrl.pressed(keys.space) then error("boom") end
end
function _draw() gfx.cls(1) gfx.pset(x, 0, 2) end`,
};

test("a program steps a game, presses its keys and reads its screen", async () => {
  const [game, other] = [await loadGame(writeFolder(GAME)), await loadGame(writeFolder(GAME), { vm: "fengari" })];
  game.press("right");
  game.step(2);
  game.release("right");
  game.step(5);
  other.step();
  expect(game.log).toEqual(["1", "2"]);
  expect([...game.screen().pixels]).toEqual([1, 1, 2]);
  expect([...other.screen().rgba.subarray(0, 4)]).toEqual([255, 128, 0, 255]);
});

test("a Lua error and an unknown key are thrown", async () => {
  const game = await loadGame(writeFolder(GAME));
  expect(() => game.press("jump")).toThrow('There is no key "jump"');
  game.press("space");
  expect(() => game.step()).toThrow("game.lua:4: boom");
});

test("a game is saved with the keys that are held, and restored there or in another load", async () => {
  const folder = writeFolder(GAME);
  const [game, other] = [await loadGame(folder), await loadGame(folder)];
  game.press("right");
  game.step(2);
  const state = game.save();
  game.release("right");
  game.step(3);
  for (const each of [game, other]) {
    each.restore(state);
    each.step();
  }
  expect([game.log, other.log]).toEqual([["1", "2", "3"], ["3"]]);
  expect(() => game.restore(state.subarray(0, 99))).toThrow("the saved state is damaged");
});
