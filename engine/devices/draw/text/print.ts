// Text is read straight from a Lua string's UTF-8 bytes, by position, so that drawing it allocates nothing.

import type { Sheet } from "../sheet.ts";
import type { Surface } from "../surface.ts";
import { EVERY_BYTE, paintWord, WORD } from "../words.ts";
import type { Font, Glyph } from "./font.ts";

export const NEWLINE = 0x0a;
/** What bytes that are not UTF-8 read as. */
const REPLACEMENT = 0xfffd;
const LAST_CODE_POINT = 0x10ffff;
const FIRST_CONTINUATION = 0x80;
const FIRST_LEAD = 0xc2;

/** Loops over glyphs ask this first, so that they read most bytes only once. */
export function isAscii(byte: number): boolean {
  return byte < FIRST_CONTINUATION;
}

/** How many bytes the character at this position takes. A byte that starts no character counts as one. */
export function characterLength(text: string, at: number): number {
  const lead = text.charCodeAt(at);
  if (lead < FIRST_LEAD) return 1;
  const length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  if (at + length > text.length) return 1;
  for (let i = 1; i < length; i++) if ((text.charCodeAt(at + i) & 0xc0) !== FIRST_CONTINUATION) return 1;
  return length;
}

export function codePointAt(text: string, at: number): number {
  const lead = text.charCodeAt(at);
  if (lead < FIRST_CONTINUATION) return lead;
  const length = characterLength(text, at);
  let codePoint = lead & (0x7f >> length);
  for (let i = 1; i < length; i++) codePoint = (codePoint << 6) | (text.charCodeAt(at + i) & 0x3f);
  return length === 1 || codePoint > LAST_CODE_POINT ? REPLACEMENT : codePoint;
}

export function glyphAt(font: Font, text: string, at: number): Glyph {
  return font.glyph(codePointAt(text, at));
}

/** The position of the next newline, or the end of the text. */
export function lineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

export function lineWidth(font: Font, text: string, start: number, end: number): number {
  let width = 0;
  for (let at = start; at < end; at += characterLength(text, at)) width += glyphAt(font, text, at).width;
  return width;
}

/** The width of the widest line. */
export function textWidth(font: Font, text: string): number {
  let widest = 0;
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = lineEnd(text, start);
    widest = Math.max(widest, lineWidth(font, text, start, end));
  }
  return widest;
}

/** Draws with its top left at (x, y), through the whole draw state. */
export function printText(surface: Surface, font: Font, text: string, x: number, y: number, color: number): void {
  const { cameraX, cameraY, remap } = surface.state;
  const clipTop = surface.state.clipTop - font.overhang;
  const clipRight = surface.state.clipRight + font.overhang;
  const clipBottom = surface.state.clipBottom + font.overhang;
  const ink = remap[color];
  if (ink === 0) return;
  surface.spend(text.length * WORD * font.lineHeight);
  let top = y - cameraY;
  for (let start = 0, end = 0; start < text.length && top < clipBottom; start = end + 1, top += font.lineHeight) {
    end = lineEnd(text, start);
    if (top + font.lineHeight <= clipTop) continue;
    for (let at = start, left = x - cameraX; at < end && left < clipRight; ) {
      const lead = text.charCodeAt(at);
      const glyph = font.glyph(isAscii(lead) ? lead : codePointAt(text, at));
      at += isAscii(lead) ? 1 : characterLength(text, at);
      if (glyph.mask) stamp(surface, glyph.mask, left + glyph.left, top + glyph.top, ink);
      left += glyph.width;
    }
  }
}

/** Draws a glyph's mask in screen space. `ink` is remapped already. */
export function stamp(surface: Surface, mask: Sheet, x: number, y: number, ink: number): void {
  const { state } = surface;
  const { width, height } = mask;
  const inside = x >= state.clipLeft && y >= state.clipTop && x + width <= state.clipRight;
  if (inside && y + height <= state.clipBottom && state.plain && width >= WORD) {
    stampWords(surface.target, mask, 0, Math.imul(y, surface.target.width) + x, width, height, ink);
  } else {
    stampPart(surface, mask, x, y, ink);
  }
}

function stampPart(surface: Surface, mask: Sheet, x: number, y: number, ink: number): void {
  const { state, target } = surface;
  const left = Math.max(x, state.clipLeft);
  const top = Math.max(y, state.clipTop);
  const columns = Math.min(x + mask.width, state.clipRight) - left;
  const bottom = Math.min(y + mask.height, state.clipBottom);
  if (columns <= 0 || top >= bottom) return;
  let source = (top - y) * mask.width + left - x;
  if (state.plain && columns >= WORD) {
    stampWords(target, mask, source, top * target.width + left, columns, bottom - top, ink);
    return;
  }
  for (let row = top; row < bottom; row++, source += mask.width) {
    for (let i = 0; i < columns; i++) if (mask.pixels[source + i] !== 0) surface.put(left + i, row, ink);
  }
}

/** Down strips one word wide, as sprites are copied. `source` and `start` are offsets into the mask and the target. */
function stampWords(
  target: Sheet,
  mask: Sheet,
  source: number,
  start: number,
  columns: number,
  rows: number,
  ink: number,
): void {
  const { words: to, width: stride } = target;
  const { words: from, width: sourceStride } = mask;
  const word = Math.imul(ink, EVERY_BYTE);
  const end = (start + Math.imul(rows, stride)) | 0;
  for (let next = 0; next < columns; next += WORD) {
    const i = Math.min(next, columns - WORD);
    for (let into = (start + i) | 0, at = (source + i) | 0; into < end; into = (into + stride) | 0) {
      paintWord(to, into, word, from.getInt32(at, true));
      at = (at + sourceStride) | 0;
    }
  }
}

export function characterCount(text: string): number {
  let count = 0;
  for (let at = 0; at < text.length; at += characterLength(text, at)) count++;
  return count;
}
