// Pixels taken several at a time: four as a 32-bit word, or eight as the bits of a double.

/** Pixels in one 32-bit word. */
export const WORD = 4;
export const DOUBLE_WORD = 8;
/** Times a byte, this is that byte in all four places of a word. */
export const EVERY_BYTE = 0x01010101;
/** Eight pixels that are all under this never read as NaN, whose bits an engine is free to change. */
export const DOUBLE_SAFE_INDEXES = 0xf0;
export const HIGH_BITS = 0x80808080 | 0;

const LOW_SEVEN_BITS = 0x7f7f7f7f;
/** From this many pixels, the cost of calling the built-in `fill` is paid back. */
const LONG_RUN = 256;
/** Up to this many columns, starting a loop for each row costs more than filling it. */
const NARROW_BOX = 64;
/** Eight pixels of each index. */
const DOUBLES = new Float64Array(
  Uint8Array.from({ length: DOUBLE_SAFE_INDEXES * DOUBLE_WORD }, (_, at) => at / DOUBLE_WORD).buffer,
);

/** One byte a pixel, with a view of the same bytes for moving several at once from any offset. */
export interface Bytes {
  readonly pixels: Uint8Array;
  readonly words: DataView;
}

/** 0x80 in each byte of `word` that is not 0. */
export function opaqueBits(word: number): number {
  return (((word & LOW_SEVEN_BITS) + LOW_SEVEN_BITS) | word) & HIGH_BITS;
}

/** 0xff in each byte of `word` that is not 0. */
export function opaqueBytes(word: number): number {
  return Math.imul(opaqueBits(word) >>> 7, 0xff);
}

/** Stores the bytes of `word` that are not 0. */
export function mergeWord(words: DataView, at: number, word: number): void {
  words.setInt32(at, (words.getInt32(at, true) & ~opaqueBytes(word)) | word, true);
}

/** Stores the bytes of `word` that are 0xff in `mask`. */
export function paintWord(words: DataView, at: number, word: number, mask: number): void {
  words.setInt32(at, (words.getInt32(at, true) & ~mask) | (word & mask), true);
}

/** Copies at least eight pixels, all under `DOUBLE_SAFE_INDEXES`. The last store overlaps the one before it. */
export function copyRun(to: DataView, from: DataView, start: number, end: number, shift: number): void {
  const last = (end - DOUBLE_WORD) | 0;
  let at = start;
  for (; at + DOUBLE_WORD < last; at = (at + 2 * DOUBLE_WORD) | 0) {
    to.setFloat64((at + shift) | 0, from.getFloat64(at, true), true);
    to.setFloat64((at + shift + DOUBLE_WORD) | 0, from.getFloat64((at + DOUBLE_WORD) | 0, true), true);
  }
  if (at < last) to.setFloat64((at + shift) | 0, from.getFloat64(at, true), true);
  to.setFloat64((last + shift) | 0, from.getFloat64(last, true), true);
}

/** Fills one, two or three pixels. */
export function fillShortRun(pixels: Uint8Array, start: number, length: number, ink: number): void {
  pixels[start] = ink;
  pixels[(start + (length >> 1)) | 0] = ink;
  pixels[(start + length - 1) | 0] = ink;
}

/** Fills at least one pixel. The last store overlaps the one before it, so there is no remainder. */
export function fillRun({ pixels, words }: Bytes, start: number, length: number, ink: number): void {
  if (length < WORD) {
    fillShortRun(pixels, start, length, ink);
  } else if (length <= DOUBLE_WORD) {
    const word = Math.imul(ink, EVERY_BYTE);
    words.setInt32(start, word, true);
    words.setInt32(start + length - WORD, word, true);
  } else if (length < LONG_RUN && ink < DOUBLE_SAFE_INDEXES) {
    const double = DOUBLES[ink];
    const last = start + length - DOUBLE_WORD;
    for (let at = start; at < last; at += DOUBLE_WORD) words.setFloat64(at, double, true);
    words.setFloat64(last, double, true);
  } else {
    pixels.fill(ink, start, start + length);
  }
}

/** Fills a run in each row, `stride` apart, that starts before `stop`. A narrow box is filled in upright strips. */
export function fillBox(bytes: Bytes, start: number, columns: number, stop: number, stride: number, ink: number): void {
  const { pixels, words } = bytes;
  if (columns < DOUBLE_WORD) {
    for (let i = 0; i < columns; i++) for (let at = start + i; at < stop; at = (at + stride) | 0) pixels[at] = ink;
  } else if (columns <= NARROW_BOX && ink < DOUBLE_SAFE_INDEXES) {
    const double = DOUBLES[ink];
    for (let next = 0; next < columns; next += DOUBLE_WORD) {
      const first = start + Math.min(next, columns - DOUBLE_WORD);
      for (let at = first; at < stop; at = (at + stride) | 0) words.setFloat64(at, double, true);
    }
  } else {
    for (let at = start; at < stop; at += stride) fillRun(bytes, at, columns, ink);
  }
}
