import { describe, expect, it } from "vitest";
import { loadGame, runGame, TIERS } from "../../tooling/testing/game.ts";

/** A name, a script, and what it logs. */
const CASES = [
  ["numbers never wrap", "console.log(10 / 2, 50000 * 50000, 0xFFFFFFFF, #'ab' / 4)", "5 2500000000 4294967295 0.5"],
  [
    "folded and unfolded operators agree",
    "local a, b = 2^40 + 5, 3 console.log(a & 7, (2^40 + 5) & 7, -7 % b, -7 % 3, 1 << 31, -b >> 28, ~b)",
    "5 5 2 2 -2147483648 15 -4",
  ],
  [
    "strings that differ only in control bytes are different keys",
    "local t = { ['\\1\\16'] = 1, ['\\17\\0'] = 2 } console.log(t['\\1\\16'], t['\\17\\0'], '\\n' < 'A')",
    "1 2 true",
  ],
  [
    "a remainder is the same in and out of range",
    "local function m(a, b) return a % b end console.log(m(2.5, 3), m(3, 3), m(2, -3), 1 / m(-0, 3), m(2, 1 / 0))",
    "2.5 0 -1 inf nan",
  ],
  [
    "key 0 is walked, and is not the string '0'",
    "local t = { [0] = 'n', ['0'] = 's', 'a' } t['0'] = nil for k, v in pairs(t) do console.log(k, v) end t[1], t[-0] = nil, nil console.log(next(t) == nil)",
    "1 a\n0 n\ntrue",
  ],
  [
    "select picks from varargs",
    "local function f(i, ...) local a, b = select(i, ...) return select('#', ...), a, b end console.log(f(2, 'a', 'b')) console.log(f(-2, 'a', 'b')) console.log(f('1', 'a', nil))",
    "2 b nil\n2 a b\n2 a nil",
  ],
  [
    "a method is found any number of classes up",
    "local c = setmetatable({}, { __index = function(_, k) return function() return k end end }) for i = 1, 40 do c = setmetatable({}, { __index = c }) if i == 9 then c.near = type end end console.log(c:near(), c:far())",
    "table far",
  ],
  [
    "next goes on from a key that a pairs loop has cleared",
    "local t = { a = 1, b = 2 } for k in pairs(t) do t[k] = nil console.log(next(t, k) ~= nil, not next(t)) end",
    "true false\nfalse true",
  ],
  [
    "next goes on from past a list's end, but from no other missing key",
    "local t = { 1, 2, x = 3 } console.log(next(t, 9), (pcall(next, t, 'y')))",
    "x false",
  ],
  ["a loop's default step is not the string '#1'", "for i = 1, 1 do console.log('#1') end", "#1"],
  [
    "load answers a probe for Lua 5.3 as Tiny does",
    "console.log(7 // 2, load('return 1 << 2') == nil, load('return 1 ~= 2, [[a&b//]]')())",
    "3 true true a&b//",
  ],
  [
    "each closure is a new value",
    "local function make() return function() end end console.log(make() == make())",
    "false",
  ],
  [
    "each turn of a loop has its own variables",
    "local fs = {} for i = 1, 2 do local j = i fs[i] = function() j = j + 10 return j end end console.log(fs[1](), fs[1](), fs[2]())",
    "11 21 12",
  ],
  [
    "a local is boxed even when a jump skips its first instruction",
    "local function f(a) local x = a or 5 goto on ::on:: local g = function() x = x + 1 end g() return x end console.log(f(1), f())",
    "2 6",
  ],
  [
    "a local function made in a loop sees itself",
    "local fs = {} while #fs < 2 do local function f() return f end fs[#fs + 1] = f end console.log(fs[1]() == fs[1], fs[2]() == fs[2])",
    "true true",
  ],
  [
    "goto may enter a loop in the middle",
    "local s, n = '', 0 goto b ::a:: s = s .. 'a' ::b:: s = s .. 'b' n = n + 1 if n < 3 then goto a end console.log(s)",
    "babab",
  ],
  [
    "a conditional store is not part of a constructor",
    "local function f(c) local t = {} if c then t.x = 1 end return next(t) end console.log(f(false), f(true))",
    "nil x 1",
  ],
  [
    "a constructor's items win over its keys",
    "local t = { 'a', [1] = 'b', x = 1, x = 2, nil } console.log(t[1], t.x, #t)",
    "a 2 1",
  ],
  [
    "mutual tail calls go a million deep",
    "local odd local function even(n) if n == 0 then return true end return odd(n - 1) end function odd(n) if n == 0 then return false end return even(n - 1) end console.log(even(1000001))",
    "false",
  ],
  [
    "plain recursion goes far deeper than JavaScript's stack",
    "local function f(n) return n == 0 and 0 or 1 + f(n - 1) end console.log(f(50000))",
    "50000",
  ],
  [
    "runaway recursion can be caught",
    "local function f() return 1 + f() end console.log(pcall(f))",
    "false game.lua:1: stack overflow",
  ],
  [
    "a coroutine yields across pcall, metamethods, iterators, sort and gsub",
    `
    local yield = coroutine.yield
    local m = setmetatable({}, { __add = function() return yield(1) end, __lt = function() return yield(2) end, __index = function() return yield(3) end })
    local co = coroutine.wrap(function()
      console.log(pcall(function() return m + 1, m <= m, m.x end))
      for v in function() return yield(4) end do console.log(v) break end
      table.sort({ 1, 2 }, function() return yield(5) end)
      console.log((("a"):gsub(".", function() return yield(6) end)))
    end)
    local seen = { co() }
    repeat seen[#seen + 1] = co("v") until seen[#seen] == 6
    co("w")
    console.log(table.concat(seen))`,
    "true v false v\nv\nw\n123456",
  ],
  [
    "gfx.with undoes its state after an error, in a coroutine too, and may yield",
    `local function fail() console.log(pcall(gfx.with, { dither = 1 }, function() coroutine.yield() error("x") end)) end
    local co = coroutine.wrap(fail) co() co() console.log(gfx.dither())
    console.log(pcall(gfx.with, { dither = 1 }, error, "y")) console.log(gfx.dither(), gfx.with({}, math.modf, 1.5))`,
    "false x\n65535\nfalse y\n65535 1 0.5",
  ],
  [
    "a yield cannot cross a native",
    "console.log(coroutine.resume(coroutine.create(tostring), setmetatable({}, { __tostring = coroutine.yield })))",
    "false attempt to yield across a call from the engine",
  ],
  [
    "a coroutine is no table",
    "local co = coroutine.create(print) console.log(type(co), (pcall(function() return co.x end)), (pcall(function() co[1] = 1 end)), (pcall(function() return #co end)))",
    "thread false false false",
  ],
  [
    "keys can be cleared during a walk, with a walk inside it",
    "local t, n = { 1, 2, a = 1, b = 2, [true] = 3 }, 0 local k = next(t) while k ~= nil do t[k] = nil n = n + 1 next(t) k = next(t, k) end console.log(n, next(t) == nil)",
    "5 true",
  ],
  [
    "next agrees with pairs after keys are added",
    "local t = { a = 1 } next(t) t.b = 2 local last for k in pairs(t) do if next(t, k) == nil then last = (last or '') .. k end end console.log(last)",
    "b",
  ],
  [
    "an array filled backwards is a list",
    "local t, s = {}, 0 for i = 100, 1, -1 do t[i] = i end for i, v in pairs(t) do s = s + (i == v and i == s + 1 and 1 or 0) end console.log(#t, s)",
    "100 100",
  ],
  [
    "a long-lived queue keeps its items",
    "local q, sum = {}, 0 for i = 1, 9000 do q[i] = i if i > 3 then sum = sum + q[i - 3] q[i - 3] = nil end end local n = 0 for _ in pairs(q) do n = n + 1 end console.log(sum, n)",
    "40477503 3",
  ],
  [
    "ipairs reaches an item that is added after those before it were cleared",
    "local q, last = { 1 } for i in ipairs(q) do q[i], last = nil, i if i < 5 then q[i + 1] = true end end console.log(last)",
    "5",
  ],
  [
    "ipairs follows a long queue that is cleared behind it",
    "local q, last = { 1, 2, 3 } for i in ipairs(q) do q[i], last = nil, i if i < 5000 then q[i + 3] = true end end console.log(last)",
    "5002",
  ],
  [
    "error and assert raise their own value from any kind of call",
    `local function fail(ok) coroutine.yield() return assert(ok, { code = 7 }) end
     local step = coroutine.wrap(function() console.log(select(2, pcall(fail, false)).code) console.log(#{ fail(1) }) end)
     step() step() step() console.log(pcall(function() return error(nil) end))`,
    "7\n2\nfalse nil",
  ],
  [
    "a replaced library function is called in place of the short cut",
    "math.floor = function() return 'mine' end local function ipairs() return function(_, i) if i == 0 then return 1, 'x' end end, {}, 0 end for _, v in ipairs({ 1, 2 }) do console.log(math.floor(1.5), v) end",
    "mine x",
  ],
];

