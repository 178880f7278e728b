// The arguments that the drawing libraries share.
import type { Graphics } from "../draw/graphics.ts";
import { type Palette, parseHexColor } from "../draw/palette.ts";
import { BUILT_IN_FONT } from "../draw/state.ts";
import { LuaFault } from "../lua/errors.ts";
import type { Lua, Param } from "../lua/lua.ts";
import { textToNumber } from "../lua/numbers.ts";
import { checkNumber, param, toSmallInteger, wrongType } from "../lua/params.ts";
import type { LuaTable, LuaValue } from "../lua/values.ts";
import { rawToString } from "../stdlib/base.ts";

/** A game may make up new colour strings for ever, so the memory of them is bounded. */
const REMEMBERED_COLORS = 1024;
const LONGEST_QUOTED = 24;

export function checkInt(name: string, value: LuaValue, lua: Lua): number {
  return toSmallInteger(typeof value === "number" ? value : checkNumber(name, value, lua));
}

/** Documents `later` but passes the argument on unchecked, for a function whose forms depend on their count. */
export function unchecked(later: Param<unknown>): Param<LuaValue> {
  return { ...param(later.name, later.type, (value) => value), optional: true, truncates: later.truncates };
}

export function checkHexColor(name: string, text: string): number {
  const rgb = parseHexColor(text);
  if (rgb !== undefined) return rgb;
  throw new LuaFault(`a number or "#rrggbb" expected, got "${text.slice(0, LONGEST_QUOTED)}"`, name);
}

/** A palette index, which wraps round, or `#rrggbb`, which gives the nearest one. */
export function colorParam(graphics: Graphics, name = "color"): Param<number> {
  const known = new Map<string, number>();
  let knownFor: Palette | undefined;
  const fromText = (text: string): number => {
    const { palette } = graphics;
    if (knownFor !== palette || known.size > REMEMBERED_COLORS) known.clear();
    knownFor = palette;
    let index = known.get(text);
    if (index === undefined) {
      const number = textToNumber(text);
      index = number === undefined ? palette.nearestTo(checkHexColor(name, text)) : wrapColor(number, palette.size);
      known.set(text, index);
    }
    return index;
  };
  return param(name, "number|string", (value, lua) => {
    if (typeof value === "number") return wrapColor(value, graphics.palette.size);
    return typeof value === "string" ? fromText(value) : wrongType(name, "colour", value, lua);
  });
}

function wrapColor(value: number, size: number): number {
  return value >= 0 && value < size ? value | 0 : (Math.abs(value) % size) | 0;
}

/** A dither pattern, kept whole because the game gets it back. */
export function patternParam(name: string): Param<number> {
  return param(name, "number", (value, lua) => Math.trunc(checkNumber(name, value, lua)) || 0);
}

/** A whole number is a sheet's slot, and nil is 0. Anything else is a name. */
export function sheetParam(name: string): Param<number | string> {
  const read = (value: LuaValue, lua: Lua): number | string =>
    value === undefined ? 0 : typeof value === "number" && Number.isInteger(value) ? value : rawToString(lua, value);
  return { ...param(name, "integer|string", read), optional: true };
}

/** Refuses a table of options with a key that is not one of `names`, which is most often a slip in typing. */
export function checkKeys(lua: Lua, name: string, options: LuaTable, names: readonly string[]): void {
  for (let key = lua.next(options, undefined); key !== undefined; key = lua.next(options, key)) {
    if (names.includes(key as string)) continue;
    throw new LuaFault(`unknown key '${rawToString(lua, key)}'; there are ${names.join(", ")}`, name);
  }
}

/** One of a few words. */
export function choice<const T extends string>(name: string, words: readonly T[]): Param<T> {
  const quoted = words.map((word) => `"${word}"`);
  return param(name, quoted.join("|"), (value, lua) => {
    if (words.includes(value as T)) return value as T;
    const given = typeof value === "string" ? `"${value.slice(0, LONGEST_QUOTED)}"` : lua.typeOf(value);
    throw new LuaFault(`${quoted.join(" or ")} expected, got ${given}`, name);
  });
}

/** A font's position or name. Nil is the built-in font. */
export function fontParam(name: string): Param<number | string> {
  const read = (value: LuaValue, lua: Lua): number | string => {
    if (typeof value === "string" && textToNumber(value) === undefined) return value;
    return value === undefined ? BUILT_IN_FONT : checkInt(name, value, lua);
  };
  return { ...param(name, "integer|string", read), optional: true };
}
