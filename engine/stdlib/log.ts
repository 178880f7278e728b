import type { Context } from "../device.ts";
import { native } from "../lua/declare.ts";
import type { Library, Lua } from "../lua/lua.ts";
import { rest } from "../lua/params.ts";
import { checkStringLength, fromLuaString } from "../lua/strings.ts";
import { rawToString } from "../lua/text.ts";
import type { LuaTable, LuaValue } from "../lua/values.ts";

/** A value as Tiny logs it. It never runs the game's code. */
function describe(lua: Lua, value: LuaValue, seen: Set<LuaTable>): string {
  if (lua.isFunction(value)) return "function(arg)";
  if (!lua.isTable(value)) return rawToString(lua, value);
  if (seen.has(value)) return `table[<${lua.idOf(value)}>]`;
  seen.add(value);
  const entry = (key: LuaValue): string => `${describe(lua, key, seen)}:${describe(lua, lua.get(value, key), seen)}`;
  return `table[${spaced(lua, lua.keys(value), entry)}]`;
}

function spaced(lua: Lua, values: readonly LuaValue[], show: (value: LuaValue) => string): string {
  let line = "";
  for (let i = 0; i < values.length; i++) {
    const piece = show(values[i]);
    checkStringLength(line.length + 1 + piece.length);
    lua.spend(1 + piece.length);
    line += i === 0 ? piece : ` ${piece}`;
  }
  return line;
}

export function logLibrary(context: Context): Library {
  const { lua } = context;
  return {
    name: "console",
    doc: "Messages for the game's author.",
    members: [
      native({
        name: "log",
        doc: "Writes the values on one line of the terminal and of the browser's console. Tables are shown with all that they hold.",
        params: [rest()],
        example: 'console.log("player", { x = 4, y = 2 })',
        run: (values) => context.log(fromLuaString(spaced(lua, values, (value) => describe(lua, value, new Set())))),
      }),
    ],
  };
}
