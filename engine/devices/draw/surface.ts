// The screen or a sheet, one byte a pixel, and the few ways to write to it. Every primitive clips once and then comes here.
// Runs are written several pixels at a time: simply stored in the plain draw state, and otherwise under a mask made of
// the dither and the stencil. Positions are in screen space: callers subtract the camera.

import type { Size } from "../../cartridge/image.ts";
import { clamp } from "../../math/clamp.ts";
import { blendWord, ROW_BITS } from "./color-table.ts";
import { DrawState, Mode } from "./draw-state.ts";
import { Sheet } from "./sheet.ts";
import { EVERY_BYTE, fillBox, fillRun, fillShortRun, paintWord, WORD } from "./words.ts";

/** Smaller draws cost about as much as the Lua around them, which the watchdog counts already. */
const NOTABLE_PIXELS = 512;
/** For each row of a dither pattern, a word with 0xff where the row has a 1. */
const DITHER_MASKS = new Int32Array(
  Uint8Array.from({ length: 16 * WORD }, (_, at) => (((at >> 2) >> (at & 3)) & 1) * 0xff).buffer,
);

export class Surface {
  /** A reload that changes the resolution or the number of colours replaces `screen` and `state`. */
  screen: Sheet;
  /** What is being drawn on: the screen, or a sheet. */
  target: Sheet;
  state: DrawState;
  /** Told of long work, in the units of `Lua.spend`. */
  watchdog?: { spend(units: number): void };
  /** The target's, and as large. It is 0xff where it is set, so that a word of it is a mask. */
  stencil: Sheet;
  protected screenStencil: Sheet;
  private sheetStencil = Sheet.blank(0, 0);
  /** Where a colour table looks for what lies under a pixel: the target, or during `holdBackdrop` a copy of it. */
  private under: Sheet;
  private backdrop = Sheet.blank(0, 0);
  private readonly bounds: Size;

  constructor({ width, height }: Size, paletteSize: number) {
    this.screen = this.target = this.under = Sheet.blank(width, height);
    this.stencil = this.screenStencil = Sheet.blank(width, height);
    this.bounds = { width, height };
    this.state = new DrawState(this.bounds, paletteSize);
  }

  /** Call it before working on this many pixels. */
  spend(pixels: number): void {
    if (pixels >= NOTABLE_PIXELS) this.watchdog?.spend(pixels / WORD);
  }

  /** Fills the whole target, whatever the clip, the remap and the dither. */
  clear(color: number): void {
    this.spend(this.target.pixels.length);
    if (this.state.mode !== Mode.writeStencil) this.target.pixels.fill(color);
  }

