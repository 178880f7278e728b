// Lines and triangles. A line is not Bresenham's: along its longer axis, each step takes the pixel that the exact line
// crosses half a step further on, and drops it if it lies outside the box of the two ends. Tiny's games were tuned on
// that. The walk starts afresh at the clip's edge, so it is exact at any length.
import type { Surface } from "./surface.ts";

export function line(surface: Surface, x0: number, y0: number, x1: number, y1: number, color: number): void {
  const { cameraX, cameraY } = surface.state;
  if (x0 !== x1 || y0 !== y1) segment(surface, x0 - cameraX, y0 - cameraY, x1 - cameraX, y1 - cameraY, color);
}

export function triangle(
  surface: Surface,
  x1: number,
  y1: number,
  x2: number,
  y2: number,
  x3: number,
  y3: number,
  color: number,
  filled: boolean,
): void {
  if ((x1 === x2 && x2 === x3) || (y1 === y2 && y2 === y3)) return;
  const { cameraX, cameraY } = surface.state;
  const ax = x1 - cameraX;
  const ay = y1 - cameraY;
  const bx = x2 - cameraX;
  const by = y2 - cameraY;
  const cx = x3 - cameraX;
  const cy = y3 - cameraY;
  surface.holdBackdrop(Math.min(ay, by, cy), Math.max(ay, by, cy) + 1);
  segment(surface, ax, ay, bx, by, color);
  segment(surface, bx, by, cx, cy, color);
  segment(surface, cx, cy, ax, ay, color);
  if (filled) fillInside(surface, ax, ay, bx, by, cx, cy, color);
  surface.releaseBackdrop();
}

function segment(surface: Surface, x0: number, y0: number, x1: number, y1: number, color: number): void {
  if (x0 === x1 || y0 === y1) {
    surface.fill(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1) + 1, Math.max(y0, y1) + 1, color);
  } else if (Math.abs(x1 - x0) > Math.abs(y1 - y0)) {
    if (x0 < x1) walk(surface, x0, y0, x1, y1, false, color);
    else walk(surface, x1, y1, x0, y0, false, color);
  } else if (y0 < y1) {
    walk(surface, y0, x0, y1, x1, true, color);
  } else {
    walk(surface, y1, x1, y0, x0, true, color);
  }
}

/** `a` is the longer axis and grows; it is y if `steep`. */
function walk(surface: Surface, a0: number, b0: number, a1: number, b1: number, steep: boolean, color: number): void {
  const { clipLeft, clipTop, clipRight, clipBottom, plain, remap } = surface.state;
  const { pixels, width } = surface.target;
  const first = Math.max(a0, steep ? clipTop : clipLeft);
  const last = Math.min(a1, (steep ? clipBottom : clipRight) - 1);
  const least = Math.max(Math.min(b0, b1), steep ? clipLeft : clipTop);
  const most = Math.min(Math.max(b0, b1), (steep ? clipRight : clipBottom) - 1);
  if (first > last || least > most) return;
  surface.spend(last - first);

  const divisor = 2 * (a1 - a0);
  const rise = 2 * (b1 - b0);
  const dividend = (b1 - b0) * (2 * (first - a0) + 1);
  const quotient = Math.floor(dividend / divisor) | 0;
  const strideA = steep ? width : 1;
  const strideB = steep ? 1 : width;
  const ink = remap[color];
  // The line meets a pixel's edge exactly or misses it by a whole 1 / divisor. Half of that outweighs all rounding.
  const start = b0 + quotient + (dividend - quotient * divisor + 0.5) / divisor;
  const slope = rise / divisor;
  let from = first | 0;
  let to = last | 0;
  while (from <= to && !within(start + (from - first) * slope, least, most)) from++;
  while (from <= to && !within(start + (to - first) * slope, least, most)) to--;
  let b = start + (from - first) * slope;
  if (plain) {
    for (let a = from; a <= to; a++, b += slope) pixels[(Math.imul(a, strideA) + Math.imul(b | 0, strideB)) | 0] = ink;
  } else {
    for (let a = from; a <= to; a++, b += slope) surface.put(steep ? b | 0 : a, steep ? a : b | 0, ink);
  }
}

function within(position: number, leastPixel: number, mostPixel: number): boolean {
  return position >= leastPixel && position < mostPixel + 1;
}

/** Fills the pixels whose centres are strictly inside. */
function fillInside(
  surface: Surface,
  ax: number,
  ay: number,
  bx: number,
  by: number,
  cx: number,
  cy: number,
  color: number,
): void {
  if (ay > by) {
    fillInside(surface, bx, by, ax, ay, cx, cy, color);
    return;
  }
  if (by > cy) {
    fillInside(surface, ax, ay, cx, cy, bx, by, color);
    return;
  }
  const { clipLeft, clipTop, clipRight, clipBottom, remap } = surface.state;
  const top = Math.max(ay, clipTop);
  const bottom = Math.min(cy, clipBottom);
  const columns = Math.min(Math.max(ax, bx, cx), clipRight) - Math.max(Math.min(ax, bx, cx), clipLeft);
  if (top >= bottom || columns <= 0) return;
  surface.spend(columns * (bottom - top));
  const ink = remap[color];
  const longIsLeft = (bx - ax) * (cy - ay) > (cx - ax) * (by - ay);
  for (let y = top; y < bottom; y++) {
    const long = crossing(ax, ay, cx, cy, y);
    const short = y < by ? crossing(ax, ay, bx, by, y) : crossing(bx, by, cx, cy, y);
    const left = Math.floor((longIsLeft ? long : short) + 0.5) | 0;
    const right = Math.ceil((longIsLeft ? short : long) - 0.5) | 0;
    surface.putRun(y, Math.max(left, clipLeft), Math.min(right, clipRight), ink);
  }
}

/** The x of a side at the middle of a row. With one division of whole numbers, a half comes out as exactly a half. */
function crossing(x0: number, y0: number, x1: number, y1: number, row: number): number {
  return x0 + ((x1 - x0) * (2 * (row - y0) + 1)) / (2 * (y1 - y0));
}
