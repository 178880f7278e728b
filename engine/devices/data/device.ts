import type { Context, Device } from "../device.ts";
import { dataLibrary } from "./api/data.ts";
import { DataFiles } from "./api/files.ts";

/** It has no state to save: what a game loads is the game's own. */
export function dataDevice(context: Context): Device {
  const files = new DataFiles(context);
  return {
    libraries: [dataLibrary(context.lua, files)],
    state: {},
    startScript: () => files.forget(),
    reload: () => files.update(),
  };
}
