// Applies a declaration to the arguments of one call. The compiled tier generates the same steps as code.
import { engineError, LuaFault } from "../errors.ts";
import type { Lua, Param } from "../lua.ts";
import type { LuaValue } from "../values.ts";

/** A reason may quote an argument, which may be of any length. */
const MAX_REASON_BYTES = 2000;

export function readArguments(params: readonly Param<unknown>[], values: LuaValue[], lua: Lua): unknown[] {
  return params.map((param, position) => {
    if (param.takes === "count") return values.length;
    if (param.takes === "rest") return values.slice(position);
    return param.whenOmitted && position >= values.length ? param.whenOmitted.value : param.read(values[position], lua);
  });
}

/** Turns a native's fault into a Lua error that names the function. Anything else is returned as it is. */
export function nameFault(thrown: unknown, name: string, params: readonly Param<unknown>[]): unknown {
  if (!(thrown instanceof LuaFault)) return thrown;
  const { argument } = thrown;
  const reason =
    thrown.reason.length > MAX_REASON_BYTES ? `${thrown.reason.slice(0, MAX_REASON_BYTES)}...` : thrown.reason;
  if (argument === undefined) return engineError(`${name}: ${reason}`);
  const position = params.findIndex((param) => param.name === argument) + 1;
  return engineError(`bad argument ${position ? `#${position} ` : ""}to '${name}' (${argument}: ${reason})`);
}
