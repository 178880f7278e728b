// A Lua table as a JavaScript object, in parts:
//   - string keys are the object's own properties, so each `t.x` in a game gets an inline cache of its own;
//   - keys 1 to n are an array, which may have holes but never ends in one;
//   - key 0 is a property under a symbol, added when first needed, so that a 0-based list needs nothing more;
//   - all other keys are in `Entries`, made when first needed, which never holds n + 1.
// Nothing is on a table's prototype chain, so no key can reach JavaScript. A Lua string has one byte in each character,
// and the names of the parts start with U+01C3, so no key can reach those either. That is why keys need no prefix,
// which would cost a new string for each `t[key]`. Symbols would do as well, but where code sees tables of many
// shapes, V8 takes nearly twice as long to find one.
import type { LuaTable, LuaValue } from "../values.ts";
import type { Entries } from "./entries.ts";

// The bundler writes a constant's value in its place only up to three characters, and that makes each read faster.
export const ITEMS = "ǃi";
export const OTHERS = "ǃo";
export const META = "ǃm";
/** Only where states are kept, and on boxes too: see stamp.ts. */
export const STAMP = "ǃs";
export const ZERO = Symbol("zero");
/** What is cached about a table that serves as a metatable, as an `__index`, or as a function. */
export const AS_META = Symbol("as a metatable");
export const AS_CLASS = Symbol("as a class");
export const AS_CALLEE = Symbol("as a callee");

/** Whoever has remembered what tables inherit: see inheritance.ts. */
export interface Watcher {
  forget(key: string): void;
  forgetAll(): void;
}

/** The `id` of a class from which nothing is inherited, and of one about which nothing is remembered. */
const EMPTY_CLASS_ID = 0;
export const UNKNOWN_CLASS_ID = 1;

export const CLASS_CREDIT = 1000;

/** A table that is the `__index` of a metatable. */
export class Class {
  /** Lookups use this up, and only then is it given an id: a class may have just one object, as with Tiny's `new`. */
  credit: number;
  watcher: Watcher | null = null;
  /** Makes its objects, or is false if they stay as the game's code makes them. Undefined until one is made. */
  make: ((meta: Meta) => Table) | false | undefined;
  hasFamilyShape = false;

  constructor(
    readonly table: Table | null,
    public id = UNKNOWN_CLASS_ID,
  ) {
    this.credit = table === null ? 0 : CLASS_CREDIT;
    this.make = table === null ? false : undefined;
  }
}

export const NO_CLASS = new Class(null, EMPTY_CLASS_ID);

/** What a metatable means for the tables that have it. meta.ts keeps it true. */
export class Meta {
  index: LuaValue = undefined;
  class = NO_CLASS;
  call: LuaValue = undefined;
  /** Whether a store needs no care: there is no `__newindex`, and the table is not watched. */
  storesRaw = true;
  /** Whether there is no `__eq`; no `__len`; neither `__pairs` nor `__ipairs`; no `__metatable`. */
  comparesRaw = true;
  measuresRaw = true;
  walksRaw = true;
  isOpen = true;
  /** The same record for watched tables, which is itself if it is that one. */
  watched: Meta | null = null;
  /** Set once a chain of classes has been followed through this metatable. */
  watcher: Watcher | null = null;
  /** The string keys that one of its tables last had, as listed and as sorted. */
  lastKeys: [readonly string[], readonly string[]] | null = null;

  constructor(readonly metatable: Table | null) {}
}

export interface Stamped {
  /** Absent, it counts as an earlier epoch. */
  [STAMP]?: number;
}

export interface Table extends LuaTable, Stamped {
  [ITEMS]: LuaValue[];
  [OTHERS]: Entries | null;
  [META]: Meta;
  [ZERO]?: LuaValue;
  [AS_META]?: Meta;
  [AS_CLASS]?: Class;
  [AS_CALLEE]?: { handler: unknown; copy: unknown };
}

export type Shape = new (...values: unknown[]) => Table;

/** What each part counts as against the limit on memory. `entries` is the part of a table for keys that are neither strings nor positions. */
export const BYTES = { table: 96, list: 48, item: 12, field: 16, entries: 160, entry: 64, closure: 128, frame: 512 };

export type Fields = Record<string, LuaValue>;

/** Shared by all tables that have no items yet. It is never written to. */
export const NO_ITEMS: LuaValue[] = [];
export const TABLE_PROTOTYPE: object = Object.create(null);

export function fields(table: Table): Fields {
  return table as unknown as Fields;
}

/** Whether a property is one of the parts, and not a key. */
export function isPart(name: string): boolean {
  return name === ITEMS || name === OTHERS || name === META || name === STAMP;
}
