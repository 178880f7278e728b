import frexp from "@stdlib/math-base-special-frexp";
import ldexp from "@stdlib/math-base-special-ldexp";
import * as maths from "../../math/deterministic.ts";
import { constant, native } from "../binding/declare.ts";
import { checkNumber, int, loose, number, omittable, optional, rest } from "../binding/params.ts";
import type { Library, Lua, Member } from "../lua.ts";
import { power } from "../numbers.ts";
import type { LuaValue } from "../values.ts";

const RADIANS_PER_DEGREE = Math.PI / 180;

function logarithm(x: number, base: number | undefined): number {
  if (base === undefined) return maths.log(x);
  if (base === 2) return maths.log2(x);
  return base === 10 ? maths.log10(x) : maths.log(x) / maths.log(base);
}

/** The greatest when `sign` is 1, and the least when it is -1. As in Lua, a NaN counts only if it comes first. */
function extreme(lua: Lua, first: number, second: number, others: readonly LuaValue[], sign: number): number {
  let result = second * sign > first * sign ? second : first;
  for (let i = 0; i < others.length; i++) {
    const value = others[i];
    const other = typeof value === "number" ? value : checkNumber(`#${i + 3}`, value, lua);
    if (other * sign > result * sign) result = other;
  }
  return result;
}

