// What the two tiers' coroutines share: their states, and how misuse is worded.

import { MAX_NESTING } from "../bounds.ts";
import { engineError, type LuaError, LuaFault } from "../errors.ts";
import type { Lua, Param } from "../lua.ts";
import type { LuaThread, LuaValue } from "../values.ts";
import { nameFault } from "./arguments.ts";
import { param, wrongType } from "./params.ts";

export const STATUSES = ["suspended", "running", "normal", "dead"] as const;
export type CoroutineStatus = (typeof STATUSES)[number];

export const coroutineParam: Param<LuaThread> = param("co", "thread", (value, lua) =>
  lua.typeOf(value) === "thread" ? (value as LuaThread) : wrongType("co", "coroutine", value, lua),
);

export function notACoroutine(value: LuaValue, lua: Lua): unknown {
  return nameFault(new LuaFault(`coroutine expected, got ${lua.typeOf(value)}`, "co"), "coroutine.resume", [
    coroutineParam,
  ]);
}

/** Why a coroutine cannot be resumed, if it cannot. */
export function resumeProblem(status: CoroutineStatus, nesting: number): string | undefined {
  if (status !== "suspended") return `cannot resume ${status === "dead" ? "dead" : "non-suspended"} coroutine`;
  return nesting < MAX_NESTING ? undefined : "stack overflow";
}

export function cannotYield(inCoroutine: boolean): LuaError {
  return engineError(`attempt to yield ${inCoroutine ? "across a call from the engine" : "from outside a coroutine"}`);
}
