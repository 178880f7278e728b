import type { Context, Device } from "../device.ts";
import { osLibrary } from "./api/os.ts";

/** The date and the time, which follow from the start's date and the count of ticks. */
export function osDevice(context: Context): Device {
  return { libraries: [osLibrary(context)], state: {} };
}
