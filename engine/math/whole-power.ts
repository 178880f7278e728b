// Powers with a whole exponent, rounded correctly, as C's `pow` gives them: people expect 10^-5 to equal 1e-5. The
// general `pow` can be one bit off. Here each product is kept as the sum of two doubles (Dekker, 1971), and only the
// result is rounded.
import frexp from "@stdlib/math-base-special-frexp";
import ldexp from "@stdlib/math-base-special-ldexp";
import { pow } from "./deterministic.ts";

/** 2^27 + 1, which splits a double into two halves whose products are exact. */
const SPLITTER = 134_217_729;
/** Beyond these, splitting overflows or the lesser double underflows. */
const SMALLEST = 1e-280;
const LARGEST = 1e280;

/** What `a * b` lost in being rounded to `product`. */
function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** NaN if the result is out of range. */
function bySquaring(base: number, exponent: number): number {
  const count = Math.abs(exponent);
  let high = base;
  let low = 0;
  for (let bit = 30 - Math.clz32(count); bit >= 0; bit--) {
    let product = high * high;
    low = productError(high, high, product) + 2 * high * low;
    if ((count >> bit) & 1) {
      const square = product;
      product = square * base;
      low = productError(square, base, product) + low * base;
    }
    high = product + low;
    low -= high - product;
  }
  if (!(Math.abs(high) > SMALLEST && Math.abs(high) < LARGEST)) return Number.NaN;
  if (exponent > 0) return high;
  const guess = 1 / high;
  const one = guess * high;
  return guess + guess * (1 - one - productError(guess, high, one) - guess * low);
}

/** `exponent` is a 32-bit integer other than 0. */
export function wholePower(base: number, exponent: number): number {
  const direct = bySquaring(base, exponent);
  if (!Number.isNaN(direct)) return direct;
  const [fraction, scale] = frexp(base);
  const scaled = bySquaring(fraction, exponent);
  return Number.isNaN(scaled) ? pow(base, exponent) : ldexp(scaled, scale * exponent);
}
