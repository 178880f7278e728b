// Lua's global functions.

import { callable, constant, native, scripted } from "../binding/declare.ts";
import { any, checkNumber, int, number, optional, rest, table, wrongType } from "../binding/params.ts";
import { LuaError, LuaFault } from "../errors.ts";
import type { Library, Lua, Member } from "../lua.ts";
import { toNumber } from "../numbers.ts";
import { metafield, rawToString, toText } from "../text.ts";
import { isTruthy, type LuaFunction, type LuaTable, type LuaValue } from "../values.ts";
import { loadFunction } from "./load.ts";

const MAX_BASE = 36;
function parseInBase(text: string, base: number): number | undefined {
  if (base < 2 || base > MAX_BASE) throw new LuaFault("base out of range", "base");
  const [, sign, digits] = /^[ \t-\r]*([+-]?)([\da-z]+)[ \t-\r]*$/i.exec(text) ?? [];
  if (!digits) return undefined;
  let value = 0;
  for (const digit of digits) value = value * base + Number.parseInt(digit, base);
  return Number.isNaN(value) ? undefined : sign === "-" ? -value : value;
}

function select(lua: Lua, which: LuaValue, values: LuaValue[]): LuaValue {
  if (which === "#") return values.length;
  const index = Math.trunc(checkNumber("index", which, lua));
  if (!(index > 0 || (index < 0 && -index <= values.length))) throw new LuaFault("index out of range", "index");
  return lua.results(values.slice(index > 0 ? index - 1 : index));
}

function iteration(lua: Lua): Member[] {
  const nextItem = lua.bind(
    "ipairs",
    callable([table("list"), number("index")], (list, index) => {
      const item = lua.get(list, index + 1);
      return item === undefined ? undefined : lua.pair(index + 1, item);
    }),
  );
  const iterate = (source: LuaTable, event: string, step: LuaFunction, start: LuaValue): LuaValue => {
    const handler = metafield(lua, source, event);
    const [first, second, third] = handler === undefined ? [step, source, start] : lua.call(handler, source);
    return lua.results([first, second, third]);
  };
  return [
    native({
      name: "next",
      doc: "The key after `key` in a table, and its value. Nil gives the first; after the last comes nil.",
      example: "if next({}) == nil then console.log('empty') end",
      params: [table("t"), optional(any("key"))],
      returns: "any, any",
      run: (source, key) => {
        const found = lua.next(source, key);
        return found === undefined ? undefined : lua.pair(found, lua.get(source, found));
      },
    }),
    native({
      name: "pairs",
      doc: "Walks every key and value of a table: 1 to n first, then the others in an order that is the same on every run.",
      example: "for name, score in pairs({ ada = 3, bo = 5 }) do console.log(name, score) end",
      params: [table("t")],
      returns: "function, table, nil",
      run: (source) => iterate(source, "__pairs", lua.original("next"), undefined),
    }),
    native({
      name: "ipairs",
      doc: "Walks a list from 1, up to its first nil.",
      example: "for i, name in ipairs({ 'a', 'b' }) do console.log(i, name) end",
      params: [table("list")],
      returns: "function, table, integer",
      run: (list) => iterate(list, "__ipairs", nextItem, 0),
    }),
  ];
}

function errors(lua: Lua): Member[] {
  return [
    native({
      name: "error",
      doc: "Raises an error. The value reaches `pcall` unchanged, with no position put in front.",
      example: "console.log(pcall(error, 'no lives left'))",
      params: [any("value")],
      run: (value) => {
        throw new LuaError(value);
      },
    }),
    native({
      name: "assert",
      doc: "Returns its arguments if the first is true; otherwise raises the second.",
      example: "local level = assert(tonumber('3'), 'not a level')",
      params: [rest()],
      returns: "any ...",
      run: (values) => {
        if (!isTruthy(values[0])) throw new LuaError(values.length > 1 ? values[1] : "assertion failed!");
        return lua.results(values);
      },
    }),
    {
      kind: "primitive",
      name: "pcall",
      doc: "Calls a function, and returns true and its results, or false and its error.",
      example: "local ok, problem = pcall(function() return nil + 1 end)",
      params: [any("f"), rest()],
      returns: "boolean, any ...",
    },
    scripted({
      name: "xpcall",
      doc: "As `pcall`, but an error is passed through `handler` first.",
      example: "console.log(xpcall(error, string.upper, 'oops'))",
      params: [any("f"), any("handler"), rest()],
      returns: "boolean, any ...",
      source: `local pcall = pcall
        local function finish(handler, ok, ...)
          if ok then return true, ... end
          handle(true)
          local _, result = pcall(handler, ...)
          handle(false)
          return false, result
        end
        return function(f, handler, ...) return finish(handler, pcall(f, ...)) end`,
      helpers: {
        handle: callable([any("begins")], (begins) => {
          lua.handling = begins ? lua.caught?.error : undefined;
        }),
      },
    }),
  ];
}

