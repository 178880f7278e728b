import type { Context, Device } from "../device.ts";
import { Modules, moduleLibraries } from "./api/modules.ts";

export function modulesDevice(context: Context): Device {
  const modules = new Modules(context);
  return {
    libraries: moduleLibraries(context, modules),
    state: {},
    beginTick: () => {
      if (modules.unfinished.size > 0) modules.unfinished.clear();
    },
  };
}
