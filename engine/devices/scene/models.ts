import type { MeshPart, PackedModel } from "../../cartridge/model.ts";
import { LuaFault } from "../../lua/errors.ts";
import { toLuaString } from "../../lua/strings.ts";
import { Mesh } from "./mesh.ts";

/** The cartridge's models. A mesh that the game holds is changed in place when its file is saved. */
export class Models {
  /** By path, as a Lua string. */
  private packed = new Map<string, PackedModel>();
  private readonly meshes = new Map<string, Mesh>();

  load(models: readonly PackedModel[] = []): void {
    this.packed = new Map(models.map((model) => [toLuaString(model.name), model]));
    for (const [path, mesh] of this.meshes) mesh.replace(this.packed.get(path)?.parts ?? []);
  }

  /** A new script starts without the textures that the last one put on. */
  forgetMeshes(): void {
    this.meshes.clear();
  }

  /** The path of the model that has these parts, if one has. */
  pathOf(parts: readonly MeshPart[]): string | undefined {
    for (const [path, model] of this.packed) if (model.parts === parts) return path;
    return undefined;
  }

  find(path: string): Mesh {
    const mesh = this.meshes.get(path) ?? new Mesh(this.partsOf(path));
    this.meshes.set(path, mesh);
    return mesh;
  }

  partsOf(path: string): MeshPart[] {
    const model = this.packed.get(path);
    if (!model) {
      throw new LuaFault(
        `'${path}' is not in "models" in _tiny.json, which lists ${[...this.packed.keys()].join(", ") || "nothing"}`,
      );
    }
    return model.parts;
  }
}
