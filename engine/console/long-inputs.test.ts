// Tries every function of every library on large inputs, to see that the watchdog still gets to look at the clock. Each
// starts from the arguments of its own example, and has them blown up one at a time. Time is the process's own, so that
// a busy machine changes nothing. MOTE_MEGABYTES=256 makes the inputs as large as the limits allow, which takes an hour.
import { appendFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { MAX_CALL_VALUES, MAX_SCREEN_SIDE, MAX_STRING_BYTES, MAX_TABLE_ENTRIES } from "../cartridge/limits.ts";
import { callable } from "../lua/binding/declare.ts";
import { HandleType } from "../lua/binding/handles.ts";
import { toLuaString } from "../lua/strings.ts";

const MEGABYTES = Number(process.env.MOTE_MEGABYTES ?? 1);
const LARGEST = MEGABYTES > 1;
const BYTES = Math.min(MEGABYTES * 2 ** 20, MAX_STRING_BYTES);
const ITEMS = Math.min(MEGABYTES * 2 ** 16, MAX_TABLE_ENTRIES / 2);
/** Milliseconds with no look at the clock. Under `--timeout 1`, a second is what "within twice the timeout" allows. */
const LONGEST_BLIND = LARGEST ? 1000 : 400;
/** The watchdog looks after 1,250 calls at the latest, so a call that is this quick need not report. */
const QUICK_MILLISECONDS = 0.15;
const TIMEOUT_SECONDS = 0.001 * MEGABYTES;

/** Lua that gives lists of arguments to try in place of `given`, with a label for each. */
const VARIANTS = `
local BYTES, ITEMS, VALUES = ${BYTES}, ${ITEMS}, ${MAX_CALL_VALUES - 20}
local texts = {}
for _, unit in ipairs({ "a", "1", "é", " ", "%d", "a\\n" }) do
  texts[#texts + 1] = { ("%q repeated"):format(unit), unit:rep(BYTES // #unit) }
end
local numbers, record = {}, {}
for i = 1, ITEMS do numbers[i] = (i * 7919) % 1000 end
for i = 1, ITEMS // 8 do record["key" .. i] = i end

local function copy(t) local c = {} for k, v in next, t do c[k] = v end return c end

local function larger(value, kind, depth)
  local found = {}
  local function add(label, large) found[#found + 1] = { label, large } end
  if kind:find("number") or kind:find("integer") or kind:find("any") then add("2^30", 2 ^ 30) add("2000", 2000) end
  if kind:find("string") or kind:find("any") then for _, text in ipairs(texts) do add(text[1], text[2]) end end
  if kind:find("table") or kind:find("any") or kind:find("[{%[]") then add("a long list", numbers) add("many keys", record) end
  if type(value) ~= "table" or getmetatable(value) ~= nil or depth > 1 then return found end
  if type(value[1]) == "table" or type(value[1]) == "string" then
    local many = {}
    for i = 1, ITEMS // 8 do many[i] = value[1] end
    add("many items", many)
  end
  for key, field in next, value do
    for _, large in ipairs(type(key) == "string" and larger(field, type(field), depth + 1) or {}) do
      local changed = copy(value)
      changed[key] = large[2]
      add(key .. " = " .. large[1], changed)
    end
  end
  return found
end

return function(given, kinds, takesRest)
  local variants, allLarge = {}, copy(given)
  for at, kind in ipairs(kinds) do
    if type(given[at]) == "number" then allLarge[at] = at % 4 < 2 and 2 ^ 29 or -2 ^ 29 end
    for _, large in ipairs(larger(given[at], kind .. type(given[at]), 0)) do
      local changed = copy(given)
      changed[at], changed.n = large[2], math.max(given.n, at)
      variants[#variants + 1] = { "#" .. at .. " " .. large[1], changed }
    end
  end
  variants[#variants + 1] = { "all numbers large", allLarge }
  if takesRest then
    local many = copy(given)
    for at = given.n + 1, VALUES do many[at] = given[given.n] end
    many.n = VALUES
    variants[#variants + 1] = { "many values", many }
  end
  return variants
end`;

const REPEAT = `local f, values, enough = ...
repeat pcall(f, table.unpack(values, 1, values.n)) until enough()`;

function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

class Trials {
  constructor() {
    const resolution = { width: MAX_SCREEN_SIDE, height: MAX_SCREEN_SIDE };
    this.blank = cartridgeOf("", { manifest: { resolution } });
    this.host = { timeoutSeconds: 60, now: () => this.look(), log() {}, warn() {} };
    this.game = new TestGame(this.blank, this.host).tick();
    this.lua = this.game.console.lua;
    const load = (source) => this.lua.load(toLuaString(source), "test", this.lua.globals);
    this.repeat = load(REPEAT);
    [this.variants] = this.lua.call(load(VARIANTS));
  }

  look() {
    const time = processorTime();
    this.blind = Math.max(this.blind, time - this.looked);
    this.looked = time;
    return time;
  }

  /** Plays an example, and gives the function that it shows, with the arguments of its first call. */
  example(library, signature) {
    const { lua, game } = this;
    const methods = vi.spyOn(HandleType.prototype, "run");
    const path = `${library}["${signature.name}"]`;
    const spy = `local f = ${path} ${path} = function(...) SEEN = SEEN or { f, table.pack(...) } return f(...) end `;
    const source = toLuaString((library ? spy : "") + signature.example);
    game.console.reload({ ...this.blank, sources: new Map([["game.lua", `${source} --${Math.random()}`]]) });
    game.tick(2);
    const call = methods.mock.calls.find(([{ member }]) => member === signature);
    methods.mockRestore();
    if (call) return [lua.index(call[0].handle, signature.name), lua.call(lua.original("table.pack"), ...call[1])[0]];
    const seen = lua.get(lua.globals, "SEEN");
    if (seen) return [lua.get(seen, 1), lua.get(seen, 2)];
    return library
      ? [lua.original(library === "_G" ? signature.name : `${library}.${signature.name}`), lua.from({ n: 0 })]
      : [];
  }

  /** Calls a function until the watchdog stops it, and gives the longest time in which that could not have. */
  blindTime(callee, values) {
    const { lua } = this;
    let [calls, last] = [0, performance.now()];
    const enough = () => {
      const took = performance.now() - last;
      last += took;
      return (calls++ > 0 && took < QUICK_MILLISECONDS) || processorTime() - this.looked > LONGEST_BLIND;
    };
    this.looked = processorTime();
    this.blind = 0;
    const timeout = vi.spyOn(lua.options, "timeoutSeconds", "get").mockReturnValue(TIMEOUT_SECONDS);
    try {
      lua.enter(this.repeat, callee, values, lua.bind("enough", callable([], enough))).next();
    } catch (thrown) {
      if (thrown instanceof Error) throw thrown;
    }
    timeout.mockRestore();
    this.look();
    return this.blind;
  }

  /** The variants on which a function keeps the watchdog waiting. */
  slowCases(library, signature) {
    const { lua } = this;
    const [callee, given] = this.example(library, signature);
    if (!callee) return [];
    const kinds = signature.params.filter(({ takes }) => takes !== "count").map(({ type }) => type);
    const [variants] = lua.call(
      this.variants,
      given,
      lua.from(kinds),
      signature.params.some(({ takes }) => takes === "rest"),
    );
    return lua.keys(variants).flatMap((at) => {
      const [label, values] = [1, 2].map((key) => lua.get(lua.get(variants, at), key));
      if (process.env.MOTE_TRACE)
        appendFileSync(
          process.env.MOTE_TRACE,
          `${Math.round(processorTime())} ${library}.${signature.name} ${JSON.stringify(label)}\n`,
        );
      // A pause of the garbage collector does not come twice.
      const blind = this.blindTime(callee, values) > LONGEST_BLIND ? this.blindTime(callee, values) : 0;
      return blind > LONGEST_BLIND
        ? [`${library ?? "handle"}.${signature.name}, ${label}: ${Math.round(blind)} ms`]
        : [];
    });
  }
}

describe("every function reports long work to the watchdog", () => {
  const { libraries } = new TestGame(cartridgeOf("")).console;

  test.each([...new Set(libraries.map(({ name }) => name))])(
    "%s",
    { timeout: LARGEST ? 3_600_000 : 120_000 },
    (name) => {
      // Some functions change the large inputs, or fill the console with what they make of them.
      const trials = new Trials();
      const slow = trials.game.console.libraries
        .filter((library) => library.name === name)
        .flatMap(({ members, handles = [] }) => [
          ...members.filter(({ kind }) => kind !== "constant").flatMap((member) => trials.slowCases(name, member)),
          ...handles.flatMap(({ methods }) => methods).flatMap((method) => trials.slowCases(undefined, method)),
        ]);
      expect(slow).toEqual([]);
    },
  );
});
