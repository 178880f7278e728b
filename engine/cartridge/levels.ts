// Levels from LDtk or Tiled, as the packer leaves them. Names and texts that games see are Lua strings already.
import type { IndexImage, Size } from "./image.ts";

export type FieldValue = undefined | null | boolean | number | string | readonly FieldValue[] | Fields;
export type Fields = { readonly [name: string]: FieldValue };

/** Pixels from a level's corner to its farthest tile. It keeps `chunkKey` a small integer. */
export const MAX_TILE_POSITION = 2 ** 19;
/** Pixels a side, at least. Smaller chunks would waste less at the screen's edges, but cost more look-ups. */
export const MIN_CHUNK_SIDE = 64;
/** No chunk's column or row is this far from 0. */
export const CHUNK_REACH = (2 * MAX_TILE_POSITION) / MIN_CHUNK_SIDE;

/** Where a piece's numbers are in its chunk. Its position is from the chunk's corner. */
export const PIECE_X = 0;
export const PIECE_Y = 1;
export const PIECE_SOURCE_X = 2;
export const PIECE_SOURCE_Y = 3;
export const PIECE_WIDTH = 4;
export const PIECE_HEIGHT = 5;
/** The two flips, and above them the index of its `TileSource`. */
export const PIECE_FLAGS = 6;
/** The cell that its tile belongs to. */
export const PIECE_COLUMN = 7;
export const PIECE_ROW = 8;
export const PIECE_SIZE = 9;
export const FLIP_X = 1;
export const FLIP_Y = 2;
export const FLIP_BITS = 2;
export const MAX_TILE_SOURCES = 2 ** (16 - FLIP_BITS);

export function chunkKey(column: number, row: number): number {
  return row * 2 * CHUNK_REACH + column;
}

/** A place in one of `PackedMap.images`. */
export interface ImagePlace {
  image: string;
  left: number;
  top: number;
}

/** Tiles of one size, cut from an image row by row, and numbered from `first`. */
export interface TileSource extends ImagePlace, Size {
  first: number;
  count: number;
  columns: number;
  spacing: number;
  /** Where a tile is drawn, from the corner of its cell. */
  offsetX: number;
  offsetY: number;
  /** Of one animated tile, whose own place is then (0, 0). Each is shown until `end` milliseconds into the loop. */
  frames?: (ImagePlace & { end: number })[];
}

/** The first source that has a tile, or -1. */
export function findSource(sources: readonly TileSource[], tile: number): number {
  return sources.findIndex(({ first, count }) => tile >= first && tile < first + count);
}

export function tileLeft({ first, columns, left, width, spacing }: TileSource, tile: number): number {
  return left + ((tile - first) % columns) * (width + spacing);
}

export function tileTop({ first, columns, top, height, spacing }: TileSource, tile: number): number {
  return top + (((tile - first) / columns) | 0) * (height + spacing);
}

/**
 * A layer's tiles, sorted into square chunks so that drawing visits only those in view. A tile that straddles chunks
 * is cut into a piece for each, and a chunk keeps the file's order, so overlapping tiles stack as in the editor.
 */
export interface Tiles {
  /** A key of `PackedMap.tilesets`. */
  tileset: string;
  chunkSide: number;
  /** By `chunkKey`. */
  chunks: Map<number, Uint16Array>;
  /** Pixels after which it all repeats, across and down; 0 for not at all. */
  repeat?: [number, number];
  /** How fast it scrolls, and the middle of the view at which it is in its own place. */
  parallax?: { x: number; y: number; originX: number; originY: number };
}

/** A layer's cells. */
export interface Grid {
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
  /** Collision values, row by row, if the file gives the layer any. */
  values?: Uint8Array | Int32Array;
}

export interface Entity {
  kind: string;
  iid?: string;
  /** The rest of the table that the game gets. */
  data: Fields;
}

export interface Layer {
  name: string;
  /** Where its tiles and its grid start. Its entities have been moved already. */
  x: number;
  y: number;
  tiles?: Tiles;
  grid?: Grid;
  entities: Entity[];
  /** Whether it starts out hidden. */
  hidden?: boolean;
  fields?: Fields;
}

export interface Level {
  name: string;
  iid?: string;
  width: number;
  height: number;
  /** Absent in LDtk's linear layouts. */
  worldX?: number;
  worldY?: number;
  depth: number;
  /** `#rrggbb`. */
  background?: string;
  fields: Fields;
  /** By a tile's number. */
  tileFields?: Map<number, Fields>;
  neighbours: { iid: string; direction: string }[];
  /** The front first. */
  layers: Layer[];
}

export interface PackedMap {
  levels: Level[];
  tilesets: Map<string, TileSource[]>;
  images: Map<string, IndexImage>;
}
