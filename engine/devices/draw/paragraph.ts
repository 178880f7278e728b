// Text that wraps, aligns, scales and has an outline or a shadow.
import { drawEnlarged } from "./enlarged-glyphs.ts";
import type { Font } from "./font.ts";
import type { Surface } from "./surface.ts";
import { characterLength, glyphAt, lineWidth, NEWLINE } from "./text.ts";

const SPACE = 0x20;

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

  /** Draws at (x, y), through the whole draw state. */
  draw(font: Font, text: string, x: number, y: number, style: TextStyle): void {
    const { cameraX, cameraY } = this.surface.state;
    if (style.valign !== 0) this.measure(font, text, style);
    const left = x - cameraX;
    const top = y - cameraY - Math.floor(this.height * style.valign);
    // Whole layers in turn, so that no letter's outline covers its neighbour.
    const border = style.outline === 0 ? 0 : 1;
    this.surface.holdBackdrop(top - border, this.surface.state.clipBottom);
    if (style.shadow !== 0) this.drawLayer(font, text, left, top + style.scale, style, style.shadow, border);
    if (style.outline !== 0) this.drawLayer(font, text, left, top, style, style.outline, border);
    this.drawLayer(font, text, left, top, style, style.color, 0);
    this.surface.releaseBackdrop();
  }

  /** Moves to the next line, if there is one. It breaks at spaces, and inside a word only if that alone is too wide. */
  private advance(font: Font, text: string, { width, scale }: TextStyle): boolean {
    if (this.next > text.length) return false;
    this.start = this.next;
    let wordEnd = this.start;
    let wordStart = this.start;
    let used = 0;
    let at = this.start;
    for (; at < text.length && text.charCodeAt(at) !== NEWLINE; at += characterLength(text, at)) {
      const advance = (glyphAt(font, text, at)?.width ?? 0) * scale;
      used += advance;
      if (text.charCodeAt(at) === SPACE) {
        if (wordStart !== at) wordEnd = at;
        wordStart = at + 1;
      } else if (used > width && advance > 0 && at > this.start) {
        this.end = wordEnd > this.start ? wordEnd : at;
        this.next = wordEnd > this.start ? wordStart : at;
        return true;
      }
    }
    this.end = used > width && wordStart === at ? wordEnd : at;
    this.next = at + 1;
    return true;
  }

  /** Draws the text in one colour, with each of its pixels grown by `border` on every side. */
  private drawLayer(
    font: Font,
    text: string,
    x: number,
    y: number,
    style: TextStyle,
    color: number,
    border: number,
  ): void {
    const { surface } = this;
    const { clipLeft, clipTop, clipRight, clipBottom, remap } = surface.state;
    const { scale } = style;
    if (remap[color] === 0) return;
    surface.spend(text.length * font.lineHeight * font.lineHeight);
    const height = font.lineHeight * scale;
    this.next = 0;
    for (let top = y; this.advance(font, text, style); top += height + style.spacing) {
      if (top - border >= clipBottom || top + height + border <= clipTop) continue;
      let left = x - Math.floor(lineWidth(font, text, this.start, this.end) * scale * style.align);
      for (let at = this.start; at < this.end && left - border < clipRight; at += characterLength(text, at)) {
        const glyph = glyphAt(font, text, at);
        if (!glyph) continue;
        const right = left + glyph.width * scale;
        if (right + border > clipLeft) drawEnlarged(surface, glyph, left, top, color, scale, border);
        left = right;
      }
    }
  }
}
