// A layer's tiles and collision values in the cartridge's compact form.
import type { Size } from "../../../engine/cartridge/image.ts";
import {
  chunkKey,
  FLIP_BITS,
  FLIP_X,
  FLIP_Y,
  type Grid,
  MAX_TILE_POSITION,
  MIN_CHUNK_SIDE,
  PIECE_SIZE,
  type Tiles,
} from "../../../engine/cartridge/levels.ts";
import { MAX_CARTRIDGE_BYTES } from "../../../engine/cartridge/limits.ts";
import { UserError } from "../../user-error.ts";
import { tooLarge } from "../files.ts";

/** In one layer. */
export const MAX_CELLS = 4096 ** 2;
const MOST_PIECES = MAX_CARTRIDGE_BYTES / (PIECE_SIZE * Uint16Array.BYTES_PER_ELEMENT);
const LARGEST_BYTE = 255;

/** A tile at (x, y) in its layer, whose picture is at (left, top) in its source's image. */
export interface Placement extends Size {
  x: number;
  y: number;
  source: number;
  left: number;
  top: number;
  flips: number;
  column: number;
  row: number;
}

/** Sorts tiles into chunks. Add them from the back to the front. */
export class Chunks {
  private readonly chunkSide: number;
  private readonly chunks = new Map<number, number[]>();
  private pieceCount = 0;

  constructor(
    private readonly tileset: string,
    tileSide: number,
    private readonly file: string,
  ) {
    // A whole number of tiles, so that tiles on their grid are never cut.
    this.chunkSide = tileSide * Math.ceil(MIN_CHUNK_SIDE / tileSide);
  }

  add({ x, y, width, height, source, left, top, flips, column: cellColumn, row: cellRow }: Placement): void {
    const { chunks, chunkSide } = this;
    if (Math.max(Math.abs(x), Math.abs(y)) > MAX_TILE_POSITION) {
      throw new UserError(`${this.file} has a tile further out than the limit of ${MAX_TILE_POSITION} pixels.`);
    }
    const flags = flips | (source << FLIP_BITS);
    for (let row = Math.floor(y / chunkSide); row * chunkSide < y + height; row++) {
      for (let column = Math.floor(x / chunkSide); column * chunkSide < x + width; column++) {
        if (++this.pieceCount > MOST_PIECES) throw tooLarge(`A layer of ${this.file}`);
        const across = cut(x - column * chunkSide, width, chunkSide, (flips & FLIP_X) !== 0);
        const down = cut(y - row * chunkSide, height, chunkSide, (flips & FLIP_Y) !== 0);
        const key = chunkKey(column, row);
        const pieces = chunks.get(key) ?? [];
        if (pieces.length === 0) chunks.set(key, pieces);
        pieces.push(across.at, down.at, left + across.skip, top + down.skip, across.length, down.length);
        pieces.push(flags, cellColumn, cellRow);
      }
    }
  }

  finish(): Tiles {
    const { tileset, chunkSide, chunks } = this;
    return { tileset, chunkSide, chunks: new Map([...chunks].map(([key, pieces]) => [key, new Uint16Array(pieces)])) };
  }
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

export function compactValues(values: number[] | Int32Array): Grid["values"] {
  const small = values.every((value: number) => value >= 0 && value <= LARGEST_BYTE);
  return small ? new Uint8Array(values) : new Int32Array(values);
}
