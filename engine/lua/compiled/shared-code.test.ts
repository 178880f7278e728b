import { expect, test } from "vitest";
import { cartridgeOf, TestGame } from "../../../tooling/testing/game.ts";

const protoOf = ({ console: { lua } }, name) => lua.protoOf(lua.get(lua.globals, name));

test("consoles of one game share its code, and nothing that it changes", () => {
  const cartridge = cartridgeOf(`
    local Thing = { size = function() return 1 end }
    Thing.__index = Thing
    local thing, total = setmetatable({}, Thing), 0
    local count = coroutine.wrap(function() for i = 1, 100 do coroutine.yield(i) end end)
    function _update()
      if ctrl.pressed(keys.space) then Thing.size, math.floor = function() return 10 end, math.ceil end
      for _ = 1, 2000 do total = total + thing:size() end
      console.log(total, math.floor(0.5), count())
    end`);
  const [one, other] = [new TestGame(cartridge).play(), new TestGame(cartridge).play()];
  expect(protoOf(one, "_update")).toBe(protoOf(other, "_update"));
  one.press("space").play();
  other.play();
  expect([one.log.at(-1), other.log.at(-1)]).toEqual(["22000 1 2", "4000 0 2"]);
});

test("a console that keeps states has code of its own, and so has text that a game loads", () => {
  const cartridge = cartridgeOf('loaded = load("return 1", "game.lua") function _update() end');
  const [one, other, keeper] = [{}, {}, { keepsStates: true }].map((host) => new TestGame(cartridge, host).play());
  expect(protoOf(one, "_update")).toBe(protoOf(other, "_update"));
  expect(protoOf(one, "_update")).not.toBe(protoOf(keeper, "_update"));
  expect(protoOf(one, "loaded")).not.toBe(protoOf(other, "loaded"));
});
