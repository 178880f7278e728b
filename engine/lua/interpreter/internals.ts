// fengari, changed from outside to speak Mote's dialect, in which every number is a double. This folder is all that
// touches fengari's internals, which is why its version is pinned.
import "./before-load.ts";
import type { TString, TValue } from "fengari/src/*";
import defs from "fengari/src/defs.js";
import api from "fengari/src/lapi.js";
import debug from "fengari/src/ldebug.js";
import calls from "fengari/src/ldo.js";
import functions from "fengari/src/lfunc.js";
import lexer from "fengari/src/llex.js";
import objects from "fengari/src/lobject.js";
import states from "fengari/src/lstate.js";
import strings from "fengari/src/lstring.js";
import tables from "fengari/src/ltable.js";
import metamethods from "fengari/src/ltm.js";
import { MAX_TABLE_ENTRIES } from "../../cartridge/limits.ts";
import { OPERATORS } from "../arithmetic.ts";
import { Op } from "../bytecode.ts";
import { tableTooLarge } from "../errors.ts";
import { numberToText, textToNumber } from "../numbers.ts";
import { luaStringToBytes } from "../strings.ts";
import type { LuaValue } from "../values.ts";
import { BYTES } from "./meter.ts";

export { api, calls, debug, defs, lexer, metamethods, objects, states, strings, tables };

export const TYPES = defs.constant_types;
export const STATUS = defs.thread_status;

export function textOf(text: TString): string {
  return strings.luaS_hashlongstr(text);
}

/** A slot of fengari's as the value that natives see. */
export function unwrap({ type, value }: TValue): LuaValue {
  if (type === TYPES.LUA_TNIL) return undefined;
  return type === TYPES.LUA_TLNGSTR ? textOf(value as TString) : (value as LuaValue);
}

function objectType(value: object): number {
  if (value instanceof tables.Table) return TYPES.LUA_TTABLE;
  return value instanceof objects.LClosure ? TYPES.LUA_TLCL : TYPES.LUA_TTHREAD;
}

export function wrap(value: LuaValue): TValue {
  switch (typeof value) {
    case "undefined":
      return new objects.TValue(TYPES.LUA_TNIL, null);
    case "boolean":
      return new objects.TValue(TYPES.LUA_TBOOLEAN, value);
    case "number":
      return new objects.TValue(TYPES.LUA_TNUMFLT, value);
    case "string": {
      const text = new strings.TString(null, luaStringToBytes(value));
      text.hash = value;
      return new objects.TValue(TYPES.LUA_TLNGSTR, text);
    }
    default:
      return new objects.TValue(typeof value === "function" ? TYPES.LUA_TLCF : objectType(value), value);
  }
}

objects.TValue.prototype.setivalue = objects.TValue.prototype.setfltvalue;

const store = tables.luaH_setfrom;
tables.luaH_setfrom = (L, table, key, value) => {
  // The compiler files a loop's default step under a light userdata, whose hash a string could now share.
  if (key.type === TYPES.LUA_TLIGHTUSERDATA) return;
  if (table.strong.size >= MAX_TABLE_ENTRIES && value.type !== TYPES.LUA_TNIL) throw tableTooLarge();
  const { size } = table.strong;
  store(L, table, key, value);
  // The compiler files its constants with no state.
  const meter = L?.l_G.meter;
  if (meter && table.strong.size > size) meter.memory.room -= BYTES.entry;
};

const newTable = tables.luaH_new;
tables.luaH_new = (L) => {
  if (L.l_G.meter) L.l_G.meter.memory.room -= BYTES.table;
  return newTable(L);
};

// fengari uses these to pass on a JavaScript exception, and they refuse to when a Lua function's frame is on top.
api.lua_pushcfunction = (L, callee) => objects.pushobj2s(L, new objects.TValue(TYPES.LUA_TLCF, callee));
api.lua_pushlightuserdata = (L, data) => objects.pushobj2s(L, new objects.TValue(TYPES.LUA_TLIGHTUSERDATA, data));

objects.luaO_str2num = (bytes, result) => {
  const value = textToNumber(strings.luaS_hash(bytes));
  if (value === undefined) return 0;
  result.setfltvalue(value);
  return bytes.length + 1;
};

objects.luaO_tostring = (_, slot) => slot.setfrom(wrap(numberToText(slot.value as number)));

// Only constant folding calls this. Its operators are numbered in the order of the opcodes.
objects.luaO_arith = (_, operator, a, b, result) =>
  result.setfltvalue(OPERATORS[Op.Add + operator].apply(a.value as number, b.value as number));

// Lua may reuse a closure whose upvalues are the same. The compiled tier never does, and `==` would show it.
Object.defineProperty(functions.Proto.prototype, "cache", { get: () => null, set: () => {} });
