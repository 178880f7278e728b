import { cam2dLibrary, paneLibrary, smoothingLibrary } from "../api/scene-cam2d.ts";
import { cam3dLibrary } from "../api/scene-cam3d.ts";
import { gfx3dLibrary } from "../api/scene-gfx3d.ts";
import { mesh3dLibrary, meshType } from "../api/scene-mesh3d.ts";
import { water3dLibrary } from "../api/scene-water3d.ts";
import { Cameras } from "../camera/cameras.ts";
import { Smoother } from "../camera/smoother.ts";
import type { Context, Device } from "../device.ts";
import type { Graphics } from "../draw/graphics.ts";
import type { Task } from "../lua/lua.ts";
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
