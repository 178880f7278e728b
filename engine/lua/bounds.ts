// The limits that both tiers keep to, besides those of a whole console (engine/cartridge/limits.ts).
import { MAX_CALL_VALUES } from "../cartridge/limits.ts";
import { engineError, type LuaError, LuaFault } from "./errors.ts";

/** As in Lua: a longer chain of `__index` or `__newindex` tables is taken for a loop. */
export const MAX_METATABLE_CHAIN = 2000;
/** Coroutines, and natives that call back, inside one another. Each level takes room on JavaScript's stack. */
export const MAX_NESTING = 190;

export function chainTooLong(event: "__index" | "__newindex"): LuaError {
  return engineError(`'${event}' chain too long; possible loop`);
}

/** Call this before gathering a native's results. */
export function checkResultCount(count: number): void {
  if (!(count <= MAX_CALL_VALUES)) throw new LuaFault(`too many results (the limit is ${MAX_CALL_VALUES})`);
}
