import { native } from "../binding/declare.ts";
import { checkNumber, int, number, omittable, optional, rest } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Lua } from "../lua.ts";
import { shiftLeft, WORD_BITS } from "../numbers.ts";
import type { LuaValue } from "../values.ts";

const ALL_BITS = -1;

const and = (a: number, b: number): number => a & b;
const or = (a: number, b: number): number => a | b;
const xor = (a: number, b: number): number => a ^ b;

/** Combines the bits so far with the third and later arguments. */
function fold(lua: Lua, bits: number, others: readonly LuaValue[], combine: typeof and): number {
  let result = bits;
  for (let i = 0; i < others.length; i++) result = combine(result, checkNumber(`#${i + 3}`, others[i], lua));
  return result >>> 0;
}

function rotateLeft(bits: number, count: number): number {
  return ((bits << count) | (bits >>> -count)) >>> 0;
}

function fieldMask(first: number, width: number): number {
  if (first < 0) throw new LuaFault("field cannot be negative", "field");
  if (width <= 0) throw new LuaFault("width must be positive", "width");
  if (first + width > WORD_BITS) throw new LuaFault("trying to access non-existent bits");
  return (ALL_BITS >>> (WORD_BITS - width)) << first;
}

export function bit32Library(lua: Lua): Library {
  const operands = (neutral: number) =>
    [omittable(number("a"), neutral), omittable(number("b"), neutral), rest("number")] as const;
  const x = number("x");
  const shift = [x, int("count")] as const;
  const place = [int("field"), optional(int("width"), 1)] as const;
  const returns = "integer";
  return {
    name: "bit32",
    doc: "Operations on 32 bits. Results are unsigned, where those of `&`, `|`, `~`, `<<` and `>>` are signed.",
    members: [
      native({
        name: "arshift",
        doc: "Shifts right, filling with copies of the top bit.",
        params: shift,
        returns,
        example: "assert(bit32.arshift(0x80000000, 4) == 0xF8000000)",
        run: (bits, count) => (count < 0 ? shiftLeft(bits, -count) : bits >> Math.min(count, WORD_BITS - 1)) >>> 0,
      }),
      native({
        name: "band",
        doc: "The bits that every argument has.",
        params: operands(ALL_BITS),
        returns,
        example: "assert(bit32.band(6, 3) == 2)",
        run: (a, b, others) => fold(lua, a & b, others, and),
      }),
      native({
        name: "bnot",
        doc: "Flips every bit.",
        params: [x],
        returns,
        example: "assert(bit32.bnot(0) == 0xFFFFFFFF)",
        run: (bits) => ~bits >>> 0,
      }),
      native({
        name: "bor",
        doc: "The bits that any argument has.",
        params: operands(0),
        returns,
        example: "assert(bit32.bor(1, 2, 8) == 11)",
        run: (a, b, others) => fold(lua, a | b, others, or),
      }),
      native({
        name: "btest",
        doc: "Whether the arguments have a bit in common.",
        params: operands(ALL_BITS),
        returns: "boolean",
        example: "assert(bit32.btest(6, 3))",
        run: (a, b, others) => fold(lua, a & b, others, and) !== 0,
      }),
      native({
        name: "bxor",
        doc: "The bits that an odd number of the arguments have.",
        params: operands(0),
        returns,
        example: "assert(bit32.bxor(6, 3) == 5)",
        run: (a, b, others) => fold(lua, a ^ b, others, xor),
      }),
      native({
        name: "extract",
        doc: "The `width` bits, or the one, from bit `field` up. The lowest bit is 0.",
        params: [x, ...place],
        returns,
        example: "assert(bit32.extract(0xABCD, 4, 8) == 0xBC)",
        run: (bits, first, width) => (bits & fieldMask(first, width)) >>> first,
      }),
      native({
        name: "lrotate",
        doc: "Rotates left.",
        params: shift,
        returns,
        example: "assert(bit32.lrotate(0x80000001, 1) == 3)",
        run: rotateLeft,
      }),
      native({
        name: "lshift",
        doc: "Shifts left.",
        params: shift,
        returns,
        example: "assert(bit32.lshift(1, 4) == 16)",
        run: (bits, count) => shiftLeft(bits, count) >>> 0,
      }),
      native({
        name: "replace",
        doc: "`x` with `value` in the `width` bits, or the one, from bit `field` up.",
        params: [x, number("value"), ...place],
        returns,
        example: "assert(bit32.replace(0xABCD, 0, 4, 8) == 0xA00D)",
        run: (bits, value, first, width) => (bits ^ ((bits ^ (value << first)) & fieldMask(first, width))) >>> 0,
      }),
      native({
        name: "rrotate",
        doc: "Rotates right.",
        params: shift,
        returns,
        example: "assert(bit32.rrotate(1, 1) == 0x80000000)",
        run: (bits, count) => rotateLeft(bits, -count),
      }),
      native({
        name: "rshift",
        doc: "Shifts right, filling with zeros.",
        params: shift,
        returns,
        example: "assert(bit32.rshift(16, 4) == 1)",
        run: (bits, count) => shiftLeft(bits, -count) >>> 0,
      }),
    ],
  };
}
