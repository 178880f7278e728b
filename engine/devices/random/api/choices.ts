// What `math.random` and `math.rnd` make of their arguments.
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua } from "../../../lua/lua.ts";
import { toNumber } from "../../../lua/numbers.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Xorwow } from "../../../math/xorwow.ts";

function checkInterval(holdsAny: boolean, size: number): void {
  if (!holdsAny) throw new LuaFault("the interval is empty");
  if (size === Number.POSITIVE_INFINITY) throw new LuaFault("the interval is too large");
}

function among(source: Xorwow, count: number): number {
  checkInterval(count >= 1, count);
  return source.below(count);
}

/** Lua's `random`: both ends are included. */
export function random(source: Xorwow, first: number | undefined, second: number | undefined): number {
  if (second !== undefined) return (first ?? 0) + among(source, second - (first ?? 0) + 1);
  return first === undefined ? source.real() : 1 + among(source, first);
}

/**
 * Tiny drops both fractions. Games rely on that in `rnd(1, #list / 2)`, so it stays wherever it leaves a choice of
 * whole numbers that starts at `low`. It would make `rnd(0.8, 1.2)` always 0, and `rnd(1, 1.5)` always 1.
 */
function between(source: Xorwow, low: number, high: number): number {
  if (low === high) return low;
  const count = Math.trunc(high) - low;
  if (Number.isInteger(low) && (Number.isInteger(high) || count > 1)) return low + among(source, count);
  checkInterval(high - low > 0, high - low);
  return low + source.real() * (high - low);
}

/** Tiny's `rnd`: the upper end is left out. */
export function rnd(lua: Lua, source: Xorwow, first: LuaValue, second: LuaValue): LuaValue {
  if (second !== undefined) return between(source, toNumber(first) ?? 0, toNumber(second) ?? 0);
  if (first === undefined) return source.next();
  if (lua.isTable(first)) {
    const length = lua.length(first);
    return length === 0 ? undefined : lua.get(first, 1 + source.below(length));
  }
  const size = Math.abs(toNumber(first) ?? 0);
  return Number.isInteger(size) ? among(source, size) : source.real() * size;
}
