import type { IndexImage } from "../cartridge/image.ts";
import type { Graphics } from "../devices/draw/graphics.ts";

export const RGBA = 4;

/** The screen at one moment, as it was shown. */
export interface Picture extends IndexImage {
  /** Red, green, blue and alpha for each index. */
  colors: Uint8Array;
}

/** A copy of the screen, which later drawing leaves alone. */
export function takePicture({ shown, display, palette }: Graphics): Picture {
  const { width, height, pixels } = shown;
  return {
    width,
    height,
    pixels: pixels.slice(0, width * height),
    colors: display.colors.slice(0, palette.size * RGBA),
  };
}

export function toRgba({ pixels, colors }: Picture): Uint8Array {
  const words = new Uint32Array(colors.slice().buffer);
  return new Uint8Array(new Uint32Array(pixels).map((index) => words[index]).buffer);
}
