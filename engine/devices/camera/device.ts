import * as saved from "../../lua/schema.ts";
import type { Context, Device } from "../device.ts";
import { cam2dLibrary, paneLibrary, smoothingLibrary } from "./api/cam2d.ts";
import { cam3dLibrary } from "./api/cam3d.ts";
import { SMOOTHER, Smoother } from "./api/smoother.ts";
import type { Cameras } from "./cameras.ts";
import { CAMERAS } from "./state.ts";

/** The 2D and 3D cameras, split screen, and drawing between ticks. */
export function cameraDevice(context: Context, cameras: Cameras): Device {
  const { lua } = context;
  // Two, so that what a frame asks about makes no difference to what a tick is told.
  const [forTicks, forFrames] = [new Smoother(context), new Smoother(context)];
  return {
    libraries: [
      cam3dLibrary(context, cameras),
      cam2dLibrary(lua, cameras),
      paneLibrary(lua, cameras),
      smoothingLibrary(context, forTicks, forFrames),
    ],
    state: {
      cameras: [cameras, CAMERAS],
      smoothing: [forTicks, SMOOTHER],
      frameSmoothing: [forFrames, saved.view(SMOOTHER)],
    },
    startScript(): void {
      forTicks.clear();
      forFrames.clear();
    },
    beginTick(): void {
      forTicks.beginTick();
      forFrames.beginTick();
    },
    beginCorrection: () => (context.drawsWithAlpha ? [forFrames.beginCorrection(), ...cameras.beginCorrection()] : []),
    beginFrame: () => cameras.beginFrame(),
    endFrame: () => cameras.endFrame(),
  };
}
