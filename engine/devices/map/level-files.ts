import type { Entity, Level, PackedMap } from "../../cartridge/levels.ts";
import { Sheet } from "../draw/sheet.ts";
import { FileTileset } from "./tileset.ts";

/** A cartridge's levels, and what is worked out from them as it is needed. None of it changes in play. */
export class LevelFiles {
  readonly levels: readonly Level[];
  private readonly sheets = new Map<string, Sheet>();
  private readonly tilesets = new Map<string, FileTileset>();
  private entitiesByIid?: Map<string | undefined, { entity: Entity; level: number }>;

  constructor(map: PackedMap | undefined) {
    this.levels = map?.levels ?? [];
    for (const [key, image] of map?.images ?? []) this.sheets.set(key, new Sheet(image));
    for (const [key, sources] of map?.tilesets ?? []) {
      this.tilesets.set(key, new FileTileset(sources, (image) => this.sheets.get(image) as Sheet));
    }
  }

  tileset(key: string): FileTileset | undefined {
    return this.tilesets.get(key);
  }

  findEntity(iid: string): { entity: Entity; level: number } | undefined {
    this.entitiesByIid ??= new Map(
      this.levels.flatMap(({ layers }, level) =>
        layers.flatMap(({ entities }) => entities.map((entity) => [entity.iid, { entity, level }] as const)),
      ),
    );
    return this.entitiesByIid.get(iid);
  }
}
