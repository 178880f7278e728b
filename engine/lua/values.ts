// Lua's values as natives see them, on either tier. Nil is `undefined`. A string holds one byte in each character
// (see strings.ts). Tables, functions and coroutines are opaque: only the `Lua` interface can look inside them.

declare const brand: unique symbol;

export interface LuaTable {
  readonly [brand]: "table";
}
export interface LuaFunction {
  readonly [brand]: "function";
}
export interface LuaThread {
  readonly [brand]: "thread";
}

export type LuaObject = LuaTable | LuaFunction | LuaThread;
export type LuaValue = undefined | boolean | number | string | LuaObject;
export type LuaType = "nil" | "boolean" | "number" | "string" | "table" | "function" | "thread";

/** What `Lua.from` turns into tables: an array becomes a list, a plain object a record, and null nil. */
export type PlainData = LuaValue | null | readonly PlainData[] | { readonly [key: string]: PlainData };

export function isTruthy(value: LuaValue): boolean {
  return value !== undefined && value !== false;
}

/** Whether a key could be one of a list's. */
export function isPosition(key: LuaValue): key is number {
  return Number.isInteger(key) && (key as number) >= 1;
}
