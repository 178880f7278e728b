// Reading and writing a table with no regard for its metatable. layout.ts describes its parts.
import { MAX_TABLE_ENTRIES } from "../../cartridge/limits.ts";
import { engineError, tableTooLarge } from "../errors.ts";
import type { LuaValue } from "../values.ts";
import { Entries } from "./entries.ts";
import { fields, ITEMS, META, NO_ITEMS, OTHERS, TABLE_PROTOTYPE, type Table, ZERO } from "./layout.ts";
import { fieldChanged, isWatched, NO_META } from "./meta.ts";

export type { Table };

/** Generated code appends by itself, except at multiples of this, where the array's size and holes are looked at. */
export const CHECK_INTERVAL = 1024;
/** Fewer whole-number keys than this are not worth moving from `Entries` to the array. */
const MIN_KEYS_TO_MOVE = 32;
/** The array is used while at least one slot in this many holds a value. */
const MAX_SLOTS_PER_ITEM = 4;
/** Keys with no gap between them that come in falling order are taken for an array that is being filled backwards. */
const MAX_SLOTS_PER_FALLING_ITEM = 512;
/** The array's holes are counted at every so many slots: a prime, which a game's own pattern of holes rarely shares. */
const SAMPLE_INTERVAL = 17;

function initialise(this: Table, items: LuaValue[]): void {
  this[ITEMS] = items;
  this[OTHERS] = null;
  this[META] = NO_META;
}
initialise.prototype = TABLE_PROTOTYPE;

/** A table that takes over an array, which must not end in nil. */
export const List = initialise as unknown as new (items: LuaValue[]) => Table;

/**
 * V8 turns an object into a hash table once many keys have been added to it, and then cannot cache where they are. It
 * makes an exception for an object that it has seen used as a prototype.
 */
export function keepFast(table: Table): void {
  for (const _ in Object.create(table)) break;
}

function isPowerOfTwo(size: number): boolean {
  return (size & (size - 1)) === 0;
}

function isIndex(key: LuaValue): key is number {
  return typeof key === "number" && key >= 1 && (key | 0) === key;
}

export function trimmed(items: LuaValue[]): LuaValue[] {
  while (items.length > 0 && items[items.length - 1] === undefined) items.pop();
  return items;
}

/** A table keyed by ids that keep growing has long runs of holes, and this loop is several times as fast as a walk's own. */
export function afterHoles(items: readonly LuaValue[], from: number): number {
  let at = from;
  while (at < items.length && items[at] === undefined) at++;
  return at;
}

export function rawGet(table: Table, key: LuaValue): LuaValue {
  if (typeof key === "string") return fields(table)[key];
  const items = table[ITEMS];
  return isIndex(key) && key <= items.length ? items[key - 1] : getOther(table, key);
}

/** For a key that is neither a string nor within the array. */
export function getOther(table: Table, key: LuaValue): LuaValue {
  return key === 0 ? table[ZERO] : table[OTHERS]?.get(key);
}

export function setField(table: Table, key: string, value: LuaValue): void {
  if (value === undefined) delete fields(table)[key];
  else fields(table)[key] = value;
  if (isWatched(table)) fieldChanged(table, key);
}

export function rawSet(table: Table, key: LuaValue, value: LuaValue): void {
  if (typeof key === "string") setField(table, key, value);
  else setItem(table, key, value);
}

function setItem(table: Table, key: LuaValue, value: LuaValue): void {
  const items = table[ITEMS];
  if (key === 0) table[ZERO] = value;
  else if (!isIndex(key) || key > items.length + 1) setOther(table, key, value);
  else if (key <= items.length) {
    items[key - 1] = value;
    if (value === undefined && key === items.length) trimmed(items);
  } else if (value !== undefined) append(table, value);
}

/** Whether the array, if it is the table's own, can take one more item with no more ado. */
export function canGrow(table: Table): boolean {
  return table[OTHERS] === null && (table[ITEMS].length + 1) % CHECK_INTERVAL !== 0;
}

