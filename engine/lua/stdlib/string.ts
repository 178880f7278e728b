import { native } from "../binding/declare.ts";
import { checkNumber, int, longString, optional, rest, string } from "../binding/params.ts";
import { checkResultCount } from "../bounds.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Lua, Member } from "../lua.ts";
import { bytesToLuaString, checkStringLength, luaStringToBytes, SLICE_BYTES } from "../strings.ts";
import type { LuaValue } from "../values.ts";
import { patternFunctions } from "./string-patterns.ts";
import { Formatter } from "./text/format.ts";
import { convertCase } from "./text/letter-case.ts";
import { startIndex } from "./text/searches.ts";

const LARGEST_BYTE = 255;

/** One past the last byte, from 0, for a Lua position. */
function endIndex(position: number, length: number): number {
  return position < 0 ? Math.max(length + position + 1, 0) : Math.min(position, length);
}

function bytesOf(lua: Lua, text: string, first: number, last: number): LuaValue {
  const start = startIndex(first, text.length);
  const end = endIndex(last, text.length);
  if (end - start === 1) return text.charCodeAt(start);
  checkResultCount(end - start);
  const bytes: number[] = [];
  for (let at = start; at < end; at++) bytes.push(text.charCodeAt(at));
  lua.spend(bytes.length);
  return lua.results(bytes);
}

function fromBytes(lua: Lua, values: readonly LuaValue[]): string {
  let text = "";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    const byte = Math.trunc(typeof value === "number" ? value : checkNumber(`#${i + 1}`, value, lua));
    if (!(byte >= 0 && byte <= LARGEST_BYTE)) throw new LuaFault("value out of range", `#${i + 1}`);
    text += String.fromCharCode(byte);
  }
  lua.spend(values.length);
  return lua.made(text);
}

function repeat(lua: Lua, text: string, count: number, separator: string): string {
  if (count <= 0) return "";
  const length = count * (text.length + separator.length) - separator.length;
  checkStringLength(length);
  lua.spend(length);
  return lua.made(separator ? (text + separator).repeat(count - 1) + text : text.repeat(count));
}

function reverse(lua: Lua, text: string): string {
  let reversed = "";
  for (let from = 0; from < text.length; from += SLICE_BYTES) {
    const slice = text.slice(from, from + SLICE_BYTES);
    lua.spend(slice.length);
    reversed = bytesToLuaString(luaStringToBytes(slice).reverse()) + reversed;
  }
  return lua.made(reversed);
}

function byteFunctions(lua: Lua): Member[] {
  const formatter = new Formatter(lua);
  const toUpper = (text: string): string => text.toUpperCase();
  const toLower = (text: string): string => text.toLowerCase();
  return [
    native({
      name: "byte",
      doc: "The bytes from `first`, which is 1 by default, to `last`, which is `first` by default.",
      params: [longString("text"), optional(int("first"), 1), optional(int("last"))],
      returns: "integer ...",
      example: 'assert(string.byte("A") == 65)',
      run: (text, first, last) => bytesOf(lua, text, first, last ?? first),
    }),
    native({
      name: "char",
      doc: "The string made of these bytes, each from 0 to 255.",
      params: [rest("number")],
      returns: "string",
      example: 'assert(string.char(72, 105) == "Hi")',
      run: (values) => fromBytes(lua, values),
    }),
    native({
      name: "format",
      doc: "Puts values in place of C's directives, such as `%d`, `%5.2f`, `%s`, `%x` and `%q`. `%d` drops a fraction.",
      params: [string("format"), rest()],
      returns: "string",
      example: 'assert(string.format("%02d:%05.2f", 3, 7.5) == "03:07.50")',
      run: (format, values) => lua.made(formatter.format(format, values)),
    }),
    native({
      name: "len",
      doc: "The length in bytes, as `#text` gives it. `utf8.len` counts characters.",
      params: [longString("text")],
      returns: "integer",
      example: 'assert(string.len("café") == 5)',
      run: (text) => text.length,
    }),
    native({
      name: "lower",
      doc: "The text in small letters, those beyond ASCII included.",
      params: [longString("text")],
      returns: "string",
      example: 'assert(string.lower("ÉTÉ") == "été")',
      run: (text) => lua.made(convertCase(lua, text, toLower)),
    }),
    native({
      name: "rep",
      doc: "The text `count` times, with `separator` between the copies.",
      params: [longString("text"), int("count"), optional(string("separator"), "")],
      returns: "string",
      example: 'assert(string.rep("ab", 3, "-") == "ab-ab-ab")',
      run: (text, count, separator) => repeat(lua, text, count, separator),
    }),
    native({
      name: "reverse",
      doc: "The bytes in reverse order.",
      params: [longString("text")],
      returns: "string",
      example: 'assert(string.reverse("live") == "evil")',
      run: (text) => reverse(lua, text),
    }),
    native({
      name: "sub",
      doc: "The bytes from `first` to `last`, or to the end. A negative position counts from the end.",
      params: [longString("text"), int("first"), optional(int("last"), -1)],
      returns: "string",
      example: 'assert(string.sub("engine", 2, -2) == "ngin")',
      run: (text, first, last) => text.slice(startIndex(first, text.length), endIndex(last, text.length)),
    }),
    native({
      name: "upper",
      doc: "The text in capitals, those beyond ASCII included.",
      params: [longString("text")],
      returns: "string",
      example: 'assert(string.upper("été") == "ÉTÉ")',
      run: (text) => lua.made(convertCase(lua, text, toUpper)),
    }),
  ];
}

export function stringLibrary(lua: Lua): Library {
  return {
    name: "string",
    doc: "Strings are bytes, numbered from 1. Each function is also a method: `name:upper()`.",
    members: [...byteFunctions(lua), ...patternFunctions(lua)],
  };
}
