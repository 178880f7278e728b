import { Sheet } from "../sheet.ts";
import { type Glyph, glyphOf } from "./font.ts";

export const MASK_INK = 0xff;

export function maskOf(width: number, height: number, isInk: (x: number, y: number) => boolean): Sheet {
  const mask = Sheet.blank(width, height);
  mask.pixels.forEach((_, at) => {
    if (isInk(at % width, Math.floor(at / width))) mask.pixels[at] = MASK_INK;
  });
  return mask;
}

/** The hollow box that stands for a missing character, with its top `top` rows down the line. */
export function boxGlyph(height: number, top: number): Glyph {
  const width = Math.max(Math.ceil(height * 0.6), 3);
  const mask = maskOf(width, height, (x, y) => x === 0 || y === 0 || x === width - 1 || y === height - 1);
  return glyphOf(mask, width + 1, 0, top);
}
