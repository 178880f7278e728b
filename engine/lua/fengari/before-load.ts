// fengari's other files copy these functions as they load, so they are replaced first. Only internals.ts imports this.
import limits from "fengari/src/llimits.js";
import strings from "fengari/src/lstring.js";
import { modulo } from "../numbers.ts";
import { bytesToLuaString, checkStringLength } from "../strings.ts";

limits.luai_nummod = (_, a, b) => modulo(a, b);

// fengari's own hash drops leading zeros, so that different strings collide and sort wrongly. With the string itself
// as its hash, a table's Map is also keyed by the very values that natives use.
strings.luaS_hash = bytesToLuaString;
strings.luaS_hashlongstr = (text) => {
  text.hash ??= bytesToLuaString(text.realstring);
  return text.hash;
};

strings.luaS_bless = (L, bytes) => {
  checkStringLength(bytes.length);
  return new strings.TString(L, bytes);
};
