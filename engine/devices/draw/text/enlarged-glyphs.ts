// Glyphs that are scaled or grown by a border. Small ones are made once and kept as masks, like any glyph's.

import type { Sheet } from "../sheet.ts";
import { Surface } from "../surface.ts";
import type { Glyph } from "./font.ts";
import { MASK_INK } from "./masks.ts";
import { stamp } from "./print.ts";

/** Larger masks are not kept: their blocks are big enough to be filled one by one. */
const MOST_KEPT_PIXELS = 4096;

/** Draws in screen space, with each pixel `scale` wide and grown by `border`, 0 or 1, on every side. */
export function drawEnlarged(
  surface: Surface,
  { mask, enlarged, left, top }: Glyph,
  penX: number,
  penY: number,
  color: number,
  scale: number,
  border: number,
): void {
  if (!mask) return;
  const x = penX + left * scale;
  const y = penY + top * scale;
  const ink = surface.state.remap[color];
  let kept = scale === 1 && border === 0 ? mask : enlarged[2 * scale + border];
  if (!kept && mask.pixels.length * scale * scale <= MOST_KEPT_PIXELS) {
    kept = enlarged[2 * scale + border] = enlarge(mask, scale, border);
  }
  if (kept) stamp(surface, kept, x - border, y - border, ink);
  else fillBlocks(surface, mask, x, y, color, scale, border);
}

function enlarge(mask: Sheet, scale: number, border: number): Sheet {
  const size = { width: mask.width * scale + 2 * border, height: mask.height * scale + 2 * border };
  const surface = new Surface(size, MASK_INK + 1);
  fillBlocks(surface, mask, border, border, MASK_INK, scale, border);
  return surface.screen;
}

/** One rectangle for each run of ink in a row. */
function fillBlocks(
  surface: Surface,
  { pixels, width, height }: Sheet,
  x: number,
  y: number,
  color: number,
  scale: number,
  border: number,
): void {
  for (let row = 0; row < height; row++) {
    const top = y + row * scale;
    for (let column = 0; column < width; column++) {
      const first = column;
      while (column < width && pixels[row * width + column] !== 0) column++;
      if (column === first) continue;
      surface.fill(x + first * scale - border, top - border, x + column * scale + border, top + scale + border, color);
    }
  }
}
