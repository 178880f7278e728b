// Sprites rotated and scaled. Each screen pixel takes the sprite's pixel under its centre. A row's first and last
// pixel are solved for, so the inner loop steps through the sprite in fixed point with no test of bounds.
// An upright sprite that is stretched has each of its rows sampled once, and copied to all the rows that show it.
import { MAX_SCREEN_SIDE } from "../../cartridge/limits.ts";
import { cos, sin } from "../../math/deterministic.ts";
import { copyPiece, inkOf } from "./blit.ts";
import type { Graphics } from "./graphics.ts";
import { Sheet, wrap } from "./sheet.ts";
import { cellX, cellY, type Sprite } from "./sprites.ts";

/** Fixed point with 16 bits of fraction leaves room for the largest image. */
const FRACTION_BITS = 16;
const ONE = 1 << FRACTION_BITS;
/** Smaller than this, even the largest image covers no more than a pixel. */
const LEAST_SCALE = 1 / 8192;
/** From this scale, rows repeat often enough to be worth copying. */
const STRETCHED = 2;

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
  /** For a stretched sprite: the column of the sheet for each pixel of a row, and one row as sampled. */
  private readonly sheetColumns = new Int32Array(MAX_SCREEN_SIDE);
  private readonly line = Sheet.blank(MAX_SCREEN_SIDE, 1);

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
    const stretched = this.angle === 0 && Math.abs(scaleY) >= STRETCHED;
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
    for (let i = 0; i < count; i++, u = (u + stepU) | 0) {
      this.sheetColumns[i] = wrap(this.sourceX + (u >> FRACTION_BITS), width);
    }
  }

  private drawStretched(sheet: Sheet, x: number, count: number, top: number, bottom: number): void {
    for (let first = top, end = top; first < bottom; first = end) {
      const spriteRow = this.uprightRow(first);
      if (spriteRow < 0 || spriteRow >= this.height) return;
      while (end < bottom && this.uprightRow(end) === spriteRow) end++;
      this.sampleLine(sheet, spriteRow, count);
      copyPiece(this.graphics, this.line, x, first, count, end - first, 0, 1, 0);
    }
  }

  /** The row of an upright sprite that a row of the screen shows. */
  private uprightRow(row: number): number {
    const dy = row + 0.5 - (this.y - this.graphics.state.cameraY);
    return Math.round((this.originV + dy / this.scaleY) * ONE) >> FRACTION_BITS;
  }

  private sampleLine(sheet: Sheet, spriteRow: number, count: number): void {
    const { line, sheetColumns } = this;
    const { pixels, width, height } = sheet;
    const samples = line.pixels;
    const start = wrap(this.sourceY + spriteRow, height) * width;
    for (let i = 0; i < count; i++) samples[i] = pixels[(start + sheetColumns[i]) | 0];
    line.beyondPalette = sheet.beyondPalette;
    line.changed();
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
    const { graphics, sourceX, sourceY } = this;
    const { remap, plain } = graphics.state;
    const { pixels, width, height } = sheet;
    if (plain && !sheet.beyondPalette && sourceX + this.width <= width && sourceY + this.height <= height) {
      const to = graphics.target.pixels;
      const source = sourceY * width + sourceX;
      const start = y * graphics.target.width + x;
      const end = start + count;
      for (let at = start; at < end; at++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
        const ink = remap[pixels[source + (v >> FRACTION_BITS) * width + (u >> FRACTION_BITS)]];
        if (ink !== 0) to[at] = ink;
      }
      return;
    }
    for (let i = 0; i < count; i++, u = (u + stepU) | 0, v = (v + stepV) | 0) {
      const at = wrap(sourceY + (v >> FRACTION_BITS), height) * width + wrap(sourceX + (u >> FRACTION_BITS), width);
      const ink = inkOf(pixels[at], remap);
      if (ink !== 0) graphics.put(x + i, y, ink);
    }
  }
}
