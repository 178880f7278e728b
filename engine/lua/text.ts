// Any Lua value as a Lua string.
import { LuaFault } from "./errors.ts";
import type { Lua } from "./lua.ts";
import { numberToText } from "./numbers.ts";
import type { LuaValue } from "./values.ts";

export function metafield(lua: Lua, value: LuaValue, name: string): LuaValue {
  const metatable = lua.getMetatable(value);
  return metatable && lua.get(metatable, name);
}

/** A value as `tostring` writes it, but ignoring `__tostring`. */
export function rawToString(lua: Lua, value: LuaValue): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  if (value === undefined || typeof value === "boolean") return `${value ?? "nil"}`;
  return `${lua.typeOf(value)}: 0x${lua.idOf(value).toString(16).padStart(8, "0")}`;
}

/** A value as `tostring` writes it. */
export function toText(lua: Lua, value: LuaValue): string {
  const handler = typeof value === "object" ? metafield(lua, value, "__tostring") : undefined;
  if (handler === undefined) return rawToString(lua, value);
  const [text] = lua.call(handler, value);
  if (typeof text !== "string" && typeof text !== "number") throw new LuaFault("'__tostring' must return a string");
  return rawToString(lua, text);
}
