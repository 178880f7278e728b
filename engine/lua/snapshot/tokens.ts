// A state, written out, is a flat list of tokens. Two consoles are in the same state when their lists are equal, so
// the hash, the bytes and the search for a difference all start from this one form.
import type { NumberArray } from "../schema.ts";

/** The tags that start a Lua object. Objects are numbered as they are first met, and `seen` is followed by a number. */
export const Tag = {
  table: Symbol("a table"),
  thread: Symbol("a coroutine"),
  box: Symbol("a variable"),
  /** It only defines a closure, and is followed by another or by `seen`. */
  closure: Symbol("a function"),
  nativeClosure: Symbol("a function"),
  permanent: Symbol("a function"),
  seen: Symbol("a value that is also elsewhere"),
  lockedMetatable: Symbol("a handle's metatable"),
  /** Ends a run of any length. */
  end: Symbol("nothing"),
} as const;

export const TAGS: readonly symbol[] = Object.values(Tag);

/** Its strings are Lua strings. */
export type Token = undefined | boolean | number | string | symbol | NumberArray;

/** Bytes that cannot be loaded, or a state that cannot be written. */
export class StateError extends Error {
  override name = "StateError";
}

export function damaged(what: string): never {
  throw new StateError(`the saved state is damaged: ${what}`);
}
