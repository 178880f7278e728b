// Copies a rectangle of a sheet to the screen, skipping index 0. In the plain draw state it moves four pixels at a
// time: a few bit operations find a word's transparent bytes, and reading the word big-endian mirrors it. So there is
// no mask or flipped copy to prepare, and a sheet that the game has just edited is as fast as any other.
import { type Sheet, WORD, wrap } from "./sheet.ts";
import type { Surface } from "./surface.ts";

const LOW_SEVEN_BITS = 0x7f7f7f7f;
const HIGH_BITS = 0x80808080 | 0;

/** 0xff in each byte of `word` that is not 0. */
function opaqueBytes(word: number): number {
  const high = (((word & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | word) & HIGH_BITS;
  return Math.imul(high >>> 7, 0xff);
}

/** Draws with its top left at (x, y), through the whole draw state. The sheet repeats in all directions. */
export function blit(
  surface: Surface,
  sheet: Sheet,
  x: number,
  y: number,
  sourceX: number,
  sourceY: number,
  width: number,
  height: number,
  flipX: boolean,
  flipY: boolean,
): void {
  const { state } = surface;
  const screenX = x - state.cameraX;
  const screenY = y - state.cameraY;
  const left = Math.max(screenX, state.clipLeft);
  const top = Math.max(screenY, state.clipTop);
  const columns = Math.min(screenX + width, state.clipRight) - left;
  const rows = Math.min(screenY + height, state.clipBottom) - top;
  if (columns <= 0 || rows <= 0) return;
  surface.spend(columns * rows);

  // The sheet's pixel for (left, top). Where the rectangle runs off the sheet, it is drawn in pieces that do not.
  const firstU = sourceX + (flipX ? width - 1 - (left - screenX) : left - screenX);
  const firstV = sourceY + (flipY ? height - 1 - (top - screenY) : top - screenY);
  const stepU = flipX ? -1 : 1;
  const stepV = flipY ? -1 : 1;
  for (let row = 0, high = 0; row < rows; row += high) {
    const v = wrap(firstV + stepV * row, sheet.height);
    high = Math.min(rows - row, flipY ? v + 1 : sheet.height - v);
    for (let column = 0, wide = 0; column < columns; column += wide) {
      const u = wrap(firstU + stepU * column, sheet.width);
      wide = Math.min(columns - column, flipX ? u + 1 : sheet.width - u);
      const copy =
        !state.plain || sheet.beyondPalette ? copyMasked : state.remapped || wide < WORD ? copyBytes : copyWords;
      copy(surface, sheet, left + column, top + row, wide, high, v * sheet.width + u, stepU, stepV * sheet.width);
    }
  }
}

/** Copies a visible piece. `source` is the offset of its first pixel; `step` and `stride` lead right and down. */
type Copy = (
  surface: Surface,
  sheet: Sheet,
  left: number,
  top: number,
  columns: number,
  rows: number,
  source: number,
  step: number,
  stride: number,
) => void;

/** The last word of a row overlaps the one before it, so there is no remainder. */
const copyWords: Copy = ({ screen }, sheet, left, top, columns, rows, source, step, stride) => {
  const { words: to, width } = screen;
  const from = sheet.words;
  const last = columns - WORD;
  let target = top * width + left;
  if (step > 0) {
    for (let row = 0; row < rows; row++, target += width, source += stride) {
      for (let i = 0; i < last; i += WORD) mergeWord(to, target + i, from.getInt32(source + i, true));
      mergeWord(to, target + last, from.getInt32(source + last, true));
    }
  } else {
    for (let row = 0, start = source - (WORD - 1); row < rows; row++, target += width, start += stride) {
      for (let i = 0; i < last; i += WORD) mergeWord(to, target + i, from.getInt32(start - i, false));
      mergeWord(to, target + last, from.getInt32(start - last, false));
    }
  }
};

function mergeWord(words: DataView, at: number, word: number): void {
  words.setInt32(at, (words.getInt32(at, true) & ~opaqueBytes(word)) | word, true);
}

const copyBytes: Copy = ({ screen, state }, sheet, left, top, columns, rows, source, step, stride) => {
  const { pixels: to, width } = screen;
  const { remap } = state;
  const from = sheet.pixels;
  for (let row = 0, target = top * width + left; row < rows; row++, target += width, source += stride) {
    for (let i = 0, at = source; i < columns; i++, at += step) {
      const ink = remap[from[at]];
      if (ink !== 0) to[target + i] = ink;
    }
  }
};

const copyMasked: Copy = (surface, sheet, left, top, columns, rows, source, step, stride) => {
  const { remap, remapped } = surface.state;
  const asStored = !remapped && !sheet.beyondPalette;
  const from = sheet.pixels;
  for (let y = top; y < top + rows; y++, source += stride) {
    const target = y * surface.screen.width + left;
    const lit = surface.ditherMask(left, y);
    let i = 0;
    for (; i + WORD <= columns; i += WORD) {
      const open = lit & surface.stencilMask(target + i);
      if (open === 0) continue;
      let word = 0;
      if (asStored) word = sheet.words.getInt32(step > 0 ? source + i : source - i - (WORD - 1), step > 0);
      else for (let byte = 0; byte < WORD; byte++) word |= inkOf(from[source + (i + byte) * step], remap) << (8 * byte);
      surface.putWord(target + i, word, open & opaqueBytes(word));
    }
    for (; i < columns; i++) {
      const ink = inkOf(from[source + i * step], remap);
      if (ink !== 0) surface.put(left + i, y, ink);
    }
  }
};

/** What any value of a sheet is drawn as. */
export function inkOf(value: number, remap: Uint8Array): number {
  return remap[value < remap.length ? value : value % remap.length];
}
