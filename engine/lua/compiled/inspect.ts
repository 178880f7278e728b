// Looks inside closures and boxes, for the code swap and the debugger. It needs a machine that is `live`.

import type { LuaValue } from "../values.ts";
import type { Routine } from "./chunk.ts";
import { boxKey } from "./convention.ts";

import type { Variable } from "./translate/variables.ts";

/** A captured variable. Its one key is `$` and the variable's name. */
export type Box = Record<string, LuaValue>;

export interface Closure {
  routine: Routine;
  /** For each upvalue, its box or, if it has none, its value. */
  upvalues: unknown[];
}

/** Undefined unless the value is one of the game's own functions. */
export function inspect(value: unknown): Closure | undefined {
  return typeof value === "function" ? (value as { innards?: Closure }).innards : undefined;
}

/** The value of a variable, given what a closure or a frame holds for it. */
export function valueIn(variable: Variable, held: unknown): LuaValue {
  return variable.boxed ? (held as Box)[boxKey(variable.name)] : (held as LuaValue);
}
