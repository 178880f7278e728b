import { callable, native, scripted } from "../binding/declare.ts";
import { any, int, longString, optional, param, string, table, wrongType } from "../binding/params.ts";
import type { Lua, Member } from "../lua.ts";
import { numberToText } from "../numbers.ts";
import * as saved from "../schema.ts";
import { isTruthy, type LuaValue } from "../values.ts";
import { Searches, type Walk } from "./text/searches.ts";

/** More matches than the longest string has. */
const NO_LIMIT = 2 ** 29;

// All matches are found first, so that the game's function is free to use patterns itself.
const GSUB = `
local type, unpack = type, table.unpack
return function(text, pattern, with, limit)
  local kind = type(with)
  if kind ~= "function" and kind ~= "table" then return replace(text, pattern, with, limit) end
  local found, stride = scan(text, pattern, with, limit)
  if not found then return stride, 0 end
  for i = 3, #found, stride do
    if kind == "table" then found[i] = with[found[i]] or false
    elseif stride == 3 then found[i] = with(found[i]) or false
    else found[i] = with(unpack(found, i, i + stride - 3)) or false end
  end
  return splice(text, found, stride)
end`;

const WALK = saved.fields<Walk>(
  { subject: saved.lua("string"), pattern: saved.lua("string"), from: saved.integer(0), compiled: saved.cache },
  { make: () => ({ subject: "", pattern: "", from: 0 }) },
);

function readReplacement(value: LuaValue, lua: Lua): string {
  if (typeof value === "number") return numberToText(value);
  return typeof value === "string" ? value : wrongType("replacement", "string, table or function", value, lua);
}

export function patternFunctions(lua: Lua): Member[] {
  const searches = new Searches(lua);
  const text = longString("text");
  const pattern = string("pattern");
  const start = optional(int("start"), 1);
  const replacement = param("replacement", "string|number|table|function", readReplacement);
  const limit = optional(int("limit"), NO_LIMIT);
  const iterator = lua.closures("string.gmatch", WALK, (walk: () => Walk) =>
    lua.bind(
      "string.gmatch",
      callable([], () => searches.nextMatch(walk())),
    ),
  );
  return [
    native({
      name: "find",
      doc: "Where the first match from `start` on begins and ends, then its captures; or nil. With `plain`, no character of the pattern is special.",
      params: [text, pattern, start, optional(param("plain", "boolean", isTruthy), false)],
      returns: "integer?, integer?, any ...",
      example: 'local first, last = string.find("level 12", "%d+")\nassert(first == 7 and last == 8)',
      run: (subject, source, from, plain) => searches.find(subject, source, from, plain),
    }),
    native({
      name: "gmatch",
      doc: "An iterator over the matches, which gives the captures of each, or all of it if the pattern has none.",
      params: [text, pattern],
      returns: "fun(): string, ...",
      example: 'for word in string.gmatch("press any key", "%a+") do console.log(word) end',
      run: (subject, source) => iterator(searches.beginWalk(subject, source)),
    }),
    scripted({
      name: "gsub",
      doc: "Replaces the matches, at most `limit` of them, and also gives their number. The replacement is a string, in which `%1` is a capture; a table to look the first capture up in; or a function of the captures. Nil or false from those keeps the match.",
      params: [text, pattern, replacement, limit],
      returns: "string, integer",
      example: 'assert(string.gsub("Hello, $name!", "%$(%a+)", { name = "Ada" }) == "Hello, Ada!")',
      source: GSUB,
      helpers: {
        replace: callable([text, pattern, replacement, limit], (subject, source, template, most) =>
          searches.replace(subject, source, template, most),
        ),
        scan: callable([text, pattern, any("replacement"), limit], (subject, source, _, most) =>
          searches.scan(subject, source, most),
        ),
        splice: callable([text, table("found"), int("stride")], (subject, found, stride) =>
          searches.splice(subject, found, stride),
        ),
      },
    }),
    native({
      name: "match",
      doc: "The captures of the first match from `start` on, or all of it if the pattern has none; or nil.",
      params: [text, pattern, start],
      returns: "any ...",
      example: 'local key, value = string.match("hp=10", "(%a+)=(%d+)")\nassert(key == "hp" and value == "10")',
      run: (subject, source, from) => searches.match(subject, source, from),
    }),
  ];
}
