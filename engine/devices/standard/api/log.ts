import { native } from "../../../lua/binding/declare.ts";
import { rest } from "../../../lua/binding/params.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import { TextBuilder, toMessage } from "../../../lua/strings.ts";
import { rawToString } from "../../../lua/text.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";

/** A value as Tiny logs it. It never runs the game's code, nor recurses: a linked list nests as deep as it is long. */
function describe(lua: Lua, root: LuaValue, write: (piece: string) => void): void {
  const seen = new Set<LuaTable>();
  // Last first. A string is written as it is, so punctuation waits here too.
  const waiting = [root];
  while (waiting.length > 0) {
    const value = waiting.pop();
    if (lua.isFunction(value)) write("function(arg)");
    else if (!lua.isTable(value)) write(rawToString(lua, value));
    else if (seen.has(value)) write(`table[<${lua.idOf(value)}>]`);
    else {
      seen.add(value);
      write("table[");
      waiting.push("]");
      const keys = lua.keys(value);
      for (let i = keys.length - 1; i >= 0; i--) {
        lua.spend(1);
        waiting.push(lua.get(value, keys[i]), ":", keys[i]);
        if (i > 0) waiting.push(" ");
      }
    }
  }
}

function lineOf(lua: Lua, values: readonly LuaValue[]): string {
  const line = new TextBuilder();
  const write = (piece: string): void => {
    line.add(piece);
    lua.spend(1 + piece.length);
  };
  for (const [i, value] of values.entries()) {
    if (i > 0) write(" ");
    describe(lua, value, write);
  }
  return toMessage(line.text());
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
        run: (values) => context.log(lineOf(lua, values)),
      }),
    ],
  };
}
