// Tables of options. A key that nothing reads is most often a slip in typing, so it is an error.
import { LuaFault } from "../errors.ts";
import type { Lua, Param, Visitor } from "../lua.ts";
import { LONGEST_NAME, nearestName, offerNames } from "../spelling.ts";
import { rawToString } from "../text.ts";
import type { LuaTable, LuaValue } from "../values.ts";
import { param, table } from "./params.ts";

/** An options table with a key for each of `names`, and no other. */
export function options(name: string, names: readonly string[], type = "table"): Param<LuaTable> {
  return checkedTable(name, type, (key, _, lua) => {
    if (!names.includes(key as string)) refuse(name, rawToString(lua, key), names);
  });
}

/**
 * A table that may be one of the game's own objects, with fields for other purposes. A key is refused only if it
 * is one edit away from one of `names`, or its first word, and that one is missing.
 */
export function record(name: string, names: readonly string[], type = "table"): Param<LuaTable> {
  return checkedTable(name, type, (key, given, lua) => {
    lua.spend(names.length);
    if (typeof key !== "string" || names.includes(key)) return;
    const meant = names.find((each) => each.startsWith(`${key}_`)) ?? nearestName(key, names, 1);
    if (meant !== undefined && lua.index(given, meant) === undefined) refuse(name, key, [meant]);
  });
}

function refuse(name: string, key: string, names: readonly string[]): never {
  throw new LuaFault(`unknown key '${key.slice(0, LONGEST_NAME)}'; ${offerNames(key, names)}`, name);
}

function checkedTable(
  name: string,
  type: string,
  check: (key: LuaValue, given: LuaTable, lua: Lua) => void,
): Param<LuaTable> {
  const anyTable = table(name);
  return param(name, type, (value, lua) => {
    const given = anyTable.read(value, lua);
    // A table of defaults that others inherit from names itself as `__index`.
    const visit: Visitor = (_, key) => key === "__index" || check(key, given, lua);
    lua.each(given, visit);
    return given;
  });
}
