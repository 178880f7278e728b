import type { Context, Device } from "../device.ts";
import type { Graphics } from "../draw/graphics.ts";
import { mapLibrary } from "./api/map.ts";
import { MapState } from "./api/state.ts";

export function mapDevice(context: Context, graphics: Graphics): Device {
  let live = new MapState(context.lua, context.cartridge.map);
  /** A top level that runs again after a save works on a copy, so that it does not send the player to another level. */
  let copy: MapState | undefined;
  const state = (): MapState => {
    if (context.phase !== "rerun") return live;
    copy ??= live.carriedTo(context.cartridge.map);
    return copy;
  };
  return {
    libraries: [mapLibrary(context, graphics, state)],
    startScript: () => {
      live = new MapState(context.lua, context.cartridge.map);
    },
    reload: () => {
      live = live.carriedTo(context.cartridge.map);
      copy = undefined;
    },
  };
}
