// What the writer and the reader of a state agree on, besides the order of their steps.
import type { Routine } from "../compiled/chunk.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import type { FrameSource, Slot } from "../compiled/frames.ts";
import { COMPARING } from "../compiled/heap.ts";
import { PROTECTING, UNDOING } from "../compiled/protect.ts";
import type { Fields, Schema, State } from "../schema.ts";
import type { Names } from "./names.ts";

/** A console, as far as its state goes. */
export interface Subject {
  lua: CompiledLua;
  names: Names;
  /** The first holds the globals. */
  roots: State;
  /** The cartridge's text for a file, if it has one. Both are Lua strings. */
  sourceOf(file: string): string | undefined;
}

/** Where a function's text comes from. */
export enum Origin {
  Engine,
  Cartridge,
  Loaded,
}

export const ENGINE_FRAMES: readonly FrameSource[] = [PROTECTING, UNDOING, COMPARING];

type Variable = NonNullable<Slot["variable"]>;

/**
 * Whether closures can see each other's writes to it. Under `live` many more variables have boxes, but those are
 * written as plain values, so that a state is the same with and without.
 */
export function isShared({ captured, assigned }: Variable): boolean {
  return captured && assigned;
}

/** Whether an upvalue is the `local function` itself. */
export function isItself({ proto, scope }: Routine, at: number): boolean {
  const variable = scope.upvalues[at];
  return !isShared(variable) && proto.upvalues[at].fromRegister && variable.definedAt === proto.madeAt;
}

const writtenKeys = new WeakMap<Fields, string[]>();

/** The fields that are written, with those that `make` needs first. */
export function keysOf(schema: Fields): readonly string[] {
  let keys = writtenKeys.get(schema);
  if (!keys) {
    const { fields, needs = [] } = schema;
    const rest = Object.keys(fields).filter((key) => !needs.includes(key) && fields[key].kind !== "cache");
    keys = [...needs, ...rest];
    writtenKeys.set(schema, keys);
  }
  return keys;
}

/** The kinds and the fields' names of a schema and those below it. */
export function outline(schema: Schema): unknown {
  if (schema.kind === "fields") return keysOf(schema).map((key) => [key, outline(schema.fields[key])]);
  const below = "of" in schema ? schema.of : "as" in schema ? schema.as : undefined;
  return [schema.kind, below && outline(below)];
}
