// Sprites rotated and scaled. Each screen pixel takes the sprite's pixel under its centre. A row's first and last
// pixel are solved for, so the inner loop steps through the sprite in fixed point with no test of bounds.
// An upright sprite that is stretched has each of its rows sampled once, and copied to all the rows that show it.
import { MAX_SCREEN_SIDE } from "../../cartridge/limits.ts";
import { cos, sin } from "../../math/deterministic.ts";
import { copyPiece, inkOf } from "./blit.ts";
import type { Graphics } from "./graphics.ts";
import { Sheet, wrap } from "./sheet.ts";
import { cellX, cellY, type Sprite } from "./sprites.ts";
import { EVERY_BYTE, mergeWord, WORD } from "./words.ts";

/** Fixed point with 16 bits of fraction leaves room for the largest image. */
const FRACTION_BITS = 16;
const ONE = 1 << FRACTION_BITS;
/** Smaller than this, even the largest image covers no more than a pixel. */
const LEAST_SCALE = 1 / 8192;

function offsetOf(u: number, v: number, width: number): number {
  return (Math.imul(v >> FRACTION_BITS, width) + (u >> FRACTION_BITS)) | 0;
}

/** Fill in its fields, then `draw`. One is kept and reused, so that drawing allocates nothing. */
export class Transform {
  /** Where the pivot lands, before the camera. */
  x = 0;
  y = 0;
  /** Radians, clockwise on the screen. */
  angle = 0;
  scaleX = 1;
  scaleY = 1;
  /** In pixels from the sprite's top left, or NaN for its middle. */
  pivotX = Number.NaN;
  pivotY = Number.NaN;
  /** The rectangle of the sheet that is drawn, and the pivot within it. */
  private sourceX = 0;
  private sourceY = 0;
  private width = 0;
  private height = 0;
  private originU = 0;
  private originV = 0;
  /** The columns of the current row that fall on the sprite, counted from the left of its box. */
  private from = 0;
  private to = 0;
  /** For a stretched sprite, a row's runs of up to a word that show one pixel: where each starts, and the sheet's column. */
  private readonly runs = new Int32Array(2 * MAX_SCREEN_SIDE);
  private runsEnd = 0;
  /** One row as sampled. The last run's word may reach past its end. */
  private readonly line = Sheet.blank(MAX_SCREEN_SIDE + WORD, 1);

  constructor(private readonly graphics: Graphics) {}

  draw(sprite: Sprite): void {
    const { sheets, state, spriteSize } = this.graphics;
    const numbered = typeof sprite === "number";
    const sheet = sheets.at(numbered ? state.sheet : sprite.slot);
    const visible = Math.abs(this.scaleX) >= LEAST_SCALE && Math.abs(this.scaleY) >= LEAST_SCALE;
    if (!sheet || !visible || !Number.isFinite(this.angle + this.scaleX + this.scaleY)) return;
    this.width = numbered ? spriteSize.width : sprite.width;
    this.height = numbered ? spriteSize.height : sprite.height;
    this.sourceX = numbered ? cellX(sheet, this.width, sprite) : sprite.x;
    this.sourceY = numbered ? cellY(sheet, this.width, this.height, sprite) : sprite.y;
    // A whole number, so that an unrotated sprite of odd size does not sample the very edges of its pixels.
    const pivotX = Number.isNaN(this.pivotX) ? (numbered ? this.width : sprite.fullWidth) >> 1 : this.pivotX;
    const pivotY = Number.isNaN(this.pivotY) ? (numbered ? this.height : sprite.fullHeight) >> 1 : this.pivotY;
    this.originU = numbered ? pivotX : pivotX - sprite.offsetX;
    this.originV = numbered ? pivotY : pivotY - sprite.offsetY;
    this.scan(sheet);
  }

  private scan(sheet: Sheet): void {
    const { graphics, width, height, originU, originV, scaleX, scaleY } = this;
    const { state } = graphics;
    const cosine = cos(this.angle);
    const sine = sin(this.angle);
    const x = this.x - state.cameraX;
    const y = this.y - state.cameraY;

    const middleU = (width / 2 - originU) * scaleX;
    const middleV = (height / 2 - originV) * scaleY;
    const middleX = x + middleU * cosine - middleV * sine;
    const middleY = y + middleU * sine + middleV * cosine;
    const reachX = (Math.abs(width * scaleX * cosine) + Math.abs(height * scaleY * sine)) / 2;
    const reachY = (Math.abs(width * scaleX * sine) + Math.abs(height * scaleY * cosine)) / 2;
    const left = Math.max(Math.floor(middleX - reachX), state.clipLeft);
    const top = Math.max(Math.floor(middleY - reachY), state.clipTop);
    const columns = Math.min(Math.ceil(middleX + reachX), state.clipRight) - left;
    const rows = Math.min(Math.ceil(middleY + reachY), state.clipBottom) - top;
    if (!(columns > 0 && rows > 0)) return;
    graphics.spend(columns * rows);

    const stepU = Math.round((cosine / scaleX) * ONE) | 0;
    const stepV = Math.round((-sine / scaleY) * ONE) | 0;
    const dx = left + 0.5 - x;
    const stretched = this.angle === 0 && Math.abs(scaleY) >= 1;
    for (let row = top | 0; row < top + rows; row++) {
      const dy = row + 0.5 - y;
      const u = Math.round((originU + (dx * cosine + dy * sine) / scaleX) * ONE);
      const v = Math.round((originV + (dy * cosine - dx * sine) / scaleY) * ONE);
      this.from = 0;
      this.to = columns | 0;
      this.narrow(u, stepU, width * ONE);
      this.narrow(v, stepV, height * ONE);
      const { from, to } = this;
      if (from >= to) continue;
      const firstX = (left + from) | 0;
      const firstU = (u + from * stepU) | 0;
      if (stretched) {
        this.locateColumns(sheet, to - from, firstU, stepU);
        this.drawStretched(sheet, firstX, to - from, row, (top + rows) | 0);
        return;
      }
      this.drawRow(sheet, row, firstX, to - from, firstU, (v + from * stepV) | 0, stepU, stepV);
    }
  }

