// The dialect's one number type: how it reads, prints and computes. Both tiers take these rules from here.

import { pow } from "../math/deterministic.ts";
import { wholePower } from "../math/whole-power.ts";
import type { LuaValue } from "./values.ts";

const DECIMAL = /^[ \t-\r]*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[ \t-\r]*$/;
const HEXADECIMAL = /^[ \t-\r]*([+-]?)0x([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?[ \t-\r]*$/i;
/** Room for every digit of any double. Arithmetic may read a string at each turn of a loop, so that must be quick. */
const MAX_NUMERAL_BYTES = 1200;
/** Hex digits beyond these cannot change a double. */
const SIGNIFICANT_HEX_DIGITS = 30;
/** The bitwise operators and `bit32` work on this many. */
export const WORD_BITS = 32;

export function numberToText(value: number): string {
  if (Number.isFinite(value)) return `${value}`;
  return value > 0 ? "inf" : value < 0 ? "-inf" : "nan";
}

/** The number that a Lua string spells, if it spells one. */
export function textToNumber(text: string): number | undefined {
  if (text.length > MAX_NUMERAL_BYTES) return undefined;
  if (DECIMAL.test(text)) return +text;
  const [, sign, whole = "", fraction = "", exponent = "0"] = HEXADECIMAL.exec(text) ?? [];
  if (!whole && !fraction) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  const kept = digits.slice(0, SIGNIFICANT_HEX_DIGITS);
  const shift = Number(exponent) + 4 * (digits.length - kept.length - fraction.length);
  // In two steps, since the scale alone may be beyond a double when the product is not.
  const half = Math.trunc(shift / 2);
  const size = kept ? Number(`0x${kept}`) * pow(2, half) * pow(2, shift - half) : 0;
  return sign === "-" ? -size : size;
}

/** A number, or a string that reads as one. */
export function toNumber(value: LuaValue): number | undefined {
  return typeof value === "number" ? value : typeof value === "string" ? textToNumber(value) : undefined;
}

export function modulo(a: number, b: number): number {
  return a - Math.floor(a / b) * b;
}

export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  // C's pow, which Lua uses, gives 1 for these even with NaN or an infinity beside them.
  if (base === 1 || exponent === 0 || (base === -1 && Math.abs(exponent) === Number.POSITIVE_INFINITY)) return 1;
  return (exponent | 0) === exponent ? wholePower(base, exponent) : pow(base, exponent);
}

/** A logical shift on 32 bits with a signed result; a negative count shifts right. */
export function shiftLeft(value: number, count: number): number {
  if (!(count > -WORD_BITS && count < WORD_BITS)) return 0;
  return count < 0 ? (value >>> -count) | 0 : value << count;
}

/** The largest size that stays a small integer in every JavaScript engine. */
export const SMALL_INTEGER = 2 ** 30 - 1;

/** Rounds toward zero into a small integer. NaN is 0, and whatever is beyond ±2^30 stops there. */
export function toSmallInteger(value: number): number {
  return Math.min(Math.max(value, -SMALL_INTEGER), SMALL_INTEGER) | 0;
}
