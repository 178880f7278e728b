// Writes what a schema describes as tokens. It checks the schema as it goes, since what does not fit could not be read.
import { type Fields, isView, type NumberArray, type Schema } from "../schema.ts";
import { toLuaString } from "../strings.ts";
import type { LuaValue } from "../values.ts";
import { readerOf } from "./accessors.ts";
import { keysOf } from "./format.ts";
import { describe, KEY } from "./paths.ts";
import type { Sink } from "./sinks.ts";
import { Tag, type Token } from "./tokens.ts";

export interface Output {
  /** The keys that lead to what is being written. */
  readonly steps: unknown[];
  readonly sink: Sink;
  put(token: Token): void;
  value(value: LuaValue): void;
  /** Notes where a device's object is. */
  meet(object: object): void;
  typeOf(value: LuaValue): string;
  fail(problem: string): never;
}

const NOT_ASCII = /[^\0-\x7f]/;

interface WrittenFields {
  keys: readonly string[];
  schemas: Schema[];
  read(object: Record<string, unknown>): unknown[];
}

const written = new WeakMap<Fields, WrittenFields>();

function writtenFields(schema: Fields): WrittenFields {
  let known = written.get(schema);
  if (!known) {
    const keys = keysOf(schema).filter((key) => schema.fields[key].kind !== "fixed");
    known = { keys, schemas: keys.map((key) => schema.fields[key]), read: readerOf(keys) };
    written.set(schema, known);
  }
  return known;
}

export class StateWriter {
  private readonly ids = new Map<unknown, number>();

  /** A `brief` one leaves out what is large and seldom changes. */
  constructor(
    private readonly out: Output,
    private readonly withView: boolean,
    private readonly brief: boolean,
  ) {}

  write(value: unknown, schema: Schema): void {
    const { out } = this;
    if (typeof value === "object" && schema.kind !== "lua") out.meet(value as object);
    switch (schema.kind) {
      case "fixed":
      case "cache":
        break;
      case "flag":
        this.plain(value, typeof value === "boolean");
        break;
      case "number":
        this.plain(value, typeof value === "number");
        break;
      case "integer":
        this.plain(value, isWithin(value, schema));
        break;
      case "text":
        if (typeof value === "string") out.put(NOT_ASCII.test(value) ? toLuaString(value) : value);
        else this.misfit(value);
        break;
      case "choice":
        if (schema.values.includes(value)) out.put(schema.values.indexOf(value));
        else this.misfit(value);
        break;
      case "lua":
        if (schema.type && out.typeOf(value as LuaValue) !== schema.type) this.misfit(value);
        out.value(value as LuaValue);
        break;
      case "numbers":
        if (!(value instanceof schema.type)) this.misfit(value);
        out.sink.numbers(value as NumberArray);
        break;
      case "optional":
        if (value === undefined) out.put(Tag.end);
        else this.present(value, schema.of);
        break;
      case "view":
        if (this.withView || !isView(schema)) this.write(value, schema.of);
        break;
      case "still":
        if (!this.brief) this.write(value, schema.of);
        break;
      case "converted":
        if (!this.brief || typeof value !== "object") this.write(schema.save(value), schema.as);
        break;
      case "list":
      case "set":
        this.items(value, schema);
        break;
      case "map":
        this.entries(value, schema);
        break;
      case "fields":
        this.fields(value as Record<string, unknown>, schema);
        break;
    }
  }

  private present(value: unknown, schema: Schema): void {
    this.out.put(true);
    this.write(value, schema);
  }

  private plain(value: unknown, fits: boolean): void {
    if (!fits) this.misfit(value);
    this.out.put(value as Token);
  }

  private misfit(value: unknown): never {
    return this.out.fail(
      `is ${typeof value === "object" ? "an object" : describe(value)}, which its schema does not allow`,
    );
  }

  private items(items: unknown, schema: Schema & { of: Schema }): void {
    const { out } = this;
    const length = (schema.kind === "list" && schema.length) || undefined;
    const fits =
      schema.kind === "set" ? items instanceof Set : Array.isArray(items) && (length ?? items.length) === items.length;
    if (!fits) this.misfit(items);
    if ((items as Set<unknown>).size === 0) {
      out.put(Tag.end);
      return;
    }
    const last = out.steps.push(0) - 1;
    for (const item of items as Iterable<unknown>) {
      this.present(item, schema.of);
      (out.steps[last] as number)++;
    }
    out.put(Tag.end);
    out.steps.pop();
  }

  private entries(map: unknown, { keys, of }: { keys: Schema; of: Schema }): void {
    const { out } = this;
    if (!(map instanceof Map)) this.misfit(map);
    if (map.size === 0) {
      out.put(Tag.end);
      return;
    }
    const last = out.steps.push(KEY) - 1;
    for (const [key, value] of map) {
      this.present(key, keys);
      out.steps[last] = key;
      this.write(value, of);
      out.steps[last] = KEY;
    }
    out.put(Tag.end);
    out.steps.pop();
  }

  /** It starts with 0, or with the number of the same object where it was written before. */
  private fields(object: Record<string, unknown>, schema: Fields): void {
    const { out, ids } = this;
    if (typeof object !== "object" || object === null) this.misfit(object);
    const id = ids.get(object);
    out.put(id ?? 0);
    if (id !== undefined) return;
    ids.set(object, ids.size + 1);
    const last = out.steps.push("") - 1;
    if (this.withView && !this.brief && !schema.partial) this.checkListed(object, schema);
    const { keys, schemas, read } = writtenFields(schema);
    const values = read(object);
    for (let at = 0; at < keys.length; at++) {
      out.steps[last] = keys[at];
      this.write(values[at], schemas[at]);
    }
    out.steps.pop();
  }

  private checkListed(object: object, schema: Fields): void {
    const { steps } = this.out;
    for (const key in object) {
      if (key in schema.fields) continue;
      steps[steps.length - 1] = key;
      this.out.fail("is missing from its schema");
    }
  }
}

function isWithin(value: unknown, { least, most }: { least: number; most: number }): boolean {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
}
