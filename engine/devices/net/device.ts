import type { Context, Device } from "../device.ts";
import { netLibrary } from "./api/net.ts";
import type { NetRequest } from "./session.ts";

export function netDevice(context: Context, request: (request: NetRequest) => void): Device {
  return { libraries: [netLibrary(context, request)], state: {} };
}
