// Describes state that lives outside Lua: a device's, a handle's, a native closure's. From one schema come restoring in
// place, the hash, the bytes, their validation, and the path that names a difference (see snapshot/).
//
//   import * as saved from "../../lua/schema.ts";
//
//   const JOB = saved.fields<Job>(
//     { step: saved.optional(saved.lua("function")), wake: saved.number, done: saved.flag },
//     { make: () => ({ step: undefined, wake: 0, done: false }) },
//   );
//   const SCHEDULER = saved.fields<Scheduler>({ jobs: saved.list(JOB), context: saved.fixed });
//
// A snapshot copies each described object, one level deep, and restoring writes that back, so every object keeps its
// identity. Bytes may come from the network: a schema must refuse whatever would break the code that uses the value.
import type { LuaType } from "./values.ts";

export type NumberArray =
  Uint8Array | Uint16Array | Uint32Array | Int8Array | Int16Array | Int32Array | Float32Array | Float64Array;

export interface FieldsOptions<T> {
  /**
   * Makes a blank one for bytes to fill. Leave it out for an object that is made once with its owner: bytes then fill
   * the one that is there.
   */
  make?(given: T): T;
  /** Fields that are read first and given to `make`, such as a picture's size. */
  needs?: readonly (keyof T & string)[];
  /** Whether loaded fields agree with each other. It runs once the whole state is loaded. */
  check?(self: T): boolean;
  /** Lets the object have fields that are not listed. It is for one whose state is a small part of it. */
  partial?: boolean;
  /** Brings caches up to date after a restore or a load. */
  restored?(self: T): void;
}

export interface Fields extends FieldsOptions<Record<string, unknown>> {
  kind: "fields";
  fields: Readonly<Record<string, Schema>>;
}

export type Schema =
  | Fields
  | { kind: "flag" | "number" | "text" | "fixed" | "cache" }
  | { kind: "integer"; least: number; most: number }
  | { kind: "choice"; values: readonly unknown[] }
  | { kind: "lua"; type?: LuaType }
  | { kind: "numbers"; type: new (length: number) => NumberArray }
  | { kind: "optional" | "set" | "still"; of: Schema }
  | { kind: "list"; of: Schema; length?: number }
  | { kind: "map"; keys: Schema; of: Schema }
  | { kind: "view"; of: Schema; when?(): boolean }
  | { kind: "converted"; as: Schema; save(value: unknown): unknown; load(value: unknown): unknown };

/** The objects in which something keeps its state, under the names that a difference's path starts with. */
export type State = Readonly<Record<string, readonly [object: object, schema: Schema]>>;

export const flag: Schema = { kind: "flag" };
/** Any number, NaN and the infinities included. */
export const number: Schema = { kind: "number" };
/** Any string. */
export const text: Schema = { kind: "text" };

/** A field that is restored by reference and not written as bytes: a collaborator, or something from the cartridge. */
export const fixed: Schema = { kind: "fixed" };
/** A field that is left alone: scratch space, or what `restored` works out again. It must not affect a run. */
export const cache: Schema = { kind: "cache" };

export function integer(least = Number.MIN_SAFE_INTEGER, most = Number.MAX_SAFE_INTEGER): Schema {
  return { kind: "integer", least, most };
}

/** One of some values of any kind, told apart by `===`. */
export function choice(values: readonly unknown[]): Schema {
  return { kind: "choice", values };
}

/** A Lua value, of any type unless one is given. */
export function lua(type?: LuaType): Schema {
  return { kind: "lua", type };
}

/** Undefined, or else as described. */
export function optional(of: Schema): Schema {
  return { kind: "optional", of };
}

/** A typed array. Bytes fill the one that is there, which must be as long, and make one only where there is none. */
export function numbers(type: new (length: number) => NumberArray): Schema {
  return { kind: "numbers", type };
}

/** An array. Bytes fill the array, set or map that is there, so it must not be a constant that others share. */
export function list(of: Schema, length?: number): Schema {
  return { kind: "list", of, length };
}

export function set(of: Schema): Schema {
  return { kind: "set", of };
}

export function map(keys: Schema, of: Schema): Schema {
  return { kind: "map", keys, of };
}

// biome-ignore lint/complexity/noBannedTypes: any method at all is meant.
type DataKeys<T> = { [K in keyof T]-?: T[K] extends Function ? never : K }[keyof T];

/**
 * An object. Every field must be listed, as `fixed` or `cache` if it is no state: the compiler checks the public ones,
 * and saving checks them all. The object may be reached from several places, if each gives this same schema.
 */
export function fields<T>(
  listed: Record<DataKeys<T>, Schema> & Record<string, Schema>,
  options?: FieldsOptions<T>,
): Schema {
  return { ...(options as FieldsOptions<Record<string, unknown>>), kind: "fields", fields: listed };
}

/**
 * A value that is replaced but never changed, such as a model from the cartridge. It is restored by reference, and
 * written as something plainer, such as its name. `load` throws if what it is given stands for nothing.
 */
export function converted<T, Plain>(as: Schema, save: (value: T) => Plain, load: (plain: Plain) => T): Schema {
  return { kind: "converted", as, save, load };
}

/**
 * Something large that seldom changes, such as a sprite sheet. Snapshots do not copy it until `lua.touch(object, of)`
 * is called, which must come before each change.
 */
export function still(of: Schema): Schema {
  return { kind: "still", of };
}

/**
 * State that belongs to one screen and that no tick reads, always or while `when` holds. It is restored and written as
 * bytes, but is left out of the hash, keeps no weak table's entry alive, and stays when a draw is undone.
 */
export function view(of: Schema, when?: () => boolean): Schema {
  return { kind: "view", of, when };
}

export type View = Schema & { kind: "view" };

export function isView(schema: Schema): boolean {
  return schema.kind === "view" && (schema.when?.() ?? true);
}
