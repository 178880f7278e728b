import type { Task } from "../../lua/lua.ts";
import type { Cameras } from "../camera/cameras.ts";
import type { Context, Device } from "../device.ts";
import type { Graphics } from "../draw/graphics.ts";
import { gfx3dLibrary } from "./api/gfx3d.ts";
import { mesh3dLibrary, meshType } from "./api/mesh3d.ts";
import { water3dLibrary } from "./api/water3d.ts";
import { Models } from "./models.ts";
import { Scene } from "./scene.ts";
import { meshSchema, modelsSchema, SCENE } from "./state.ts";

/** 3D. It comes after the drawing device, which reloads `graphics`. */
export function sceneDevice(context: Context, graphics: Graphics, cameras: Cameras): Device {
  const { lua } = context;
  const scene = new Scene(graphics, cameras);
  const models = new Models();
  const mesh = meshSchema(models);
  const meshes = meshType(lua, mesh);
  models.load(context.cartridge.models);
  return {
    libraries: [gfx3dLibrary(scene, meshes), mesh3dLibrary(lua, graphics, meshes, models), water3dLibrary(lua, scene)],
    state: { scene: [scene, SCENE], models: [models, modelsSchema(mesh)] },
    startScript: (): void => {
      scene.reset();
      models.forgetMeshes();
    },
    beginTick: (): void => {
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
