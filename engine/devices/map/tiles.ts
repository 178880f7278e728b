// Draws a layer: the file's pieces, less those of cells that the game has set, and then the game's own tiles.
import {
  CHUNK_REACH,
  chunkKey,
  FLIP_BITS,
  FLIP_X,
  FLIP_Y,
  type Grid,
  PIECE_COLUMN,
  PIECE_FLAGS,
  PIECE_HEIGHT,
  PIECE_ROW,
  PIECE_SIZE,
  PIECE_SOURCE_X,
  PIECE_SOURCE_Y,
  PIECE_WIDTH,
  PIECE_X,
  PIECE_Y,
  type Tiles,
} from "../../cartridge/levels.ts";
import { blit } from "../draw/blit.ts";
import type { Surface } from "../draw/surface.ts";
import { BLOCK_SIDE, type Edits, placeInBlock, TILES, tileOf, UNCHANGED } from "./edits.ts";
import type { LiveLayer } from "./layer.ts";
import { FileTileset, type Picture, type Tileset } from "./tileset.ts";

/** Draws what is in view, through the whole draw state. */
export function drawLayer(surface: Surface, layer: LiveLayer, seconds: number): void {
  const { tiles, tileset, grid, edits } = layer;
  if (!tileset) return;
  tileset.prepare(seconds);
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  let { x, y } = layer;
  if (tiles?.parallax) {
    const { parallax } = tiles;
    x += Math.round((cameraX + (clipLeft + clipRight) / 2 - parallax.originX) * (1 - parallax.x)) | 0;
    y += Math.round((cameraY + (clipTop + clipBottom) / 2 - parallax.originY) * (1 - parallax.y)) | 0;
  }
  surface.spend((clipRight - clipLeft) * (clipBottom - clipTop));
  if (tiles && tileset instanceof FileTileset) {
    if (tiles.repeat) drawRepeated(surface, tiles, tileset.pictures, x, y);
    else drawPieces(surface, tiles, tileset.pictures, edits, x, y);
  }
  if (edits && grid) drawEdits(surface, tileset, edits, grid, x, y);
}

function drawRepeated(surface: Surface, tiles: Tiles, pictures: Picture[], x: number, y: number): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  const starts = (origin: number, period: number, from: number, to: number): number[] => {
    if (period === 0) return [origin];
    const first = origin + Math.floor((from - origin) / period) * period;
    return Array.from({ length: Math.ceil((to - first) / period) }, (_, n) => first + n * period);
  };
  const [across, down] = tiles.repeat ?? [0, 0];
  const lefts = starts(x, across, cameraX + clipLeft, cameraX + clipRight);
  for (const top of starts(y, down, cameraY + clipTop, cameraY + clipBottom)) {
    for (const left of lefts) drawPieces(surface, tiles, pictures, undefined, left, top);
  }
}

function drawPieces(
  surface: Surface,
  tiles: Tiles,
  pictures: Picture[],
  edits: Edits | undefined,
  x: number,
  y: number,
): void {
  const { chunks, chunkSide } = tiles;
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  const firstColumn = Math.max(Math.floor((cameraX + clipLeft - x) / chunkSide), -CHUNK_REACH) | 0;
  const firstRow = Math.max(Math.floor((cameraY + clipTop - y) / chunkSide), -CHUNK_REACH) | 0;
  const endColumn = Math.min(Math.ceil((cameraX + clipRight - x) / chunkSide), CHUNK_REACH) | 0;
  const endRow = Math.min(Math.ceil((cameraY + clipBottom - y) / chunkSide), CHUNK_REACH) | 0;
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      const pieces = chunks.get(chunkKey(column, row));
      if (pieces) drawChunk(surface, pieces, pictures, edits, x + column * chunkSide, y + row * chunkSide);
    }
  }
}

function drawChunk(
  surface: Surface,
  pieces: Uint16Array,
  pictures: Picture[],
  edits: Edits | undefined,
  x: number,
  y: number,
): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  for (let at = 0; at < pieces.length; at += PIECE_SIZE) {
    // Much of a chunk at the screen's edge is hidden, which is cheaper to find out here than in a call.
    const left = x + pieces[at + PIECE_X] - cameraX;
    const top = y + pieces[at + PIECE_Y] - cameraY;
    if (left >= clipRight || left + pieces[at + PIECE_WIDTH] <= clipLeft) continue;
    if (top >= clipBottom || top + pieces[at + PIECE_HEIGHT] <= clipTop) continue;
    if (edits && edits.read(TILES, pieces[at + PIECE_COLUMN], pieces[at + PIECE_ROW]) !== UNCHANGED) continue;
    const flags = pieces[at + PIECE_FLAGS];
    const { sheet, shiftX, shiftY } = pictures[flags >> FLIP_BITS];
    blit(
      surface,
      sheet,
      left + cameraX,
      top + cameraY,
      pieces[at + PIECE_SOURCE_X] + shiftX,
      pieces[at + PIECE_SOURCE_Y] + shiftY,
      pieces[at + PIECE_WIDTH],
      pieces[at + PIECE_HEIGHT],
      (flags & FLIP_X) !== 0,
      (flags & FLIP_Y) !== 0,
    );
  }
}

function drawEdits(surface: Surface, tileset: Tileset, edits: Edits, grid: Grid, x: number, y: number): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  const { cellWidth, cellHeight, columns, rows } = grid;
  const { left, top, right, bottom } = tileset.extent;
  const firstColumn = Math.max(Math.floor((cameraX + clipLeft - x - right) / cellWidth) + 1, 0);
  const firstRow = Math.max(Math.floor((cameraY + clipTop - y - bottom) / cellHeight) + 1, 0);
  const endColumn = Math.min(Math.ceil((cameraX + clipRight - x - left) / cellWidth), columns);
  const endRow = Math.min(Math.ceil((cameraY + clipBottom - y - top) / cellHeight), rows);
  if (firstColumn >= endColumn || firstRow >= endRow) return;
  for (let row = firstRow | 0; row < endRow; row++) {
    for (let column = firstColumn | 0; column < endColumn; ) {
      const cells = edits.blockAt(column, row)?.cells;
      const end = Math.min((column | (BLOCK_SIDE - 1)) + 1, endColumn) | 0;
      for (; cells && column < end; column++) {
        const code = cells[TILES + placeInBlock(column, row)];
        if (tileOf(code) >= 0)
          tileset.draw(surface, tileOf(code), x + column * cellWidth, y + row * cellHeight, code, true);
      }
      column = end;
    }
  }
}
