// Rectangles, circles and gradients. Positions are whole numbers, before the camera. Only visible rows are visited.
import type { Surface } from "./surface.ts";

/** The order in which the pixels of a 4 x 4 cell turn to a gradient's second colour. */
export const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
/** Dither patterns with from 0 to 16 of the pixels lit. */
const GRADIENT_BANDS = Array.from({ length: BAYER.length + 1 }, (_, band) =>
  BAYER.reduce((pattern, rank, bit) => (rank < band ? pattern | (1 << bit) : pattern), 0),
);

export function fillRect(surface: Surface, x: number, y: number, width: number, height: number, color: number): void {
  const left = x - surface.state.cameraX;
  const top = y - surface.state.cameraY;
  if (width > 0 && height > 0) surface.fill(left, top, left + width, top + height, color);
}

export function strokeRect(surface: Surface, x: number, y: number, width: number, height: number, color: number): void {
  if (width <= 0 || height <= 0) return;
  fillRect(surface, x, y, width, 1, color);
  if (height > 1) fillRect(surface, x, y + height - 1, width, 1, color);
  fillRect(surface, x, y + 1, 1, height - 2, color);
  if (width > 1) fillRect(surface, x + width - 1, y + 1, 1, height - 2, color);
}

/** Covers the pixels whose squared distance is at most r² + r and, for an outline, more than r² - r. */
export function circle(surface: Surface, x: number, y: number, radius: number, color: number, filled: boolean): void {
  const { cameraX, cameraY, clipLeft, clipTop, clipRight, clipBottom, remap } = surface.state;
  const centerX = x - cameraX;
  const centerY = y - cameraY;
  const top = Math.max(centerY - radius, clipTop);
  const bottom = Math.min(centerY + radius + 1, clipBottom);
  const columns = Math.min(centerX + radius + 1, clipRight) - Math.max(centerX - radius, clipLeft);
  if (radius <= 0 || top >= bottom || columns <= 0) return;
  surface.spend(columns * (bottom - top));
  const ink = remap[color];
  // A row above the centre and its mirror image below have the same runs.
  const nearest = Math.max(top - centerY, centerY - bottom + 1, 0);
  const farthest = Math.max(centerY - top, bottom - 1 - centerY);
  for (let down = nearest; down <= farthest; down++) {
    const room = radius * radius - down * down;
    const outer = Math.sqrt(room + radius) | 0;
    const left = Math.max(centerX - outer, clipLeft);
    const right = Math.min(centerX + outer + 1, clipRight);
    const upper = centerY - down >= top ? centerY - down : centerY + down;
    const lower = centerY + down < bottom ? centerY + down : upper;
    if (filled || room < radius) {
      surface.putRunTwice(upper, lower, left, right, ink);
    } else {
      const inner = Math.sqrt(room - radius) | 0;
      surface.putRunTwice(upper, lower, left, Math.min(centerX - inner, right), ink);
      surface.putRunTwice(upper, lower, Math.max(centerX + inner + 1, left), right, ink);
    }
  }
}

export function gradient(
  surface: Surface,
  x: number,
  y: number,
  width: number,
  height: number,
  from: number,
  to: number,
  horizontal: boolean,
): void {
  if (width <= 0 || height <= 0) return;
  const { state } = surface;
  surface.holdBackdrop(y - state.cameraY, y - state.cameraY + height);
  fillRect(surface, x, y, width, height, from);
  const { dither } = state;
  const length = horizontal ? width : height;
  const bands = GRADIENT_BANDS.length;
  try {
    for (let band = 1; band < bands; band++) {
      const start = Math.floor((length * band) / bands);
      const size = Math.floor((length * (band + 1)) / bands) - start;
      state.setDither(GRADIENT_BANDS[band]);
      if (horizontal) fillRect(surface, x + start, y, size, height, to);
      else fillRect(surface, x, y + start, width, size, to);
    }
  } finally {
    state.setDither(dither);
    surface.releaseBackdrop();
  }
}
