import type { Lua } from "../lua.ts";
import type { LuaTable, LuaValue } from "../values.ts";

/** The items of a list that a game has passed, read raw. */
export function itemsOf(lua: Lua, list: LuaTable): LuaValue[] {
  const items: LuaValue[] = [];
  lua.spend(lua.length(list));
  for (let index = 1, length = lua.length(list); index <= length; index++) items.push(lua.get(list, index));
  return items;
}
