import type { Level } from "../../cartridge/levels.ts";
import { LuaFault } from "../../lua/errors.ts";
import type { SheetList } from "../draw/sheet-list.ts";
import type { Surface } from "../draw/surface.ts";
import { BLOCK_SIDE, type Block, Edits, placeInBlock } from "./edits.ts";
import { type LiveLayer, valueAtPixel, valueOfCell } from "./layer.ts";
import type { LevelFiles } from "./level-files.ts";
import { drawLayer } from "./tiles.ts";
import { SheetTileset } from "./tileset.ts";

/** A level or a layer, by index or by name. */
export type Choice = number | string;

/** Limits on what a game makes. Cells a side, then pixels a side of a cell. */
export const MAX_MADE_SIDE = 4096;
export const MAX_MADE_CELL = 1024;
export const MAX_MADE_LAYERS = 16;
export const MAX_MADE_LEVELS = 256;
/** Blocks that hold cells which a game has set: 64 MB. */
export const MAX_BLOCKS = 32_768;

/** A level from `map.new`. It starts empty, so its cells are all edits. */
export interface MadeLevel {
  name: string;
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
  sheet: number;
  /** Their names, the front first. */
  layers: string[];
}

/** What a world needs of the console. Snapshots must hear of a change to edits before it is made. */
export interface Surroundings {
  sheets(): SheetList;
  beforeChange(changed: Edits | Block): void;
}

function levelOf({ name, columns, rows, cellWidth, cellHeight, layers }: MadeLevel): Level {
  const grid = { columns, rows, cellWidth, cellHeight, values: undefined };
  return {
    name,
    width: columns * cellWidth,
    height: rows * cellHeight,
    depth: 0,
    fields: {},
    neighbours: [],
    layers: layers.map((layer) => ({ name: layer, x: 0, y: 0, grid, entities: [] })),
  };
}

/** A game's levels, which of them is current, and all that it has done to them. Leaving out a layer means all. */
export class World {
  current = 0;
  /** By index, so that a layer stays hidden from level to level. */
  toggled = new Set<number>();
  /** They come after the levels of the files. The list is replaced, never changed. */
  made: readonly MadeLevel[] = [];
  /** By `LiveLayer.key`. */
  edits = new Map<string, Edits>();
  blockCount = 0;
  /** Those of the current level. */
  layers: readonly LiveLayer[] = [];
  /** Where a cell's collision value and its tile go when a game names no layer. */
  valueLayer: LiveLayer | undefined = undefined;
  tileLayer: LiveLayer | undefined = undefined;
  /** A game may go from level to level at each draw. */
  private readonly visited = new Map<number, LiveLayer[]>();

  constructor(
    readonly files: LevelFiles,
    private readonly surroundings: Surroundings,
  ) {
    this.refresh();
  }

  get count(): number {
    return this.files.levels.length + this.made.length;
  }

  level(index = this.current): Level | undefined {
    const made = this.madeAt(index);
    return made ? levelOf(made) : this.files.levels[index];
  }

  /** Call it when anything but `current` has been replaced. */
  refresh(): void {
    this.visited.clear();
    this.arrive();
  }

  /** Goes on from where `other` is, even if levels have been added, removed or reordered since. */
  resume(other: World): void {
    const { iid, name } = other.level() ?? {};
    this.made = other.made;
    this.toggled = new Set(other.toggled);
    this.edits = new Map([...other.edits].map(([key, edits]) => [key, edits.copy()]));
    this.blockCount = other.blockCount;
    this.current = this.findLevel(iid ?? name ?? 0) ?? this.findLevel(other.current) ?? 0;
    this.refresh();
  }

  findLevel(which: Choice): number | undefined {
    if (typeof which === "number") return which >= 0 && which < this.count ? which : undefined;
    const { levels } = this.files;
    const index = levels.findIndex(({ name, iid }) => name === which || iid === which);
    const made = this.made.findIndex(({ name }) => name === which);
    if (index >= 0) return index;
    return made < 0 ? undefined : levels.length + made;
  }

  findLayer(which: Choice): number | undefined {
    const { layers } = this;
    if (typeof which === "number") return which >= 0 && which < layers.length ? which : undefined;
    for (let index = 0; index < layers.length; index++) if (layers[index].name === which) return index;
    return undefined;
  }

