// Looks inside closures and boxes, for the code swap and the debugger. It needs a machine that is `live`.
import type { LuaFunction, LuaValue } from "../values.ts";
import type { Routine } from "./chunk.ts";
import type { CompiledLua } from "./compiled.ts";
import { type Callee, INSPECT } from "./convention.ts";
import type { Variable } from "./translate/variables.ts";

/** A captured variable. Its one key is `$` and the variable's name. */
export type Box = Record<string, LuaValue>;

export interface Closure {
  routine: Routine;
  /** For each upvalue, its box or, if it has none, its value. */
  upvalues: unknown[];
}

/** Undefined unless the value is one of the game's own functions. */
export function inspect(lua: CompiledLua, value: LuaValue): Closure | undefined {
  if (typeof value !== "function" || lua.isNative(value as LuaFunction)) return undefined;
  const [routine, ...upvalues] = (value as Callee)(INSPECT) as unknown as [Routine, ...unknown[]];
  return routine.proto.hidden ? undefined : { routine, upvalues };
}

export function keyOf({ name }: Variable): string {
  return `$${name}`;
}

/** The value of a variable, given what a closure or a frame holds for it. */
export function valueIn(variable: Variable, held: unknown): LuaValue {
  return variable.boxed ? (held as Box)[keyOf(variable)] : (held as LuaValue);
}