export function mathLibrary(lua: Lua): Library {
  const x = number("x");
  const angle = number("angle");
  const returns = "number";
  const members: Member[] = [
    constant({ name: "huge", doc: "Infinity.", type: "number", value: () => Number.POSITIVE_INFINITY }),
    constant({ name: "pi", doc: "Half a turn, in radians.", type: "number", value: () => Math.PI }),
    native({
      name: "abs",
      doc: "`x` without its sign.",
      params: [x],
      returns,
      example: "assert(math.abs(-4) == 4)",
      run: Math.abs,
    }),
    native({
      name: "acos",
      doc: "The angle whose cosine is `x`.",
      params: [x],
      returns,
      example: "assert(math.acos(1) == 0)",
      run: maths.acos,
    }),
    native({
      name: "asin",
      doc: "The angle whose sine is `x`.",
      params: [x],
      returns,
      example: "assert(math.asin(0) == 0)",
      run: maths.asin,
    }),
    native({
      name: "atan",
      doc: "The angle whose tangent is `y`. With `x`, it is `atan2`.",
      params: [number("y"), optional(x)],
      returns,
      example: "assert(math.atan(1) == math.pi / 4)",
      run: (rise, run) => (run === undefined ? maths.atan(rise) : maths.atan2(rise, run)),
    }),
    native({
      name: "atan2",
      doc: "The angle of the direction (x, y), from -pi to pi.",
      params: [loose("y"), loose("x")],
      returns,
      example: "assert(math.atan2(1, 0) == math.pi / 2)",
      run: maths.atan2,
    }),
    native({
      name: "ceil",
      doc: "Rounds up.",
      params: [x],
      returns: "integer",
      example: "assert(math.ceil(-2.5) == -2)",
      run: Math.ceil,
    }),
    native({
      name: "cos",
      doc: "The cosine.",
      params: [angle],
      returns,
      example: "assert(math.cos(0) == 1)",
      run: maths.cos,
    }),
    native({
      name: "cosh",
      doc: "The hyperbolic cosine.",
      params: [x],
      returns,
      example: "assert(math.cosh(0) == 1)",
      run: maths.cosh,
    }),
    native({
      name: "deg",
      doc: "Radians as degrees.",
      params: [angle],
      returns,
      example: "assert(math.deg(math.pi) == 180)",
      run: (radians) => radians / RADIANS_PER_DEGREE,
    }),
    native({
      name: "exp",
      doc: "e to the power `x`.",
      params: [x],
      returns,
      example: "assert(math.exp(0) == 1)",
      run: maths.exp,
    }),
    native({
      name: "floor",
      doc: "Rounds down.",
      params: [x],
      returns: "integer",
      example: "assert(math.floor(-2.5) == -3)",
      run: Math.floor,
    }),
    native({
      name: "fmod",
      doc: "The remainder of `x / y`. It has the sign of `x`, where `x % y` has that of `y`.",
      params: [x, number("y")],
      returns,
      example: "assert(math.fmod(-7, 3) == -1)",
      run: (dividend, divisor) => dividend % divisor,
    }),
    native({
      name: "frexp",
      doc: "Splits `x` into `m` and `e` such that it is `m * 2^e`, with the size of `m` from 0.5 up to 1.",
      params: [x],
      returns: "number, integer",
      example: "local m, e = math.frexp(48)\nassert(m == 0.75 and e == 6)",
      run: (value) => lua.results(frexp(value)),
    }),
    native({
      name: "ldexp",
      doc: "`m * 2^e`.",
      params: [number("m"), int("e")],
      returns,
      example: "assert(math.ldexp(3, 4) == 48)",
      run: ldexp,
    }),
    native({
      name: "log",
      doc: "The logarithm of `x`: the natural one, unless there is a `base`.",
      params: [x, optional(number("base"))],
      returns,
      example: "assert(math.log(8, 2) == 3)",
      run: logarithm,
    }),
    native({
      name: "max",
      doc: "The greatest of the arguments.",
      params: [x, omittable(number("y"), Number.NEGATIVE_INFINITY), rest("number")],
      returns,
      example: "assert(math.max(3, 9, 2) == 9)",
      run: (a, b, others) => extreme(lua, a, b, others, 1),
    }),
    native({
      name: "min",
      doc: "The least of the arguments.",
      params: [x, omittable(number("y"), Number.POSITIVE_INFINITY), rest("number")],
      returns,
      example: "assert(math.min(3, 9, 2) == 2)",
      run: (a, b, others) => extreme(lua, a, b, others, -1),
    }),
    native({
      name: "modf",
      doc: "The whole part of `x` and its fraction, both with its sign.",
      params: [x],
      returns: "integer, number",
      example: "local whole, fraction = math.modf(-3.5)\nassert(whole == -3 and fraction == -0.5)",
      run: (value) => lua.pair(Math.trunc(value), Math.trunc(value) === value ? 0 : value - Math.trunc(value)),
    }),
    native({
      name: "pow",
      doc: "`x ^ y`.",
      params: [x, number("y")],
      returns,
      example: "assert(math.pow(2, 8) == 256)",
      run: power,
    }),
    native({
      name: "rad",
      doc: "Degrees as radians.",
      params: [number("degrees")],
      returns,
      example: "assert(math.rad(180) == math.pi)",
      run: (degrees) => degrees * RADIANS_PER_DEGREE,
    }),
    native({
      name: "sin",
      doc: "The sine.",
      params: [angle],
      returns,
      example: "assert(math.sin(math.pi / 2) == 1)",
      run: maths.sin,
    }),
    native({
      name: "sinh",
      doc: "The hyperbolic sine.",
      params: [x],
      returns,
      example: "assert(math.sinh(0) == 0)",
      run: maths.sinh,
    }),
    native({
      name: "sqrt",
      doc: "The square root.",
      params: [x],
      returns,
      example: "assert(math.sqrt(81) == 9)",
      run: Math.sqrt,
    }),
    native({
      name: "tan",
      doc: "The tangent.",
      params: [angle],
      returns,
      example: "assert(math.tan(0) == 0)",
      run: maths.tan,
    }),
    native({
      name: "tanh",
      doc: "The hyperbolic tangent.",
      params: [x],
      returns,
      example: "assert(math.tanh(0) == 0)",
      run: maths.tanh,
    }),
  ];
  return {
    name: "math",
    doc: "Numbers and chance. Angles are in radians, and every result is the same in every browser.",
    members,
  };
}
