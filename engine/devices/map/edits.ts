// The cells that a game has set. They lie over the layer from the file, which is never changed. So a change writes to
// one block, a snapshot copies only the blocks that were written, and the changes outlast a save of the map's file.
import { FLIP_BITS } from "../../cartridge/levels.ts";

export const BLOCK_BITS = 4;
export const BLOCK_SIDE = 1 << BLOCK_BITS;
const CELLS_IN_BLOCK = BLOCK_SIDE * BLOCK_SIDE;
/** Where a block's tiles and its collision values start. */
export const TILES = 0;
export const VALUES = CELLS_IN_BLOCK;

/** In a block, a cell that is as in the file. A value is stored as one more than itself. */
export const UNCHANGED = 0;
/** A tile is stored by `tileCode`, and a cleared one as this. */
export const NO_TILE = 1;
/** A tile's code must stay a small integer. */
export const MAX_TILE = 2 ** 27;
export const MAX_VALUE = 2 ** 29;

export function tileCode(tile: number, flips: number): number {
  return ((tile + 1) << FLIP_BITS) | flips;
}

/** Negative for none. */
export function tileOf(code: number): number {
  return (code >> FLIP_BITS) - 1;
}

export function placeInBlock(column: number, row: number): number {
  return ((row & (BLOCK_SIDE - 1)) << BLOCK_BITS) | (column & (BLOCK_SIDE - 1));
}

export class Block {
  constructor(readonly cells = new Int32Array(2 * CELLS_IN_BLOCK)) {}
}

/** One layer's. Columns and rows are never negative. */
export class Edits {
  constructor(readonly rows: (Block | undefined)[][] = []) {}

  get blockCount(): number {
    return this.rows.flat().filter((block) => block).length;
  }

  blockAt(column: number, row: number): Block | undefined {
    const { rows } = this;
    if (row >> BLOCK_BITS >= rows.length) return undefined;
    const blocks = rows[row >> BLOCK_BITS];
    return column >> BLOCK_BITS < blocks.length ? blocks[column >> BLOCK_BITS] : undefined;
  }

  /** `part` is `TILES` or `VALUES`. */
  read(part: number, column: number, row: number): number {
    const block = this.blockAt(column, row);
    return block ? block.cells[part + placeInBlock(column, row)] : UNCHANGED;
  }

  addBlock(column: number, row: number): Block {
    const { rows } = this;
    while (rows.length <= row >> BLOCK_BITS) rows.push([]);
    const blocks = rows[row >> BLOCK_BITS];
    while (blocks.length < column >> BLOCK_BITS) blocks.push(undefined);
    const block = new Block();
    blocks[column >> BLOCK_BITS] = block;
    return block;
  }

  copy(): Edits {
    return new Edits(this.rows.map((blocks) => blocks.map((block) => block && new Block(block.cells.slice()))));
  }
}
