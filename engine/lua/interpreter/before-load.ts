// fengari's other files copy these functions as they load, so they are replaced first. Only internals.ts imports this.
import type { TString } from "fengari/src/*";
import limits from "fengari/src/llimits.js";
import strings from "fengari/src/lstring.js";
import config from "fengari/src/luaconf.js";
import { modulo } from "../numbers.ts";
import { bytesToLuaString, checkStringLength } from "../strings.ts";
import { countString } from "./meter.ts";

/** The compiler hashes every name that it reads, and for so few bytes a loop is several times as fast as the library. */
const SHORT = 12;

function hash(bytes: Uint8Array): string {
  if (bytes.length > SHORT) return bytesToLuaString(bytes);
  let text = "";
  for (let i = 0; i < bytes.length; i++) text += String.fromCharCode(bytes[i]);
  return text;
}

// Slots of a thread's stack. With a million, runaway recursion would meet the watchdog first, which no pcall catches.
config.LUAI_MAXSTACK = 200_000;

limits.luai_nummod = (_, a, b) => modulo(a, b);

// fengari's own hash drops leading zeros, so that different strings collide and sort wrongly. With the string itself
// as its hash, a table's Map is also keyed by the very values that natives use.
strings.luaS_hash = hash;
strings.luaS_hashlongstr = (text) => {
  text.hash ??= hash(text.realstring);
  return text.hash;
};

strings.luaS_bless = (L, bytes) => {
  checkStringLength(bytes.length);
  countString(L, bytes.length);
  return new strings.TString(L, bytes);
};

const LONGEST_NAME = 40;
const MOST_NAMES = 4096;
const names = new Map<string, TString>();

// The compiler copies every name that it reads into a typed array, which is dear to make and to collect.
// biome-ignore lint/complexity/useArrowFunction: fengari also calls it with `new`.
strings.luaS_new = function (L, bytes) {
  const text = hash(bytes);
  let name = names.get(text);
  if (name) return name;
  name = new strings.TString(L, bytes.slice());
  name.hash = text;
  if (names.size === MOST_NAMES) names.clear();
  if (text.length <= LONGEST_NAME) names.set(text, name);
  return name;
};