function rawAccess(lua: Lua): Member[] {
  return [
    native({
      name: "getmetatable",
      doc: "A value's metatable, or that table's `__metatable` field if it has one.",
      example: "console.log(getmetatable('').__index == string)",
      params: [any("value")],
      returns: "table?",
      run: (value) => metafield(lua, value, "__metatable") ?? lua.getMetatable(value),
    }),
    native({
      name: "setmetatable",
      doc: "Sets or removes a table's metatable, and returns the table.",
      example: "local zeros = setmetatable({}, { __index = function() return 0 end })",
      params: [table("t"), optional(table("metatable"))],
      returns: "table",
      run: (target, metatable) => {
        if (metafield(lua, target, "__metatable") !== undefined)
          throw new LuaFault("cannot change a protected metatable");
        lua.setMetatable(target, metatable);
        return target;
      },
    }),
    native({
      name: "rawequal",
      doc: "Whether two values are the same, ignoring `__eq`.",
      example: "console.log(rawequal({}, {}))",
      params: [any("a"), any("b")],
      returns: "boolean",
      run: (a, b) => a === b,
    }),
    native({
      name: "rawget",
      doc: "Reads a field, ignoring `__index`.",
      example: "console.log(rawget({ x = 1 }, 'x'))",
      params: [table("t"), any("key")],
      returns: "any",
      run: (source, key) => lua.get(source, key),
    }),
    native({
      name: "rawset",
      doc: "Writes a field, ignoring `__newindex`, and returns the table.",
      example: "local point = rawset({}, 'x', 1)",
      params: [table("t"), any("key"), any("value")],
      returns: "table",
      run: (target, key, value) => {
        lua.set(target, key, value);
        return target;
      },
    }),
    native({
      name: "rawlen",
      doc: "The length of a table or string, ignoring `__len`.",
      example: "console.log(rawlen({ 1, 2 }))",
      params: [any("value")],
      returns: "integer",
      run: (value) => {
        if (typeof value === "string") return value.length;
        return lua.isTable(value) ? lua.length(value) : wrongType("value", "table or string", value, lua);
      },
    }),
  ];
}

function conversions(lua: Lua): Member[] {
  return [
    native({
      name: "type",
      doc: 'The name of a value\'s type, such as "number" or "table".',
      example: "console.log(type(1))",
      params: [any("value")],
      returns: "string",
      run: (value) => lua.typeOf(value),
    }),
    native({
      name: "tostring",
      doc: "A value as text, by its `__tostring` if it has one.",
      example: "console.log(tostring(10 / 2))",
      params: [any("value")],
      returns: "string",
      run: (value) => toText(lua, value),
    }),
    native({
      name: "tonumber",
      doc: "The number that a string spells, in base 10 or in a base from 2 to 36; nil if it spells none.",
      example: "console.log(tonumber('1.5'), tonumber('ff', 16))",
      params: [any("value"), optional(int("base"))],
      returns: "number?",
      run: (value, base) => {
        if (typeof value === "string") lua.spend(value.length);
        if (base === undefined) return toNumber(value);
        if (typeof value !== "string" && typeof value !== "number") wrongType("value", "string", value, lua);
        return parseInBase(rawToString(lua, value), base);
      },
    }),
    native({
      name: "select",
      doc: 'The arguments from position `index` on, counted from the end if it is negative; with "#", how many there are.',
      example: "console.log(select('#', 'a', 'b'), select(2, 'a', 'b'))",
      params: [any("index"), rest()],
      returns: "any ...",
      run: (which, values) => select(lua, which, values),
    }),
  ];
}

export function baseLibrary(lua: Lua): Library {
  return {
    name: "_G",
    doc: "Global functions.",
    members: [
      ...iteration(lua),
      ...errors(lua),
      ...rawAccess(lua),
      ...conversions(lua),
      loadFunction(lua),
      constant({
        name: "_VERSION",
        type: "string",
        doc: "The version of Lua that the dialect follows.",
        value: () => "Lua 5.2",
      }),
    ],
  };
}
