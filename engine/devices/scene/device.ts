import type { Task } from "../../lua/lua.ts";
import { cam2dLibrary, paneLibrary, smoothingLibrary } from "../camera/api/cam2d.ts";
import { cam3dLibrary } from "../camera/api/cam3d.ts";
import { Smoother } from "../camera/api/smoother.ts";
import { Cameras } from "../camera/cameras.ts";
import type { Context, Device } from "../device.ts";
import type { Graphics } from "../draw/graphics.ts";
import { gfx3dLibrary } from "./api/gfx3d.ts";
import { mesh3dLibrary, meshType } from "./api/mesh3d.ts";
import { water3dLibrary } from "./api/water3d.ts";
import { Models } from "./models.ts";
import { Scene } from "./scene.ts";

/** 3D, the cameras and split screen. It comes after the drawing device, which reloads `graphics`. */
export function sceneDevice(context: Context, graphics: Graphics): Device {
  const { lua } = context;
  const cameras = new Cameras(context, graphics);
  const scene = new Scene(graphics, cameras);
  const smoother = new Smoother(lua);
  const meshes = meshType(lua);
  const models = new Models();
  models.load(context.cartridge.models);
  return {
    libraries: [
      gfx3dLibrary(scene, meshes),
      mesh3dLibrary(lua, graphics, meshes, models),
      cam3dLibrary(lua, cameras),
      water3dLibrary(lua, scene),
      cam2dLibrary(lua, cameras),
      paneLibrary(lua, cameras),
      smoothingLibrary(lua, smoother),
    ],
    startScript: (): void => {
      scene.reset();
      smoother.clear();
      models.forgetMeshes();
    },
    beginTick: (): void => {
      smoother.beginTick();
      scene.endPicture();
    },
    // biome-ignore lint/correctness/useYield: it runs no Lua, so it has nothing to pause for.
    *afterDraw(): Task {
      scene.endPicture();
    },
    reload: (): void => {
      models.load(context.cartridge.models);
      scene.endPicture();
    },
  };
}
