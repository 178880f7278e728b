// The slow paths of Lua's operations, for generated code. Each calls a metamethod last, passing `depth` on, so the
// same helper serves a plain function and its twin.

import { OPERATORS } from "../arithmetic.ts";
import { chainTooLong, MAX_METATABLE_CHAIN } from "../bounds.ts";
import type { Op, Proto } from "../bytecode.ts";
import { engineError } from "../errors.ts";
import { JOIN_BYTES, LONG_STRING_BYTES } from "../memory.ts";
import { numberToText, toNumber } from "../numbers.ts";
import { checkStringLength, flattened, SLICE_BYTES } from "../strings.ts";
import { type Action, addFrame, asLuaError, OperandError, orderError } from "../traceback.ts";
import { isTruthy, type LuaType, type LuaValue } from "../values.ts";
import { type Callee, type Core, isTable, PENDING, pcAt } from "./convention.ts";
import { decideLater } from "./heap.ts";
import type { Row } from "./inheritance.ts";
import { BYTES, type Class, fields, ITEMS, META, type Meta, type Table } from "./layout.ts";
import { fieldChanged, NO_META, THREAD_META } from "./meta.ts";
import { touch } from "./stamp.ts";
import { rawGet, rawSet } from "./table.ts";

/** Comparing a string this long is worth telling the watchdog. */
const LONG_STRING = 4096;
const BYTES_PER_UNIT = 64;
/** A string is copied into one piece 2^6 times as it doubles. */
const FLATTENINGS_LOG2 = 6;

function wrongOperand(core: Core, action: Action, value: LuaValue, operand: number | undefined): never {
  throw new OperandError(action, core.typeOf(value), operand);
}

export function metaOf(core: Core, value: LuaValue): Meta {
  return typeof value === "object" ? (value as Table)[META] : typeof value === "string" ? core.stringMeta : NO_META;
}

/** Metamethods can call each other for ever with no call or loop in their code, so each counts for the watchdog. */
function handlerOf(core: Core, value: LuaValue, event: string): LuaValue {
  core.spend(1);
  const { metatable } = metaOf(core, value);
  return metatable === null ? undefined : fields(metatable)[event];
}

/** Each test is inline in compiled code, where `typeof value` alone would be a call. */
export function typeName(value: LuaValue): LuaType {
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "string";
  if (typeof value === "object") return isTable(value) ? "table" : "thread";
  if (typeof value === "function") return "function";
  return value === undefined ? "nil" : "boolean";
}

/** The `__call` of a value that is not a function. */
export function callHandler(core: Core, value: LuaValue, operand?: number): Callee {
  const handler = metaOf(core, value).call;
  return typeof handler === "function" ? (handler as Callee) : wrongOperand(core, "call", value, operand);
}

/** A function that calls a value through its `__call`. */
export function callTable(core: Core, value: LuaValue, operand?: number): Callee {
  const callee = callHandler(core, value, operand);
  return (depth, ...values) => callee(core.spreading(depth, values.length), value, ...values);
}

export function asCallee(core: Core, value: LuaValue): Callee {
  return typeof value === "function" ? (value as Callee) : callTable(core, value);
}

export function index(core: Core, depth: number, object: LuaValue, key: LuaValue): LuaValue {
  let holder = object;
  for (let step = 0; step < MAX_METATABLE_CHAIN; step++) {
    let handler: LuaValue;
    const meta = metaOf(core, holder);
    if (typeof holder === "object" && meta !== THREAD_META) {
      const value = rawGet(holder as Table, key);
      if (value !== undefined) return value;
      handler = meta.index;
      if (handler === undefined) return undefined;
      core.spend(1);
    } else handler = handlerOf(core, holder, "__index") ?? wrongOperand(core, "index", holder, step ? undefined : 0);
    if (typeof handler === "function") return (handler as Callee)(depth, holder, key);
    holder = handler;
  }
  throw chainTooLong("__index");
}

