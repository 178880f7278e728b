// On the heap, as in a coroutine, most calls never yield, and a generator for each would cost ten times the call. So a function is
// first run on trial: as an ordinary JavaScript function, which gives up if anything under it answers PENDING. Its
// variables then go to a twin that starts at that very call, and from then on the function always runs as its twin.
import type { LuaValue } from "../values.ts";
import { type Core, type HeapFrame, ON_HEAP, PENDING } from "./convention.ts";

/** In words, for the main thread and its coroutines. Deeper ones get ever less: all together, under three times this. */
const TRIAL_STACK_LIMIT = 8000;

/** At this depth a Lua function only makes its twin: none of it runs before the caller has seen PENDING. */
export const UNTRIED = 2 * ON_HEAP;

/** At this depth it does not run either, but answers with its `Routine` and its upvalues. See `reveal` in inspect.ts. */
export const REVEAL = 3 * ON_HEAP;

export interface Tried {
  /** Whether a trial has failed. */
  waits: boolean;
  /** A twin that starts inside the instruction at `pc`, by waiting for `awaited`. */
  twinFrom(pc: number): (awaited: Core["pending"], ...variables: unknown[]) => HeapFrame;
}

export function mayTry({ nesting, debugger: hooks }: Core, depth: number, routine: Tried): boolean {
  if (routine.waits || depth < ON_HEAP || hooks !== undefined) return false;
  return (depth - ON_HEAP) * (nesting * nesting || 1) < TRIAL_STACK_LIMIT;
}

/** A throw is slow, but leaves the trial's code with no second way out of each call, and it happens once. */
export function settled(answer: LuaValue): LuaValue {
  if (answer === PENDING) throw PENDING;
  return answer;
}

export function giveUp(core: Core, routine: Tried, pc: number, variables: unknown[]): LuaValue {
  routine.waits = true;
  core.pending = routine.twinFrom(pc)(core.pending, ...variables);
  return PENDING;
}
