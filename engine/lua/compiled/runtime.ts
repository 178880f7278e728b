// Everything that generated code can refer to, under the names that it uses. The commonest are single capitals, to
// keep the code short: the state, more results, the watchdog, no items, and pending.
import { cos, sin } from "../../math/deterministic.ts";
import { engineError, LuaError } from "../errors.ts";
import { numberToText, power, shiftLeft } from "../numbers.ts";
import type { LuaValue } from "../values.ts";
import { type Core, PENDING } from "./convention.ts";
import { Entries } from "./entries.ts";
import { finished, handOver } from "./heap.ts";
import type { Shape } from "./layout.ts";
import { AS_CALLEE, AS_META, NO_ITEMS, type Table, ZERO } from "./layout.ts";
import { metaFor, NO_META, THREAD_META } from "./meta.ts";
import {
  arithmetic,
  callTable,
  concat,
  decide,
  equal,
  index,
  inherit,
  inheritByName,
  leaving,
  length,
  less,
  lessOrEqual,
  loopBound,
  put,
  storeField,
  typeName,
} from "./operations.ts";
import { orders, otherKeys, peek } from "./order.ts";
import { touch } from "./stamp.ts";
import { afterHoles, rawGet, setList, setOther, trimmed } from "./table.ts";
import { giveUp, mayTry, settled } from "./trial.ts";

/** The helpers that change a table or its order of keys, and know no machine. */
function withBarriers(core: Core): Record<string, unknown> {
  return {
    touch,
    setList: (table: Table, offset: number, values: LuaValue[]): void => {
      touch(core, table);
      setList(table, offset, values);
    },
    peek: (table: Table): LuaValue => {
      touch(core, table);
      return peek(table);
    },
    otherKeys: (table: Table, forNext = false): readonly LuaValue[] => {
      if (forNext || orders.has(table)) touch(core, table);
      return otherKeys(table, forNext);
    },
  };
}

/** `List` makes a table from its items. */
export function runtimeFor(core: Core, List: Shape): Record<string, unknown> {
  const { watchdog } = core;
  return {
    S: core,
    R: core.more,
    W: watchdog,
    MEM: core.memory,
    N: NO_ITEMS,
    P: PENDING,
    THREAD: THREAD_META,
    spend: (turns: number): void => watchdog.spend(turns > 0 ? (turns | 0) + 1 : 1),
    // Adding 0 turns -0, which V8 also holds as a fraction, into 0.
    truncated: (value: LuaValue): LuaValue => (typeof value === "number" ? Math.trunc(value) + 0 : value),
    typeName,
    turn: watchdog.turn,
    ...{
      LuaError,
      List,
      Entries,
      numberToText,
      decide,
      rawGet,
      afterHoles,
      inheritByName,
      setList,
      setOther,
      trimmed,
      peek,
      otherKeys,
      leaving,
      metaFor,
      AS_CALLEE,
      AS_META,
      ZERO,
      NO_META,
    },
    ...{ engineError, finished, handOver, mayTry, settled, giveUp },
    ...{ arithmetic, callTable, concat, equal, inherit, length, less, lessOrEqual, index, loopBound, put, storeField },
    ...{ power, shiftLeft, sin, cos },
    ...(core.keepsStates && withBarriers(core)),
  };
}
