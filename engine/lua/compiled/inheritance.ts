// Remembers what tables inherit through `__index`. Each key that a game's code spells out has a row, and each class
// that is used much has a place in every row. So `enemy:update()` is found with one read of an array, however many
// kinds of enemy there are and however far up the method is.
import type { LuaValue } from "../values.ts";
import { CLASS_CREDIT, type Class, fields, META, type Table, UNKNOWN_CLASS_ID, type Watcher } from "./layout.ts";
import { classFor, watch } from "./meta.ts";

/** By class id: what the key gives, null if that is nil, or undefined if it is not known. */
export type Row = (LuaValue | null)[];

/** A row of this length remembers nothing. */
export const EMPTY_ROW_LENGTH = UNKNOWN_CLASS_ID + 1;
/** What a lookup takes from a class's credit if the key is not the class's own. */
const LONG_LOOKUP_COST = 100;
/** Rows keep classes alive. Past this many, all is forgotten, and those still in use come back. */
const MAX_CLASSES = 1024;
/** A game that calls `load` on its data could spell out new keys for ever. */
const MAX_ROWS = 20_000;
/** A longer chain of classes may be a loop, which is for `index` to find. */
const MAX_STEPS = 32;

function newRow(): Row {
  return [null, undefined];
}

export class Inheritance implements Watcher {
  private readonly rows = new Map<string, Row>();
  private readonly filled = new Set<Row>();
  private classes: Class[] = [];
  /** Stands in for the rows beyond the limit, and is never filled. */
  private readonly spare = newRow();

  rowFor(key: string): Row {
    if (!this.rows.has(key) && this.rows.size < MAX_ROWS) this.rows.set(key, newRow());
    return this.rows.get(key) ?? this.spare;
  }

  /** Undefined unless a game's code has the key as a constant. */
  knownRow(key: string): Row | undefined {
    return this.rows.get(key);
  }

  /** Fills in the class's place in the row, unless the answer is up to a function. */
  learn(start: Class, key: string, row: Row): void {
    if (start.table === null || row === this.spare) return;
    if (start.id === UNKNOWN_CLASS_ID) {
      start.credit -= LONG_LOOKUP_COST;
      if (start.credit > 0) return;
      this.number(start);
    }
    let holder: Table | null = start.table;
    for (let step = 0; holder !== null && step < MAX_STEPS; step++) {
      this.dependOn(holder);
      const value = fields(holder)[key];
      if (value !== undefined || holder[META].index === undefined) {
        while (row.length < start.id) row.push(undefined);
        row[start.id] = value ?? null;
        this.filled.add(row);
        return;
      }
      holder = holder[META].class.table;
    }
  }

  private number(added: Class): void {
    if (this.classes.length >= MAX_CLASSES) this.reset();
    added.id = UNKNOWN_CLASS_ID + this.classes.push(added);
  }

  private dependOn(table: Table): void {
    watch(table);
    classFor(table).watcher = this;
    // Tables with no metatable share their record with those of other machines.
    if (table[META].metatable !== null) table[META].watcher = this;
  }

  forget(key: string): void {
    const row = this.rows.get(key);
    if (row !== undefined) row.length = EMPTY_ROW_LENGTH;
  }

  forgetAll(): void {
    for (const row of this.filled) row.length = EMPTY_ROW_LENGTH;
    this.filled.clear();
  }

  /** Lets go of the classes too. */
  reset(): void {
    this.forgetAll();
    for (const each of this.classes) Object.assign(each, { id: UNKNOWN_CLASS_ID, credit: CLASS_CREDIT });
    this.classes = [];
  }
}
