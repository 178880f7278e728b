import { describe, expect, test } from "vitest";
import { TIERS } from "../../../tooling/testing/game.ts";
import { BareLua } from "../../../tooling/testing/lua.ts";

/** Expressions, and what they log. Those of `string`, `utf8` and `bit32` are the answers of Lua 5.2 or 5.3. */
const VALUES = [
  ['("hello"):sub(-3, 99), ("hello"):sub(2, -99), ("hello"):sub(1.9, 2^40)', "llo  hello"],
  ['select("#", ("abc"):byte(9)), ("abc"):byte(-2, -1)', "0 98 99"],
  ['("x"):rep(-1), ("x"):rep(3, ", "), #(""):rep(2^40)', " x, x, x 0"],
  [
    '("straße é"):upper(), ("ÀΩ"):lower(), ("a\\xff\\xc3\\xa9\\xa9"):upper() == "A\\xff\\xc3\\x89\\xa9"',
    "STRASSE É àω true",
  ],
  ['("a.b"):find(".", 1, true), ("abc"):find("", 4), ("abc"):find("", 5)', "2 4 nil"],
  ['("x" .. ("ab"):rep(40) .. "c"):find(("ab"):rep(20) .. "c")', "42 82"],
  ['("key = 12"):find("(%a+)%s*=%s*()")', "1 6 key 7"],
  ['("THE (quick) fox"):gsub("%f[%a]%a+", "<%0>")', "<THE> (<quick>) <fox> 3"],
  ['("abc"):gsub("%w*", "x")', "xx 2"],
  ['("aaa"):gsub("^a", "%%")', "%aa 1"],
  ['("a=1 b=2"):gsub("(%a)=(%d)", function(k, v) return k == "b" and v * 2 end)', "a=1 4 2"],
  ['("ab"):gsub(".", setmetatable({}, { __index = function(_, k) return k:gsub(".", "%0%0") end }))', "aabb 2"],
  ['("^a^b"):gmatch("^.")(), ("f(a(b)c)"):match("%b()"), ("say \'hi\'"):match("([\'\\"])(.-)%1")', "^a (a(b)c) ' hi"],
  ['("b"):find("a["), ("a]-"):match("[]-]+"), ("é"):match("%a")', "nil ]- nil"],
  ['("%5s|%-5s|%.2s|%s|%s"):format("ab", "ab", "abc", nil, true)', "   ab|ab   |ab|nil|true"],
  ['("%.0f %.0f %.1f %.2f %.0e"):format(0.5, 1.5, 0.25, 1.005, 25)', "0 2 0.2 1.00 2e+01"],
  ['("%.17g %.17g %.17g %.15g"):format(12, 1.5, 0.1, 0.1)', "12 1.5 0.10000000000000001 0.1"],
  ['("%.17g %.15g"):format(2^-21 + 1, 2^-15 + 1)', "1.0000004768371582 1.00003051757812"],
  ['("%g %g %g %#.3g %G"):format(100000, 1e6, 0.0001, 1, 1e-10)', "100000 1e+06 0.0001 1.00 1E-10"],
  [
    '("%08.2f|%+.1e|%5.1f|%.1f"):format(-3.14159, 12345, 1/0, 1e21)',
    "-0003.14|+1.2e+04|  inf|1000000000000000000000.0",
  ],
  ['("%d %d %x %#X %5.3d %a"):format(2^40, -0.5, -255, 255, 7, 0.75)', "1099511627776 0 -ff 0XFF   007 0x1.8p-1"],
  ['("%q"):format("a\\0001\\r\\\\")', '"a\\0001\\13\\\\"'],
  ['("%s"):format(setmetatable({}, { __tostring = function() return "ship" end }))', "ship"],
  ['utf8.char(0x24, 0xe9, 0x20ac, 0x1f600), utf8.codepoint("é😀", 1, -1)', "$é€😀 233 128512"],
  ['utf8.offset("aé€", 3), utf8.offset("aé€", -1), utf8.offset("aé€", 0, 3), utf8.offset("a", 3)', "4 4 2 nil"],
  ['utf8.len("aé"), utf8.len("a\\xc0\\x80")', "2 nil 2"],
  [
    "bit32.band(), bit32.bor(1, 2, 4, 8), bit32.arshift(-1, 40), bit32.lrotate(1, -1), bit32.extract(-1, 0, 32)",
    "4294967295 15 4294967295 2147483648 4294967295",
  ],
  [
    "math.max(1), math.min(4, 3, 2, '1'), math.log(1000, 10), math.ldexp(1, -1074), math.modf(1/0)",
    "1 1 3 5e-324 inf 0",
  ],
  [
    'table.concat(table.move({ 1, 2, 3 }, 1, 3, 2), ""), table.concat(table.move({ 1, 2, 3 }, 2, 3, 1), "")',
    "1123 233",
  ],
  [
    'select("#", table.remove({})), select("#", table.insert({}, 1)), table.unpack({ [2^40] = 1 }, 2^40, 2^40)',
    "0 0 1",
  ],
  ["vec2.add(nil, 1, '2', 3).x, vec2.scl({ x = 1, y = 2 }, 3).y, vec2.dot(new({ x = 2, y = 3 }), 1, 1)", "2 6 5"],
  ["{ 1, { true } }, { [false] = 0.5 }, type", "table[1:1 2:table[1:true]] table[false:0.5] function(arg)"],
];

