import { callable, constant, native } from "../binding/declare.ts";
import { checkNumber, int, longString, optional, rest } from "../binding/params.ts";
import { checkResultCount } from "../bounds.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Lua } from "../lua.ts";
import type { LuaValue } from "../values.ts";
import { decode, encode, encodedLength, INVALID, isContinuation, LAST_CODE_POINT, skip } from "./text/code-points.ts";

/** A Lua position, which may count from the end, as one that counts from 1. */
function absolute(position: number, text: string): number {
  return position >= 0 ? position : Math.max(text.length + position + 1, 0);
}

function decodeOrFail(text: string, at: number): number {
  const codePoint = decode(text, at);
  if (codePoint === INVALID) throw new LuaFault(`invalid UTF-8 code at byte ${at + 1}`);
  return codePoint;
}

function encodeArgument(lua: Lua, value: LuaValue, name: string): string {
  const codePoint = Math.trunc(checkNumber(name, value, lua));
  if (!(codePoint >= 0 && codePoint <= LAST_CODE_POINT)) throw new LuaFault("value out of range", name);
  lua.spend(1);
  return encode(codePoint);
}

function codePoints(lua: Lua, text: string, first: number, last: number): LuaValue {
  if (first < 1) throw new LuaFault("out of range", "first");
  if (last > text.length) throw new LuaFault("out of range", "last");
  const values: number[] = [];
  for (let at = first - 1; at < last; at += encodedLength(values[values.length - 1])) {
    checkResultCount(values.push(decodeOrFail(text, at)));
  }
  lua.spend(values.length);
  return lua.results(values);
}

function countCharacters(lua: Lua, text: string, first: number, last: number): LuaValue {
  if (first < 1 || first > text.length + 1) throw new LuaFault("out of range", "first");
  if (last > text.length) throw new LuaFault("out of range", "last");
  let count = 0;
  for (let at = first - 1; at < last; count++) {
    const codePoint = decode(text, at);
    if (codePoint === INVALID) return lua.pair(undefined, at + 1);
    at += encodedLength(codePoint);
    lua.spend(1);
  }
  return count;
}

function offset(lua: Lua, text: string, count: number, start: number | undefined): number | undefined {
  const from = absolute(start ?? (count >= 0 ? 1 : text.length + 1), text) - 1;
  if (from < 0 || from > text.length) throw new LuaFault("out of range", "start");
  const inside = isContinuation(text, from);
  if (inside && count !== 0) throw new LuaFault("initial position is a continuation byte");
  const ahead = count > 0 ? count - 1 : count;
  const at = skip(text, from, inside && from > 0 ? -1 : ahead);
  lua.spend(at === undefined ? text.length : Math.abs(at - from));
  return at === undefined ? undefined : at + 1;
}

function nextCharacter(lua: Lua, text: string, previous: number): LuaValue {
  if (previous > text.length) return undefined;
  const at = previous < 1 ? 0 : previous - 1 + encodedLength(decodeOrFail(text, previous - 1));
  return at < text.length ? lua.pair(at + 1, decodeOrFail(text, at)) : undefined;
}

export function utf8Library(lua: Lua): Library {
  const text = longString("text");
  const first = optional(int("first"), 1);
  const step = callable([text, int("position")], (bytes, previous) => nextCharacter(lua, bytes, previous));
  const iterator = lua.bind("utf8.codes", step);
  return {
    name: "utf8",
    doc: "Strings as characters. Positions are still those of bytes.",
    members: [
      constant({
        name: "charpattern",
        doc: "A pattern that matches one character.",
        type: "string",
        value: () => "[\0-\x7f\xc2-\xf4][\x80-\xbf]*",
      }),
      native({
        name: "char",
        doc: "The string of these code points.",
        params: [rest("number")],
        returns: "string",
        example: 'assert(utf8.char(233, 116, 233) == "été")',
        run: (values) => lua.made(values.map((value, i) => encodeArgument(lua, value, `#${i + 1}`)).join("")),
      }),
      native({
        name: "codepoint",
        doc: "The code points of the characters that start from byte `first` to byte `last`, which is `first` by default.",
        params: [text, first, optional(int("last"))],
        returns: "integer ...",
        example: 'assert(utf8.codepoint("é") == 233)',
        run: (bytes, from, to) => codePoints(lua, bytes, absolute(from, bytes), absolute(to ?? from, bytes)),
      }),
      native({
        name: "codes",
        doc: "For a loop over the position and the code point of each character.",
        params: [text],
        returns: "fun(): integer, integer",
        example: 'for position, code in utf8.codes("été") do console.log(position, utf8.char(code)) end',
        run: (bytes) => lua.results([iterator, bytes, 0]),
      }),
      native({
        name: "len",
        doc: "How many characters start from byte `first` to byte `last`; or nil and the position of an invalid byte.",
        params: [text, first, optional(int("last"), -1)],
        returns: "integer?, integer?",
        example: 'assert(utf8.len("café") == 4)',
        run: (bytes, from, to) => countCharacters(lua, bytes, absolute(from, bytes), absolute(to, bytes)),
      }),
      native({
        name: "offset",
        doc: "The byte where character `n` starts, counting from byte `start`, or backwards if `n` is negative.",
        params: [text, int("n"), optional(int("start"))],
        returns: "integer?",
        example: 'local word = "été"\nassert(word:sub(1, utf8.offset(word, 3) - 1) == "ét")',
        run: (bytes, count, start) => offset(lua, bytes, count, start),
      }),
    ],
  };
}
