// Everything that generated code can refer to, under the names that it uses. The commonest are single capitals, to
// keep the code short: the state, more results, the watchdog, a table's array, hash and metatable, no items, and pending.
import { cos, sin } from "../../math/deterministic.ts";
import { LuaError } from "../errors.ts";
import { power, shiftLeft } from "../numbers.ts";
import type { LuaValue } from "../values.ts";
import { type Core, PENDING, THREAD_META } from "./convention.ts";
import { handOver } from "./heap.ts";
import {
  arithmetic,
  callTable,
  concat,
  equal,
  index,
  leaving,
  length,
  less,
  lessOrEqual,
  lookUp,
  loopBound,
  put,
  store,
} from "./operations.ts";
import { otherKeys, peek } from "./order.ts";
import { ITEMS, List, META, NO_ITEMS, OTHERS, rawGet, setList, trimmed } from "./table.ts";
import { giveUp, mayTry, settled } from "./trial.ts";

export function runtimeFor(core: Core): Record<string, unknown> {
  const { watchdog } = core;
  return {
    S: core,
    R: core.more,
    W: watchdog,
    A: ITEMS,
    H: OTHERS,
    M: META,
    N: NO_ITEMS,
    P: PENDING,
    THREAD: THREAD_META,
    spend: (turns: number): void => watchdog.spend(turns > 0 ? (turns | 0) + 1 : 1),
    // Adding 0 turns -0, which V8 also holds as a fraction, into 0.
    truncated: (value: LuaValue): LuaValue => (typeof value === "number" ? Math.trunc(value) + 0 : value),
    turn: (): void => watchdog.spend(1),
    ...{ LuaError, List, rawGet, setList, trimmed, peek, otherKeys, leaving },
    ...{ handOver, mayTry, settled, giveUp },
    ...{ arithmetic, callTable, concat, equal, index, length, less, lessOrEqual, lookUp, loopBound, put, store },
    ...{ power, shiftLeft, sin, cos },
  };
}
