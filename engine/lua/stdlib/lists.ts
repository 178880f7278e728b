// What the table library does to lists. All of it is raw: metatables are ignored.

import { MAX_TABLE_ENTRIES } from "../../cartridge/limits.ts";
import { checkResultCount } from "../bounds.ts";
import { LuaFault } from "../errors.ts";
import type { Lua } from "../lua.ts";
import { numberToText } from "../numbers.ts";
import { checkStringLength } from "../strings.ts";
import type { LuaTable, LuaValue } from "../values.ts";

/** About the comparisons that sorting takes for each item of a long list. */
const SORT_WORK_PER_ITEM = 20;
const LONG_STRING = 1024;
/** JavaScript's sort cannot be stopped, so a longer list is sorted in Lua. */
const MAX_PLAIN_SORT = 2 ** 18;
/** A longer move tells the watchdog as it goes. */
const MAX_COPIED_AT_ONCE = 2 ** 16;

/** Position 0 is the end, and one outside the list is only a key. */
export function insert(lua: Lua, list: LuaTable, position: number, value: LuaValue): void {
  if (value === undefined) return;
  const end = lua.length(list) + 1;
  if (position >= 1 && position < end) {
    lua.spend(end - position);
    lua.insert(list, position, value);
  } else lua.set(list, position || end, value);
}

export function remove(lua: Lua, list: LuaTable, position: number): LuaValue {
  const last = lua.length(list);
  const at = position || last;
  const value = at === 0 ? undefined : lua.get(list, at);
  if (value === undefined) return lua.results([]);
  if (at >= 1 && at < last) {
    lua.spend(last - at);
    lua.remove(list, at);
  } else lua.set(list, at, undefined);
  return value;
}

export function concat(lua: Lua, list: LuaTable, separator: string, first: number, last: number): string {
  const pieces: string[] = [];
  let length = -separator.length;
  for (let step = 0; step <= last - first; step++) {
    const value = lua.get(list, first + step);
    const piece = typeof value === "number" ? numberToText(value) : value;
    if (typeof piece !== "string") {
      throw new LuaFault(`invalid value (${lua.typeOf(value)}) at index ${numberToText(first + step)}`, "list");
    }
    length += separator.length + piece.length;
    checkStringLength(length);
    lua.spend(1);
    pieces.push(piece);
  }
  lua.spend(Math.max(length, 0));
  return lua.made(pieces.join(separator));
}

function slice(lua: Lua, list: LuaTable, first: number, count: number): LuaValue[] {
  const values = lua.slice(list, first, count);
  lua.spend(values.length);
  return values;
}

function store(lua: Lua, list: LuaTable, values: ArrayLike<LuaValue>): LuaTable {
  for (let i = 0; i < values.length; i++) lua.set(list, i + 1, values[i]);
  return list;
}

export function unpack(lua: Lua, list: LuaTable, first: number, last: number): LuaValue {
  checkResultCount(last - first + 1);
  return lua.results(slice(lua, list, first, last - first + 1));
}

export function pack(lua: Lua, values: readonly LuaValue[]): LuaTable {
  const list = store(lua, lua.newTable(), values);
  lua.set(list, "n", values.length);
  lua.spend(values.length);
  return list;
}

export function move(lua: Lua, from: LuaTable, first: number, last: number, start: number, to: LuaTable): LuaTable {
  const count = last - first + 1;
  if (count > MAX_TABLE_ENTRIES) throw new LuaFault(`too many items to move (the limit is ${MAX_TABLE_ENTRIES})`);
  if (start === 1 && count <= MAX_COPIED_AT_ONCE) {
    lua.setItems(to, slice(lua, from, first, count));
    return to;
  }
  const backwards = from === to && start > first && start <= last;
  for (let done = 0; done < count; done++) {
    const step = backwards ? count - 1 - done : done;
    lua.set(to, start + step, lua.get(from, first + step));
    lua.spend(1);
  }
  return to;
}

/** Sorts a list of numbers alone or of strings alone, and says whether it was one. */
export function sortPlain(lua: Lua, list: LuaTable): boolean {
  if (lua.length(list) > MAX_PLAIN_SORT) return false;
  const values = slice(lua, list, 1, lua.length(list));
  lua.spend(values.length * SORT_WORK_PER_ITEM);
  if (values.every((value) => typeof value === "number")) {
    store(lua, list, new Float64Array(values).sort());
    return true;
  }
  // Comparing long strings is slow enough to need the watchdog, which Lua's own `<` has.
  if (!values.every((value) => typeof value === "string" && value.length < LONG_STRING)) return false;
  lua.setItems(list, values.sort());
  return true;
}
