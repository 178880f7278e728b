// A layer of the current level, as the file and the game's changes together make it.
import {
  chunkKey,
  type Grid,
  PIECE_COLUMN,
  PIECE_FLAGS,
  PIECE_ROW,
  PIECE_SIZE,
  PIECE_SOURCE_X,
  PIECE_SOURCE_Y,
  type Tiles,
} from "../../cartridge/levels.ts";
import { type Edits, TILES, tileOf, UNCHANGED, VALUES } from "./edits.ts";
import type { Tileset } from "./tileset.ts";

export interface LiveLayer {
  name: string;
  x: number;
  y: number;
  hidden: boolean;
  grid: Grid | undefined;
  tiles: Tiles | undefined;
  tileset: Tileset | undefined;
  edits: Edits | undefined;
  /** What its edits are kept under. */
  key: string;
}

/** What a layer needs to stop a box. */
export type ValueLayer = Pick<LiveLayer, "x" | "y" | "grid" | "edits">;

export function hasCell(grid: Grid | undefined, column: number, row: number): grid is Grid {
  return grid !== undefined && column >= 0 && row >= 0 && column < grid.columns && row < grid.rows;
}

/** The grid of a layer that may have collision values. */
export function valueGrid({ grid, edits }: ValueLayer): Grid | undefined {
  return grid?.values !== undefined || edits !== undefined ? grid : undefined;
}

/** The collision value of a cell; 0 for none, and outside the layer. */
export function valueOfCell({ grid, edits }: ValueLayer, column: number, row: number): number {
  if (!hasCell(grid, column, row)) return 0;
  const edit = edits ? edits.read(VALUES, column, row) : UNCHANGED;
  if (edit !== UNCHANGED) return edit - 1;
  return grid.values ? grid.values[row * grid.columns + column] : 0;
}

export function valueAtPixel(layer: ValueLayer, x: number, y: number): number {
  const grid = valueGrid(layer);
  if (!grid) return 0;
  const [column, row] = [Math.floor((x - layer.x) / grid.cellWidth), Math.floor((y - layer.y) / grid.cellHeight)];
  return valueOfCell(layer, column | 0, row | 0);
}

/** The number of a cell's tile, the uppermost if it has several; negative for none. */
export function tileOfCell({ grid, edits, tiles, tileset }: LiveLayer, column: number, row: number): number {
  if (!hasCell(grid, column, row)) return -1;
  const edit = edits ? edits.read(TILES, column, row) : UNCHANGED;
  if (edit !== UNCHANGED) return tileOf(edit);
  if (!tiles || !tileset) return -1;
  // The chunks in which the cell's tile may have a piece: seldom more than one.
  const { chunks, chunkSide } = tiles;
  const { left, top, right, bottom } = tileset.extent;
  const [x, y] = [column * grid.cellWidth, row * grid.cellHeight];
  for (let down = Math.floor((y + top) / chunkSide); down * chunkSide < y + bottom; down++) {
    for (let across = Math.floor((x + left) / chunkSide); across * chunkSide < x + right; across++) {
      const pieces = chunks.get(chunkKey(across, down));
      for (let at = (pieces?.length ?? 0) - PIECE_SIZE; pieces && at >= 0; at -= PIECE_SIZE) {
        if (pieces[at + PIECE_COLUMN] !== column || pieces[at + PIECE_ROW] !== row) continue;
        return tileset.tileAt(pieces[at + PIECE_FLAGS], pieces[at + PIECE_SOURCE_X], pieces[at + PIECE_SOURCE_Y]);
      }
    }
  }
  return -1;
}
