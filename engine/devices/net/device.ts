import type { Context, Device } from "../device.ts";
import type { Controls } from "../input/controls.ts";
import { netLibrary } from "./api/net.ts";
import type { NetHost } from "./session.ts";

/** Who is in a match comes as input events, so all that it reads is the input device's state. */
export function netDevice(context: Context, controls: Controls, host: NetHost): Device {
  return { libraries: [netLibrary(context, controls, host)], state: {} };
}
