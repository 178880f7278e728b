// Names from Lua 5.1 and LuaJIT, which much code in the wild still calls.
import { log10 } from "../../math/deterministic.ts";
import { constant, native } from "../binding/declare.ts";
import { number, table } from "../binding/params.ts";
import type { Library, Lua, Member } from "../lua.ts";

export function olderNames(lua: Lua): Library[] {
  const alias = (name: string, of: string): Member =>
    constant({ name, doc: `Another name for \`${of}\`.`, type: "function", value: () => lua.original(of) });
  const getn = native({
    name: "getn",
    doc: "The length of a list, ignoring `__len`.",
    params: [table("list")],
    returns: "integer",
    example: "assert(table.getn({ 5, 6 }) == 2)",
    run: (list) => lua.length(list),
  });
  const maxn = native({
    name: "maxn",
    doc: "The largest positive number among a table's keys, or 0.",
    params: [table("t")],
    returns: "number",
    example: 'assert(table.maxn({ [1] = "a", [9] = "b" }) == 9)',
    run: (source) =>
      lua.keys(source).reduce((most: number, key) => (typeof key === "number" && key > most ? key : most), 0),
  });
  const commonLogarithm = native({
    name: "log10",
    doc: "The logarithm of `x` in base 10.",
    params: [number("x")],
    returns: "number",
    example: "assert(math.log10(1000) == 3)",
    run: log10,
  });
  return [
    { name: "_G", members: [alias("unpack", "table.unpack"), alias("loadstring", "load")] },
    { name: "table", members: [getn, maxn] },
    { name: "math", members: [commonLogarithm, alias("mod", "math.fmod")] },
    { name: "string", members: [alias("gfind", "string.gmatch")] },
  ];
}
