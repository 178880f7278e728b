// Where the pictures of a layer's tiles are: in the images of a map's file, or in a sprite sheet.
import type { Size } from "../../cartridge/image.ts";
import { FLIP_BITS, FLIP_X, FLIP_Y, findSource, type TileSource, tileLeft, tileTop } from "../../cartridge/levels.ts";
import { blit } from "../draw/blit.ts";
import type { Sheet } from "../draw/sheet.ts";
import type { SheetList } from "../draw/sheet-list.ts";
import { cellX, cellY } from "../draw/sprites.ts";
import type { Surface } from "../draw/surface.ts";

/** So that a time such as 18 / 60 s, which a double cannot hold, lands on the frame that starts there. */
const TIME_TOLERANCE_MILLISECONDS = 1e-6;
/** A game may ask for any number at all. */
const MOST_REMEMBERED = 2 ** 16;

/** What any tile may cover, from the corner of its cell. */
export interface Extent {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Tileset {
  readonly extent: Extent;
  has(tile: number): boolean;
  /** Call it before drawing, with the game's time. */
  prepare(seconds: number): void;
  /** With `inCell`, (x, y) is the corner of a cell, from which the tile may be offset. */
  draw(surface: Surface, tile: number, x: number, y: number, flips: number, inCell: boolean): void;
  /** The tile that a piece was cut from. */
  tileAt(flags: number, sourceX: number, sourceY: number): number;
}

/** Where a source's tiles now are. */
export interface Picture {
  sheet: Sheet;
  shiftX: number;
  shiftY: number;
}

export class FileTileset implements Tileset {
  readonly extent: Extent = { left: 0, top: 0, right: 1, bottom: 1 };
  /** By source. */
  readonly pictures: Picture[];
  private readonly animated: number[];
  private readonly found = new Map<number, number>();
  private preparedFor = Number.NaN;

  constructor(
    private readonly sources: readonly TileSource[],
    private readonly sheetOf: (image: string) => Sheet,
  ) {
    this.pictures = sources.map(({ image }) => ({ sheet: sheetOf(image), shiftX: 0, shiftY: 0 }));
    this.animated = [...sources.keys()].filter((index) => sources[index].frames);
    const { extent } = this;
    for (const { offsetX, offsetY, width, height } of sources.filter(({ count }) => count > 0)) {
      extent.left = Math.min(extent.left, offsetX);
      extent.top = Math.min(extent.top, offsetY);
      extent.right = Math.max(extent.right, offsetX + width);
      extent.bottom = Math.max(extent.bottom, offsetY + height);
    }
  }

  has(tile: number): boolean {
    return this.indexOf(tile) >= 0;
  }

  prepare(seconds: number): void {
    if (seconds === this.preparedFor) return;
    this.preparedFor = seconds;
    for (const index of this.animated) {
      const { frames = [] } = this.sources[index];
      const time = (seconds * 1000 + TIME_TOLERANCE_MILLISECONDS) % frames[frames.length - 1].end;
      const { image, left, top } = frames.find(({ end }) => time < end) ?? frames[0];
      Object.assign(this.pictures[index], { sheet: this.sheetOf(image), shiftX: left, shiftY: top });
    }
  }

  draw(surface: Surface, tile: number, x: number, y: number, flips: number, inCell: boolean): void {
    const index = this.indexOf(tile);
    if (index < 0) return;
    const source = this.sources[index];
    const { sheet, shiftX, shiftY } = this.pictures[index];
    blit(
      surface,
      sheet,
      inCell ? x + source.offsetX : x,
      inCell ? y + source.offsetY : y,
      tileLeft(source, tile) + shiftX,
      tileTop(source, tile) + shiftY,
      source.width,
      source.height,
      (flips & FLIP_X) !== 0,
      (flips & FLIP_Y) !== 0,
    );
  }

  tileAt(flags: number, sourceX: number, sourceY: number): number {
    const { first, columns, left, top, width, height, spacing } = this.sources[flags >> FLIP_BITS];
    return (
      first +
      Math.floor((sourceY - top) / (height + spacing)) * columns +
      Math.floor((sourceX - left) / (width + spacing))
    );
  }

  private indexOf(tile: number): number {
    if (this.sources.length === 1) return findSource(this.sources, tile);
    let index = this.found.get(tile);
    if (index === undefined) {
      index = findSource(this.sources, tile);
      if (this.found.size < MOST_REMEMBERED) this.found.set(tile, index);
    }
    return index;
  }
}

/** Tiles are numbered as `spr.draw` numbers sprites. */
export class SheetTileset implements Tileset {
  readonly extent: Extent;
  private sheet?: Sheet;

  constructor(
    private readonly sheets: SheetList,
    private readonly slot: number,
    { width, height }: Size,
  ) {
    this.extent = { left: 0, top: 0, right: width, bottom: height };
  }

  has(): boolean {
    return true;
  }

  prepare(): void {
    this.sheet = this.sheets.at(this.slot);
  }

  draw(surface: Surface, tile: number, x: number, y: number, flips: number): void {
    const { sheet } = this;
    if (!sheet) return;
    const { right: width, bottom: height } = this.extent;
    const sourceX = cellX(sheet, width, tile);
    const sourceY = cellY(sheet, width, height, tile);
    blit(surface, sheet, x, y, sourceX, sourceY, width, height, (flips & FLIP_X) !== 0, (flips & FLIP_Y) !== 0);
  }

  /** A level that a game makes has no pieces. */
  tileAt(): number {
    return -1;
  }
}
