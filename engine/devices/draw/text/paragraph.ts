// Text that wraps, aligns, scales and has an outline or a shadow.

import type { Surface } from "../surface.ts";
import { drawEnlarged } from "./enlarged-glyphs.ts";
import type { Font } from "./font.ts";
import { breaksBetween } from "./line-breaks.ts";
import type { MarkedText, Run } from "./markup.ts";
import { characterLength, codePointAt, isAscii, lineEnd, lineWidth, NEWLINE } from "./print.ts";

const SPACE = 0x20;
export const NO_RUNS: readonly Run[] = [];

export interface TextStyle {
  color: number;
  /** 0 for none, here and in `shadow`. */
  outline: number;
  shadow: number;
  /** The share of each line's width that lies left of x: 0, a half or 1. */
  align: number;
  /** The share of the whole height that lies above y. */
  valign: number;
  /** Lines wrap to stay within this many screen pixels. */
  width: number;
  /** A whole number, at least 1. */
  scale: number;
  /** Screen pixels added between lines. */
  spacing: number;
  /** How many characters are drawn. The lines are those of the whole text. */
  reveal: number;
}

/** Walks through the lines of a text. One is kept and reused, so that drawing allocates nothing. */
export class Paragraph {
  /** In screen pixels, after `measure`. */
  width = 0;
  height = 0;
  /** The current line's bytes, and where the next line starts. */
  private start = 0;
  private end = 0;
  private next = 0;
  /** Where the revealed characters end. */
  private revealed = 0;

  constructor(private readonly surface: Surface) {}

  measure(font: Font, text: string, style: TextStyle): void {
    this.surface.spend(text.length * font.lineHeight);
    let lines = 0;
    this.width = 0;
    for (this.next = 0; this.advance(font, text, style); lines++) {
      this.width = Math.max(this.width, lineWidth(font, text, this.start, this.end) * style.scale);
    }
    this.height = lines * (font.lineHeight * style.scale + style.spacing) - style.spacing;
  }

  /** Where each line starts and ends. */
  lines(font: Font, text: string, style: TextStyle): [start: number, end: number][] {
    this.surface.spend(text.length * font.lineHeight);
    const lines: [number, number][] = [];
    for (this.next = 0; this.advance(font, text, style); ) lines.push([this.start, this.end]);
    return lines;
  }

  /** Draws at (x, y), through the whole draw state. Gives whether the whole text is revealed. */
  draw(font: Font, { text, runs }: MarkedText, x: number, y: number, style: TextStyle): boolean {
    const { surface } = this;
    const { cameraX, cameraY, clipBottom } = surface.state;
    if (style.valign !== 0) this.measure(font, text, style);
    const left = x - cameraX;
    const top = y - cameraY - Math.floor(this.height * style.valign);
    this.revealed = style.reveal >= text.length ? text.length : positionAfter(text, style.reveal);
    // Whole layers in turn, so that no letter's outline covers its neighbour.
    const border = style.outline === 0 ? 0 : 1;
    surface.holdBackdrop(top - border - font.overhang * style.scale, clipBottom);
    if (style.shadow !== 0) this.drawLayer(font, text, NO_RUNS, left, top + style.scale, style, style.shadow, border);
    if (style.outline !== 0) this.drawLayer(font, text, NO_RUNS, left, top, style, style.outline, border);
    this.drawLayer(font, text, runs, left, top, style, style.color, 0);
    surface.releaseBackdrop();
    return this.revealed === text.length;
  }

  /** Moves to the next line, if there is one. It breaks between words, and inside one only if that alone is too wide. */
  private advance(font: Font, text: string, { width, scale }: TextStyle): boolean {
    if (this.next > text.length) return false;
    this.start = this.next;
    if (width === Number.POSITIVE_INFINITY) {
      this.end = lineEnd(text, this.start);
      this.next = this.end + 1;
      return true;
    }
    let wordEnd = this.start;
    let wordStart = this.start;
    let used = 0;
    let before = SPACE;
    let at = this.start;
    for (; at < text.length && text.charCodeAt(at) !== NEWLINE; at += characterLength(text, at)) {
      const codePoint = codePointAt(text, at);
      const advance = font.glyph(codePoint).width * scale;
      used += advance;
      if (codePoint === SPACE) {
        if (wordStart !== at) wordEnd = at;
        wordStart = at + 1;
      } else {
        if (before !== SPACE && breaksBetween(before, codePoint)) wordEnd = wordStart = at;
        if (used > width && advance > 0 && at > this.start) {
          this.end = wordEnd > this.start ? wordEnd : at;
          this.next = wordEnd > this.start ? wordStart : at;
          return true;
        }
      }
      before = codePoint;
    }
    this.end = used > width && wordStart === at ? wordEnd : at;
    this.next = at + 1;
    return true;
  }

  /** Draws the text in `color` where no run has another, with each of its pixels grown by `border` on every side. */
  private drawLayer(
    font: Font,
    text: string,
    runs: readonly Run[],
    x: number,
    y: number,
    style: TextStyle,
    color: number,
    border: number,
  ): void {
    const { surface } = this;
    const { clipLeft, clipTop, clipRight, clipBottom, remap } = surface.state;
    const { scale, align } = style;
    surface.spend(text.length * font.lineHeight * font.lineHeight);
    const height = font.lineHeight * scale;
    const reach = border + font.overhang * scale;
    let ink = color;
    let run = 0;
    this.next = 0;
    for (let top = y; this.advance(font, text, style); top += height + style.spacing) {
      if (top - reach >= clipBottom || top + height + reach <= clipTop) continue;
      const end = Math.min(this.end, this.revealed);
      let left = align === 0 ? x : x - Math.floor(lineWidth(font, text, this.start, this.end) * scale * align);
      for (let at = this.start; at < end && left - reach < clipRight; ) {
        while (run < runs.length && runs[run].start <= at) ink = runs[run++].color ?? color;
        const lead = text.charCodeAt(at);
        const glyph = font.glyph(isAscii(lead) ? lead : codePointAt(text, at));
        at += isAscii(lead) ? 1 : characterLength(text, at);
        const right = left + glyph.width * scale;
        if (right + reach > clipLeft && remap[ink] !== 0) drawEnlarged(surface, glyph, left, top, ink, scale, border);
        left = right;
      }
    }
  }
}

/** Where the first `count` characters end. */
function positionAfter(text: string, count: number): number {
  let at = 0;
  for (let left = count; left > 0 && at < text.length; left--) at += characterLength(text, at);
  return at;
}
