// Images of the objects that a schema describes.
import type { Fields, NumberArray, Schema } from "../schema.ts";
import type { Image } from "./image.ts";
import { RunsImage } from "./runs.ts";

type Holder = Record<string, unknown>;
type Collection = unknown[] | Set<unknown> | Map<unknown, unknown>;

const IMAGE_BYTES = 80;
const SLOT_BYTES = 8;

export function isView(schema: Schema): schema is Schema & { kind: "view" } {
  return schema.kind === "view" && (schema.when?.() ?? true);
}

/** Whether there may be an object below, which needs an image of its own. */
function holdsObjects(schema: Schema): boolean {
  if (schema.kind === "optional" || schema.kind === "view") return holdsObjects(schema.of);
  return ["fields", "list", "set", "map", "numbers"].includes(schema.kind);
}

interface Layout {
  /** The fields that are restored, and those of them that lead to other objects. */
  copied: string[];
  followed: string[];
}

const layouts = new WeakMap<Fields, Layout>();

function layoutOf(schema: Fields): Layout {
  let layout = layouts.get(schema);
  if (!layout) {
    const copied = Object.keys(schema.fields).filter((key) => schema.fields[key].kind !== "cache");
    layout = { copied, followed: copied.filter((key) => holdsObjects(schema.fields[key])) };
    layouts.set(schema, layout);
  }
  return layout;
}

export class StateImage implements Image {
  readonly stamp = -1;
  private readonly values: unknown[];

  constructor(
    readonly target: Holder,
    private readonly schema: Fields,
    private readonly keys: readonly string[],
  ) {
    this.values = keys.map((key) => target[key]);
  }

  get bytes(): number {
    return IMAGE_BYTES + this.values.length * SLOT_BYTES;
  }

  restore(): void {
    const { target, keys, values } = this;
    for (let at = 0; at < keys.length; at++)
      if (!Object.is(target[keys[at]], values[at])) target[keys[at]] = values[at];
  }

  /** For when every other image has been restored too. */
  finish(): void {
    this.schema.restored?.(this.target);
  }

  again(): Image {
    return new StateImage(this.target, this.schema, this.keys);
  }

  isCurrent(): boolean {
    return !this.schema.restored && this.keys.every((key, at) => Object.is(this.target[key], this.values[at]));
  }
}

class CollectionImage implements Image {
  readonly stamp = -1;
  private readonly entries: unknown[];

  constructor(readonly target: Collection) {
    this.entries = [...target];
  }

  get bytes(): number {
    return IMAGE_BYTES + this.entries.length * SLOT_BYTES * (this.target instanceof Map ? 6 : 1);
  }

  restore(): void {
    const { target, entries } = this;
    if (Array.isArray(target)) {
      if (target.length !== entries.length) target.length = entries.length;
      for (let at = 0; at < entries.length; at++) if (!Object.is(target[at], entries[at])) target[at] = entries[at];
      return;
    }
    if (target.size > 0) target.clear();
    if (target instanceof Set) for (const entry of entries) target.add(entry);
    else for (const [key, value] of entries as [unknown, unknown][]) target.set(key, value);
  }

  again(): Image {
    return new CollectionImage(this.target);
  }

  isCurrent(): boolean {
    const { target, entries } = this;
    const [now, then] = target instanceof Map ? [[...target].flat(), entries.flat()] : [[...target], entries];
    return now.length === then.length && now.every((entry, at) => Object.is(entry, then[at]));
  }
}

/** The `slice` of one of Node's buffers would share its memory. */
export function copyOf(numbers: NumberArray): NumberArray {
  return Uint8Array.prototype.slice.call(numbers as Uint8Array);
}

class NumbersImage implements Image {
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
    for (let at = 0; at < numbers.length; at++) if (target[at] !== numbers[at]) return false;
    // Only a float tells 0 from -0.
    return (
      !(numbers instanceof Float32Array || numbers instanceof Float64Array) ||
      numbers.every((value, at) => Object.is(value, target[at]))
    );
  }

  packed(): Image {
    return RunsImage.of(this.target, this.numbers, NumbersImage) ?? this;
  }
}

/** Makes one image of each object that it is shown, and of all below it. */
export class StateCopier {
  private readonly copied = new Set<unknown>();

  /** With `forView`, the view's state goes to that copier instead, and so outlasts these images. */
  constructor(
    private readonly images: Image[],
    private readonly forView?: StateCopier,
  ) {}

  copy(value: unknown, schema: Schema): void {
    if (value === undefined) return;
    switch (schema.kind) {
      case "optional":
        this.copy(value, schema.of);
        return;
      case "view":
        (this.forView && isView(schema) ? this.forView : this).copy(value, schema.of);
        return;
      case "fields":
        if (this.isNew(value)) this.copyFields(value as Holder, schema);
        return;
      case "numbers":
        if (this.isNew(value)) this.images.push(new NumbersImage(value as NumberArray));
        return;
      case "list":
      case "set":
      case "map":
        if (!this.isNew(value)) return;
        this.images.push(new CollectionImage(value as Collection));
        if (schema.kind === "map") this.copyEach((value as Map<unknown, unknown>).keys(), schema.keys);
        this.copyEach((value as Collection).values(), schema.of);
    }
  }

  private isNew(object: unknown): boolean {
    const { size } = this.copied;
    return this.copied.add(object).size > size;
  }

  private copyEach(values: Iterable<unknown>, schema: Schema): void {
    if (holdsObjects(schema)) for (const value of values) this.copy(value, schema);
  }

  private copyFields(object: Holder, schema: Fields): void {
    const { copied, followed } = layoutOf(schema);
    const keys = this.forView ? copied.filter((key) => !isView(schema.fields[key])) : copied;
    this.images.push(new StateImage(object, schema, keys));
    for (const key of followed) this.copy(object[key], schema.fields[key]);
  }
}