/** For a constant key that the object lacks, and for which its class has no place in the row yet. */
export function inherit(core: Core, depth: number, object: LuaValue, key: string, row: Row): LuaValue {
  core.inheritance.learn(metaOf(core, object).class, key, row);
  return index(core, depth, object, key);
}

/** For a computed key that the table lacks, as in `self[self.state](self)`. */
export function inheritByName(core: Core, depth: number, table: Table, key: string, kind: Class): LuaValue {
  const row = core.inheritance.knownRow(key);
  if (row === undefined) return index(core, depth, table, key);
  const known = row[kind.id];
  return known === undefined ? inherit(core, depth, table, key, row) : (known ?? undefined);
}

/** For a computed key. */
export function put(core: Core, depth: number, object: LuaValue, key: LuaValue, value: LuaValue): LuaValue {
  const table = object as Table;
  if (value !== undefined) core.memory.room -= BYTES.entry / 2;
  if (typeof object !== "object" || !table[META].storesRaw) return store(core, depth, object, key, value);
  touch(core, table);
  const isField = value === undefined && typeof key === "string" && table[META].metatable !== null;
  // `entity[name] = nil`: deleting a property would make the whole object slow. A game spells out only so many keys.
  if (isField && core.inheritance.knownRow(key) !== undefined) {
    if (fields(table)[key] !== undefined) fields(table)[key] = undefined;
  } else rawSet(table, key, value);
  return undefined;
}

export function store(core: Core, depth: number, object: LuaValue, key: LuaValue, value: LuaValue): LuaValue {
  let holder = object;
  for (let step = 0; step < MAX_METATABLE_CHAIN; step++) {
    let handler: LuaValue;
    if (isTable(holder)) {
      handler = handlerOf(core, holder, "__newindex");
      if (handler === undefined || rawGet(holder, key) !== undefined) return void core.set(holder, key, value);
    } else handler = handlerOf(core, holder, "__newindex") ?? wrongOperand(core, "index", holder, step ? undefined : 0);
    if (typeof handler === "function") return (handler as Callee)(depth, holder, key, value);
    holder = handler;
  }
  throw chainTooLong("__newindex");
}

/** For a constant key. Nil is stored like any value, as it is inline, so that the key keeps its place. */
export function storeField(core: Core, depth: number, object: LuaValue, key: string, value: LuaValue): LuaValue {
  const isRaw =
    isTable(object) && (fields(object)[key] !== undefined || handlerOf(core, object, "__newindex") === undefined);
  if (!isRaw) return store(core, depth, object, key, value);
  touch(core, object);
  fields(object)[key] = value;
  fieldChanged(object, key);
  return undefined;
}

export function arithmetic(core: Core, depth: number, opcode: Op, a: LuaValue, b: LuaValue): LuaValue {
  const { event, action, apply } = OPERATORS[opcode];
  const x = toNumber(a);
  const y = toNumber(b);
  if (x !== undefined && y !== undefined) return apply(x, y);
  const handler = handlerOf(core, a, event) ?? handlerOf(core, b, event);
  if (handler === undefined) wrongOperand(core, action, x === undefined ? a : b, x === undefined ? 0 : 1);
  return asCallee(core, handler)(depth, a, b);
}

export function length(core: Core, depth: number, value: LuaValue): LuaValue {
  if (typeof value === "string") return value.length;
  if (!isTable(value)) wrongOperand(core, "get length of", value, 0);
  const handler = handlerOf(core, value, "__len");
  return handler === undefined ? value[ITEMS].length : asCallee(core, handler)(depth, value, value);
}

function joinLong(core: Core, a: string, b: string): string {
  const length = a.length + b.length;
  checkStringLength(length);
  // Joining is lazy, but whatever reads the result pays for all of it.
  core.spend(length / BYTES_PER_UNIT);
  const added = Math.min(a.length, b.length);
  core.memory.addJoined(length - added, added);
  // Each join leaves a node that is larger than a letter, so a string that grows by letters is copied now and then.
  const step = 31 - Math.clz32(length) - FLATTENINGS_LOG2;
  const isDue = length > SLICE_BYTES && added < JOIN_BYTES && length >> step !== (length - added) >> step;
  return isDue ? flattened(a + b) : a + b;
}

