import { debugLibrary } from "../../lua/stdlib/debug.ts";
import type { Context, Device } from "../device.ts";

/** It comes after the modules' device, so that `require` knows the library even where the global is taken away. */
export function debugDevice(context: Context): Device {
  return { libraries: [debugLibrary(context.lua, () => context.cartridge.sources)], state: {} };
}
