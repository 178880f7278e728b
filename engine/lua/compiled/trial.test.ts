// Each script yields from a function's first call, so that its trial gives up there, and again from its twin.
import { describe, expect, it } from "vitest";
import { TIERS } from "../../../tooling/testing/game.ts";
import { BareLua } from "../../../tooling/testing/lua.ts";

const TWICE = `
local yield = coroutine.yield
local function twice(f)
  for _ = 1, 2 do
    local co, seen = coroutine.create(function() local a, b = f() return a, b end), {}
    repeat
      local ok, a, b = coroutine.resume(co, #seen + 10, "more")
      seen[#seen + 1] = tostring(a) .. (b and "+" .. b or "")
    until coroutine.status(co) == "dead"
    console.log(table.concat(seen, " "))
  end
end
`;

/** A name, the body of a function, and what it yields and then returns. */
const CASES = [
  [
    "in nested loops, with a table half built",
    "local n = 0 for i = 1, 2 do for _, v in ipairs({ 5 }) do n = n + ({ a = v, b = yield(i) }).b + v end end return n",
    "1 2 33",
  ],
  ["with several results, in an open call", "return select('#', 1, yield(1, 2))", "1+2 3"],
  [
    "in an iterator",
    "local n = 0 for i in function(_, i) return i < 12 and yield(i) or nil end, nil, 0 do n = n + i end return n",
    "0 11 23",
  ],
  [
    "in an __index that has stored its key",
    "local t = setmetatable({}, { __index = function(t, k) t[k] = 1 return yield(k) end }) return t.x + t.x",
    "x 12",
  ],
  [
    "in an __add that has assigned to its operand",
    "local a a = setmetatable({}, { __add = function() a = 1 return yield('add') end }) return a + 100",
    "add 11",
  ],
  [
    "in an __eq that has removed the metatables",
    "local m = {} local a, b = setmetatable({}, m), setmetatable({}, m) function m.__eq() m.__eq = nil return yield('eq') end return a == b",
    "eq true",
  ],
  [
    "in the middle of a concatenation",
    "local t = setmetatable({}, { __concat = function(_, b) return yield(b) end }) local x = 'x' return x .. t .. x .. 'y'",
    "xy x11",
  ],
  [
    "under a recursion deeper than a trial may go",
    "local function down(n) if n == 0 then return yield(0) end return down(n - 1) + 1 end return down(5000)",
    "0 5011",
  ],
  [
    "under pcall, and then fails",
    "local ok, e = pcall(function() local x = yield('in') error(x) end) return ok, e",
    "in false+11",
  ],
];

describe.each(TIERS)("on the %s tier, a function yields", (tier) => {
  it.each(CASES)("%s", (_, body, seen) => {
    expect(new BareLua({ tier }).run(`${TWICE}twice(function() ${body} end)`)).toEqual([seen, seen]);
  });
});
