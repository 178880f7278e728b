// The order of a table's keys: its items, then its strings, then the rest as they came. The strings are as JavaScript
// lists them or, if the table has a metatable, in alphabetical order: an object's properties can then be laid out in
// whatever way is fastest, and the game cannot tell.
//
// A `pairs` loop walks a list of its own. An explicit `next` must find its place again, even at a key that has been cleared, so a table that meets one
// keeps its list. Listing takes as long as the table is large, so `next(t)`, with which games take any key out of a
// set, answers from the old list, and only a walk that goes on from there brings the list up to date.
import { invalidKey } from "../errors.ts";
import type { Visitor } from "../lua.ts";
import { isPosition, type LuaValue } from "../values.ts";
import { fields, ITEMS, isPart, META, type Meta, OTHERS, STAMP, type Table, ZERO } from "./layout.ts";
import { rawGet } from "./table.ts";

/** Fewer keys than this are listed again faster than a list is kept. */
const FEW_KEYS = 16;

export class Order {
  /** The keys before this one were found cleared. If set again, they count as new. */
  first = 0;
  /** Whether keys may have been added since the last walk began. */
  stale = false;
  private positions?: Map<LuaValue, number>;

  /** `dropped` are the keys of the list before, at one of which a walk may have started. */
  constructor(
    readonly keys: LuaValue[],
    readonly dropped: LuaValue[] = [],
  ) {}

  copy(): Order {
    return Object.assign(new Order(this.keys.slice(), this.dropped), { first: this.first, stale: this.stale });
  }

  positionOf(key: LuaValue): number | undefined {
    this.positions ??= new Map(this.keys.map((each, at) => [each, at]));
    return this.positions.get(key);
  }

  /** For a key that has moved into the array: if a walk clears it there, that walk must not go on from its old place. */
  forget(key: number): void {
    const at = this.positionOf(key);
    if (at === undefined) return;
    this.keys[at] = undefined;
    this.positions?.delete(key);
  }
}

/** These are state, so whoever calls a function here that may change one must `touch` its table first. */
export const orders = new WeakMap<Table, Order>();

/** Every table starts with `ITEMS`, `OTHERS` and `META`. */
const FIRST_PARTS = 3;
const NO_KEYS: readonly string[] = [];

/** `Object.keys` is a copy of a list that the table's shape keeps, and so is several times as fast as `for ... in`. */
function propertyKeys(table: Table): readonly string[] {
  const names = Object.keys(table);
  // JavaScript lists keys such as "7" before all others.
  if (names[FIRST_PARTS - 1] !== META) return names.filter((name) => !isPart(name));
  if (names.length === FIRST_PARTS) return NO_KEYS;
  const keys = new Array<string>(names.length - FIRST_PARTS);
  let count = 0;
  for (let at = FIRST_PARTS; at < names.length; at++) if (names[at] !== STAMP) keys[count++] = names[at];
  if (count < keys.length) keys.pop();
  return keys;
}

/** Tables with one metatable mostly have the same keys, and comparing them is faster than sorting them. */
function sorted(keys: readonly string[], meta: Meta): readonly string[] {
  const last = meta.lastKeys;
  if (last?.[0].length === keys.length && keys.every((key, at) => key === last[0][at])) return last[1];
  meta.lastKeys = [keys, keys.slice().sort()];
  return meta.lastKeys[1];
}

/** Some may hold nil, but only in a table with no metatable: there, such a key keeps its place. */
export function stringKeys(table: Table): readonly string[] {
  const keys = propertyKeys(table);
  const meta = table[META];
  if (keys.length === 0 || meta.metatable === null) return keys;
  const held = keys.filter((key) => fields(table)[key] !== undefined);
  return held.length > 1 ? sorted(held, meta) : held;
}

function listKeys(table: Table): readonly LuaValue[] {
  const strings: readonly LuaValue[] = stringKeys(table);
  const keys = table[ZERO] === undefined ? strings : strings.concat(0);
  const others = table[OTHERS];
  if (others === null) return keys;
  return keys.length === 0 ? others.keys() : keys.concat(others.keys());
}

