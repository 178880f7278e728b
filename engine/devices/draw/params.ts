// The arguments that the drawing libraries share.

import { checkNumber, param, wrongType } from "../../lua/binding/params.ts";
import { LuaFault } from "../../lua/errors.ts";
import type { Lua, Param } from "../../lua/lua.ts";
import { textToNumber, toSmallInteger } from "../../lua/numbers.ts";
import { rawToString } from "../../lua/text.ts";
import type { LuaValue } from "../../lua/values.ts";
import { BUILT_IN_FONT } from "./draw-state.ts";
import type { Graphics } from "./graphics.ts";
import { type Palette, parseHexColor } from "./palette.ts";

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

/** Remembers what `read` makes of each colour string, for as long as the palette stays. */
export function remembering(graphics: Graphics, read: (text: string) => number): (text: string) => number {
  const known = new Map<string, number>();
  let knownFor: Palette | undefined;
  return (text) => {
    if (knownFor !== graphics.palette || known.size > REMEMBERED_COLORS) known.clear();
    knownFor = graphics.palette;
    let color = known.get(text);
    if (color === undefined) {
      color = read(text);
      known.set(text, color);
    }
    return color;
  };
}

/** A palette index, which wraps round, or `#rrggbb`, which gives the nearest one. */
export function colorParam(graphics: Graphics, name = "color"): Param<number> {
  const fromText = remembering(graphics, (text) => {
    const { palette } = graphics;
    const number = textToNumber(text);
    return number === undefined ? palette.nearestTo(checkHexColor(name, text)) : wrapColor(number, palette.size);
  });
  const read = (value: LuaValue, lua: Lua): number => {
    if (typeof value === "number") return wrapColor(value, graphics.palette.size);
    return typeof value === "string" ? fromText(value) : wrongType(name, "colour", value, lua);
  };
  return { ...param(name, "number|string", read), truncates: true };
}

function wrapColor(value: number, size: number): number {
  return value >= 0 && value < size ? value | 0 : (Math.abs(value) % size) | 0;
}

/** A dither pattern, kept whole because the game gets it back. */
export function patternParam(name: string): Param<number> {
  return { ...param(name, "number", (value, lua) => Math.trunc(checkNumber(name, value, lua)) || 0), truncates: true };
}

/** A whole number is a sheet's slot, and nil is 0. Anything else is a name. */
export function sheetParam(name: string): Param<number | string> {
  const read = (value: LuaValue, lua: Lua): number | string => {
    if (value === undefined) return 0;
    return typeof value === "number" && Number.isInteger(value) ? value : rawToString(lua, value);
  };
  return { ...param(name, "integer|string", read), optional: true };
}

/** One of a few words. */
export function oneOf<const T extends string>(name: string, words: readonly T[]): Param<T> {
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
