// Reads what a schema describes from untrusted tokens, into the objects that are there or into new ones.
import type { Fields, NumberArray, Schema } from "../schema.ts";
import { fromLuaString } from "../strings.ts";
import type { LuaValue } from "../values.ts";
import type { TokenReader } from "./bytes.ts";
import { keysOf } from "./format.ts";
import { damaged, Tag } from "./tokens.ts";

type Holder = Record<string, unknown>;

/** What an object or a collection may take, beyond its tokens. */
const OBJECT_BYTES = 256;

export interface Input {
  readonly tokens: TokenReader;
  value(): LuaValue;
  typeOf(value: LuaValue): string;
  /** An object that is `still` is about to be filled. */
  touch(object: object, schema: Schema): void;
}

export class StateReader {
  private readonly objects: { object?: Holder; schema: Fields }[] = [];
  private readonly filled = new Set<unknown>();

  constructor(private readonly input: Input) {}

  /** `existing` is what is in the value's place now. */
  read(existing: unknown, schema: Schema): unknown {
    const { input } = this;
    const { tokens } = input;
    switch (schema.kind) {
      case "fixed":
      case "cache":
        return existing;
      case "flag":
        return tokens.flag();
      case "number": {
        const number = tokens.next();
        return typeof number === "number" ? number : damaged("a number is missing");
      }
      case "integer":
        return tokens.integer(schema.least, schema.most);
      case "text":
        return fromLuaString(tokens.string());
      case "choice":
        return tokens.among(schema.values);
      case "lua": {
        const value = input.value();
        return !schema.type || input.typeOf(value) === schema.type ? value : damaged(`a ${schema.type} is missing`);
      }
      case "numbers":
        return this.numbers(existing as NumberArray | undefined, schema.type);
      case "optional":
        return this.hasMore() ? this.read(existing, schema.of) : undefined;
      case "still":
        if (existing !== undefined) input.touch(existing as object, schema.of);
        return this.read(existing, schema.of);
      case "view":
        return this.read(existing, schema.of);
      case "converted":
        return schema.load(this.read(undefined, schema.as));
      case "list":
        return this.list((existing ?? []) as unknown[], schema);
      case "set":
        return this.set((existing ?? new Set()) as Set<unknown>, schema.of);
      case "map":
        return this.map((existing ?? new Map()) as Map<unknown, unknown>, schema);
      case "fields":
        return this.fields(existing as Holder | undefined, schema);
    }
  }

  /** For when the whole state is read. */
  finish(): void {
    for (const { object, schema } of this.objects) {
      if (schema.check?.(object as Holder) === false) damaged("the parts of a device disagree");
    }
    for (const { object, schema } of this.objects) schema.restored?.(object as Holder);
  }

  private hasMore(): boolean {
    const { tokens } = this.input;
    return !tokens.skip(Tag.end) && (tokens.next() === true || damaged("a list has no end"));
  }

  private numbers(existing: NumberArray | undefined, type: new (length: number) => NumberArray): NumberArray {
    const bytes = this.input.tokens.next();
    if (!(bytes instanceof Uint8Array)) return damaged("an array is missing");
    this.input.tokens.charge(OBJECT_BYTES + bytes.length);
    const array = existing ?? new type(Math.floor(bytes.length / new type(0).BYTES_PER_ELEMENT));
    if (array.byteLength !== bytes.length) damaged("an array has the wrong length");
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(bytes);
    return array;
  }

  private list(list: unknown[], { of, length }: { of: Schema; length?: number }): unknown[] {
    this.input.tokens.charge(OBJECT_BYTES);
    let count = 0;
    for (; this.hasMore(); count++) list[count] = this.read(list[count], of);
    list.length = count;
    return count === (length ?? count) ? list : damaged("a list has the wrong length");
  }

  private set(set: Set<unknown>, of: Schema): Set<unknown> {
    this.input.tokens.charge(OBJECT_BYTES);
    set.clear();
    while (this.hasMore()) set.add(this.read(undefined, of));
    return set;
  }

  private map(map: Map<unknown, unknown>, { keys, of }: { keys: Schema; of: Schema }): Map<unknown, unknown> {
    this.input.tokens.charge(OBJECT_BYTES);
    const before = new Map(map);
    map.clear();
    while (this.hasMore()) {
      const key = this.read(undefined, keys);
      map.set(key, this.read(before.get(key), of));
    }
    return map;
  }

  private fields(existing: Holder | undefined, schema: Fields): Holder {
    const { tokens } = this.input;
    const id = tokens.integer(0, this.objects.length);
    if (id > 0) {
      const earlier = this.objects[id - 1];
      return (earlier.schema === schema && earlier.object) || damaged("it cites an object of another kind");
    }
    tokens.charge(OBJECT_BYTES);
    const entry: (typeof this.objects)[number] = { schema };
    this.objects.push(entry);
    const { needs = [], make } = schema;
    const given = Object.fromEntries(needs.map((key) => [key, this.read(undefined, schema.fields[key])]));
    const object = make ? make(given) : existing;
    if (!object || this.filled.has(object)) return damaged("it has an object that this console lacks");
    this.filled.add(object);
    entry.object = object;
    for (const key of keysOf(schema)) {
      const value = key in given ? given[key] : this.read(object[key], schema.fields[key]);
      if (!Object.is(object[key], value)) object[key] = value;
    }
    return object;
  }
}
