// An LDtk project as the packer leaves it. Names and texts that games see are Lua strings already.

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
export const PIECE_FLIPS = 6;
export const PIECE_SIZE = 7;
export const FLIP_X = 1;
export const FLIP_Y = 2;

export function chunkKey(column: number, row: number): number {
  return row * 2 * CHUNK_REACH + column;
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
}

/** The values of an IntGrid layer, row by row. */
export interface Grid {
  columns: number;
  rows: number;
  cellSide: number;
  values: Uint8Array | Int32Array;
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
}

export interface Level {
  name: string;
  iid?: string;
  width: number;
  height: number;
  /** Absent in the linear layouts. */
  worldX?: number;
  worldY?: number;
  depth: number;
  fields: Fields;
  neighbours: { iid: string; direction: string }[];
  /** The front first. */
  layers: Layer[];
}
