import { describe, expect, test } from "vitest";
import { TIERS } from "../../../tooling/testing/game.ts";
import { BareLua } from "../../../tooling/testing/lua.ts";
import { asLuaError } from "../traceback.ts";

const ENDLESS = [
  "while true do end",
  "repeat until false",
  "::again:: goto again",
  "for i = 1, math.huge do end",
  "for _ in function() return 1 end do end",
  "local function again() return again() end again()",
  "while true do pcall(function() while true do end end) end",
  "while true do xpcall(error, function() while true do end end) end",
  "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
  "for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
  "local x = setmetatable({}, { __index = function() while true do end end }).x",
  "local x = setmetatable({}, { __index = function(t, k) return k > 80 and 1 or t[k + 1] + t[k + 2] end })[1]",
  "local x = setmetatable({}, { __add = function(t, n) return n > 80 and 1 or (t + (n + 1)) + (t + (n + 2)) end }) + 1",
  "setmetatable({}, { __newindex = function(t, k) if k < 80 then t[k + 1], t[k + 2] = 1, 1 end end })[1] = 1",
  "function floor(n) return n > 80 and 1 or floor(n + 1) + floor(n + 2) end floor(1)",
  "local function fan(n) for i = 1, 2 do if n < 80 then fan(n + 1) end end end fan(1)",
  "pcall(tostring, setmetatable({}, { __tostring = function() while true do end end }))",
  "table.sort({ 1, 2 }, function() while true do end end)",
  "local t = { 1 } for v in all(t) do t[#t + 1] = v end",
  'pcall(string.find, ("a"):rep(60), ("a*"):rep(30) .. "b")',
  'string.match(("a"):rep(60), ("a?"):rep(60) .. ("a"):rep(60) .. "b")',
  'string.gsub(("a"):rep(1e5), ".-b", "")',
  'string.find(("("):rep(1e5), "%b()")',
  'string.find(("a"):rep(2e5), ("a"):rep(1e5) .. "b" .. ("a"):rep(300), 1, true)',
  "local t = {} for i = 1, 60 do t = { t, t } end new(t)",
];

const OVERSIZED = [
  '("x"):rep(2^28 + 1)',
  '("x"):rep(2^20, ("y"):rep(2^20))',
  'table.concat({ ("x"):rep(300):byte(1, -1) }, ("y"):rep(2^20))',
  '("x"):rep(300):gsub(".", ("y"):rep(2^20))',
  '("x"):rep(300):gsub(".", { x = ("y"):rep(2^20) })',
];

const ODD_KEYS = [
  "__proto__",
  "constructor",
  "prototype",
  "toString",
  "length",
  "</script>",
  `'"\`\${1}`,
  "*/ //\n\\",
  "\u2028",
];

