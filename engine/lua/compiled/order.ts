// The order of a table's keys: its items, then its strings, then the rest. A `pairs` loop walks a list of its own, so
// only an explicit `next` needs to find its place again.
import { invalidKey } from "../errors.ts";
import type { LuaValue } from "../values.ts";
import { ITEMS, OTHERS, rawGet, type Table, ZERO } from "./table.ts";

interface Order {
  keys: LuaValue[];
  positions?: Map<LuaValue, number>;
  /** Where a key was last found by `isEmpty`. */
  occupied: number;
}

const orders = new WeakMap<Table, Order>();

function listKeys(table: Table): LuaValue[] {
  const keys: LuaValue[] = Object.keys(table);
  if (table[ZERO] !== undefined) keys.push(0);
  const others = table[OTHERS];
  if (others !== null) for (const key of others.keys()) keys.push(key);
  return keys;
}

/** A walk may clear keys as it goes, so the list that it is using is kept for as long as it has all keys in order. */
function refresh(table: Table, keys = listKeys(table)): Order {
  const known = orders.get(table);
  let matched = 0;
  for (const key of known?.keys ?? []) if (key === keys[matched]) matched++;
  if (known && matched === keys.length) return known;
  const order = { keys, occupied: 0 };
  orders.set(table, order);
  return order;
}

/** The keys outside the array. Some may hold nil. */
export function otherKeys(table: Table): LuaValue[] {
  const keys = listKeys(table);
  // `next(t, key)` inside a `pairs` loop must agree with it.
  if (keys.length > 0 && orders.has(table)) refresh(table, keys);
  return keys;
}

function firstHeld(table: Table, keys: LuaValue[], from: number): number {
  let at = from;
  while (at < keys.length && rawGet(table, keys[at]) === undefined) at++;
  return at;
}

function positionIn(order: Order | undefined, key: LuaValue): number | undefined {
  if (!order) return undefined;
  order.positions ??= new Map(order.keys.map((each, at) => [each, at]));
  return order.positions.get(key);
}

export function nextKey(table: Table, key: LuaValue): LuaValue {
  const items = table[ITEMS];
  const isWhole = typeof key === "number" && key >= 1 && Number.isInteger(key);
  if (key === undefined || (isWhole && key <= items.length)) {
    for (let index = key ?? 0; index < items.length; index++) if (items[index] !== undefined) return index + 1;
    const { keys } = refresh(table);
    return keys[firstHeld(table, keys, 0)];
  }
  const order = positionIn(orders.get(table), key) === undefined ? refresh(table) : (orders.get(table) as Order);
  // A whole number that is nowhere was the last item, and has been cleared.
  const from = positionIn(order, key) ?? (isWhole ? -1 : undefined);
  if (from === undefined) throw invalidKey();
  return order.keys[firstHeld(table, order.keys, from + 1)];
}

/** Whether `next(table)` is nil, without listing the keys each time. */
export function isEmpty(table: Table): boolean {
  if (table[ITEMS].length > 0 || table[OTHERS]?.size) return false;
  let order = orders.get(table);
  if (order) order.occupied = firstHeld(table, order.keys, order.occupied);
  if (!order || order.occupied === order.keys.length) {
    order = refresh(table);
    order.occupied = firstHeld(table, order.keys, 0);
  }
  return order.occupied === order.keys.length;
}

export function allKeys(table: Table): LuaValue[] {
  const keys: LuaValue[] = [];
  const items = table[ITEMS];
  for (let index = 0; index < items.length; index++) if (items[index] !== undefined) keys.push(index + 1);
  for (const key of otherKeys(table)) if (rawGet(table, key) !== undefined) keys.push(key);
  return keys;
}
