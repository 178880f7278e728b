import { describe, expect, test } from "vitest";
import { loadGame, runGame, TIERS } from "../../../tooling/testing/game.ts";

const LINES = `local function lines()
  local found = {}
  for level = 2, 9 do found[#found + 1] = (debug.getinfo(level) or {}).currentline end
  console.log(table.concat(found, " "))
end
`;

describe.each(TIERS)("on the %s tier", (tier) => {
  const log = (source, more) => runGame(source, { tier, ...more }).log;

  test.each([
    ["calls", "local function a() lines() end\nlocal function b() a() end\nb()\na()", ["6 7 8", "6 9"]],
    ["a tail call", "local function a() lines() end\nlocal function b() return a() end\nb()", ["6 8"]],
    ["a metamethod", "local t = setmetatable({}, { __add = function() lines() end })\nlocal x = t + 1", ["6 7"]],
    [
      "callbacks",
      "string.gsub('ab', '.', function()\nlines() end)\ntostring(setmetatable({}, { __tostring = function()\nlines() return '' end }))",
      ["7 6", "7 6", "9 8"],
    ],
    ["an error", "pcall(function() local function a() error() end a() end)\nlines()", ["7"]],
    [
      "a coroutine",
      "local function a() coroutine.yield() lines() end\nlocal co = coroutine.wrap(function() for _ = 1, 2 do a() end end)\nco()\nco()\nco()",
      ["6 7 9", "6 7 10"],
    ],
    [
      "deep recursion",
      "local function a(n) if n == 0 then lines() else\na(n - 1) end end\na(5000)\nlines()",
      ["6 7 7 7 7 7 7 7", "9"],
    ],
  ])("getinfo follows %s", (_, source, expected) => expect(log(LINES + source)).toEqual(expected));

  test("getinfo describes a function", () => {
    const source = `local M = {}
      function M.move(a, b, ...)
      end
      local info = debug.getinfo(M.move)
      console.log(info.name, info.source, info.linedefined, info.lastlinedefined, info.nparams, info.isvararg, info.what)
      console.log(debug.getinfo(print).what, debug.getinfo(table.sort).what, debug.getinfo(1, "S").what, debug.getinfo(2))`;
    expect(log(source)).toEqual(["move @game.lua 2 3 2 true Lua", "C C main nil"]);
  });

  test("traceback shows the calls in progress, from a level", () => {
    const source = 'local function a() console.log(debug.traceback("hi"), debug.traceback(nil, 2)) end\na()';
    expect(log(source)).toEqual([
      "hi\nstack traceback:\n\tgame.lua:1: in function 'a'\n\tgame.lua:2: in main chunk stack traceback:\n\tgame.lua:2: in main chunk",
    ]);
  });

  test("traceback shows where an error came from, and passes a table through", () => {
    const source = `local function fall() error("ouch") end
      local function walk() fall() end
      console.log(select(2, xpcall(walk, debug.traceback)))
      local co = coroutine.create(walk)
      console.log(debug.traceback(co, select(2, coroutine.resume(co))))
      console.log(xpcall(error, debug.traceback, { 7 }))`;
    const shown = "ouch\nstack traceback:\n\tgame.lua:1: in function 'fall'\n\tgame.lua:2: in function 'walk'";
    expect(log(source)).toEqual([shown, shown, "false table[1:7]"]);
  });

  test("a game's own flag named debug is off until it is set", () => {
    const source =
      'if debug then console.log("on") end debug = not debug console.log(debug, type(require("debug").getinfo))';
    expect(log(source)).toEqual(["true function"]);
    expect(log("console.log(type(debug), debug and type(debug.traceback))")).toEqual(["table function"]);
  });

  test("the engine's own objects keep their metatables", () => {
    expect(log("console.log(debug.getmetatable(math.rng(1)), (pcall(debug.setmetatable, math.rng(1), {})))")).toEqual([
      "nil false",
    ]);
  });
});

test.each([
  ["", false],
  ["xpcall(print, debug.traceback) xpcall(print, function(e) return debug.traceback(e) end)", false],
  ["kit.trace()", true],
  ["debug.traceback()", true],
])("calls are traced only for a game that may ask about them: %j", (source, traced) => {
  const files = { "kit.lua": "local kit = {} function kit.trace() return debug.getinfo(2) end return kit" };
  expect(loadGame(`kit = require("kit") ${source}`, { files }).play().console.lua.tracesCalls).toBe(traced);
});
