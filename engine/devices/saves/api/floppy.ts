import { native } from "../../../lua/binding/declare.ts";
import { any, optional, string } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import { fromLuaString } from "../../../lua/strings.ts";
import { toText } from "../../../lua/text.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import type { Saves } from "../saves.ts";
import { decodeSave, encodeSave } from "./json.ts";

export function floppyLibrary(context: Context, saves: Saves): Library {
  const { lua } = context;
  const keyOf = (name: string): string => `${context.cartridge.manifest.id}-${fromLuaString(name)}`;

  function put(name: string, value: LuaValue): void {
    if (context.phase === "rerun") return;
    let hasCycle = false;
    const text = encodeSave(lua, value, {
      describe: (object) => toText(lua, object),
      onCycle() {
        hasCycle = true;
      },
    });
    if (hasCycle) context.warn(`The save "${fromLuaString(name)}" has a table inside itself, which is saved as nil.`);
    saves.write(keyOf(name), text);
  }

  return {
    name: "floppy",
    aliases: ["ws"],
    doc: "Saves that last from one visit to the next, kept apart from other games' by the `id` in `_tiny.json`.",
    members: [
      native({
        name: "put",
        doc: "Saves a value of up to 4 MB under a name, at once. Metatables are dropped, and an infinity or NaN is an error.",
        params: [string("name"), any("value")],
        example: 'floppy.put("best", { score = 1200, name = "Ada" })',
        run: put,
      }),
      native({
        name: "get",
        doc: "A new copy of what is saved under a name, or nil.",
        params: [string("name")],
        returns: "any",
        example: 'best = floppy.get("best") or { score = 0 }',
        run(name) {
          const text = saves.read(keyOf(name));
          return text === undefined ? undefined : decodeSave(lua, text);
        },
      }),
      native({
        name: "stored",
        doc: "False if the last `put` under this name, or under any, found the browser's storage blocked or full. Such a save lasts only until the game is closed.",
        params: [optional(string("name"))],
        returns: "boolean",
        example: 'floppy.put("level", 3)\nif not floppy.stored("level") then console.log("progress will be lost") end',
        run: (name) => saves.isStored(name === undefined ? undefined : keyOf(name)),
      }),
    ],
  };
}
