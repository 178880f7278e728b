import { expect, test } from "vitest";
import { errorText } from "../../../engine/lua/error-text.ts";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { pack } from "../pack.ts";
import { reviewLua } from "./review.ts";
import { Surveyor } from "./survey.ts";

const MODULES = {
  "a.lua": 'require "lib.b"',
  "kit/init.lua": "",
  "levels/1.lua": "",
  "levels/2.lua": "",
  "lib/b.lua": "",
  "map.lua": "",
  "tools/déploy.lua": "",
};
const ALL = Object.keys(MODULES);
const A = ["a.lua", "lib/b.lua"];
const LEVELS = ["levels/1.lua", "levels/2.lua"];
const MANY_CONSTANTS = `local t = {${Array.from({ length: 300 }, (_, n) => `"s${n}"`)}}`;
const { cartridge } = pack(writeFolder({ "game.lua": "", ...MODULES }));

function review(source, others = {}) {
  const sources = new Map([
    ...cartridge.sources,
    ["game.lua", Buffer.from(source).toString("latin1")],
    ...Object.entries(others),
  ]);
  const { errors, warnings, computed, sources: kept } = reviewLua({ ...cartridge, sources }, new Surveyor());
  const texts = { errors: errors.map(errorText), warnings: warnings.map(errorText) };
  return { kept: [...kept.keys()].slice(1), computed: [...computed.keys()].sort(), ...texts };
}

test.each([
  ['-- require "a"\n--[==[\nrequire(x) ]==] required = "--"', []],
  ['print("These doors require a key", [[dofile(x)]])', []],
  ['load(x) print("These doors require a key")', []],
  ['door = { require = "key", kind = "require" } print(door.require, door:require(item))', []],
  ["local function require(item) return item end require(x)", []],
  ["local function f(dofile) dofile(x) end", []],
  ['if require and type(require) == "function" then _G[state]() end', []],
  ['local a = require("a")', A],
  ["require 'lib/b'.go()", ["lib/b.lua"]],
  ['require [[kit]] require "\\109ap" require "math"', ["kit/init.lua", "map.lua"]],
  ['dofile("tools/déploy.lua")', ["tools/déploy.lua"]],
  ['local need, G = require, _G function f() return need("a"), G["req" .. "uire"]("map") end', [...A, "map.lua"]],
  ['pcall(require, "a") xpcall(dofile, print, "map.lua")', [...A, "map.lua"]],
  ['local folder = "lib." require(folder .. "b")', ["lib/b.lua"]],
  ['require(hard and "levels.2" or "levels.1")', LEVELS],
  ['local name = "map" function f() require(name) name = "a" end', [...A, "map.lua"]],
  ['local function f() f() require("map") end', ["map.lua"]],
  [`${MANY_CONSTANTS} require("map")`, ["map.lua"]],
])("case %# names its files", (source, kept) => {
  expect(review(source)).toEqual({ kept, computed: [], errors: [], warnings: [] });
});

test.each([
  ['require("levels." .. (n or 1))', ["levels/2.lua"], ["levels/1.lua"]],
  ['for n = 1, 2 do require("levels/" .. n) end', LEVELS],
  ['require(("levels.%d"):format(n))', LEVELS],
  ['dofile(string.format("levels/%02d.lua", n))', LEVELS],
  ['require(... .. ".b")', ["lib/b.lua"]],
  ["load(\"return require 'a'\")()", A],
  ['load("return require(\'" .. name .. "\')")()', ALL],
  ["require(name)", ALL],
  ['do local x, y, z, stale = 1, 2, 3, "a" end for _, name in ipairs(list) do require(name) end', ALL],
  ["function need(name) return require(name) end", ALL],
  ['require("levels." .. n == x and y or z)', ALL],
  ['local name = "" for i = 1, 9 do name = name .. "l" end require(name)', ALL],
  ["import = require", ALL],
  ["each(names, require)", ALL],
  ["local t = { f(), require }", ALL],
  ["local function f() return dofile end", ALL],
  ['rawget(_G, "require")(x)', ALL],
])("%s computes a name, and keeps what that could mean", (source, computed, named = []) => {
  expect(review(source)).toEqual({ kept: [...named, ...computed], computed, errors: [], warnings: [] });
});

test.each([
  ['require("Map")', 'require("Map") differs in letter case from the file map.lua; write require("map")'],
  ['require("lib.b.lua")', 'require("lib.b.lua") does not name the file lib/b.lua; write require("lib.b")'],
  ['require("lib\\\\b")', 'require("lib\\b") does not name the file lib/b.lua; write require("lib.b")'],
  ['require("Kit")', 'require("Kit") differs in letter case from the file kit/init.lua; write require("kit")'],
  ['dofile("map")', 'dofile("map") does not name the file map.lua; write dofile("map.lua")'],
])("%s stops an export", (call, message) => {
  expect(review(`function late()\n${call} end`)).toMatchObject({ errors: [`game.lua:2: ${message}`], warnings: [] });
});

test("a module that is nowhere gets a warning, unless the game makes it or is ready to do without", () => {
  expect(review('if jit then require("ffi") end\nrequire("b")').warnings).toEqual([
    'game.lua:1: require("ffi") will fail, as the game has no file ffi.lua',
    expect.stringContaining('game.lua:2: require("b") will fail, as the game has no file b.lua; did you mean'),
  ]);
  const source =
    'package.preload.x = f require("x") pcall(require, "y") pcall(function() require("z") end) loadfile("w")';
  expect(review(source)).toMatchObject({ errors: [], warnings: [] });
});

test("a file that does not compile stops an export only if the game names it", () => {
  const broken = { "levels/2.lua": "\nlocal half = (" };
  expect(review('require("levels.2")', broken).errors).toEqual([
    expect.stringMatching(/^levels\/2\.lua:2: unexpected/),
  ]);
  expect(review('require("levels." .. n)', broken)).toEqual({
    kept: ["levels/1.lua"],
    computed: ["levels/1.lua"],
    errors: [],
    warnings: [expect.stringMatching(/^levels\/2\.lua:2: .*an export leaves this file out$/)],
  });
});

test("a file that is not UTF-8 is refused if the game names it, and left out if not", () => {
  const old = Buffer.from('return "caf\xe9"', "latin1");
  for (const files of [{ "game.lua": old }, { "game.lua": 'require("old")', "old.lua": old }]) {
    expect(() => pack(writeFolder(files))).toThrow(/(game|old)\.lua is not UTF-8/);
  }
  const { cartridge, warnings } = pack(writeFolder({ "game.lua": "", "old.lua": old }));
  expect([[...cartridge.sources.keys()], warnings]).toEqual([
    ["game.lua"],
    [expect.stringContaining("old.lua is not UTF-8")],
  ]);
});