/** A script, and the error that it ends with. */
const ERRORS = [
  ["local game = {}\nlocal x = game.player.x", "game.lua:2: attempt to index a nil value (field 'player')"],
  ["local a, b = 1\nlocal c = a + b", "game.lua:2: attempt to perform arithmetic on a nil value (local 'b')"],
  [
    "local t = {}\nlocal function f() return 'a' .. t .. 'b' end\nf()",
    "game.lua:2: attempt to concatenate a table value (upvalue 't')",
  ],
  ["local t = {}\nt:jump()", "game.lua:2: attempt to call a nil value (method 'jump')"],
  ["gfx.clss()", "game.lua:1: attempt to call a nil value (field 'clss'); did you mean 'gfx.cls'?"],
  ["pirnt('a')", "game.lua:1: attempt to call a nil value (global 'pirnt'); did you mean 'print'?"],
  ["explode()", "game.lua:1: attempt to call a nil value (global 'explode')"],
  [
    "local function f()\n  return setmetatable(1)\nend\nf()",
    "game.lua:2: bad argument #1 to 'setmetatable' (t: table expected, got number)",
  ],
  ["for i = 1, {} do end", "game.lua:1: 'for' limit must be a number"],
  ["local t = {}\nt[nil] = 1", "game.lua:2: table index is nil"],
  ["x = '—'\nx = '—' .. “a”", "game.lua:2: unexpected character '“' (U+201C) outside a string"],
  ["x = { a\u00a0= 1 }", "game.lua:1: unexpected character '\u00a0' (U+00A0) outside a string"],
  ["if x then\n\nfoo(", "game.lua:3: unexpected symbol near <eof>"],
  ["if x then\n\nx = 1.0", "game.lua:3: 'end' expected (to close 'if' at line 1) near <eof>"],
  ["gfx.with({}, function()\n  return #nil\nend)", "game.lua:2: attempt to get length of a nil value"],
  ["error({})", "game.lua:1: (the error is a table value)"],
  ["local s = ('x'):rep(129 * 2^20)\ns = s .. s", "game.lua:2: string too large (the limit is 256 MB)"],
];

