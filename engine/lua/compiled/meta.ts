// What a table's metatable means for it. Metatables come in as many shapes as a game has classes, which makes each
// `metatable.__index` a hash lookup. So a table points to a `Meta`, which has one shape and holds the answers.
//
// For these to stay true, a table that they were read from is watched: its own `Meta` is swapped for one that sends
// every store down the slow path, and so to `fieldChanged`. All of this is a cache, and none of it is a game's state.
import { AS_CLASS, AS_META, Class, fields, isPart, META, Meta, NO_CLASS, type Table } from "./layout.ts";

/** Stands for an `__index` that is not a table. */
const COMPUTED_CLASS = new Class(null);

export const NO_META = new Meta(null);

/** A coroutine is shaped like an empty table, so that generated code needs no test to tell the two apart. */
export const THREAD_META: Meta = Object.assign(new Meta(null), {
  class: COMPUTED_CLASS,
  storesRaw: false,
  measuresRaw: false,
  walksRaw: false,
  isOpen: false,
});

export function classFor(table: Table): Class {
  table[AS_CLASS] ??= new Class(table);
  return table[AS_CLASS];
}

function read(meta: Meta, metatable: Table): void {
  const { __index, __call, __newindex, __eq, __len, __pairs, __ipairs, __metatable } = fields(metatable);
  const isClass = typeof __index === "object" && (__index as Table)[META] !== THREAD_META;
  if (meta.index !== __index) meta.watcher?.forgetAll();
  meta.index = __index;
  meta.class = isClass ? classFor(__index as Table) : __index === undefined ? NO_CLASS : COMPUTED_CLASS;
  meta.call = __call;
  meta.storesRaw = __newindex === undefined && meta.watched !== meta;
  meta.comparesRaw = __eq === undefined;
  meta.measuresRaw = __len === undefined;
  meta.walksRaw = __pairs === undefined && __ipairs === undefined;
  meta.isOpen = __metatable === undefined;
}

function watchedForm(meta: Meta): Meta {
  if (meta.watched === null) {
    const watched = new Meta(meta.metatable);
    meta.watched = watched;
    watched.watched = watched;
    watched.storesRaw = false;
    if (meta.metatable !== null) read(watched, meta.metatable);
  }
  return meta.watched;
}

export function watch(table: Table): void {
  table[META] = watchedForm(table[META]);
}

export function isWatched(table: Table): boolean {
  const meta = table[META];
  return meta.watched === meta;
}

/** The record for the tables that have this metatable. */
export function metaFor(metatable: Table): Meta {
  const known = metatable[AS_META];
  if (known !== undefined) return known;
  const meta = new Meta(metatable);
  read(meta, metatable);
  metatable[AS_META] = meta;
  watch(metatable);
  return meta;
}

export function metatableOf(table: Table): Table | null {
  return table[META].metatable;
}

export function setMetatable(table: Table, metatable: Table | null): void {
  if (metatableOf(table) === metatable) return;
  if (metatable === null) sortProperties(table);
  const meta = metatable === null ? NO_META : metaFor(metatable);
  if (isWatched(table)) {
    table[META] = watchedForm(meta);
    table[AS_CLASS]?.watcher?.forgetAll();
  } else table[META] = meta;
}

/** With no metatable, the order of its properties shows in `pairs`, so it must not depend on its shape (order.ts). */
function sortProperties(table: Table): void {
  const properties = fields(table);
  for (const key of Object.keys(properties).sort()) {
    if (isPart(key)) continue;
    const value = properties[key];
    delete properties[key];
    if (value !== undefined) properties[key] = value;
  }
}

function readAgain(metatable: Table): void {
  const meta = metatable[AS_META];
  if (meta === undefined) return;
  read(meta, metatable);
  if (meta.watched !== null) read(meta.watched, metatable);
}

export function isEventName(key: string): boolean {
  return key.startsWith("__");
}

/** Must follow each store of a string key in a watched table. */
export function fieldChanged(table: Table, key: string): void {
  table[AS_CLASS]?.watcher?.forget(key);
  if (isEventName(key)) readAgain(table);
}

/** For whoever writes a table's properties other than through `rawSet`. */
export function fieldsChanged(table: Table): void {
  if (!isWatched(table)) return;
  table[AS_CLASS]?.watcher?.forgetAll();
  readAgain(table);
}
