import type { Context, Device } from "../device.ts";
import { floppyLibrary } from "./api/floppy.ts";
import { SAVES, Saves } from "./saves.ts";
import type { SaveStorage } from "./storage.ts";

export function savesDevice(context: Context, storage: SaveStorage): Device {
  const saves = new Saves(storage, context);
  return { libraries: [floppyLibrary(context, saves)], state: { saves: [saves, SAVES] } };
}
