import type { FieldValue } from "../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../engine/lua/strings.ts";

/** JSON with its text as Lua strings. */
export function luaData(value: unknown): FieldValue {
  if (typeof value === "string") return toLuaString(value);
  if (Array.isArray(value)) return value.map(luaData);
  if (typeof value !== "object" || value === null) return value as FieldValue;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [toLuaString(key), luaData(inner)]));
}
