// Images of the objects that a schema describes.
import { sameBits } from "../../math/bytes.ts";
import { type Fields, isView, type NumberArray, type Schema, type View } from "../schema.ts";
import { type Matches, matcherOf, type Read, readerOf } from "./accessors.ts";
import { type Image, isSame } from "./image.ts";
import { RunsImage } from "./runs.ts";

type Holder = Record<string, unknown>;
type Collection = unknown[] | Set<unknown> | Map<unknown, unknown>;

export interface DeviceImage extends Image {
  isCurrent(): boolean;
}

const IMAGE_BYTES = 80;
const SLOT_BYTES = 8;
/** A shorter array is compared by its numbers: reaching a small one's bytes would move it out of the heap. */
const MANY_NUMBERS = 64;

/** Whether there may be an object below, which needs an image of its own. */
function holdsObjects(schema: Schema): boolean {
  if (schema.kind === "optional" || schema.kind === "view") return holdsObjects(schema.of);
  return ["fields", "list", "set", "map", "numbers"].includes(schema.kind);
}

interface Layout {
  /** The fields that are restored, and those of them that lead to other objects. */
  copied: string[];
  followed: string[];
  read: Read<Holder>;
  matches: Matches<Holder>;
}

const layouts = new WeakMap<Fields, Layout>();

function layoutOf(schema: Fields): Layout {
  let layout = layouts.get(schema);
  if (!layout) {
    const copied = Object.keys(schema.fields).filter((key) => schema.fields[key].kind !== "cache");
    layout = {
      copied,
      followed: copied.filter((key) => holdsObjects(schema.fields[key])),
      read: readerOf(copied),
      matches: matcherOf(copied),
    };
    layouts.set(schema, layout);
  }
  return layout;
}

export class StateImage implements DeviceImage {
  readonly stamp = -1;
  private readonly values: unknown[];

  constructor(
    readonly target: Holder,
    private readonly schema: Fields,
    private readonly layout = layoutOf(schema),
  ) {
    this.values = layout.read(target);
  }

  get bytes(): number {
    return IMAGE_BYTES + this.values.length * SLOT_BYTES;
  }

  restore(): void {
    const { target, values } = this;
    const keys = this.layout.copied;
    const now = this.layout.read(target);
    for (let at = 0; at < keys.length; at++) if (!isSame(now[at], values[at])) target[keys[at]] = values[at];
  }

  restoreAllButView(): void {
    const { target, schema, values } = this;
    for (const [at, key] of this.layout.copied.entries()) {
      if (!isSame(target[key], values[at]) && !isView(schema.fields[key])) target[key] = values[at];
    }
  }

  /** For when every other image has been restored too. */
  finish(): void {
    this.schema.restored?.(this.target);
  }

  again(): Image {
    return new StateImage(this.target, this.schema, this.layout);
  }

  isCurrent(): boolean {
    return this.layout.matches(this.target, this.values);
  }
}

class ListImage implements DeviceImage {
  readonly stamp = -1;
  private readonly items: unknown[];

  constructor(readonly target: unknown[]) {
    this.items = target.slice();
  }

  get bytes(): number {
    return IMAGE_BYTES + this.items.length * SLOT_BYTES;
  }

  restore(): void {
    const { target, items } = this;
    if (target.length !== items.length) target.length = items.length;
    for (let at = 0; at < items.length; at++) if (!isSame(target[at], items[at])) target[at] = items[at];
  }

  again(): Image {
    return new ListImage(this.target);
  }

  isCurrent(): boolean {
    const { target, items } = this;
    if (target.length !== items.length) return false;
    for (let at = 0; at < items.length; at++) if (!isSame(target[at], items[at])) return false;
    return true;
  }
}

/** Of a set or a map. */
class KeyedImage implements DeviceImage {
  readonly stamp = -1;
  private readonly keys: unknown[];
  private readonly values: unknown[] | undefined;

  constructor(readonly target: Set<unknown> | Map<unknown, unknown>) {
    this.keys = [...target.keys()];
    this.values = target instanceof Map ? [...target.values()] : undefined;
  }

  get bytes(): number {
    return IMAGE_BYTES + this.keys.length * SLOT_BYTES * (this.values ? 2 : 1);
  }

  restore(): void {
    const { target, keys, values = keys } = this;
    if (target.size > 0) target.clear();
    if (target instanceof Set) for (const key of keys) target.add(key);
    else for (let at = 0; at < keys.length; at++) target.set(keys[at], values[at]);
  }

  again(): Image {
    return new KeyedImage(this.target);
  }

  isCurrent(): boolean {
    const { target, keys, values } = this;
    if (target.size !== keys.length) return false;
    return keys.length === 0 || (follows(target.keys(), keys) && (!values || follows(target.values(), values)));
  }
}

function follows(actual: Iterable<unknown>, expected: readonly unknown[]): boolean {
  let at = 0;
  for (const value of actual) if (!isSame(value, expected[at++])) return false;
  return true;
}

/** The `slice` of one of Node's buffers would share its memory. */
export function copyOf(numbers: NumberArray): NumberArray {
  return Uint8Array.prototype.slice.call(numbers as Uint8Array);
}

class NumbersImage implements DeviceImage {
  readonly stamp = -1;
  private readonly numbers: NumberArray;

  constructor(readonly target: NumberArray) {
    this.numbers = copyOf(target);
  }

  get bytes(): number {
    return IMAGE_BYTES + this.numbers.byteLength;
  }

  restore(): void {
    this.target.set(this.numbers);
  }

  again(): Image {
    return new NumbersImage(this.target);
  }

  isCurrent(): boolean {
    const { target, numbers } = this;
    if (numbers.length > MANY_NUMBERS) return sameBits(target, numbers);
    for (let at = 0; at < numbers.length; at++) if (!Object.is(target[at], numbers[at])) return false;
    return true;
  }

  packed(): Image {
    return RunsImage.of(this.target, this.numbers, NumbersImage) ?? this;
  }
}

/** `schema` is one that `eachObject` gives. */
export function deviceImage(object: object, schema: Schema): DeviceImage {
  if (schema.kind === "fields") return new StateImage(object as Holder, schema);
  if (schema.kind === "numbers") return new NumbersImage(object as NumberArray);
  return schema.kind === "list" ? new ListImage(object as unknown[]) : new KeyedImage(object as Set<unknown>);
}

/** It is also told of the `view` that the object is under. */
type Visit = (object: object, schema: Schema, view: View | undefined) => void;

/** Visits a value if it is an object that needs an image. */
export function eachObject(value: unknown, schema: Schema, view: View | undefined, visit: Visit): void {
  if (value === undefined) return;
  if (schema.kind === "optional") eachObject(value, schema.of, view, visit);
  else if (schema.kind === "view") eachObject(value, schema.of, schema, visit);
  else if (holdsObjects(schema)) visit(value as object, schema, view);
}

/** Visits those objects that are directly below one. */
export function eachPart(object: object, schema: Schema, view: View | undefined, visit: Visit): void {
  if (schema.kind === "fields") {
    for (const key of layoutOf(schema).followed) eachObject((object as Holder)[key], schema.fields[key], view, visit);
  }
  if (schema.kind === "map" && holdsObjects(schema.keys)) {
    for (const key of (object as Collection).keys()) eachObject(key, schema.keys, view, visit);
  }
  if ("of" in schema && holdsObjects(schema.of)) {
    for (const value of (object as Collection).values()) eachObject(value, schema.of, view, visit);
  }
}