function append(table: Table, value: LuaValue): void {
  if (table[ITEMS] === NO_ITEMS) table[ITEMS] = [value];
  else if (table[ITEMS].push(value) % CHECK_INTERVAL === 0) checkItems(table);
  if (table[OTHERS] !== null) takeFollowing(table, table[OTHERS]);
}

function takeFollowing(table: Table, others: Entries): void {
  const items = table[ITEMS];
  for (let value = others.get(items.length + 1); value !== undefined; value = others.get(items.length + 1)) {
    others.delete(items.push(value));
  }
  if (others.size === 0) table[OTHERS] = null;
}

/** A queue leaves ever more holes behind it. Once they are most of the array, what follows them goes to `Entries`. */
function checkItems(table: Table): void {
  const items = table[ITEMS];
  if (items.length > MAX_TABLE_ENTRIES) {
    items.pop();
    throw tableTooLarge();
  }
  if (!isPowerOfTwo(items.length)) return;
  let held = 0;
  for (let i = 0; i < items.length; i += SAMPLE_INTERVAL) if (items[i] !== undefined) held += SAMPLE_INTERVAL;
  if (held * MAX_SLOTS_PER_ITEM * 2 >= items.length) return;
  let firstHole = 0;
  while (items[firstHole] !== undefined) firstHole++;
  table[OTHERS] ??= new Entries();
  for (let i = firstHole; i < items.length; i++) if (items[i] !== undefined) table[OTHERS].set(i + 1, items[i]);
  items.length = firstHole;
}

/** For a key that is no string, and neither 0, within the array nor just after it. */
export function setOther(table: Table, key: LuaValue, value: LuaValue): void {
  if (key === undefined) throw engineError("table index is nil");
  if (Number.isNaN(key)) throw engineError("table index is NaN");
  if (value === undefined) {
    table[OTHERS]?.delete(key);
    return;
  }
  table[OTHERS] ??= new Entries();
  const others = table[OTHERS];
  const { size } = others;
  others.set(key, value);
  if (size >= MIN_KEYS_TO_MOVE && isPowerOfTwo(size) && others.size > size && isIndex(key))
    moveToItems(table, others, key);
}

/** An array filled from 2, backwards or at random starts out in `Entries`, and moves once it is dense enough. */
function moveToItems(table: Table, others: Entries, newest: number): void {
  const keys = others.keys().filter(isIndex);
  const last = keys.reduce((most, key) => Math.max(most, key));
  const isFalling = keys.every((key, at) => key === newest + keys.length - 1 - at);
  const room = keys.length * (isFalling ? MAX_SLOTS_PER_FALLING_ITEM : MAX_SLOTS_PER_ITEM);
  if (keys.length < MIN_KEYS_TO_MOVE || last - table[ITEMS].length > room || last > MAX_TABLE_ENTRIES) return;
  if (table[ITEMS] === NO_ITEMS) table[ITEMS] = [];
  const items = table[ITEMS];
  items.length = last;
  for (const key of keys) items[key - 1] = others.get(key);
  if (keys.length === others.size) table[OTHERS] = null;
  else for (const key of keys) others.delete(key);
}

/** Moves the shorter side. A game's lists mostly lose their oldest items, and `shift` only moves the array's start. */
export function removeItem(table: Table, position: number): void {
  const items = table[ITEMS];
  if (position * 2 <= items.length) {
    for (let index = position - 1; index > 0; index--) items[index] = items[index - 1];
    items.shift();
  } else {
    for (let index = position; index < items.length; index++) items[index - 1] = items[index];
    items.pop();
  }
}

/** Stores a constructor's items from key `offset + 1` on. */
export function setList(table: Table, offset: number, values: LuaValue[]): void {
  if (table[OTHERS] !== null || table[ITEMS].length !== offset) {
    for (const [index, value] of values.entries()) rawSet(table, offset + index + 1, value);
  } else if (offset === 0) table[ITEMS] = trimmed(values);
  else table[ITEMS].push(...trimmed(values));
}
