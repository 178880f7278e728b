import type { IndexImage } from "../cartridge.ts";

/** Pixels in one 32-bit word. */
export const WORD = 4;
/** Times a byte, this is that byte in all four places of a word. */
export const EVERY_BYTE = 0x01010101;

/** An image that can be drawn, or drawn on. Make one for each image and keep it: it shares the image's pixels. */
export class Sheet implements IndexImage {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  /** The same bytes, for moving four pixels at once from any offset. */
  readonly words: DataView;
  /** Whether some pixel may be beyond the palette, as `spr.pset` allows. */
  beyondPalette = false;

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
    return true;
  }
}

/** A remainder that is never negative. */
export function wrap(value: number, size: number): number {
  return value >= 0 && value < size ? value : (((value % size) + size) % size) | 0;
}
