// What code that was written for other Lua hosts expects.
import { describe, expect, test } from "vitest";
import { loadGame, TIERS } from "../../../tooling/testing/game.ts";
import { BareLua } from "../../../tooling/testing/lua.ts";

describe.each(TIERS)("on the %s tier", (tier) => {
  const files = {
    "kit/init.lua": 'return { name = ..., part = require(... .. ".part") }',
    "kit/part.lua": 'return "part"',
    "both.lua": 'return "file"',
    "both/init.lua": 'return "folder"',
    "vec2.lua": 'return { mine = true, engine = require("vec2") }',
  };
  const lua = new BareLua({ tier, files });

  test.each([
    ['unpack == table.unpack, loadstring("return ...")(4), math.mod(-7, 3), ("a b"):gfind("%a")()', "true 4 -1 a"],
    ["table.maxn({ 1, [7.5] = 1, x = 1 }), table.maxn({}), table.getn({ 1, 2 }), math.log10(1e15)", "7.5 0 2 15"],
    ['require("kit").name, require("kit").part, require("both"), require("os") == os', "kit part file true"],
    ['require("vec2").mine, require("vec2").engine == vec2, vec2.mine', "true true nil"],
    ["io, love, btn, setfenv, math.type", "nil nil nil nil nil"],
    [
      "0.1 ^ 3, 1.1 ^ -7, (-3) ^ 33, 2 ^ -1074, 0 ^ -1, (-1 / 0) ^ 3",
      "0.0010000000000000002 0.5131581182307065 -5559060566555523 5e-324 inf -inf",
    ],
  ])("%s", (expressions, shown) => expect(lua.show(expressions)).toBe(shown));

  test("every power of ten equals its numeral", () => {
    const source = 'for n = -307, 308 do if 10 ^ n ~= tonumber("1e" .. n) then console.log(n) end end';
    expect(lua.run(source)).toEqual([]);
  });

  test.each([
    ['io.write("hi")', "(global 'io'); a game has no files: floppy keeps saves"],
    ["function love.draw() end", "(global 'love'); that is LÖVE's: use _update and _draw"],
    ["if btn(0) then end", "(global 'btn'); for PICO-8's btn, use ctrl.pressing"],
    ["spr(1, 2, 3)", "attempt to call a table value (global 'spr'); for PICO-8's spr, use spr.draw"],
    ["os.exit()", "(field 'exit'); a game cannot close its page"],
    ['local name = "bit" require(name)', "module 'bit' not found (that is LuaJIT's: use bit32"],
  ])("%s says what to use", (source, message) => {
    expect(loadGame(source, { tier }).tick().error).toContain(message);
  });

  test.each(["local x = line.x", "count = 3 count()", "time = {} time()", "local love; love.x = 1"])(
    "%s is about the game's own variable",
    (source) => expect(lua.attempt(source).error).not.toMatch(/PICO|LÖVE/),
  );

  test("rnd gives any number between bounds that leave no choice of whole ones", () => {
    const spread = (bounds) =>
      lua.show(`(function()
        local low, high, whole = math.huge, -math.huge, true
        for _ = 1, 500 do
          local n = math.rnd(${bounds})
          low, high, whole = math.min(low, n), math.max(high, n), whole and n % 1 == 0
        end
        return ("%.1f %.1f"):format(low, high), whole
      end)()`);
    expect(["0.8, 1.2", "-0.5, 0.5", "1, 1.5", "0.5, 3", "1, 4.5", "2, 4"].map(spread)).toEqual([
      "0.8 1.2 false",
      "-0.5 0.5 false",
      "1.0 1.5 false",
      "0.5 3.0 false",
      "1.0 3.0 true",
      "2.0 3.0 true",
    ]);
    expect(lua.attempt("math.rnd(1.2, 0.8)").error).toContain("the interval is empty");
  });
});
