// The compiled tier's calling convention.
//
// A Lua function is a JavaScript function `(depth, ...arguments)` that returns its first result; `count` and `more` on
// the machine hold the rest. `depth` is how much of JavaScript's stack the callers have used. It rides in an argument
// so that it needs no restoring, and so that a stack overflows at the same place on every run.
//
// Each function also has a twin, a generator made on first use. Called with a depth past STACK_LIMIT, a function hands
// over to its twin, whose frame lives on the heap (heap.ts). That one check gives coroutines, the debugger, deep
// recursion and proper tail calls, and code that needs none of them never leaves the plain functions.
//
// A twin calls with the depth ON_HEAP. A native then answers as usual, but a Lua function leaves its new twin in
// `pending` and answers PENDING, at which the caller yields to have it run. One that has never had to wait is spared
// that, and answers as usual too (trial.ts).

import { MAX_CALL_VALUES } from "../../cartridge/limits.ts";
import { engineError } from "../errors.ts";
import type { Machine } from "../machine.ts";
import type { LuaValue } from "../values.ts";
import type { Inheritance } from "./inheritance.ts";
import { ITEMS, META, type Meta, NO_ITEMS, OTHERS, TABLE_PROTOTYPE, type Table } from "./layout.ts";
import { THREAD_META } from "./meta.ts";

/** In words. JavaScript engines allow at least twice this, which leaves room for natives and the host. */
export const STACK_LIMIT = 50_000;
/** What a frame takes besides its registers, with the helper that a metamethod is called through. */
export const FRAME_OVERHEAD = 40;
export const ON_HEAP = 1_000_000;
/** What a value that is spread into a call counts as, with room for an engine's own copy. */
const WORDS_PER_VALUE = 2;
/** The deepest plain function can still make the largest call. */
const SPREAD_LIMIT = STACK_LIMIT + WORDS_PER_VALUE * (MAX_CALL_VALUES + 1000);
/** Passing on this many values is not worth counting as work. */
export const FEW_VALUES = 64;
/** The key of a place where a twin waits is its pc times this, since a concatenation may wait at each register. */
export const PARTS = 256;

/** The JavaScript name of every Lua function, and of no native. */
export const LUA_FUNCTION_NAME = "lua$";

/** Under `live`, where a function keeps its routine and upvalues. As with a table's parts, no Lua string spells it. */
export const INNARDS = "ǃinnards";
/** The chunk that a function of the code swap stands for. No function may have a property that Lua can spell. */
export const BODY = Symbol("body");

export const PENDING = Symbol("pending") as unknown as LuaValue;
/** In `pending`, these ask for the whole thread to stop: for `coroutine.yield`, and for the debugger. */
export const YIELD = Symbol("yield");
export const PAUSE = Symbol("pause");

export type Callee = (depth: number, ...values: LuaValue[]) => LuaValue;
export type HeapFrame = Generator<unknown, LuaValue, LuaValue>;
/** See frames.ts. */
export type FrameRecord = readonly unknown[];

export class Thread {
  [ITEMS] = NO_ITEMS;
  [OTHERS] = null;
  [META] = THREAD_META;
}
Object.setPrototypeOf(Thread.prototype, TABLE_PROTOTYPE);
Reflect.deleteProperty(Thread.prototype, "constructor");

export function isTable(value: LuaValue): value is Table {
  return typeof value === "object" && (value as Table)[META] !== THREAD_META;
}

/** What generated code and its helpers share. */
export interface Core extends Machine {
  pending: HeapFrame | typeof YIELD | typeof PAUSE | undefined;
  stringMeta: Meta;
  readonly inheritance: Inheritance;
  /** Coroutines and natives' calls back into Lua that are under way. */
  nesting: number;
  yieldable: boolean;
  readonly trail: { over<T>(stack: object, drive: () => T): T };
  /** `spreadDepth`, for generated code. */
  spreading(depth: number, count: number): number;
  readonly live: boolean;
  readonly debugger: object | undefined;
  /** Whether a frame that waits leaves a `record`. */
  readonly inspectable: boolean;
  record: FrameRecord | undefined;
  /** See stamp.ts. */
  readonly keepsStates: boolean;
  epoch: number;
  copy(object: object): void;
}

/** The depth for a call with `count` values that its code does not list: `f(...)`, `f(g())`, or through `pcall`. */
export function spreadDepth(core: Core, depth: number, count: number): number {
  if (count > FEW_VALUES) {
    if (count > MAX_CALL_VALUES) throw engineError(`too many arguments (the limit is ${MAX_CALL_VALUES})`);
    if ((depth % ON_HEAP) + WORDS_PER_VALUE * count > SPREAD_LIMIT) throw engineError("stack overflow");
    core.spend(count);
  }
  return depth + WORDS_PER_VALUE * count;
}

/** Calls with the values of a list. Spreading them is slow, above all in Firefox, so a few are passed one by one. */
export function passOn(core: Core, depth: number, callee: Callee, values: LuaValue[]): LuaValue {
  switch (values.length) {
    case 0:
      return callee(depth);
    case 1:
      return callee(depth, values[0]);
    case 2:
      return callee(depth, values[0], values[1]);
    case 3:
      return callee(depth, values[0], values[1], values[2]);
    default:
      return callee(core.spreading(depth, values.length), ...values);
  }
}

/** A running function notes where it is as a site: its pc or, during a tail call, the complement of that. */
export function pcAt(site: number): number {
  return site < 0 ? ~site : site;
}

/** The one key of the box that a captured variable lives in. */
export function boxKey(variableName: string): string {
  return `$${variableName}`;
}
