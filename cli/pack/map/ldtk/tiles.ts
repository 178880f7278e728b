import { chunkKey, FLIP_X, FLIP_Y, MIN_CHUNK_SIDE, type Tiles } from "../../../../engine/cartridge/levels.ts";
import type { LdtkTile } from "./schema.ts";

/** Sorts square tiles of `side` pixels into chunks. */
export function packTiles(tiles: LdtkTile[], side: number, tileset: string): Tiles {
  // A whole number of tiles, so that tiles on their grid are never cut.
  const chunkSide = side * Math.ceil(MIN_CHUNK_SIDE / side);
  const chunks = new Map<number, number[]>();
  for (const { px, src, f = 0 } of tiles) {
    const [x, y] = px;
    for (let row = Math.floor(y / chunkSide); row * chunkSide < y + side; row++) {
      for (let column = Math.floor(x / chunkSide); column * chunkSide < x + side; column++) {
        const across = cut(x - column * chunkSide, side, chunkSide, (f & FLIP_X) !== 0);
        const down = cut(y - row * chunkSide, side, chunkSide, (f & FLIP_Y) !== 0);
        const key = chunkKey(column, row);
        const pieces = chunks.get(key) ?? [];
        if (pieces.length === 0) chunks.set(key, pieces);
        pieces.push(across.at, down.at, src[0] + across.skip, src[1] + down.skip, across.length, down.length, f);
      }
    }
  }
  return { tileset, chunkSide, chunks: new Map([...chunks].map(([key, pieces]) => [key, new Uint16Array(pieces)])) };
}

/** Along one axis, the part of a tile at `start` that lies in its chunk. `skip` is where that starts in the source. */
function cut(
  start: number,
  side: number,
  chunkSide: number,
  flipped: boolean,
): { at: number; length: number; skip: number } {
  const at = Math.max(start, 0);
  const end = Math.min(start + side, chunkSide);
  return { at, length: end - at, skip: flipped ? start + side - end : at - start };
}