/** A call, and its error. */
const MISUSES = [
  ['("x"):rep()', "bad argument #2 to 'string.rep' (count: number expected, got nil)"],
  ["string.char(65, 256)", "'string.char' (#2: value out of range)"],
  ['("%d %d"):format(1)', "'string.format' (#3: no value)"],
  ['("%d"):format({})', "'string.format' (#2: number expected, got table)"],
  ['("%y"):format(1)', "invalid option '%y'"],
  ['("a"):match("[a")', "string.match: malformed pattern (missing ']')"],
  ['("a"):match("(a")', "unfinished capture"],
  ['("a"):gsub("a", "%2")', "string.gsub: invalid capture index %2"],
  [
    '("a"):gsub("a", true)',
    "bad argument #3 to 'string.gsub' (replacement: string, table or function expected, got boolean)",
  ],
  ['("a"):gsub("a", { a = {} })', "invalid replacement value (a table)"],
  ["table.concat({ 1, {} })", "invalid value (table) at index 2"],
  ["table.insert(nil, 1)", "bad argument #1 to 'table.insert' (list: table expected, got nil)"],
  ["table.sort({ 1, 'a' })", "attempt to compare string with number"],
  ["table.sort({}, 1)", "bad argument #2 to 'table.sort' (before: function expected, got number)"],
  ["table.move({}, 0, 2^31, 1)", "too many items to move"],
  ["math.random(0)", "math.random: the interval is empty"],
  ["math.rnd(0)", "math.rnd: the interval is empty"],
  ["math.dst(1, 2, 3)", "4 numbers expected, got 3"],
  ["vec2.add({ x = 1, y = 1 })", "vec2.add: argument #2 is missing"],
  ["juice.linear()", "'juice.linear'"],
  ['require("lib.nothing")', "module 'lib.nothing' not found: the game has no file 'lib/nothing.lua'"],
];

const FILES = {
  "hen.lua": 'require("egg")',
  "egg.lua": 'require("hen")',
  "waits.lua": 'return coroutine.yield("loading")',
  "broken.lua": "x = = 1",
  "é.lua": "return answer, 2",
};

describe.each(TIERS)("on the %s tier", (tier) => {
  const lua = new BareLua({ tier, files: FILES });

  test.each(VALUES)("%s", (expressions, expected) => {
    expect(lua.show(expressions)).toBe(expected);
  });

  test.each(MISUSES)("%s is an error", (call, message) => {
    const { error } = lua.attempt(`local result = ${call}`);
    expect(error).toMatch(/^game\.lua:1: /);
    expect(error).toContain(message);
  });

  test("sort orders lists of any length, keeps ties in place, and loses nothing to a comparator that lies or fails", () => {
    const program = `
      local function total(list) local sum = 0 for item in all(list) do sum = sum + item.at ^ 2 end return sum end
      for size = 0, 70 do
        local list = {}
        for i = 1, size do list[i] = { key = math.random(9), at = i } end
        local before = total(list)
        table.sort(list, function(a, b) return a.key < b.key end)
        for i = 2, size do assert(list[i - 1].key * 100 + list[i - 1].at < list[i].key * 100 + list[i].at) end
        table.sort(list, function() return math.random(2) == 1 end)
        pcall(table.sort, list, function() return assert(math.random(30) > 1) end)
        assert(#list == size and total(list) == before)
      end
      local words, numbers = { "b", "é", "B", "" }, { 10, 9, -1, 2.5 }
      table.sort(words) table.sort(numbers)
      console.log(table.concat(words, ","), table.concat(numbers, ","))`;
    expect(lua.run(program)).toEqual([",B,b,é -1,2.5,9,10"]);
  });

  test("sort, gsub and require let the game yield", () => {
    const program = `
      local step = coroutine.wrap(function()
        local list = { 1, 2 }
        table.sort(list, coroutine.yield)
        return list[1], ("a"):gsub("a", coroutine.yield), require("waits")
      end)
      step() step(true)
      console.log(step("b"), step("module"))`;
    expect(lua.run(program)).toEqual(["loading 2 b module"]);
  });

  test("new copies a cycle once, and a shared table for each place", () => {
    const program = `
      local Class, shared = {}, {}
      Class.__index, Class.a, Class.b, shared.owner = Class, shared, shared, Class
      local object = new(Class)
      console.log(object.a == object.b, object.a.owner == getmetatable(object), object.a.owner == Class)`;
    expect(lua.run(program)).toEqual(["false true false"]);
  });

  test("all walks past holes and on to other keys", () => {
    expect(
      lua.run("for v in all({ [1] = 'a', [3] = 'c', [4] = 'd' }) do seen = (seen or 0) + 1 end console.log(seen)"),
    ).toEqual(["3"]);
    expect(lua.run("for v in all({ 'a', 'b', key = 'c' }) do console.log(v) end")).toEqual(["a", "b", "c"]);
  });

  test("files load by name, with an environment or an error of their own", () => {
    expect(lua.show('loadfile("é.lua", "t", { answer = 42 })(), dofile("é.lua")')).toBe("42 nil 2");
    expect(lua.show('loadfile("broken.lua")')).toMatch(/^nil broken\.lua:1: /);
    expect(lua.attempt('require("broken")').error).toMatch(/^broken\.lua:1: /);
    expect(lua.attempt('require("hen")').error).toContain("module 'hen' requires itself");
  });
});
