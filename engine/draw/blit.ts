// Copies a rectangle of a sheet to the screen, skipping index 0. In the plain draw state it moves four pixels at a
// time: a few bit operations find a word's transparent bytes, and reading the word big-endian mirrors it. So there is
// no mask or flipped copy to prepare, and a sheet that the game has just edited is as fast as any other.
import { type Sheet, WORD, wrap } from "./sheet.ts";
import type { Surface } from "./surface.ts";

const LOW_SEVEN_BITS = 0x7f7f7f7f;
const HIGH_BITS = 0x80808080 | 0;

/** 0xff in each byte of `word` that is not 0. */
export function opaqueBytes(word: number): number {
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
  const { state, screen } = surface;
  const screenX = x - state.cameraX;
  const screenY = y - state.cameraY;
  const left = Math.max(screenX, state.clipLeft);
  const top = Math.max(screenY, state.clipTop);
  const columns = Math.min(screenX + width, state.clipRight) - left;
  const rows = Math.min(screenY + height, state.clipBottom) - top;
  if (columns <= 0 || rows <= 0) return;
  surface.spend(columns * rows);

  // The sheet's pixel for (left, top), and the way to its neighbours.
  const u = wrap(sourceX + (flipX ? width - 1 - (left - screenX) : left - screenX), sheet.width);
  const v = wrap(sourceY + (flipY ? height - 1 - (top - screenY) : top - screenY), sheet.height);
  const stepU = flipX ? -1 : 1;
  const stepV = flipY ? -1 : 1;
  const wraps = !sheet.contains(u + stepU * (columns - 1), v + stepV * (rows - 1));
  const source = v * sheet.width + u;
  const target = top * screen.width + left;
  if (wraps || !state.plain || sheet.beyondPalette) {
    copyAnyhow(surface, sheet, left, top, columns, rows, u, v, stepU, stepV);
  } else if (state.remapped || columns < WORD) {
    copyBytes(screen, sheet, target, source, columns, rows, stepU, stepV * sheet.width, state.remap);
  } else if (flipX) {
    copyMirroredWords(screen, sheet, target, source - (WORD - 1), columns, rows, stepV * sheet.width);
  } else {
    copyWords(screen, sheet, target, source, columns, rows, stepV * sheet.width);
  }
}

function mergeWord(words: DataView, at: number, word: number): void {
  words.setInt32(at, (words.getInt32(at, true) & ~opaqueBytes(word)) | word, true);
}

// In both word loops the last word of a row overlaps the one before it, so there is no remainder.
function copyWords(
  screen: Sheet,
  sheet: Sheet,
  target: number,
  source: number,
  columns: number,
  rows: number,
  sourceStride: number,
): void {
  const { words: to, width: stride } = screen;
  const from = sheet.words;
  const last = columns - WORD;
  for (let row = 0; row < rows; row++, target += stride, source += sourceStride) {
    for (let i = 0; i < last; i += WORD) mergeWord(to, target + i, from.getInt32(source + i, true));
    mergeWord(to, target + last, from.getInt32(source + last, true));
  }
}

function copyMirroredWords(
  screen: Sheet,
  sheet: Sheet,
  target: number,
  source: number,
  columns: number,
  rows: number,
  sourceStride: number,
): void {
  const { words: to, width: stride } = screen;
  const from = sheet.words;
  const last = columns - WORD;
  for (let row = 0; row < rows; row++, target += stride, source += sourceStride) {
    for (let i = 0; i < last; i += WORD) mergeWord(to, target + i, from.getInt32(source - i, false));
    mergeWord(to, target + last, from.getInt32(source - last, false));
  }
}

function copyBytes(
  screen: Sheet,
  sheet: Sheet,
  target: number,
  source: number,
  columns: number,
  rows: number,
  step: number,
  sourceStride: number,
  remap: Uint8Array,
): void {
  const { pixels: to, width: stride } = screen;
  const from = sheet.pixels;
  for (let row = 0; row < rows; row++, target += stride, source += sourceStride) {
    for (let i = 0, at = source; i < columns; i++, at += step) {
      const ink = remap[from[at]];
      if (ink !== 0) to[target + i] = ink;
    }
  }
}

function copyAnyhow(
  surface: Surface,
  sheet: Sheet,
  left: number,
  top: number,
  columns: number,
  rows: number,
  firstU: number,
  firstV: number,
  stepU: number,
  stepV: number,
): void {
  const { remap, plain } = surface.state;
  const { pixels: to, width: stride } = surface.screen;
  const { pixels, width, height } = sheet;
  for (let y = top, v = firstV; y < top + rows; y++, v = wrap(v + stepV, height)) {
    for (let x = left, u = firstU; x < left + columns; x++, u = wrap(u + stepU, width)) {
      const ink = remap[wrap(pixels[v * width + u], remap.length)];
      if (ink === 0) continue;
      if (plain) to[y * stride + x] = ink;
      else surface.put(x, y, ink);
    }
  }
}