/** `operand` is the place of `a` among the values that the instruction joins. */
export function concat(core: Core, depth: number, a: LuaValue, b: LuaValue, operand: number): LuaValue {
  const left = typeof a === "number" ? numberToText(a) : a;
  const right = typeof b === "number" ? numberToText(b) : b;
  if (typeof left !== "string" || typeof right !== "string") return concatObjects(core, depth, a, b, operand);
  if (left.length + right.length >= LONG_STRING_BYTES) return joinLong(core, left, right);
  core.memory.room -= JOIN_BYTES;
  return left + right;
}

function concatObjects(core: Core, depth: number, a: LuaValue, b: LuaValue, operand: number): LuaValue {
  const handler = handlerOf(core, a, "__concat") ?? handlerOf(core, b, "__concat");
  if (handler !== undefined) return asCallee(core, handler)(depth, a, b);
  const leftIsText = typeof a === "string" || typeof a === "number";
  return wrongOperand(core, "concatenate", leftIsText ? b : a, leftIsText ? operand + 1 : operand);
}

export function decide(core: Core, answer: LuaValue, wanted: boolean): LuaValue {
  return answer === PENDING ? decideLater(core, wanted) : isTruthy(answer) === wanted;
}

/** For two objects that are not the same one. */
export function equal(core: Core, depth: number, a: Table, b: Table): LuaValue {
  const handler = handlerOf(core, a, "__eq") ?? handlerOf(core, b, "__eq");
  if (handler === undefined || !isTable(a) || !isTable(b)) return false;
  return decide(core, asCallee(core, handler)(depth, a, b), true);
}

function compared(core: Core, text: string): string {
  if (text.length >= LONG_STRING) core.spend(text.length / BYTES_PER_UNIT);
  return text;
}

export function less(core: Core, depth: number, a: LuaValue, b: LuaValue): LuaValue {
  if (typeof a === "string" && typeof b === "string") return compared(core, a) < b;
  const handler = handlerOf(core, a, "__lt") ?? handlerOf(core, b, "__lt");
  if (handler === undefined) throw orderError(core.typeOf(a), core.typeOf(b));
  return decide(core, asCallee(core, handler)(depth, a, b), true);
}

export function lessOrEqual(core: Core, depth: number, a: LuaValue, b: LuaValue): LuaValue {
  if (typeof a === "string" && typeof b === "string") return compared(core, a) <= b;
  const handler = handlerOf(core, a, "__le") ?? handlerOf(core, b, "__le");
  if (handler !== undefined) return decide(core, asCallee(core, handler)(depth, a, b), true);
  const reverse = handlerOf(core, b, "__lt") ?? handlerOf(core, a, "__lt");
  if (reverse === undefined) throw orderError(core.typeOf(a), core.typeOf(b));
  return decide(core, asCallee(core, reverse)(depth, b, a), false);
}

/** The start, limit or step of a numeric `for`. */
export function loopBound(value: LuaValue, role: string): number {
  const bound = toNumber(value);
  if (bound === undefined) throw engineError(`'for' ${role} must be a number`);
  return bound;
}

/** Every generated function passes what is thrown through here.  */
export function leaving(core: Core, thrown: unknown, proto: Proto, site: number): unknown {
  const error = asLuaError(thrown);
  if (!error) return thrown;
  if (site >= 0 || error.fromNative) addFrame(error, proto, pcAt(site), core.vocabulary);
  error.fromNative = false;
  return error;
}

/** Notes that a native is passing an error on from Lua that it ran. */
export function throughNative(thrown: unknown): unknown {
  const error = asLuaError(thrown);
  if (error) error.fromNative = true;
  return error ?? thrown;
}
