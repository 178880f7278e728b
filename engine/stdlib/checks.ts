import { MAX_CALL_VALUES } from "../limits.ts";
import { LuaFault } from "../lua/errors.ts";
import type { Param } from "../lua/lua.ts";
import { checkNumber, param } from "../lua/params.ts";

/** A number rounded toward zero, of any size: a key of a list, or a bound of a range. NaN is 0. */
export function whole(name: string): Param<number> {
  return param(name, "number", (value, lua) => {
    const number = typeof value === "number" ? value : checkNumber(name, value, lua);
    return (number | 0) === number ? number | 0 : Math.trunc(number) || 0;
  });
}

/** Call this before gathering a native's results. */
export function checkResultCount(count: number): void {
  if (!(count <= MAX_CALL_VALUES)) throw new LuaFault(`too many results (the limit is ${MAX_CALL_VALUES})`);
}