function keep(table: Table, order: Order): Order {
  orders.set(table, order);
  return order;
}

/** Adds new keys at the end. Until there are any, cleared ones stay, since a walk may be at one. */
function upToDate(table: Table): Order {
  const order = orders.get(table);
  if (!order) return keep(table, new Order(listKeys(table).slice()));
  order.stale = false;
  const isHeld = (key: LuaValue): boolean => rawGet(table, key) !== undefined;
  const added = listKeys(table).filter((key) => (order.positionOf(key) ?? -1) < order.first && isHeld(key));
  if (added.length === 0) return order;
  const kept = order.keys.slice(order.first).filter((key) => isHeld(key) && !isItem(table, key));
  return keep(table, new Order([...kept, ...added], order.keys));
}

function isItem(table: Table, key: LuaValue): key is number {
  return isPosition(key) && key <= table[ITEMS].length;
}

/** A listed key may have been cleared since, or have moved into the array. */
function firstHeld(table: Table, keys: readonly LuaValue[], from: number): number {
  let at = from;
  while (at < keys.length && (rawGet(table, keys[at]) === undefined || isItem(table, keys[at]))) at++;
  return at;
}

function firstOtherKey(table: Table): LuaValue {
  let order = orders.get(table);
  if (order) order.first = firstHeld(table, order.keys, order.first);
  if (!order || order.first === order.keys.length) {
    order = upToDate(table);
    order.first = firstHeld(table, order.keys, order.first);
  } else order.stale = true;
  return order.keys[order.first];
}

/** The keys outside the array. Some may hold nil. With `forNext`, `next` can go on from any of them. */
export function otherKeys(table: Table, forNext = false): readonly LuaValue[] {
  if (!forNext && !orders.has(table)) return listKeys(table);
  return upToDate(table).keys.filter((key) => !isItem(table, key));
}

export function nextKey(table: Table, key: LuaValue): LuaValue {
  if (key === undefined || isItem(table, key)) {
    const items = table[ITEMS];
    for (let index = key ?? 0; index < items.length; index++) {
      if (items[index] === undefined) continue;
      orders.get(table)?.forget(index + 1);
      return index + 1;
    }
    return firstOtherKey(table);
  }
  const known = orders.get(table);
  const order = known && !known.stale && known.positionOf(key) !== undefined ? known : upToDate(table);
  // A whole number that is nowhere was the last item, and has been cleared.
  const from = order.positionOf(key) ?? (isPosition(key) || order.dropped.includes(key) ? -1 : undefined);
  if (from === undefined) throw invalidKey();
  return order.keys[firstHeld(table, order.keys, Math.max(from + 1, order.first))];
}

/** `next(table)`, where no walk will go on from it. */
export function peek(table: Table): LuaValue {
  const keys = table[ITEMS].length > 0 || orders.has(table) ? undefined : listKeys(table);
  return keys && keys.length < FEW_KEYS ? keys[firstHeld(table, keys, 0)] : nextKey(table, undefined);
}

export function allKeys(table: Table): LuaValue[] {
  const keys: LuaValue[] = [];
  const items = table[ITEMS];
  for (let index = 0; index < items.length; index++) if (items[index] !== undefined) keys.push(index + 1);
  for (const key of otherKeys(table)) if (rawGet(table, key) !== undefined) keys.push(key);
  return keys;
}

export function eachEntry(table: Table, visit: Visitor): void {
  const items = table[ITEMS];
  for (let index = 0; index < items.length; index++) if (items[index] !== undefined) visit(items[index], index + 1);
  for (const key of stringKeys(table)) if (rawGet(table, key) !== undefined) visit(rawGet(table, key), key);
  if (table[ZERO] !== undefined) visit(table[ZERO], 0);
  table[OTHERS]?.forEach(visit);
}
