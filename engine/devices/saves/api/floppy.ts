import { inMegabytes, MAX_SAVE_BYTES } from "../../../cartridge/limits.ts";
import { native } from "../../../lua/binding/declare.ts";
import { any, optional, string } from "../../../lua/binding/params.ts";
import { decodeJson, encodeJson } from "../../../lua/json.ts";
import type { Library } from "../../../lua/lua.ts";
import { fromLuaString } from "../../../lua/strings.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import type { Saves } from "../saves.ts";

const AS_SAVE = { noun: "save", limit: { bytes: MAX_SAVE_BYTES, text: inMegabytes(MAX_SAVE_BYTES) } };
/** For the watchdog: a browser takes about as long to store a small save as a loop takes for this many turns. */
const WORK_PER_WRITE = 2000;

export function floppyLibrary(context: Context, saves: Saves): Library {
  const { lua } = context;

  function put(name: string, value: LuaValue): void {
    if (context.phase === "rerun") return;
    lua.spend(WORK_PER_WRITE + name.length);
    const { text, loss } = encodeJson(lua, value, AS_SAVE);
    if (loss) saves.warnOnce(`In the save "${name}", ${loss}.`);
    saves.write(name, text);
  }

  function get(name: string): LuaValue {
    lua.spend(name.length);
    const text = saves.read(name);
    if (text === undefined) return undefined;
    const decoded = decodeJson(lua, text);
    if (!decoded) saves.warnOnce(`The save "${name}" is damaged, so it reads as nil.`);
    return decoded?.value;
  }

  return {
    name: "floppy",
    aliases: ["ws"],
    doc: "Saves that last from one visit to the next, kept apart from other games' by the `id` in `_tiny.json`.",
    members: [
      native({
        name: "put",
        doc: "Saves a value of up to 4 MB under a name, at once. An object made by `new` is saved with all its fields but not its methods. Other metatables are dropped, and an infinity or NaN is an error.",
        params: [string("name"), any("value")],
        example: 'floppy.put("best", { score = 1200, name = "Ada" })',
        run: (name, value) => put(fromLuaString(name), value),
      }),
      native({
        name: "get",
        doc: "A new copy of what is saved under a name, or nil.",
        params: [string("name")],
        returns: "any",
        example: 'best = floppy.get("best") or { score = 0 }',
        run: (name) => get(fromLuaString(name)),
      }),
      native({
        name: "stored",
        doc: "False if the last `put` under this name, or under any, found the browser's storage blocked or full, or if the browser is known to forget this game's saves when it closes, as Safari does in a frame.",
        params: [optional(string("name"))],
        returns: "boolean",
        example: 'floppy.put("level", 3)\nif not floppy.stored("level") then console.log("progress will be lost") end',
        run: (name) => saves.isStored(name === undefined ? undefined : fromLuaString(name)),
      }),
    ],
  };
}
