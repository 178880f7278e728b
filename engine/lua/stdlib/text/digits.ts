// The digits of C's %f, %e, %g and %a, for finite numbers that are not negative. JavaScript's own are exact too, but
// round a tie up where C rounds it to even.
import frexp from "@stdlib/math-base-special-frexp";
import ldexp from "@stdlib/math-base-special-ldexp";

/** From here on, `toFixed` writes an exponent. */
const TOO_LARGE_FOR_FIXED = 1e21;
/** The most that `toExponential` takes. */
const MOST_DECIMALS = 100;
/** `%g` writes an exponent below this one. */
const SMALLEST_PLAIN_EXPONENT = -4;
const FRACTION_HEX_DIGITS = 13;
/** A tie that `toFixed` or `toExponential` would round away from an even digit, shown with one digit more. */
const EVEN_TIE = /[02468]\.?5(?=e|$)/;

/** A double holds any decimal of this many digits, so the shortest text that reads back as it has those very digits. */
const EXACT_DIGITS = 15;
/** `%.17g` is how serialisers write a number so that it reads back the same. */
const ROUND_TRIP_DIGITS = 17;
const SCALES = [1, 10, 100, 1e3, 1e4, 1e5, 1e6];
/** Below this, the error of scaling a number is far less than the margin that `NEARLY_HALF` leaves. */
const SMALL = 2 ** 31;
const NEARLY_HALF = 0.4999;

function roundedDown(tie: string): string {
  return tie.replace(/\.?5(?=e|$)/, "");
}

export function whole(size: number, radix: number): string {
  if (size > Number.MAX_SAFE_INTEGER) return BigInt(size).toString(radix);
  return radix === 10 ? `${size}` : size.toString(radix);
}

/** For a number that is nowhere near a tie. Whole numbers are written several times as fast as `toFixed` works. */
function quickFixed(size: number, decimals: number): string | undefined {
  if (decimals >= SCALES.length) return undefined;
  const scale = SCALES[decimals];
  const scaled = size * scale;
  const rounded = Math.round(scaled);
  if (!(scaled < SMALL && Math.abs(scaled - rounded) < NEARLY_HALF)) return undefined;
  const units = Math.floor(rounded / scale);
  return decimals === 0 ? `${units}` : `${units}.${`${scale + rounded - units * scale}`.slice(1)}`;
}

export function fixed(size: number, decimals: number): string {
  const quick = quickFixed(size, decimals);
  if (quick !== undefined) return quick;
  if (size >= TOO_LARGE_FOR_FIXED) return whole(size, 10) + (0).toFixed(decimals).slice(1);
  // A number with n binary places has exactly n decimals, and the last is a 5.
  if (ldexp(size, decimals + 1) % 2 === 1) {
    const exact = size.toFixed(decimals + 1);
    if (EVEN_TIE.test(exact)) return roundedDown(exact);
  }
  return size.toFixed(decimals);
}

export function scientific(size: number, decimals: number): string {
  const longer = size.toExponential(decimals + 1);
  const isTie = EVEN_TIE.test(longer) && size.toExponential(MOST_DECIMALS).replace(/0+e/, "e") === longer;
  return (isTie ? roundedDown(longer) : size.toExponential(decimals)).replace(/(e.)(\d)$/, "$10$2");
}

/** For a number that needs no exponent, and is not a tie. */
function quickGeneral(size: number, precision: number): string | undefined {
  if (precision < 1 || precision > ROUND_TRIP_DIGITS || !(size === 0 || (size >= 1e-4 && size < 1e15)))
    return undefined;
  if (precision < EXACT_DIGITS) {
    const shortest = `${size}`;
    if (shortest.length <= precision) return shortest;
    // A tie has one digit too many, and that is a 5.
    if (/50*$/.test(shortest)) return undefined;
  } else {
    // A number with n binary places has exactly n decimals: these have no more than fit, and a tie has at most 21.
    if (Number.isInteger(size) || (size < 1e5 && Number.isInteger(ldexp(size, 10)))) return `${size}`;
    if (Number.isInteger(ldexp(size, 21))) return undefined;
  }
  const rounded = size.toPrecision(precision);
  return rounded.includes("e") ? undefined : rounded.includes(".") ? rounded.replace(/\.?0*$/, "") : rounded;
}

export function general(size: number, precision: number, keepZeros: boolean): string {
  const quick = keepZeros ? undefined : quickGeneral(size, precision);
  if (quick !== undefined) return quick;
  const decimals = Math.max(precision - 1, 0);
  const long = scientific(size, decimals);
  const exponent = Number(long.slice(long.indexOf("e") + 1));
  const plain = exponent >= SMALLEST_PLAIN_EXPONENT && exponent <= decimals;
  const text = plain ? fixed(size, Math.min(decimals - exponent, MOST_DECIMALS - 1)) : long;
  return keepZeros || !text.includes(".") ? text : text.replace(/\.?0*(?=e|$)/, "");
}

/** Without the `0x`. With no `decimals`, it has as many as the number needs. */
export function hexadecimal(size: number, decimals: number | undefined): string {
  const [fraction, exponent] = frexp(size);
  const places = Math.min(decimals ?? FRACTION_HEX_DIGITS, FRACTION_HEX_DIGITS);
  const scaled = ldexp(fraction, 1 + 4 * places);
  const rounded = scaled % 2 === 0.5 ? Math.floor(scaled) : Math.round(scaled);
  const digits = whole(rounded, 16).padStart(places + 1, "0");
  const tail = decimals === undefined ? digits.slice(1).replace(/0+$/, "") : digits.slice(1).padEnd(decimals, "0");
  const power = size === 0 ? 0 : exponent - 1;
  return `${digits[0]}${tail && "."}${tail}p${power < 0 ? "" : "+"}${power}`;
}
