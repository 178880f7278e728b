// The argument checks of every native, so that every message reads alike. A parameter both converts its argument and
// describes it for the reference and the editor stubs. The readers are tiny, so that the JIT inlines them.

import { inMegabytes, MAX_TEXT_BYTES } from "../../cartridge/limits.ts";
import { LuaFault } from "../errors.ts";
import type { Lua, Param } from "../lua.ts";
import { numberToText, toNumber, toSmallInteger } from "../numbers.ts";
import type { LuaFunction, LuaTable, LuaValue } from "../values.ts";
import { SHORT_STRING } from "../watchdog.ts";

/** A parameter of your own kind. `type` is in the notation of the Lua language server. */
export function param<T>(name: string, type: string, read: (value: LuaValue, lua: Lua) => T): Param<T> {
  // It has every key, since V8 makes a new shape for each copy that adds one.
  return { name, type, takes: "one", optional: false, truncates: false, whenOmitted: undefined, read };
}

export function wrongType(name: string, expected: string, value: LuaValue, lua: Lua): never {
  throw new LuaFault(`${expected} expected, got ${lua.typeOf(value)}`, name);
}

export function checkNumber(name: string, value: LuaValue, lua: Lua): number {
  return toNumber(value) ?? wrongType(name, "number", value, lua);
}

export function any(name: string): Param<LuaValue> {
  return param(name, "any", (value) => value);
}

/** A number, or a string that reads as one. */
export function number(name: string): Param<number> {
  return param(name, "number", (value, lua) => (typeof value === "number" ? value : checkNumber(name, value, lua)));
}

/** A number, or else 0. */
export function loose(name: string): Param<number> {
  return param(name, "number", (value) => (typeof value === "number" ? value : (toNumber(value) ?? 0)));
}

/** A number put through `toSmallInteger`: a coordinate, an index or a count. */
export function int(name: string): Param<number> {
  const read = (value: LuaValue, lua: Lua): number =>
    toSmallInteger(typeof value === "number" ? value : checkNumber(name, value, lua));
  return { ...param(name, "number", read), truncates: true };
}

/** As `int`, but 0 for what is not a number. */
export function looseInt(name: string): Param<number> {
  const read = (value: LuaValue): number => toSmallInteger(typeof value === "number" ? value : (toNumber(value) ?? 0));
  return { ...param(name, "number", read), truncates: true };
}

/** For a string that is about to be read from end to end: refuses one that is too long, and tells the watchdog. */
export function checkText(name: string, text: string, lua: Lua): string {
  if (text.length > MAX_TEXT_BYTES) throw new LuaFault(`too long (the limit is ${inMegabytes(MAX_TEXT_BYTES)})`, name);
  lua.spend(text.length);
  return text;
}

/** A Lua string, put through `checkText`; a number counts as its text. */
export function string(name: string): Param<string> {
  const { read } = longString(name);
  return param(name, "string", (value, lua) => {
    const text = read(value, lua);
    return text.length > SHORT_STRING ? checkText(name, text, lua) : text;
  });
}

/** As `string`, but of any length, for a function that reports its own work. */
export function longString(name: string): Param<string> {
  const convert = (value: LuaValue, lua: Lua): string =>
    typeof value === "number" ? numberToText(value) : wrongType(name, "string", value, lua);
  return param(name, "string", (value, lua) => (typeof value === "string" ? value : convert(value, lua)));
}

/** True, false or nil. */
export function flag(name: string): Param<boolean> {
  const read = (value: LuaValue, lua: Lua): boolean =>
    value === true || (value !== undefined && value !== false && wrongType(name, "boolean", value, lua));
  return { ...param(name, "boolean", read), optional: true };
}

export function table(name: string, type = "table"): Param<LuaTable> {
  return param(name, type, (value, lua) => (lua.isTable(value) ? value : wrongType(name, "table", value, lua)));
}

export function callback(name: string): Param<LuaFunction> {
  return param(name, "function", (value, lua) =>
    lua.isFunction(value) ? value : wrongType(name, "function", value, lua),
  );
}

/** Gives `fallback` for nil or a missing argument. */
export function optional<T>(required: Param<T>): Param<T | undefined>;
export function optional<T>(required: Param<T>, fallback: T): Param<T>;
export function optional<T>(required: Param<T>, fallback?: T): Param<T | undefined> {
  const { read } = required;
  return { ...required, optional: true, read: (value, lua) => (value === undefined ? fallback : read(value, lua)) };
}

/** Gives `fallback` for a missing argument only: an explicit nil is still checked. */
export function omittable<T, F = T>(required: Param<T>, fallback: F): Param<T | F> {
  return { ...required, optional: true, whenOmitted: { value: fallback } };
}

/** All the arguments that are left, as a new array. It comes last. */
export function rest(type = "any"): Param<LuaValue[]> {
  return { ...param("...", type, () => []), takes: "rest", optional: true };
}

/** Not an argument, but how many the call had. It comes last. */
export const argumentCount: Param<number> = { ...param("count", "integer", () => 0), takes: "count" };

/** Reads a field of a table argument, through `__index`, with the check of a parameter of that name. */
export function field<T>(lua: Lua, source: LuaTable, wanted: Param<T>): T {
  return wanted.read(lua.index(source, wanted.name), lua);
}

/** A number rounded toward zero, of any size: a key of a list, or a bound of a range. NaN is 0. */
export function whole(name: string): Param<number> {
  return param(name, "number", (value, lua) => {
    const number = typeof value === "number" ? value : checkNumber(name, value, lua);
    return (number | 0) === number ? number | 0 : Math.trunc(number) || 0;
  });
}
