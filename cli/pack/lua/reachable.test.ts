import { expect, test } from "vitest";
import { withoutUnreachableSources } from "./reachable.ts";

const MODULES = {
  "a.lua": 'require "lib.b"',
  "lib/b.lua": "",
  "levels/1.lua": "",
  "levels/2.lua": "",
  "notes.lua": "",
};
const ALL = Object.keys(MODULES);

test.each([
  ["", []],
  ['-- require "a"\n--[==[\nrequire(x) ]==] required = "--"', []],
  ['local a = require("a")', ["a.lua", "lib/b.lua"]],
  ["print('--') require 'lib/b'.go()", ["lib/b.lua"]],
  ['dofile("./notes.lua")', ["notes.lua"]],
  ['require("levels." .. (n or 1))', ["levels/1.lua", "levels/2.lua"]],
  ['require("levels." .. n == x and y or z)', ALL],
  ["require(name)", ALL],
  ['require(("levels.%d"):format(n))', ALL],
  ['pcall(require, "a")', ALL],
  ['_G["require"]("a")', ALL],
  ["load(\"return require 'a'\")()", ALL],
])("%s keeps what it can name", (source, kept) => {
  const sources = new Map(Object.entries({ "game.lua": source, "boot.lua": "", ...MODULES }));
  const cartridge = withoutUnreachableSources({ manifest: { scripts: ["game.lua"], bootScript: "boot.lua" }, sources });
  expect([...cartridge.sources.keys()]).toEqual(["game.lua", "boot.lua", ...kept]);
});
