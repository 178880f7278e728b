import * as saved from "../../lua/schema.ts";
import type { LuaTable } from "../../lua/values.ts";
import type { Context, Device } from "../device.ts";
import { tinyLibrary } from "./api/tiny.ts";
import type { ScriptControl } from "./script-control.ts";

export function tinyDevice(context: Context, scripts: ScriptControl): Device {
  const { lua } = context;
  /** By their globals, since a code swap opens the libraries again in globals that it then drops. */
  const tables = lua.attachment<LuaTable>("tiny", saved.lua("table"));
  return {
    libraries: [{ ...tinyLibrary(context, scripts), opened: (table) => tables.set(lua.globals, table) }],
    state: {},
    beginTick() {
      const table = tables.get(lua.globals);
      if (!table) return;
      lua.set(table, "frame", scripts.time.frame);
      lua.set(table, "t", scripts.time.seconds);
    },
  };
}