  /** The index at the nearest point of the target. */
  read(x: number, y: number): number {
    const { pixels, width, height } = this.target;
    return pixels[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
  }

  /** Says whether there is such a mode. Entering the one that writes the stencil empties it. */
  enterMode(mode: number): boolean {
    if (mode < Mode.paint || mode > Mode.outsideStencil) return false;
    this.state.setMode(mode);
    if (mode === Mode.writeStencil) {
      this.spend(this.stencil.pixels.length);
      this.stencil.pixels.fill(0);
    }
    return true;
  }

  /** One pixel, through the remap, the clip, the dither and the mode. */
  plot(x: number, y: number, color: number): void {
    const { state, target } = this;
    if (x < state.clipLeft || x >= state.clipRight || y < state.clipTop || y >= state.clipBottom) return;
    if (state.plain) target.pixels[y * target.width + x] = state.remap[color];
    else this.put(x, y, state.remap[color]);
  }

  /** A rectangle without its right and bottom edges, through the remap, the clip, the dither and the mode. */
  fill(left: number, top: number, right: number, bottom: number, color: number): void {
    const { state } = this;
    const from = Math.max(left, state.clipLeft) | 0;
    const to = Math.min(right, state.clipRight) | 0;
    const first = Math.max(top, state.clipTop) | 0;
    const end = Math.min(bottom, state.clipBottom) | 0;
    if (left >= state.clipRight || right <= from || top >= state.clipBottom || bottom <= first) return;
    this.spend((to - from) * (end - first));
    const ink = state.remap[color];
    const { target } = this;
    const { pixels, width } = target;
    const columns = to - from;
    const start = first * width + from;
    const stop = end * width;
    if (columns <= 0) return;
    if (!state.plain) for (let y = first; y < end; y++) this.putPatternedRun(y, from, to, ink);
    else if (columns === width) pixels.fill(ink, start, stop);
    else fillBox(target, start, columns, stop, width, ink);
  }

  /** A pixel that is inside the clip and remapped already, through the dither and the mode. True if it shows. */
  put(x: number, y: number, ink: number): boolean {
    const { dither, mode, blend } = this.state;
    if (((dither >> ((x & 3) + 4 * (y & 3))) & 1) === 0) return false;
    const { pixels, width } = this.target;
    const at = y * width + x;
    if (mode === Mode.writeStencil) {
      this.stencil.pixels[at] = 0xff;
      return false;
    }
    if (mode >= Mode.insideStencil && (this.stencil.pixels[at] === 0) === (mode === Mode.insideStencil)) return false;
    if (mode === Mode.erase) pixels[at] = 0;
    else pixels[at] = blend ? blend.entries[(ink << ROW_BITS) + this.under.pixels[at]] : ink;
    return true;
  }

  /** As `put`, for a run of pixels, which may be empty. */
  putRun(y: number, left: number, right: number, ink: number): void {
    if (left >= right) return;
    const { target } = this;
    if (this.state.plain) fillRun(target, (y * target.width + left) | 0, (right - left) | 0, ink);
    else this.putPatternedRun(y, left, right, ink);
  }

  /** As `putRun`, in two rows, which may be one and the same. */
  putRunTwice(upper: number, lower: number, left: number, right: number, ink: number): void {
    const length = (right - left) | 0;
    if (length > 0 && length < WORD && this.state.plain) {
      const { pixels, width } = this.target;
      fillShortRun(pixels, (Math.imul(upper, width) + left) | 0, length, ink);
      fillShortRun(pixels, (Math.imul(lower, width) + left) | 0, length, ink);
      return;
    }
    this.putRun(upper, left, right, ink);
    if (lower !== upper) this.putRun(lower, left, right, ink);
  }

  /** 0xff in each byte that the dither lets through, for the word at (x, y) and those that follow it in its row. */
  ditherMask(x: number, y: number): number {
    const row = (this.state.dither >> (4 * (y & 3))) & 0xf;
    return DITHER_MASKS[((row | (row << 4)) >> (x & 3)) & 0xf];
  }

  /** 0xff in each byte that the stencil lets through, for the word at an offset into the target. */
  stencilMask(at: number): number {
    const { mode } = this.state;
    if (mode < Mode.insideStencil) return ~0;
    const word = this.stencil.words.getInt32(at, true);
    return mode === Mode.insideStencil ? word : ~word;
  }

  /** Does what the mode says with the bytes of `word` that are in `mask`, which has passed the two masks above. */
  putWord(at: number, word: number, mask: number): void {
    const { mode, blend } = this.state;
    const { words } = this.target;
    if (mode === Mode.writeStencil) paintWord(this.stencil.words, at, ~0, mask);
    else if (mode === Mode.erase) paintWord(words, at, 0, mask);
    else paintWord(words, at, blend ? blendWord(blend.entries, word, this.under.words.getInt32(at, true)) : word, mask);
  }

  /**
   * For a draw that may touch a pixel twice, such as a triangle's sides and its inside. Until `releaseBackdrop`, a colour
   * table blends with these rows as they are now, so that nothing is blended in twice.
   */
  holdBackdrop(top: number, bottom: number): void {
    const { state, target } = this;
    if (!state.blend) return;
    const [from, to] = [top, bottom].map((row) => clamp(row, state.clipTop, state.clipBottom) * target.width);
    this.spend(to - from);
    this.backdrop = this.under = asLargeAs(target, this.backdrop);
    this.backdrop.pixels.set(target.pixels.subarray(from, to), from);
  }

  releaseBackdrop(): void {
    this.under = this.target;
  }

  /** Draws on a sheet from now on, which starts with an empty stencil, or on the screen. The caller sees to the clip. */
  protected drawOn(target: Sheet): void {
    this.target.changed();
    this.target = this.under = target;
    this.bounds.width = target.width;
    this.bounds.height = target.height;
    this.stencil = this.screenStencil;
    if (target === this.screen) return;
    this.spend(target.pixels.length);
    this.stencil = this.sheetStencil = asLargeAs(target, this.sheetStencil);
    this.stencil.pixels.fill(0);
  }

  /** Starts again with a new size or number of colours. */
  protected resize({ width, height }: Size, paletteSize: number): void {
    this.screen = Sheet.blank(width, height);
    this.screenStencil = Sheet.blank(width, height);
    this.drawOn(this.screen);
    this.state = new DrawState(this.bounds, paletteSize);
  }

  /** Each pixel once, in any draw state. */
  private putMaskedRun(y: number, left: number, right: number, ink: number): void {
    const lit = this.ditherMask(left, y);
    const word = Math.imul(ink, EVERY_BYTE);
    const row = y * this.target.width;
    let x = left;
    for (; x + WORD <= right; x += WORD) this.putWord(row + x, word, lit & this.stencilMask(row + x));
    for (; x < right; x++) this.put(x, y, ink);
  }

  /** Pictures have long stretches of one colour, so the last word's result is kept. */
  private putBlendedRun(entries: Uint8Array, y: number, left: number, right: number, ink: number): void {
    const { words, width } = this.target;
    const below = this.under.words;
    const drawn = Math.imul(ink, EVERY_BYTE);
    const lit = this.ditherMask(left, y);
    const start = (y * width + left) | 0;
    const last = (start + right - left - WORD) | 0;
    // The last word is read first, since it overlaps the one before it.
    let seen = below.getInt32(last, true);
    let blended = blendWord(entries, drawn, seen);
    const lastBlended = blended;
    for (let at = start; at < last; at += WORD) {
      const under = below.getInt32(at, true);
      if (under !== seen) blended = blendWord(entries, drawn, under);
      seen = under;
      if (lit === ~0) words.setInt32(at, blended, true);
      else paintWord(words, at, blended, lit);
    }
    paintWord(words, last, lastBlended, this.ditherMask(right - WORD, y));
  }

  private putPatternedRun(y: number, left: number, right: number, ink: number): void {
    const { mode, blend } = this.state;
    const lit = this.ditherMask(left, y);
    const length = (right - left) | 0;
    if (lit === 0) return;
    if (length < WORD) {
      for (let x = left; x < right; x++) this.put(x, y, ink);
      return;
    }
    if (blend) {
      if (mode === Mode.paint) this.putBlendedRun(blend.entries, y, left, right, ink);
      else this.putMaskedRun(y, left, right, ink);
      return;
    }
    const layer = mode === Mode.writeStencil ? this.stencil : this.target;
    const value = mode === Mode.writeStencil ? 0xff : mode === Mode.erase ? 0 : ink;
    const start = (y * layer.width + left) | 0;
    if (lit === ~0 && mode < Mode.insideStencil) {
      fillRun(layer, start, length, value);
      return;
    }
    const { words } = layer;
    const word = Math.imul(value, EVERY_BYTE);
    const last = start + length - WORD;
    if (mode < Mode.insideStencil) {
      for (let at = start; at < last; at += WORD) paintWord(words, at, word, lit);
    } else {
      const stencil = this.stencil.words;
      const inverted = mode === Mode.insideStencil ? 0 : ~0;
      for (let at = start; at < last; at += WORD) {
        const open = lit & (stencil.getInt32(at, true) ^ inverted);
        if (open !== 0) paintWord(words, at, word, open);
      }
    }
    paintWord(words, last, word, this.ditherMask(right - WORD, y) & this.stencilMask(last));
  }
}

/** `spare` if it has the size of `sheet`, or else a blank that has. */
function asLargeAs({ width, height }: Sheet, spare: Sheet): Sheet {
  return spare.width === width && spare.height === height ? spare : Sheet.blank(width, height);
}
