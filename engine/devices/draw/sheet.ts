import type { IndexImage } from "../../cartridge/image.ts";
import { type Bytes, HIGH_BITS, opaqueBits, WORD } from "./words.ts";

/** What a block of a sheet's pixels holds. Blocks are cut from all the rows laid end to end. */
export const Cover = { unknown: 0, empty: 1, solid: 2, mixed: 3 } as const;
export const BLOCK_BITS = 5;
export const BLOCK = 1 << BLOCK_BITS;

/** An image that can be drawn, or drawn on. Make one for each image and keep it: it shares the image's pixels. */
export class Sheet implements IndexImage, Bytes {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  readonly words: DataView;
  /** Whether some pixel may be beyond the palette, as `spr.pset` allows. */
  beyondPalette = false;
  /** For each block, worked out when it is first asked for. */
  private covers?: Uint8Array;

  constructor({ width, height, pixels }: IndexImage) {
    this.width = width;
    this.height = height;
    this.pixels = pixels;
    this.words = new DataView(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  }

  static blank(width: number, height: number): Sheet {
    return new Sheet({ width, height, pixels: new Uint8Array(width * height) });
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** Keeps the low byte of any number, and says whether the point is on the sheet. */
  store(x: number, y: number, value: number, paletteSize: number): boolean {
    if (!this.contains(x, y)) return false;
    this.pixels[y * this.width + x] = value;
    this.beyondPalette ||= (value & 0xff) >= paletteSize;
    if (this.covers) this.covers[(y * this.width + x) >> BLOCK_BITS] = Cover.unknown;
    return true;
  }

  /** Call it after writing to `pixels` of a sheet that is drawn from. */
  changed(): void {
    this.covers?.fill(Cover.unknown);
  }

  /** The `Cover` of each block. Those that are still unknown are for `cover` to find. */
  knownCovers(): Uint8Array {
    this.covers ??= new Uint8Array((this.pixels.length >> BLOCK_BITS) + 1);
    return this.covers;
  }

  cover(block: number): number {
    const covers = this.knownCovers();
    covers[block] ||= this.survey(block << BLOCK_BITS);
    return covers[block];
  }

  private survey(start: number): number {
    if (start + BLOCK > this.pixels.length) return Cover.mixed;
    const { words } = this;
    let some = 0;
    let all = ~0;
    for (let at = start, end = start + BLOCK; at < end; at += WORD) {
      const word = words.getInt32(at, true);
      some |= word;
      all &= opaqueBits(word);
    }
    return some === 0 ? Cover.empty : all === HIGH_BITS ? Cover.solid : Cover.mixed;
  }
}

/** A remainder that is never negative. */
export function wrap(value: number, size: number): number {
  if (value >= 0 && value < size) return value;
  const remainder = (value % size) | 0;
  return remainder < 0 ? remainder + size : remainder;
}