  /** Keeps the columns `i` where `0 <= start + i * step < limit`. */
  private narrow(start: number, step: number, limit: number): void {
    if (step === 0) {
      if (!(start >= 0 && start < limit)) this.to = 0;
      return;
    }
    const atFirst = -start / step;
    const atLast = (limit - 1 - start) / step;
    const from = Math.max(this.from, Math.ceil(Math.min(atFirst, atLast)));
    const to = Math.min(this.to, Math.floor(Math.max(atFirst, atLast)) + 1);
    this.from = from < to ? from | 0 : 0;
    this.to = from < to ? to | 0 : 0;
  }

  private locateColumns({ width }: Sheet, count: number, u: number, stepU: number): void {
    const { runs, sourceX } = this;
    let end = 0;
    for (let i = 0, start = -WORD, shown = 0; i < count; i++, u = (u + stepU) | 0) {
      if (u >> FRACTION_BITS === shown && i < start + WORD) continue;
      start = i;
      shown = u >> FRACTION_BITS;
      runs[end++] = start;
      runs[end++] = wrap(sourceX + shown, width);
    }
    this.runsEnd = end;
  }

  private drawStretched(sheet: Sheet, x: number, count: number, top: number, bottom: number): void {
    for (let first = top, end = top; first < bottom; first = end) {
      const spriteRow = this.uprightRow(first);
      if (spriteRow < 0 || spriteRow >= this.height) return;
      while (end < bottom && this.uprightRow(end) === spriteRow) end++;
      this.sampleLine(sheet, spriteRow);
      copyPiece(this.graphics, this.line, x, first, count, end - first, 0, 1, 0);
    }
  }

  /** The row of an upright sprite that a row of the screen shows. */
  private uprightRow(row: number): number {
    const dy = row + 0.5 - (this.y - this.graphics.state.cameraY);
    return Math.round((this.originV + dy / this.scaleY) * ONE) >> FRACTION_BITS;
  }

  private sampleLine(sheet: Sheet, spriteRow: number): void {
    const { line, runs, runsEnd } = this;
    const { pixels, width, height } = sheet;
    const { words } = line;
    const start = wrap(this.sourceY + spriteRow, height) * width;
    for (let run = 0; run < runsEnd; run += 2) {
      words.setInt32(runs[run], Math.imul(pixels[(start + runs[run + 1]) | 0], EVERY_BYTE), true);
    }
    line.beyondPalette = sheet.beyondPalette;
  }

  private drawRow(
    sheet: Sheet,
    y: number,
    x: number,
    count: number,
    u: number,
    v: number,
    stepU: number,
    stepV: number,
  ): void {
    const { graphics, sourceX, sourceY, line } = this;
    const { remap, remapped, plain } = graphics.state;
    const { pixels, width, height } = sheet;
    if (count >= WORD && !sheet.beyondPalette && sourceX + this.width <= width && sourceY + this.height <= height) {
      const direct = plain && !remapped;
      const { words: to } = direct ? graphics.target : line;
      const start = direct ? y * graphics.target.width + x : 0;
      const last = (start + count - WORD) | 0;
      let atU = (u + (sourceX << FRACTION_BITS)) | 0;
      let atV = (v + (sourceY << FRACTION_BITS)) | 0;
      for (let at = start; at < last + WORD; at += WORD) {
        if (at > last) {
          atU = (atU - Math.imul(at - last, stepU)) | 0;
          atV = (atV - Math.imul(at - last, stepV)) | 0;
          at = last;
        }
        let word = pixels[offsetOf(atU, atV, width)];
        word |= pixels[offsetOf((atU + stepU) | 0, (atV + stepV) | 0, width)] << 8;
        atU = (atU + (stepU << 1)) | 0;
        atV = (atV + (stepV << 1)) | 0;
        word |= pixels[offsetOf(atU, atV, width)] << 16;
        word |= pixels[offsetOf((atU + stepU) | 0, (atV + stepV) | 0, width)] << 24;
        atU = (atU + (stepU << 1)) | 0;
        atV = (atV + (stepV << 1)) | 0;
        if (direct) mergeWord(to, at, word);
        else to.setInt32(at, word, true);
      }
      line.beyondPalette = false;
      if (!direct) copyPiece(graphics, line, x, y, count, 1, 0, 1, 0);
      return;
    }
    for (let i = 0; i < count; i++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
      const at = wrap(sourceY + (v >> FRACTION_BITS), height) * width + wrap(sourceX + (u >> FRACTION_BITS), width);
      const ink = inkOf(pixels[at], remap);
      if (ink !== 0) graphics.put(x + i, y, ink);
    }
  }
}
