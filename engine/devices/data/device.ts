import type { Context, Device } from "../device.ts";
import { dataLibrary } from "./api/data.ts";
import { DATA_FILES, DataFiles } from "./api/files.ts";

export function dataDevice(context: Context): Device {
  const files = new DataFiles(context);
  return {
    libraries: [dataLibrary(context.lua, files)],
    state: { data: [files, DATA_FILES] },
    startScript: () => files.forget(),
    reload: () => files.update(),
  };
}