  /** Gives the index of the level that was current, or nothing if there is no such level. */
  enter(which: Choice): number | undefined {
    const previous = this.current;
    const found = this.findLevel(which);
    if (found === undefined) return undefined;
    this.current = found;
    this.arrive();
    return previous;
  }

  /** Makes a level current, in place of any that the game has made under that name. */
  make(level: MadeLevel): void {
    const index = this.findLevel(level.name) ?? this.count;
    const place = index - this.files.levels.length;
    if (place < 0) throw new LuaFault(`'${level.name}' is the name of a level from a file`, "options");
    if (place >= MAX_MADE_LEVELS) throw new LuaFault(`too many levels (the limit is ${MAX_MADE_LEVELS}); reuse a name`);
    this.current = index;
    this.arrive();
    this.revert();
    this.made = this.made.toSpliced(place, 1, level);
    this.refresh();
  }

  /** Takes back every change to the cells of the current level. */
  revert(): void {
    for (const layer of this.layers) {
      this.blockCount -= layer.edits?.blockCount ?? 0;
      this.edits.delete(layer.key);
      layer.edits = undefined;
    }
  }

  /** Gives whether the layer was shown before. */
  toggle(index: number): boolean {
    const wasShown = this.isShown(index);
    if (!this.toggled.delete(index)) this.toggled.add(index);
    return wasShown;
  }

  /** Stores a code of edits.ts in a cell that the layer has. `part` is `TILES` or `VALUES`. */
  write(layer: LiveLayer, part: number, column: number, row: number, code: number): void {
    const block = layer.edits?.blockAt(column, row) ?? this.addBlock(layer, column, row);
    const at = part + placeInBlock(column, row);
    if (block.cells[at] === code) return;
    this.surroundings.beforeChange(block);
    block.cells[at] = code;
  }

  cellFlag(column: number, row: number, which?: Choice): number | undefined {
    return this.firstValue(valueOfCell, column, row, which);
  }

  pixelFlag(x: number, y: number, which?: Choice): number | undefined {
    return this.firstValue(valueAtPixel, x, y, which);
  }

  /** `seconds` is the time that animated tiles go by. */
  draw(surface: Surface, seconds: number, which?: Choice): void {
    const { layers } = this;
    const only = which === undefined ? undefined : this.findLayer(which);
    for (let index = layers.length - 1; index >= 0; index--) {
      if (this.isShown(index) && (which === undefined || index === only)) drawLayer(surface, layers[index], seconds);
    }
  }

  private madeAt(index: number): MadeLevel | undefined {
    const place = index - this.files.levels.length;
    return place >= 0 ? this.made[place] : undefined;
  }

  private isShown(index: number): boolean {
    return this.toggled.has(index) === (this.layers[index]?.hidden ?? false);
  }

  private arrive(): void {
    const layers = this.visited.get(this.current) ?? this.liveLayers();
    this.visited.set(this.current, layers);
    this.layers = layers;
    this.valueLayer = layers.find(({ grid }) => grid?.values) ?? layers.find(({ grid }) => grid);
    this.tileLayer = this.valueLayer?.tileset ? this.valueLayer : layers.find(({ grid, tileset }) => grid && tileset);
  }

  private liveLayers(): LiveLayer[] {
    const level = this.level();
    const made = this.madeAt(this.current);
    const sheet =
      made &&
      new SheetTileset(this.surroundings.sheets(), made.sheet, { width: made.cellWidth, height: made.cellHeight });
    return (level?.layers ?? []).map(({ name, x, y, hidden = false, grid, tiles }, index, all) => {
      // By names, which outlast a save that adds or reorders levels and layers.
      const twin = all.slice(0, index).filter((other) => other.name === name).length;
      const key = JSON.stringify([level?.iid ?? level?.name, name, twin]);
      const tileset = sheet ?? (tiles && this.files.tileset(tiles.tileset));
      return { name, x, y, hidden, grid, tiles, tileset, edits: this.edits.get(key), key };
    });
  }

  private addBlock(layer: LiveLayer, column: number, row: number): Block {
    if (this.blockCount >= MAX_BLOCKS) {
      throw new LuaFault(`too many cells are set (the limit is ${MAX_BLOCKS} blocks of ${BLOCK_SIDE} x ${BLOCK_SIDE})`);
    }
    layer.edits ??= new Edits();
    this.edits.set(layer.key, layer.edits);
    this.surroundings.beforeChange(layer.edits);
    this.blockCount++;
    return layer.edits.addBlock(column, row);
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
