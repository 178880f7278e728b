// Tiny's globals for objects and collections.

import { MAX_COPY_DEPTH } from "../../cartridge/limits.ts";
import { callable, native, scripted } from "../binding/declare.ts";
import { any, int, optional, table } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Lua } from "../lua.ts";
import { OWN_CLASS } from "../objects.ts";
import type { LuaTable, LuaValue } from "../values.ts";

const MERGE = `
local type, next = type, next
return function(source, target)
  if type(source) ~= "table" or type(target) ~= "table" then return nil end
  for key, value in next, source do target[key] = value end
  return target
end`;

// While the table is a list with no hole behind the walk, its nth value is the one at the key n.
const ALL = `
return function(items)
  check(items)
  local n, isList = 0, items
  return function()
    n = n + 1
    if isList then
      local item = listed(items, n)
      if item ~= nil then return item end
      isList = false
    end
    return items and nth(items, n)
  end
end`;

const RPAIRS = `
return function(list)
  check(list)
  local i = #list + 1
  return function()
    i = i - 1
    if i < 1 then return nil end
    local item = list[i]
    if item ~= nil then return i, item end
  end
end`;

/** Making a table, beside a turn of a loop. */
const WORK_PER_COPY = 20;

/** `around` holds each table that is being copied further out, with its copy after it. */
function deepCopy(lua: Lua, original: LuaTable, around: LuaTable[]): LuaTable {
  const cycle = around.indexOf(original);
  if (cycle >= 0) return around[cycle + 1];
  if (around.length >= 2 * MAX_COPY_DEPTH)
    throw new LuaFault(`tables nested too deeply to copy (the limit is ${MAX_COPY_DEPTH})`);
  const copy = lua.newTable();
  const keys = lua.keys(original);
  lua.spend(WORK_PER_COPY + keys.length + around.length);
  around.push(original, copy);
  for (const key of keys) {
    const value = lua.get(original, key);
    lua.set(copy, key, lua.isTable(value) ? deepCopy(lua, value, around) : value);
  }
  around.length -= 2;
  lua.setMetatable(copy, lua.getMetatable(original));
  return copy;
}

function instantiate(lua: Lua, kind: LuaTable, fields: LuaValue): LuaTable {
  const object = lua.isTable(fields) ? deepCopy(lua, fields, []) : lua.newTable();
  const metatable = deepCopy(lua, kind, []);
  lua.set(metatable, "__index", metatable);
  lua.set(metatable, OWN_CLASS, true);
  lua.setMetatable(object, metatable);
  return object;
}

function append(lua: Lua, source: LuaValue, target: LuaValue): LuaValue {
  if (!lua.isTable(source) || !lua.isTable(target)) return undefined;
  const values = lua.keys(source).map((key) => lua.get(source, key));
  lua.spend(values.length);
  for (const value of values) lua.set(target, lua.length(target) + 1, value);
  return target;
}

function nthValue(lua: Lua, items: LuaTable, n: number): LuaValue {
  lua.spend(Math.max(n, 1));
  let passed = 0;
  while (passed < n && lua.get(items, passed + 1) !== undefined) passed++;
  let key: LuaValue = passed || undefined;
  for (; passed < n; passed++) {
    key = lua.next(items, key);
    if (key === undefined) return undefined;
  }
  return lua.get(items, key);
}

export function collectionsLibrary(lua: Lua): Library {
  const items = optional(table("items"));
  const list = table("list");
  const step = [table("items"), int("n")] as const;
  const sourceAndTarget = [
    { ...any("source"), type: "table?" },
    { ...any("target"), type: "table?" },
  ] as const;
  return {
    name: "_G",
    members: [
      scripted({
        name: "all",
        doc: "For a loop over the values of a table, or of none for nil. Items that are added meanwhile are seen, and removing the current one skips the next: `rpairs` is safer for that.",
        params: [items],
        returns: "fun(): any",
        example: 'for name in all({ "bat", "rat" }) do console.log(name) end',
        source: ALL,
        helpers: {
          check: callable([items], () => {}),
          listed: callable(step, (walked, n) =>
            n === 1 || lua.get(walked, n - 1) !== undefined ? lua.get(walked, n) : undefined,
          ),
          nth: callable(step, (walked, n) => nthValue(lua, walked, n)),
        },
      }),
      native({
        name: "append",
        doc: "Adds the values of `source`, whatever their keys, to the end of `target`. Gives `target`, or nil unless both are tables.",
        params: sourceAndTarget,
        returns: "table?",
        example: "assert(#append({ 3, 4 }, { 1, 2 }) == 4)",
        run: (source, target) => append(lua, source, target),
      }),
      scripted({
        name: "merge",
        doc: "Assigns every entry of `source` into `target`. Gives `target`, or nil unless both are tables.",
        params: sourceAndTarget,
        returns: "table?",
        example: "local options = merge({ speed = 2 }, { speed = 1, lives = 3 })\nassert(options.speed == 2)",
        source: MERGE,
      }),
      native({
        name: "new",
        doc: "A new object: a deep copy of `fields`, which inherits from a deep copy of `class` made for it alone. So a class's nested defaults are not shared, and later changes to the class are not seen.",
        params: [table("class"), optional({ ...any("fields"), type: "table" })],
        returns: "table",
        example:
          "local Ship = { hp = 3 }\nfunction Ship:hit() self.hp = self.hp - 1 end\nlocal boss = new(Ship, { hp = 40 })\nboss:hit()\nassert(boss.hp == 39)",
        run: (kind, fields) => instantiate(lua, kind, fields),
      }),
      scripted({
        name: "rpairs",
        doc: "For a loop over a list from its end to its start, in which it is safe to remove the current item.",
        params: [list],
        returns: "fun(): integer, any",
        example:
          "local shots = { 5, -1, 7 }\nfor i, y in rpairs(shots) do\n  if y < 0 then table.remove(shots, i) end\nend\nassert(#shots == 2)",
        source: RPAIRS,
        helpers: { check: callable([list], () => {}) },
      }),
    ],
  };
}
