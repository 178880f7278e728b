// The order of a table's keys in the interpreter. fengari's own `next` walks a constructor's items backwards.
import type { Table } from "fengari/src/*";
import { invalidKey } from "../errors.ts";
import { isPosition, type LuaValue } from "../values.ts";

interface Order {
  keys: LuaValue[];
  positions: Map<LuaValue, number>;
  /** How many of the keys are 1 to n. */
  listed: number;
  entries: WeakSet<object>;
  metatable: Table | null;
}

// A walk may clear keys as it goes, so a table keeps its order until a key is added.
const orders = new WeakMap<Table, Order>();

/** Positions from the least, then the others as they were added. With a metatable, the strings come before those, in alphabetical order. */
export function keysOf({ strong, metatable }: Table): LuaValue[] {
  const keys: LuaValue[] = [];
  while (strong.has(keys.length + 1)) keys.push(keys.length + 1);
  const listed = keys.length;
  const others: LuaValue[] = [];
  for (const key of strong.keys() as Iterable<LuaValue>) {
    if (!isPosition(key)) others.push(key);
    else if (key > listed) keys.push(key);
  }
  // A list with holes is still walked in order.
  if (keys.length > listed) keys.sort((a, b) => (a as number) - (b as number));
  if (!metatable) return keys.concat(others);
  const isString = (key: LuaValue): boolean => typeof key === "string";
  return [...keys, ...others.filter(isString).sort(), ...others.filter((key) => !isString(key))];
}

function orderOf(table: Table): Order {
  const known = orders.get(table);
  if (known && known.metatable === table.metatable && (!table.l || known.entries.has(table.l))) return known;
  const keys = keysOf(table);
  const order = {
    keys,
    positions: new Map(keys.map((key, at) => [key, at])),
    listed: [...keys, undefined].findIndex((key, at) => key !== at + 1),
    metatable: table.metatable,
    entries: new WeakSet(table.strong.values()),
  };
  orders.set(table, order);
  return order;
}

export function nextKey(table: Table, key: LuaValue): LuaValue {
  const { keys, positions, listed } = orderOf(table);
  // The compiled tier cannot tell a position past the list's end from one that has been cleared, so neither refuses it.
  const from = key === undefined ? -1 : (positions.get(key) ?? (isPosition(key) ? listed - 1 : undefined));
  if (from === undefined) throw invalidKey();
  let at = from + 1;
  while (at < keys.length && !table.strong.has(keys[at])) at++;
  return keys[at];
}
