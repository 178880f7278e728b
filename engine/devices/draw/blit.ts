// Copies a rectangle of a sheet to the screen, skipping index 0. It moves four pixels at a time: a few bit operations
// find a word's transparent bytes, and reading the word big-endian mirrors it. So there is no mask or flipped copy to
// prepare. Only wide pieces, such as backgrounds, ask the sheet which stretches are all empty or all solid.
import { blendWord, type ColorTable } from "./color-table.ts";
import { Mode } from "./draw-state.ts";
import { BLOCK, BLOCK_BITS, Cover, type Sheet, wrap } from "./sheet.ts";
import type { Surface } from "./surface.ts";
import {
  copyRun,
  DOUBLE_SAFE_INDEXES,
  DOUBLE_WORD,
  HIGH_BITS,
  mergeWord,
  opaqueBits,
  opaqueBytes,
  paintWord,
  WORD,
} from "./words.ts";

/** Narrower rows seldom hold a whole block of one kind. */
const WIDE = 3 * BLOCK;
/** A table of what two pixels are remapped to is worth making for this many times more pixels than it has entries. */
const PIXELS_PER_PAIR = 8;
/** Filled in before each use. */
const pairs = new Uint16Array(1 << 16);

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
    // Not `step * row`, which can be -0: that is no integer to V8, and would slow down all that follows from it.
    const v = wrap(flipY ? firstV - row : firstV + row, sheet.height);
    high = Math.min(rows - row, flipY ? v + 1 : sheet.height - v);
    for (let column = 0, wide = 0; column < columns; column += wide) {
      const u = wrap(flipX ? firstU - column : firstU + column, sheet.width);
      wide = Math.min(columns - column, flipX ? u + 1 : sheet.width - u);
      const source = v * sheet.width + u;
      copyPiece(surface, sheet, left + column, top + row, wide, high, source, stepU, stepV * sheet.width);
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

export const copyPiece: Copy = (surface, sheet, left, top, columns, rows, source, step, stride) => {
  const { plain, remapped, remap, blend, mode } = surface.state;
  let copy = copyWords;
  if (sheet.beyondPalette) copy = copyMasked;
  else if (columns < WORD) copy = plain ? copyBytes : copyMasked;
  else if (blend) copy = surface.state.onlyBlends ? copyBlended : copyMasked;
  else if (!plain) copy = mode === Mode.paint || mode >= Mode.insideStencil ? copyPatterned : copyMasked;
  else if (columns >= BLOCK) {
    const asStored = !remapped && step > 0 && sheet !== surface.target && remap.length <= DOUBLE_SAFE_INDEXES;
    if (asStored && stride === 0) copy = copyRepeated;
    else if (columns >= WIDE || (asStored && rows >= WIDE)) copy = asStored ? copyStretches : copyRows;
  }
  // A whole number may arrive as a double. One such offset, and WebKit makes every use of a DataView a slow call.
  copy(surface, sheet, left | 0, top | 0, columns | 0, rows | 0, source | 0, step, stride | 0);
};

/**
 * Works down strips one word wide, since starting a loop for the few words of each row costs more than moving them.
 * The last strip overlaps the one before it, so there is no remainder.
 */
const copyWords: Copy = ({ target, state }, sheet, left, top, columns, rows, source, step, stride) => {
  const { words: to, width } = target;
  const { remap, remapped } = state;
  const from = sheet.words;
  const end = (top + rows) * width;
  for (let next = 0; next < columns; next += WORD) {
    const i = Math.min(next, columns - WORD);
    let into = top * width + left + i;
    let at = step > 0 ? source + i : source - i - (WORD - 1);
    if (remapped) {
      for (; into < end; into = (into + width) | 0, at = (at + stride) | 0) {
        mergeWord(to, into, remapWord(from.getInt32(at, step > 0), remap));
      }
    } else if (step > 0) {
      for (; into < end; into = (into + width) | 0, at = (at + stride) | 0) {
        mergeWord(to, into, from.getInt32(at, true));
      }
    } else {
      for (; into < end; into = (into + width) | 0, at = (at + stride) | 0) {
        mergeWord(to, into, from.getInt32(at, false));
      }
    }
  }
};

const copyStretches: Copy = ({ target }, sheet, left, top, columns, rows, source, _, stride) => {
  const { words: to, width } = target;
  const from = sheet.words;
  const covers = sheet.knownCovers();
  for (let row = 0; row < rows; row++, source += stride) {
    const shift = (top + row) * width + left - source;
    const end = source + columns;
    for (let start = source, stop = 0; start < end; start = stop) {
      const cover = covers[start >> BLOCK_BITS] || sheet.cover(start >> BLOCK_BITS);
      stop = (start | (BLOCK - 1)) + 1;
      while (stop < end && covers[stop >> BLOCK_BITS] === cover) stop += BLOCK;
      stop = Math.min(stop, end);
      if (cover === Cover.solid && stop - start >= DOUBLE_WORD) {
        copyRun(to, from, start, stop, shift);
      } else if (cover !== Cover.empty) {
        const last = Math.max(stop - WORD, source);
        for (let at = start; at < last; at += WORD) mergeWord(to, at + shift, from.getInt32(at, true));
        mergeWord(to, last + shift, from.getInt32(last, true));
      }
    }
  }
};

/** One row of the sheet onto several, as for a zoomed sprite. Its solid stretches are found once. */
const copyRepeated: Copy = ({ target }, { words: from }, left, top, columns, rows, source) => {
  const { words: to, width } = target;
  const last = source + columns - WORD;
  const firstShift = top * width + left - source;
  const endShift = firstShift + rows * width;
  for (let next = source; next < last + WORD; ) {
    const start = Math.min(next, last);
    let stop = start;
    while (stop <= last && opaqueBits(from.getInt32(stop, true)) === HIGH_BITS) stop += WORD;
    next = Math.max(stop, start + WORD);
    if (stop - start >= DOUBLE_WORD) {
      for (let shift = firstShift; shift < endShift; shift += width) copyRun(to, from, start, stop, shift);
      continue;
    }
    const word = from.getInt32(start, true);
    if (word !== 0) for (let shift = firstShift; shift < endShift; shift += width) mergeWord(to, start + shift, word);
  }
};

const copyRows: Copy = ({ target, state }, sheet, left, top, columns, rows, source, step, stride) => {
  const { words: to, width } = target;
  const { remap, remapped } = state;
  const from = sheet.words;
  const last = columns - WORD;
  const inPairs = remapped && columns * rows >= PIXELS_PER_PAIR * remap.length * remap.length;
  if (inPairs) fillPairs(remap);
  for (let row = 0, into = top * width + left; row < rows; row++, into += width, source += stride) {
    for (let next = 0; next < columns; next += WORD) {
      const i = Math.min(next, last);
      let word = readWord(from, source, i, step);
      if (inPairs) word = pairs[word & 0xffff] | (pairs[word >>> 16] << 16);
      else if (remapped) word = remapWord(word, remap);
      if (opaqueBits(word) === HIGH_BITS) to.setInt32((into + i) | 0, word, true);
      else if (word !== 0) mergeWord(to, (into + i) | 0, word);
    }
  }
};

function fillPairs(remap: Uint8Array): void {
  for (let high = 0; high < remap.length; high++) {
    for (let low = 0; low < remap.length; low++) pairs[(high << 8) | low] = (remap[high] << 8) | remap[low];
  }
}

/** Through the dither and the stencil. */
const copyPatterned: Copy = (surface, sheet, left, top, columns, rows, source, step, stride) => {
  const { words: to, width } = surface.target;
  const { remap, remapped, mode } = surface.state;
  const from = sheet.words;
  const stencil = surface.stencil.words;
  const stencilled = mode !== Mode.paint;
  const inverted = mode === Mode.outsideStencil ? ~0 : 0;
  const last = columns - WORD;
  for (let y = top, into = top * width + left; y < top + rows; y++, into += width, source += stride) {
    let lit = surface.ditherMask(left, y);
    if (lit === 0) continue;
    for (let i = 0; i < columns; i += WORD) {
      if (i > last) {
        i = last;
        lit = surface.ditherMask(left + last, y);
      }
      const at = (into + i) | 0;
      const open = stencilled ? lit & (stencil.getInt32(at, true) ^ inverted) : lit;
      if (open === 0) continue;
      const stored = readWord(from, source, i, step);
      const word = remapped ? remapWord(stored, remap) : stored;
      paintWord(to, at, word, open & opaqueBytes(word));
    }
  }
};

/** The four pixels from column `i` of a row that starts at `source`. */
function readWord(from: DataView, source: number, i: number, step: number): number {
  return step > 0 ? from.getInt32((source + i) | 0, true) : from.getInt32((source - i - (WORD - 1)) | 0, false);
}

function remapWord(word: number, remap: Uint8Array): number {
  const low = remap[word & 0xff] | (remap[(word >> 8) & 0xff] << 8);
  return low | (remap[(word >> 16) & 0xff] << 16) | (remap[word >>> 24] << 24);
}

const copyBytes: Copy = ({ target, state }, sheet, left, top, columns, rows, source, step, stride) => {
  const { pixels: to, width } = target;
  const { remap } = state;
  const from = sheet.pixels;
  const end = (top + rows) * width;
  for (let i = 0; i < columns; i++, source += step) {
    for (let into = top * width + left + i, at = source; into < end; into += width, at += stride) {
      const ink = remap[from[at]];
      if (ink !== 0) to[into] = ink;
    }
  }
};

/** Through a colour table. Light maps and floors have long stretches of one colour, so the last word's result is kept. */
const copyBlended: Copy = ({ target, state }, sheet, left, top, columns, rows, source, step, stride) => {
  const { words: to, width } = target;
  const { remap, remapped } = state;
  const { entries } = state.blend as ColorTable;
  const from = sheet.words;
  const last = columns - WORD;
  let lastStored = 0;
  let lastUnder = 0;
  let blended = blendWord(entries, remapWord(0, remap), 0);
  for (let row = 0, into = top * width + left; row < rows; row++, into += width, source += stride) {
    // The last word is read first, since it overlaps the one before it.
    const end = blendWord(
      entries,
      remapWord(readWord(from, source, last, step), remap),
      to.getInt32(into + last, true),
    );
    for (let i = 0; i < last; i += WORD) {
      const stored = readWord(from, source, i, step);
      const under = to.getInt32(into + i, true);
      if (stored !== lastStored || under !== lastUnder) {
        blended = blendWord(entries, remapped ? remapWord(stored, remap) : stored, under);
        lastStored = stored;
        lastUnder = under;
      }
      to.setInt32(into + i, blended, true);
    }
    to.setInt32(into + last, end, true);
  }
};

const copyMasked: Copy = (surface, sheet, left, top, columns, rows, source, step, stride) => {
  const { remap, remapped } = surface.state;
  const { pixels, words: from, beyondPalette } = sheet;
  const inWords = beyondPalette ? 0 : columns - (columns % WORD);
  for (let y = top; y < top + rows; y++, source += stride) {
    const into = y * surface.target.width + left;
    const lit = surface.ditherMask(left, y);
    if (lit === 0) continue;
    for (let i = 0; i < inWords; i += WORD) {
      const open = lit & surface.stencilMask(into + i);
      if (open === 0) continue;
      const stored = readWord(from, source, i, step);
      const word = remapped ? remapWord(stored, remap) : stored;
      surface.putWord(into + i, word, open & opaqueBytes(word));
    }
    for (let i = inWords; i < columns; i++) {
      const ink = inkOf(pixels[source + Math.imul(i, step)], remap);
      if (ink !== 0) surface.put(left + i, y, ink);
    }
  }
};

/** What any value of a sheet is drawn as. */
export function inkOf(value: number, remap: Uint8Array): number {
  return remap[value < remap.length ? value : value % remap.length];
}
