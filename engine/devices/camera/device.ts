import type { Context, Device } from "../device.ts";
import { cam2dLibrary, paneLibrary, smoothingLibrary } from "./api/cam2d.ts";
import { cam3dLibrary } from "./api/cam3d.ts";
import { Smoother } from "./api/smoother.ts";
import type { Cameras } from "./cameras.ts";

/** The 2D and 3D cameras, split screen, and drawing between ticks. */
export function cameraDevice({ lua }: Context, cameras: Cameras): Device {
  const smoother = new Smoother(lua);
  return {
    libraries: [
      cam3dLibrary(lua, cameras),
      cam2dLibrary(lua, cameras),
      paneLibrary(lua, cameras),
      smoothingLibrary(lua, smoother),
    ],
    startScript: () => smoother.clear(),
    beginTick: () => smoother.beginTick(),
  };
}
