// The arithmetic and bitwise operators, for constant folding and for both tiers' slow paths.
import { Op } from "./bytecode.ts";
import { modulo, power, shiftLeft } from "./numbers.ts";
import type { Action } from "./traceback.ts";

export interface Operator {
  event: string;
  action: Action;
  apply(a: number, b: number): number;
}

function arithmetic(event: string, apply: Operator["apply"]): Operator {
  return { event, action: "perform arithmetic on", apply };
}

function bitwise(event: string, apply: Operator["apply"]): Operator {
  return { event, action: "perform bitwise operation on", apply };
}

export const OPERATORS: Readonly<Record<number, Operator>> = {
  [Op.Add]: arithmetic("__add", (a, b) => a + b),
  [Op.Subtract]: arithmetic("__sub", (a, b) => a - b),
  [Op.Multiply]: arithmetic("__mul", (a, b) => a * b),
  [Op.Modulo]: arithmetic("__mod", modulo),
  [Op.Power]: arithmetic("__pow", power),
  [Op.Divide]: arithmetic("__div", (a, b) => a / b),
  [Op.FloorDivide]: arithmetic("__idiv", (a, b) => Math.floor(a / b)),
  [Op.BitAnd]: bitwise("__band", (a, b) => a & b),
  [Op.BitOr]: bitwise("__bor", (a, b) => a | b),
  [Op.BitXor]: bitwise("__bxor", (a, b) => a ^ b),
  [Op.ShiftLeft]: bitwise("__shl", (a, b) => shiftLeft(a, Math.trunc(b))),
  [Op.ShiftRight]: bitwise("__shr", (a, b) => shiftLeft(a, -Math.trunc(b))),
  [Op.Negate]: arithmetic("__unm", (a) => -a),
  [Op.BitNot]: bitwise("__bnot", (a) => ~a),
};
