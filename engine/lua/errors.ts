// What is thrown through running Lua. None of these extends Error: capturing a JavaScript stack is slow, and tells a
// game's author nothing. Anything else that a native throws passes through `pcall` and coroutines up to the host.
import { MAX_TABLE_ENTRIES } from "../cartridge/limits.ts";
import type { LuaValue } from "./values.ts";

/** Thrown by a native to raise a Lua error. The binding adds the function's name, and the VM the file and line. */
export class LuaFault {
  /** `reason` is a Lua string. `argument` names the parameter at fault, if one is. */
  constructor(
    readonly reason: string,
    readonly argument?: string,
  ) {}
}

/** A call in progress. Its strings are Lua strings. */
export interface Frame {
  file: string;
  line: number;
  /** Worked out only if the error is shown: most are caught. A syntax error is in no function. */
  name?(): string;
}

/** A Lua error on its way up. A native throws one to raise a value unchanged, as `error` does. */
export class LuaError {
  /** The game's calls that it has passed through, innermost first. */
  readonly frames: Frame[] = [];
  /** Calls beyond the length of a traceback. */
  framesLeftOut = 0;
  /** The engine's own errors are strings that start with the file and line; until those are known, they wait. */
  position: "none" | "wanted" | "added" = "none";
  /** Whether `pcall` and `coroutine.resume` must let it through. */
  fatal = false;
  /** Whether the last function that it left was a native. A tail call to one keeps its place in the traceback. */
  fromNative = true;

  constructor(public value: LuaValue) {}
}

/** An error in the engine's own words. */
export function engineError(reason: string): LuaError {
  const error = new LuaError(reason);
  error.position = "wanted";
  return error;
}

/** An uncaught error, as JavaScript text for people to read. Show it as `file:line: message`, then the traceback. */
export interface ErrorReport {
  file?: string;
  line?: number;
  message: string;
  /** A line for each call, innermost first, such as `game.lua:12: in function 'move'`. */
  traceback: string[];
}

export function invalidKey(): LuaError {
  return engineError("invalid key to 'next'");
}

export function tableTooLarge(): LuaError {
  return engineError(`table too large (the limit is ${MAX_TABLE_ENTRIES} entries)`);
}

/** Thrown by `tiny.exit`. It is no Lua error, so it passes through `pcall` and coroutines. */
export class ScriptExit {}

/** An error that `pcall` cannot catch, and that stops the game. */
export function fatalError(reason: string): LuaError {
  return Object.assign(engineError(reason), { fatal: true });
}
