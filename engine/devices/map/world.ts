import type { PackedMap } from "../../cartridge/cartridge.ts";
import type { Entity, Layer, Level } from "../../cartridge/levels.ts";
import { Sheet } from "../draw/sheet.ts";
import type { Surface } from "../draw/surface.ts";
import { valueAtPixel, valueOfCell } from "./flags.ts";
import { drawTiles } from "./tiles.ts";

/** A level or a layer, by index or by name. */
export type Choice = number | string;

const NO_LAYERS: readonly Layer[] = [];

/** A game's levels, which of them is current, and which layers are hidden. Leaving out a layer means all of them. */
export class World {
  readonly levels: readonly Level[];
  current = 0;
  /** By index, so that a layer stays hidden from level to level. */
  private hidden = new Set<number>();
  private readonly tilesets = new Map<string, Sheet>();
  private entitiesByIid?: Map<string | undefined, { entity: Entity; level: number }>;

  constructor(map: PackedMap | undefined) {
    this.levels = map?.levels ?? [];
    for (const [path, image] of map?.tilesets ?? []) this.tilesets.set(path, new Sheet(image));
  }

  /** Those of the current level. */
  get layers(): readonly Layer[] {
    return this.levels.length > 0 ? this.levels[this.current].layers : NO_LAYERS;
  }

  /** Goes on from where `other` is, even if levels have been added, removed or reordered since. */
  resume(other: World): void {
    const { iid, name } = other.levels[other.current] ?? {};
    this.current = this.findLevel(iid ?? name ?? 0) ?? this.findLevel(other.current) ?? 0;
    this.hidden = new Set(other.hidden);
  }

  findLevel(which: Choice): number | undefined {
    if (typeof which === "number") return which >= 0 && which < this.levels.length ? which : undefined;
    const index = this.levels.findIndex(({ name, iid }) => name === which || iid === which);
    return index < 0 ? undefined : index;
  }

  findLayer(which: Choice): number | undefined {
    const { layers } = this;
    if (typeof which === "number") return which >= 0 && which < layers.length ? which : undefined;
    for (let index = 0; index < layers.length; index++) if (layers[index].name === which) return index;
    return undefined;
  }

  findEntity(iid: string): { entity: Entity; level: number } | undefined {
    this.entitiesByIid ??= new Map(
      this.levels.flatMap(({ layers }, level) =>
        layers.flatMap(({ entities }) => entities.map((entity) => [entity.iid, { entity, level }] as const)),
      ),
    );
    return this.entitiesByIid.get(iid);
  }

  /** Gives the index of the level that was current, or nothing if there is no such level. */
  enter(which: Choice): number | undefined {
    const previous = this.current;
    const found = this.findLevel(which);
    if (found === undefined) return undefined;
    this.current = found;
    return previous;
  }

  /** Gives whether the layer was shown before. */
  toggle(index: number): boolean {
    if (this.hidden.delete(index)) return false;
    this.hidden.add(index);
    return true;
  }

  cellFlag(column: number, row: number, which?: Choice): number | undefined {
    return this.firstValue(valueOfCell, column, row, which);
  }

  pixelFlag(x: number, y: number, which?: Choice): number | undefined {
    return this.firstValue(valueAtPixel, x, y, which);
  }

  draw(surface: Surface, which?: Choice): void {
    const { layers } = this;
    const only = which === undefined ? undefined : this.findLayer(which);
    for (let index = layers.length - 1; index >= 0; index--) {
      const { tiles, x, y } = layers[index];
      if (!tiles || this.hidden.has(index) || (which !== undefined && index !== only)) continue;
      drawTiles(surface, this.tilesets.get(tiles.tileset) as Sheet, tiles, x, y);
    }
  }

  private firstValue(read: typeof valueOfCell, x: number, y: number, which?: Choice): number | undefined {
    const { layers } = this;
    if (which !== undefined) {
      const index = this.findLayer(which);
      return index === undefined ? undefined : read(layers[index], x, y) || undefined;
    }
    for (let index = 0; index < layers.length; index++) {
      const value = read(layers[index], x, y);
      if (value !== 0) return value;
    }
    return undefined;
  }
}
