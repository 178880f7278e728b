import type { Lua } from "../../lua.ts";
import { checkStringLength, fromLuaString, toLuaString } from "../../strings.ts";

const BEYOND_ASCII = /[\x80-\xff]/;
/** A run of ASCII, or what may be one UTF-8 character. Any other byte is left as it is. */
const CONVERTIBLE = /[^\x80-\xff]+|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
/** Decoding and encoding one character, beside a turn of a loop. */
const WORK_PER_CHARACTER = 100;

/** Applies a conversion of JavaScript text, such as `toUpperCase`, to the letters of a Lua string. */
export function convertCase(lua: Lua, bytes: string, convert: (text: string) => string): string {
  lua.spend(bytes.length);
  if (!BEYOND_ASCII.test(bytes)) return convert(bytes);
  let length = bytes.length;
  return bytes.replace(CONVERTIBLE, (part) => {
    lua.spend(WORK_PER_CHARACTER);
    const text = fromLuaString(part);
    const converted = convert(text);
    const result = converted === text ? part : toLuaString(converted);
    length += result.length - part.length;
    checkStringLength(length);
    return result;
  });
}
