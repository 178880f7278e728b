// A table's form is the names of its properties, in JavaScript's order. A game has few, and a loop over names looks each
// up by hashing, so a form that is met often gets generated code to read and write all of its properties.
import { fields, isPart, type Table } from "../compiled/layout.ts";
import type { LuaValue } from "../values.ts";
import { fieldCode, matcherOf, readerOf } from "./accessors.ts";

/** A table with more properties is a dictionary, and has a form to itself. */
const MOST_NAMES = 64;
/** Small dictionaries have ever new keys too. */
const MOST_FORMS = 20_000;
const USES_BEFORE_GENERATING = 200;

export class Form {
  /** The form with one more name that was last asked for, and all of them. */
  last: Form | undefined = undefined;
  longer: Map<string, Form> | undefined = undefined;
  readonly lastName: string;
  /** Gives a value for each name. */
  read: (table: Table) => LuaValue[] = this.readSlowly;
  /** Takes what `read` gave, and leaves the table's parts alone. It tells no watcher. */
  write: (table: Table, values: readonly LuaValue[]) => void = this.writeSlowly;
  /** Whether a table of this form holds what `read` gave, but for its parts. */
  matches: (table: Table, values: readonly LuaValue[]) => boolean = this.matchesSlowly;
  private uses = 0;
  private sorted: number[] | undefined = undefined;

  constructor(readonly names: readonly string[]) {
    this.lastName = names.at(-1) ?? "";
  }

  /** The places of the names that are keys, in the order that order.ts gives a table with a metatable. */
  get alphabetical(): readonly number[] {
    const { names } = this;
    this.sorted ??= this.keyPlaces().sort((a, b) => (names[a] < names[b] ? -1 : 1));
    return this.sorted;
  }

  private keyPlaces(): number[] {
    return [...this.names.keys()].filter((at) => !isPart(this.names[at]));
  }

  private readSlowly(table: Table): LuaValue[] {
    if (++this.uses === USES_BEFORE_GENERATING && this.names.length <= MOST_NAMES) this.generate();
    return Object.values(table);
  }

  private writeSlowly(table: Table, values: readonly LuaValue[]): void {
    const { names } = this;
    for (let at = 0; at < names.length; at++) if (!isPart(names[at])) fields(table)[names[at]] = values[at];
  }

  private matchesSlowly(table: Table, values: readonly LuaValue[]): boolean {
    return this.names.every((name, at) => isPart(name) || Object.is(fields(table)[name], values[at]));
  }

  private generate(): void {
    const { names } = this;
    const places = this.keyPlaces();
    const stores = places.map((at) => `${fieldCode(names[at])} = values[${at}];`);
    this.read = readerOf(names) as Form["read"];
    this.matches = matcherOf(names, places);
    this.write = new Function("object", "values", stores.join("\n")) as Form["write"];
  }
}

// It is only a cache, and consoles that play the same game gain by sharing it.
let empty = new Form([]);
let count = 0;

function extended(form: Form, name: string): Form {
  form.longer ??= new Map();
  form.last = form.longer.get(name);
  if (form.last) return form.last;
  form.last = new Form([...form.names, name]);
  form.longer.set(name, form.last);
  if (++count > MOST_FORMS) [empty, count] = [new Form([]), 0];
  return form.last;
}

/** Two tables with the same names mostly get the very same form, but not always. */
export function formOf(table: Table): Form {
  let form = empty;
  let length = 0;
  for (const name in table) {
    if (++length > MOST_NAMES) return new Form(Object.keys(table));
    const { last } = form;
    form = last !== undefined && last.lastName === name ? last : extended(form, name);
  }
  return form;
}
