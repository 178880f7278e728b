// 3D models, from their files to the cartridge. Import this only for a game that has some, to start others sooner.
import { posix } from "node:path";
import type { PackedModel } from "../../../engine/cartridge/model.ts";
import { Palette } from "../../../engine/devices/draw/palette.ts";
import { UserError } from "../../user-error.ts";
import type { PackContext } from "../context.ts";
import { manifestKey } from "../manifest.ts";
import { Omissions } from "../omissions.ts";
import { readGltf } from "./gltf/gltf.ts";
import { readObj } from "./obj/obj.ts";
import { PatchPacker } from "./patch.ts";

export function packModels(context: PackContext): PackedModel[] {
  const { files, settings } = context;
  return files.cached(["models", settings.models, settings.colors], () =>
    settings.models.map((path, index) =>
      files.cached(["model", path, settings.colors], () => packModel(context, path, manifestKey("models", index))),
    ),
  );
}

function packModel({ files, settings }: PackContext, path: string, origin: string): PackedModel {
  const extension = posix.extname(path).toLowerCase();
  if (![".obj", ".gltf", ".glb"].includes(extension)) {
    throw new UserError(`${path}, named by ${origin}, is not an OBJ, glTF or GLB file.`);
  }
  const omissions = new Omissions();
  const patches = (extension === ".obj" ? readObj : readGltf)(files, path, files.read(path, origin), omissions);
  if (patches.length === 0) throw new UserError(`${path} has no faces to draw.`);
  const parts = new PatchPacker(new Palette(settings.colors), path, omissions).pack(patches);
  if (parts.length === 0) files.warn(`${path} draws nothing, since all its materials are fully transparent.`);
  files.warn(...omissions.warnings(path));
  return { name: path, parts };
}
