// Looks inside closures and boxes.

import type { LuaValue } from "../values.ts";
import type { Routine } from "./chunk.ts";
import { boxKey, type Callee, INNARDS, LUA_FUNCTION_NAME } from "./convention.ts";
import type { Variable } from "./translate/variables.ts";
import { REVEAL } from "./trial.ts";

/** A captured variable. Its one key is `$` and the variable's name. */
export type Box = Record<string, LuaValue>;

export interface Closure {
  routine: Routine;
  /** For each upvalue, its box or, if it has none, its value. */
  upvalues: unknown[];
}

/** What is inside any function written in Lua, the engine's own included. Undefined for a native. */
export function reveal(callee: object): Closure | undefined {
  if ((callee as Callee).name !== LUA_FUNCTION_NAME) return undefined;
  const [routine, ...upvalues] = (callee as Callee)(REVEAL) as unknown as [Routine, ...unknown[]];
  return { routine, upvalues };
}

/** For the code swap and the debugger. Undefined unless the value is one of the game's own functions, under `live`. */
export function inspect(value: unknown): Closure | undefined {
  return typeof value === "function" ? (value as { [INNARDS]?: Closure })[INNARDS] : undefined;
}

/** The value of a variable, given what a closure or a frame holds for it. */
export function valueIn(variable: Variable, held: unknown): LuaValue {
  return variable.boxed ? (held as Box)[boxKey(variable.name)] : (held as LuaValue);
}
