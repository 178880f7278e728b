import { expect, it } from "vitest";
import { loadGame } from "../../../tooling/testing/game.ts";
import { codeSwapper } from "../reload/swapper.ts";
import { displayValue, fieldsOf, gameGlobals } from "./display.ts";

function globalsOf(source) {
  const { lua, libraries } = loadGame(source, { codeSwapper }).play().console;
  return { lua, globals: gameGlobals(lua, libraries).slice(0, 99) };
}

it.each([
  ["1 / 3", "0.3333333333333333"],
  ['"hé\\n"', '"hé\\n"'],
  ['("x"):rep(1000)', `"${"x".repeat(400)}"… (1000 bytes)`],
  ["{ 1, 2, x = 1 / 3, ['a b'] = {} }", '#2 {1, 2, x = 0.333333, ["a b"] = {…}}'],
  ["{ 1, 2, 3, 4, 5, 6 }", "#6 {1, 2, 3, 4, 5, …}"],
  ["setmetatable({}, { __tostring = error, __index = error, __len = error, __pairs = error })", "{}"],
  ["function() end", "function 'v'"],
  ["table.sort", "function"],
  ["coroutine.create(print)", "thread"],
])("shows %s", (source, text) => {
  const { lua, globals } = globalsOf(`v = ${source}`);
  expect(displayValue(lua, globals[0].value)).toBe(text);
});

it("lists the game's own globals, data first, with any that replace Mote's", () => {
  const { globals } = globalsOf("function _update() end zed = 1 map = 2 print = 3");
  expect(globals.map(({ name }) => name)).toEqual(["map", "print", "zed", "_update"]);
});

it("lists a table in slices, with its metatable last", () => {
  const { lua, globals } = globalsOf("v = setmetatable({ 'a', k = 1 }, {})");
  const fields = fieldsOf(lua, globals[0].value);
  const names = (start, end) => fields.slice(start, end).map(({ name }) => name);
  expect([fields.length, names(0, 2), names(2, 4)]).toEqual([3, ["[1]", "k"], ["(metatable)"]]);
});