describe.each(TIERS)("on the %s tier", (tier) => {
  it.each(CASES)("%s", (_, source, logged) => {
    expect(runGame(source, { tier, timeoutSeconds: 60 }).log.join("\n")).toBe(logged);
  });

  it.each(ERRORS)("words the error of %j", (source, message) => {
    expect(loadGame(source, { tier, timeoutSeconds: 60 }).tick().error).toBe(message);
  });

  it("traces an error through sort, a coroutine and gsub, and leaves out tail calls", () => {
    const source = `local Enemy = {}
      function Enemy.rank(a, b) return a.hp.max < b end
      local function order() table.sort({ {}, {} }, Enemy.rank) end
      local function skipped() return order() end
      local step = coroutine.wrap(function() skipped() end)
      function _update() string.gsub("a", ".", function() step() end) end`;
    expect(loadGame(source, { tier }).tick().errors[0].traceback).toEqual([
      "game.lua:2: in function 'Enemy.rank'",
      "game.lua:3: in function 'order'",
      "game.lua:5: in function <game.lua:5>",
      "game.lua:6: in function <game.lua:6>",
      "game.lua:6: in function '_update'",
    ]);
  });
});

it("overflows the compiled tier's stack at the same depth however warm the JIT is", () => {
  const source = "local n local function f() n = n + 1 f() end function _update() n = 0 pcall(f) console.log(n) end";
  expect(new Set(runGame(source, { frames: 4 }).log).size).toBe(1);
});
