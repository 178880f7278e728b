import {
  CHUNK_REACH,
  chunkKey,
  FLIP_X,
  FLIP_Y,
  PIECE_FLIPS,
  PIECE_HEIGHT,
  PIECE_SIZE,
  PIECE_SOURCE_X,
  PIECE_SOURCE_Y,
  PIECE_WIDTH,
  PIECE_X,
  PIECE_Y,
  type Tiles,
} from "../../cartridge/levels.ts";
import { blit } from "../draw/blit.ts";
import type { Sheet } from "../draw/sheet.ts";
import type { Surface } from "../draw/surface.ts";

/** Draws the chunks that are in view, with the layer's corner at (x, y), through the whole draw state. */
export function drawTiles(surface: Surface, tileset: Sheet, { chunks, chunkSide }: Tiles, x: number, y: number): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  const firstColumn = Math.max(Math.floor((cameraX + clipLeft - x) / chunkSide), -CHUNK_REACH) | 0;
  const firstRow = Math.max(Math.floor((cameraY + clipTop - y) / chunkSide), -CHUNK_REACH) | 0;
  const endColumn = Math.min(Math.ceil((cameraX + clipRight - x) / chunkSide), CHUNK_REACH) | 0;
  const endRow = Math.min(Math.ceil((cameraY + clipBottom - y) / chunkSide), CHUNK_REACH) | 0;
  surface.spend((clipRight - clipLeft) * (clipBottom - clipTop));
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      const pieces = chunks.get(chunkKey(column, row));
      if (pieces) drawChunk(surface, tileset, pieces, x + column * chunkSide, y + row * chunkSide);
    }
  }
}

function drawChunk(surface: Surface, tileset: Sheet, pieces: Uint16Array, x: number, y: number): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom } = surface.state;
  for (let at = 0; at < pieces.length; at += PIECE_SIZE) {
    // Much of a chunk at the screen's edge is hidden, which is cheaper to find out here than in a call.
    const left = x + pieces[at + PIECE_X] - cameraX;
    const top = y + pieces[at + PIECE_Y] - cameraY;
    if (left >= clipRight || left + pieces[at + PIECE_WIDTH] <= clipLeft) continue;
    if (top >= clipBottom || top + pieces[at + PIECE_HEIGHT] <= clipTop) continue;
    const flips = pieces[at + PIECE_FLIPS];
    blit(
      surface,
      tileset,
      left + cameraX,
      top + cameraY,
      pieces[at + PIECE_SOURCE_X],
      pieces[at + PIECE_SOURCE_Y],
      pieces[at + PIECE_WIDTH],
      pieces[at + PIECE_HEIGHT],
      (flips & FLIP_X) !== 0,
      (flips & FLIP_Y) !== 0,
    );
  }
}
