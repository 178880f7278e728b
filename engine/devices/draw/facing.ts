/** Where a direction stops being nearer to an axis than to a diagonal: the tangent of 22.5 degrees. */
const DIAGONAL_SLOPE = Math.SQRT2 - 1;
/** By rows from the top. The middle is no direction. */
const COMPASS = ["nw", "n", "ne", "w", undefined, "e", "sw", "s", "se"];

/** The nearest of eight directions on the screen, where y runs down. */
export function facing(dx: number, dy: number): string | undefined {
  const column = Math.abs(dx) > Math.abs(dy) * DIAGONAL_SLOPE ? Math.sign(dx) : 0;
  const row = Math.abs(dy) > Math.abs(dx) * DIAGONAL_SLOPE ? Math.sign(dy) : 0;
  return COMPASS[(row + 1) * 3 + column + 1];
}
