import type { Lua } from "../lua.ts";
import { toNumber, toSmallInteger } from "../numbers.ts";
import type { LuaValue } from "../values.ts";
import { checkText, wrongType } from "./params.ts";

/** A whole number for a number, or for a string that reads as one. Any other string is a name, still a Lua string. */
export function readIndexOrName(
  argument: string,
  value: LuaValue,
  lua: Lua,
  expected = "number or string",
): number | string {
  const index = toNumber(value);
  if (index !== undefined) return toSmallInteger(index);
  return typeof value === "string" ? checkText(argument, value, lua) : wrongType(argument, expected, value, lua);
}