describe.each(TIERS)("on the %s tier", (tier) => {
  // Time passes with each look at the clock, so a loop that never looks hangs the test.
  let looks = 0;
  const hurried = new BareLua({ tier, now: () => looks++, timeoutSeconds: 0.005 });
  const lua = new BareLua({ tier });

  test.each(ENDLESS)("%s is stopped at its line, and Lua works afterwards", (loop) => {
    expect(hurried.attempt(`\n${loop}`).error).toMatch(/^game\.lua:2: the script ran for more than/);
    expect(hurried.show('("still"):match("%a+")')).toBe("still");
  });

  test.each(OVERSIZED)("%s is refused", (expression) => {
    expect(lua.show(`pcall(function() local text = ${expression} end)`)).toMatch(
      /^false game\.lua:1: .*string too large/,
    );
  });

  test.each([
    "local function deeper() return 1 + deeper() end deeper()",
    "local function deeper() coroutine.wrap(deeper)() end deeper()",
  ])("%s overflows as an error that can be caught", (recursion) => {
    expect(lua.show(`pcall(function() ${recursion} end)`)).toMatch(/^false .*stack overflow/);
  });

  test("a call's values count toward its depth, so passing many on is no overflow", () => {
    const source = `local function add(total, first, ...) if not first then return total end return add(total + first, ...) end
      local function count(n, ...) return n == 0 and select("#", ...) or 0 + count(n - 1, ...) end
      local callable = setmetatable({}, { __call = function(self, n, ...) if n == 0 then return #{ ... } end return self(n - 1, ...) end })
      local values = {} for i = 1, 19000 do values[i] = i end
      console.log(add(0, unpack(values, 1, 1000)), count(8, unpack(values)), callable(20, unpack(values)))`;
    expect(lua.run(source)).toEqual(["500500 19000 19000"]);
  });

  test("a long string is converted, quoted and reversed as a short one is", () => {
    const source = `local unit, count = "é\\0001\\"€", 30011
      local text = unit:rep(count)
      console.log(text:upper() == unit:upper():rep(count), text:reverse() == unit:reverse():rep(count))
      console.log(load("return " .. ("%q"):format(text))() == text, text:gsub(".", "%0") == text)`;
    expect(lua.run(source)).toEqual(["true true", "true true"]);
  });

  test.each([
    '("a"):find(long)',
    "long:format()",
    "assert(load(long))",
    '("a"):gsub("a", long .. "%0")',
    "require(long)",
  ])("%s refuses more than 4 MB", (call) =>
    expect(lua.attempt(`local long = (" "):rep(2^22 + 1) local x = ${call}`).error).toContain(
      "too long (the limit is 4 MB)",
    ),
  );

  test("a log line and an error's message are cut at 4 MB", () => {
    const { log, error } = lua.attempt('local long = ("x"):rep(2^22 + 1) console.log(long) error(long)');
    for (const text of [log[0], error]) expect(text.replace(/x{4194304}/, "<>")).toContain("<>... (cut at 4 MB)");
  });

  const nested = (depth) => `local t = {} for i = 2, ${depth} do t = { t } end`;

  test("a table is logged whole, however deep", () => {
    const depth = 50_000;
    expect(lua.run(`${nested(depth)} console.log(t)`)).toEqual([
      `${"table[1:".repeat(depth - 1)}table[${"]".repeat(depth)}`,
    ]);
  });

  test("new copies 1,000 tables inside one another, under any number of calls, and refuses more", () => {
    const copies = `local function under(calls)
        if calls % 50 == 0 then new(t) end
        return calls < 2000 and 1 + under(calls + 1) or 0
      end`;
    expect(lua.run(`${nested(1000)} ${copies} console.log(under(0))`)).toEqual(["2000"]);
    expect(lua.attempt(`${nested(1001)} new(t)`).error).toMatch(
      /^game\.lua:1: .*nested too deeply to copy \(the limit is 1000\)/,
    );
  });

  test("nothing of the host is in reach", () => {
    const names = "os.execute, io, js, process, window, globalThis, Function, constructor, __proto__, package.loadlib";
    const throughValues = "({}).constructor, ({}).__proto__, ('').constructor, ('').length, math.rng(1).constructor";
    expect(new Set(lua.show(`${names}, ${throughValues}`).split(" "))).toEqual(new Set(["nil"]));
    for (const name of ["fs", "node:fs", "../package", "constructor", "__proto__"]) {
      expect(lua.attempt(`require("${name}")`).error).toContain("not found");
    }
    expect(lua.attempt("local x = type.constructor").error).toContain("attempt to index a function value");
    expect(lua.attempt("local x = coroutine.running().constructor").error).toContain("attempt to index a thread value");
    expect(lua.show('(load("\\27Lua"))')).toBe("nil");
  });

  test.each(ODD_KEYS)("%j is only text, as a key, a constant or a chunk's name", (key) => {
    const text = `[==[${key}]==]`;
    const program = `
      local key, t = ${text}, { [ ${text} ] = { polluted = 1 } }
      local copy, u = new({}, t), {}
      u[ ${text} ] = t[key]
      assert(next(t) == key and next(u) == key and next(copy) == key and u.polluted == nil and ({})[key] == nil)
      assert(load("return " .. ("%q"):format(key), "=" .. key)() == key)
      u[key] = nil
      console.log(next(u), copy[key].polluted)`;
    expect(lua.run(program)).toEqual(["nil 1"]);
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});

// The recursion stays in this file: under vitest, an import that is read as the stack runs out gives undefined.
test("should JavaScript's own stack run out, Lua sees a stack overflow", () => {
  const deeper = () => 1 + deeper();
  expect(deeper).toThrow(expect.toSatisfy((thrown) => asLuaError(thrown).value === "stack overflow"));
});
