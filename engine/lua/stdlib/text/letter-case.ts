import type { Lua } from "../../lua.ts";
import { fromLuaString, SLICE_BYTES, TextBuilder, toLuaString } from "../../strings.ts";
import { isContinuation } from "./code-points.ts";

const BEYOND_ASCII = /[\x80-\xff]/;
/** A run of ASCII, or what may be one UTF-8 character. Any other byte is left as it is. */
const CONVERTIBLE = /[^\x80-\xff]+|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
/** Decoding and encoding one character, beside a turn of a loop. */
const WORK_PER_CHARACTER = 100;
const MAX_CONTINUATIONS = 3;

/** Applies a conversion of JavaScript text, such as `toUpperCase`, to the letters of a Lua string. */
export function convertCase(lua: Lua, bytes: string, convert: (text: string) => string): string {
  if (bytes.length <= SLICE_BYTES) return convertSlice(lua, bytes, convert);
  const converted = new TextBuilder();
  for (let from = 0, to = 0; from < bytes.length; from = to) {
    to = from + SLICE_BYTES;
    for (let more = 0; more < MAX_CONTINUATIONS && isContinuation(bytes, to); more++) to++;
    converted.add(convertSlice(lua, bytes.slice(from, to), convert));
  }
  return converted.text();
}

function convertSlice(lua: Lua, bytes: string, convert: (text: string) => string): string {
  lua.spend(bytes.length);
  if (bytes.length === 1 ? bytes.charCodeAt(0) < 0x80 : !BEYOND_ASCII.test(bytes)) return convert(bytes);
  return bytes.replace(CONVERTIBLE, (part) => {
    lua.spend(WORK_PER_CHARACTER);
    const text = fromLuaString(part);
    const converted = convert(text);
    return converted === text ? part : toLuaString(converted);
  });
}
