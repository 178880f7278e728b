// Lua values as JavaScript text for the debugger. Looking must not change a run, so nothing here calls a metamethod or
// takes an id from `idOf`.
import { inspect } from "../compiled/inspect.ts";
import type { Library, Lua } from "../lua.ts";
import { describeFunction, isName } from "../naming.ts";
import { numberToText } from "../numbers.ts";
import { fromLuaString } from "../strings.ts";
import type { LuaTable, LuaValue } from "../values.ts";
import type { NamedValue } from "./frames.ts";

const LONGEST_STRING = 400;
const LONGEST_INNER_STRING = 24;
const PREVIEWED_FIELDS = 5;
const PREVIEWED_DIGITS = 6;

function quote(bytes: string, longest: number): string {
  const text = JSON.stringify(fromLuaString(bytes.slice(0, longest)));
  return bytes.length > longest ? `${text}… (${bytes.length} bytes)` : text;
}

function briefly(lua: Lua, value: LuaValue): string {
  if (typeof value === "string") return quote(value, LONGEST_INNER_STRING);
  if (typeof value === "number") return numberToText(value);
  if (typeof value === "boolean") return String(value);
  return lua.isTable(value) ? "{…}" : lua.typeOf(value);
}

function keyText(lua: Lua, key: LuaValue): string {
  return typeof key === "string" && key.length <= LONGEST_STRING && isName(key) ? key : `[${briefly(lua, key)}]`;
}

function preview(lua: Lua, table: LuaTable): string {
  const fields: string[] = [];
  let key = lua.next(table, undefined);
  for (; key !== undefined && fields.length < PREVIEWED_FIELDS; key = lua.next(table, key)) {
    const held = lua.get(table, key);
    const isLong = typeof held === "number" && !Number.isInteger(held);
    const value = briefly(lua, isLong ? Number(held.toPrecision(PREVIEWED_DIGITS)) : held);
    fields.push(key === fields.length + 1 ? value : `${keyText(lua, key)} = ${value}`);
  }
  if (key !== undefined) fields.push("…");
  const length = lua.length(table);
  return `${length > 0 ? `#${length} ` : ""}{${fields.join(", ")}}`;
}

/** One line, of a bounded length. */
export function displayValue(lua: Lua, value: LuaValue): string {
  if (typeof value === "string") return quote(value, LONGEST_STRING);
  if (lua.isTable(value)) return preview(lua, value);
  const proto = inspect(value)?.routine.proto;
  return proto && !proto.hidden ? fromLuaString(describeFunction(proto)) : briefly(lua, value);
}

/** Named values that are worked out only as they are shown. An array is one. */
export interface Listing {
  length: number;
  slice(start: number, end: number): NamedValue[];
}

/** A table's fields, then its metatable. */
export function fieldsOf(lua: Lua, table: LuaTable, keys = lua.keys(table)): Listing {
  const metatable = lua.getMetatable(table);
  const field = (key: LuaValue): NamedValue => ({ name: keyText(lua, key), value: lua.get(table, key) });
  return {
    length: keys.length + (metatable ? 1 : 0),
    slice: (start, end) => [
      ...keys.slice(start, end).map(field),
      ...(metatable && end > keys.length ? [{ name: "(metatable)", value: metatable }] : []),
    ],
  };
}

/** The globals that the game has made, by name. */
export function gameGlobals(lua: Lua, libraries: readonly Library[]): Listing {
  const givenNames = libraries.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  const givenMembers = libraries.flatMap(({ name, members }) => (name === "_G" ? members : []));
  const isGiven = (key: LuaValue): boolean => {
    const value = lua.get(lua.globals, key);
    const member = givenMembers.find(({ name }) => name === key);
    if (member) return member.kind === "constant" || value === lua.original(member.name);
    return lua.isTable(value) && givenNames.includes(key as string);
  };
  const own = lua.keys(lua.globals).filter((key) => !isGiven(key));
  // Data first: it is what changes.
  const rank = (key: LuaValue): string => `${Number(lua.isFunction(lua.get(lua.globals, key)))}${keyText(lua, key)}`;
  const ranked = own.map((key) => ({ key, rank: rank(key) })).sort((a, b) => (a.rank < b.rank ? -1 : 1));
  return fieldsOf(
    lua,
    lua.globals,
    ranked.map(({ key }) => key),
  );
}
