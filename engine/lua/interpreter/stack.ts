// Moving values and errors on and off the stack of a fengari thread.

import type { State } from "fengari/src/*";
import { engineError } from "../errors.ts";
import type { LuaValue } from "../values.ts";
import { api, calls, unwrap, wrap } from "./internals.ts";
import { countString } from "./meter.ts";

/** Pushes values, and gives their number as a function called by fengari must. */
export function push(L: State, values: readonly LuaValue[]): number {
  if (!api.lua_checkstack(L, values.length)) throw engineError("stack overflow");
  for (const value of values) {
    if (typeof value === "string") countString(L, value.length);
    L.stack[L.top++] = wrap(value);
  }
  return values.length;
}

/** Takes the running function's values off the stack: its arguments, or what a call has left. */
export function takeAll(L: State): LuaValue[] {
  const base = L.ci.funcOff + 1;
  const values = L.stack.slice(base, L.top).map(unwrap);
  calls.adjust_top(L, base);
  return values;
}

/** What was thrown, after a protected call has failed. */
export function thrownIn(L: State): unknown {
  const value = unwrap(L.stack[L.top - 1]);
  // fengari raises a few errors of its own as bare strings.
  return typeof value === "string" ? engineError(value) : value;
}
