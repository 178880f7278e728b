// 3D models, from their files to the cartridge. The libraries are large, so import this only for a game that has some.
import { posix } from "node:path";
import type { PackedModel } from "../../../engine/cartridge/model.ts";
import { Palette } from "../../../engine/devices/draw/palette.ts";
import { UserError } from "../../user-error.ts";
import type { PackContext } from "../context.ts";
import { manifestKey } from "../manifest.ts";
import { readGltf } from "./gltf.ts";
import { readObj } from "./obj.ts";
import { PatchPacker } from "./patch.ts";

export function packModels(context: PackContext): Promise<PackedModel[]> {
  const { files, settings } = context;
  return files.cachedAsync(["models", settings.models, settings.colors], async () => {
    const models: PackedModel[] = [];
    for (const [index, path] of settings.models.entries()) {
      const origin = manifestKey("models", index);
      models.push(await files.cachedAsync(["model", path, settings.colors], () => packModel(context, path, origin)));
    }
    return models;
  });
}

async function packModel({ files, settings }: PackContext, path: string, origin: string): Promise<PackedModel> {
  const extension = posix.extname(path).toLowerCase();
  if (![".obj", ".gltf", ".glb"].includes(extension)) {
    throw new UserError(`${path}, named by ${origin}, is not an OBJ, glTF or GLB file.`);
  }
  const bytes = files.read(path, origin);
  const patches = extension === ".obj" ? readObj(files, path, bytes) : await readGltf(files, path, bytes);
  if (patches.length === 0) throw new UserError(`${path} has no faces to draw.`);
  const packer = new PatchPacker(new Palette(settings.colors), path);
  return { name: path, parts: packer.pack(patches) };
}
