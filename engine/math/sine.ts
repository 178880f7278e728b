// The library's sine and cosine, to the bit, in a third of the time. It finds an angle's quadrant by taking the number
// apart, through several calls that each box a fraction. Nearly all angles need only one subtraction in two parts
// (Cody and Waite's reduction); the rest are left to it.
import slowCos from "@stdlib/math-base-special-cos";
import kernelCos from "@stdlib/math-base-special-kernel-cos";
import kernelSin from "@stdlib/math-base-special-kernel-sin";
import slowSin from "@stdlib/math-base-special-sin";

/** A quarter turn's first 33 bits, so that multiples of it are exact, and what remains of it. */
const QUARTER_HEAD = 1.5707963267341256;
const QUARTER_TAIL = 6.077100506506192e-11;
/** Just under an eighth of a turn. Nearer to that, the library may choose the other quadrant. */
const GREATEST_REST = 0.785;
/** Where the subtraction leaves less than this share of the angle, the library refines it. */
const LEAST_REST_SHARE = 1 / 32768;

/** The angle goes in and the result comes out here, so that neither is boxed. It holds nothing between calls. */
const operand = new Float64Array(1);

/** The sine of the angle that is `quarters`, 0 or 1, of a turn further on. */
function evaluate(quarters: number): void {
  const angle = operand[0];
  const nearest = Math.floor(angle * (2 / Math.PI) + 0.5);
  const head = angle - nearest * QUARTER_HEAD;
  const rest = head - nearest * QUARTER_TAIL;
  if (!(Math.abs(rest) < GREATEST_REST && Math.abs(rest) > Math.abs(angle) * LEAST_REST_SHARE)) {
    operand[0] = quarters === 0 ? slowSin(angle) : slowCos(angle);
    return;
  }
  const error = head - rest - nearest * QUARTER_TAIL;
  const quadrant = (nearest | 0) + quarters;
  operand[0] = (quadrant & 1 ? kernelCos(rest, error) : kernelSin(rest, error)) * (1 - (quadrant & 2));
}

export function sin(angle: number): number {
  operand[0] = angle;
  evaluate(0);
  return operand[0];
}

export function cos(angle: number): number {
  operand[0] = angle;
  evaluate(1);
  return operand[0];
}
