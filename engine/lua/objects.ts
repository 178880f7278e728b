// Objects made by `new`. Each keeps its class's fields in a metatable that is its alone, so what is put in them is the
// object's own state: after `hero = new({ bag = {} })`, `hero.bag` is in no other table.
import type { Lua } from "./lua.ts";
import type { LuaTable, LuaValue } from "./values.ts";

/** `new` sets this field in the metatables that it makes, which tells them from a class that objects share. */
export const OWN_CLASS = "__own";

function parentOf(lua: Lua, table: LuaTable): LuaValue {
  const metatable = lua.getMetatable(table);
  return metatable && lua.get(metatable, "__index");
}

/** For an object made by `new`, its own fields and all that it inherits but methods. Nothing for any other table. */
export function heldFields(lua: Lua, object: LuaTable): Map<LuaValue, LuaValue> | undefined {
  const metatable = lua.getMetatable(object);
  if (!metatable || lua.get(metatable, OWN_CLASS) !== true) return undefined;
  const fields = new Map(lua.keys(object).map((key) => [key, lua.get(object, key)]));
  const hidden = new Set<LuaValue>(fields.keys());
  const seen = new Set<LuaTable>();
  for (let parent = parentOf(lua, object); lua.isTable(parent) && !seen.has(parent); parent = parentOf(lua, parent)) {
    seen.add(parent);
    for (const key of lua.keys(parent)) {
      const value = lua.get(parent, key);
      const isMachinery = lua.isFunction(value) || (typeof key === "string" && key.startsWith("__"));
      if (!hidden.has(key) && !isMachinery) fields.set(key, value);
      hidden.add(key);
    }
  }
  return fields;
}

/** Whether a table may show fields that it does not hold, as a proxy or one of the engine's handles does. */
export function isOpaque(lua: Lua, table: LuaTable): boolean {
  const parent = parentOf(lua, table);
  if (!lua.isTable(parent)) return parent !== undefined;
  return lua.keys(parent).some((key) => key !== "__index" && !lua.isFunction(lua.get(parent, key)));
}
