import { callable, native, scripted } from "../binding/declare.ts";
import { any, argumentCount, callback, optional, rest, string, table, whole } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Lua } from "../lua.ts";
import type { LuaTable, LuaValue } from "../values.ts";
import { concat, insert, move, pack, remove, sortPlain, unpack } from "./lists.ts";

// A merge sort: it never leaves its bounds whatever the comparator says, keeps ties in their order, and takes linear
// time on a list that is sorted already, as a game's mostly are from the frame before. It works on a copy, so that a
// comparator that fails or yields never leaves the list with an item missing.
const SORT = `
local function sort(a, spare, low, high, before)
  if high - low < 6 then
    for i = low + 1, high do
      local item, j = a[i], i
      while j > low and before(item, a[j - 1]) do a[j] = a[j - 1] j = j - 1 end
      a[j] = item
    end
    return
  end
  local middle = (low + high) >> 1
  sort(a, spare, low, middle, before)
  sort(a, spare, middle + 1, high, before)
  if not before(a[middle + 1], a[middle]) then return end
  for i = low, middle do spare[i - low + 1] = a[i] end
  local i, j = 1, middle + 1
  while low < j do
    local item = spare[i]
    if j <= high and before(a[j], item) then item = a[j] j = j + 1 else i = i + 1 end
    a[low] = item
    low = low + 1
  end
end
local move = table.move
local function less(a, b) return a < b end
return function(list, before)
  local count = unsorted(list, before)
  if count < 2 then return end
  local copy = move(list, 1, count, 1, {})
  sort(copy, {}, 1, count, before or less)
  move(copy, 1, count, 1, list)
end`;

export function tableLibrary(lua: Lua): Library {
  const list = table("list");
  const first = optional(whole("first"), 1);
  const last = optional(whole("last"));
  const before = optional(callback("before"));
  const position = whole("position");
  const insertEither = (target: LuaTable, second: LuaValue, third: LuaValue, count: number): LuaValue => {
    if (count < 2) throw new LuaFault("wrong number of arguments: a value is missing");
    if (count === 2) insert(lua, target, 0, second);
    else insert(lua, target, position.read(second, lua), third);
    return lua.results([]);
  };
  return {
    name: "table",
    doc: "Lists: tables whose keys are 1 to n. These functions ignore metatables.",
    members: [
      native({
        name: "concat",
        doc: "Joins the strings and numbers of a list, or those from `first` to `last`, with `separator` between them.",
        params: [list, optional(string("separator"), ""), first, last],
        returns: "string",
        example: 'assert(table.concat({ "a", "b", 3 }, ", ") == "a, b, 3")',
        run: (source, separator, from, to) => concat(lua, source, separator, from, to ?? lua.length(source)),
      }),
      native({
        name: "insert",
        doc: "`insert(list, value)` adds to the end. `insert(list, position, value)` moves the later items up; position 0 is the end, and one outside the list only sets that key. Inserting nil does nothing.",
        params: [list, any("position"), optional(any("value")), argumentCount],
        example:
          'local queue = { "b" }\ntable.insert(queue, "c")\ntable.insert(queue, 1, "a")\nassert(queue[3] == "c")',
        run: insertEither,
      }),
      native({
        name: "move",
        doc: "Copies the items from `first` to `last` into `target`, or the same list, from position `start` on. Gives the list that it wrote to.",
        params: [list, whole("first"), whole("last"), whole("start"), optional(table("target"))],
        returns: "table",
        example: "local copy = table.move({ 1, 2, 3 }, 1, 3, 1, {})\nassert(#copy == 3)",
        run: (source, from, to, start, target) => move(lua, source, from, to, start, target ?? source),
      }),
      native({
        name: "pack",
        doc: "A new list of the arguments, with their number in the field `n`.",
        params: [rest()],
        returns: "table",
        example: "assert(table.pack(1, nil, 3).n == 3)",
        run: (values) => pack(lua, values),
      }),
      native({
        name: "remove",
        doc: "Takes out and gives the item at `position`, or the last, and moves the later ones down. A position that holds nothing changes nothing.",
        params: [list, optional(position, 0)],
        returns: "any",
        example: 'local queue = { "a", "b" }\nassert(table.remove(queue, 1) == "a" and #queue == 1)',
        run: (source, at) => remove(lua, source, at),
      }),
      scripted({
        name: "sort",
        doc: "Sorts a list in place, by `<` or by `before(a, b)`, which says whether `a` comes first. Ties keep their order.",
        params: [list, before],
        example:
          "local trees = { { y = 9 }, { y = 2 } }\ntable.sort(trees, function(a, b) return a.y < b.y end)\nassert(trees[1].y == 2)",
        source: SORT,
        helpers: {
          unsorted: callable([list, before], (source, order) =>
            !order && sortPlain(lua, source) ? 0 : lua.length(source),
          ),
        },
      }),
      native({
        name: "unpack",
        doc: "The items of a list, or those from `first` to `last`, as separate values.",
        params: [list, first, last],
        returns: "any ...",
        example: "local x, y = table.unpack({ 3, 4 })\nassert(x == 3 and y == 4)",
        run: (source, from, to) => unpack(lua, source, from, to ?? lua.length(source)),
      }),
    ],
  };
}
