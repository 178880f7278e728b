// A game's heap as a graph. Its nodes are tables, closures and boxes, and each has named slots, so that one walk and
// one merge serve all three.

import { jumpTarget, type Proto } from "../bytecode.ts";
import { boxKey, isTable } from "../compiled/convention.ts";
import { type Box, inspect } from "../compiled/inspect.ts";
import { META, STAMP } from "../compiled/layout.ts";
import { metatableOf, setMetatable } from "../compiled/meta.ts";
import { allKeys } from "../compiled/order.ts";
import { rawGet, rawSet, type Table } from "../compiled/table.ts";
import type { ScopedVariable, Variable } from "../compiled/translate/variables.ts";
import { definedName } from "../naming.ts";
import type { LuaValue } from "../values.ts";

export type Node = object;
export type Slots = Map<unknown, unknown>;

/** Where a game's state starts from: its globals, and the boxes of its file-level locals. */
export interface World {
  globals: Table;
  locals: Map<string, Box>;
}

export function isNode(value: unknown): value is Node {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

export function isBox(value: unknown): value is Box {
  return isNode(value) && Object.getPrototypeOf(value) === Object.prototype;
}

export function isTableNode(value: unknown): value is Table {
  return isNode(value) && META in value && isTable(value as unknown as LuaValue);
}

const paths = new WeakMap<Proto, string | undefined>();

/** A function's name with those of the functions around it, unless one of them has none. */
export function pathOf(proto: Proto): string | undefined {
  if (!proto.parent) return proto.file;
  if (!paths.has(proto)) {
    const [outer, name] = [pathOf(proto.parent), definedName(proto)];
    paths.set(proto, outer && name && `${outer}\n${name}`);
  }
  return paths.get(proto);
}

/** A closure's slots are its boxes, by name. */
function slotsOf(node: Node): Slots {
  if (isBox(node)) return new Map(Object.entries(node).filter(([key]) => key !== STAMP));
  if (isTableNode(node)) {
    const slots: Slots = new Map(allKeys(node).map((key) => [key, rawGet(node, key)]));
    return metatableOf(node) ? slots.set(META, metatableOf(node)) : slots;
  }
  const { routine, upvalues = [] } = inspect(node) ?? {};
  const boxed = routine?.scope.upvalues.flatMap((variable, at) =>
    variable.boxed ? [[boxKey(variable.name), upvalues[at]] as const] : [],
  );
  return new Map(boxed);
}

export function readSlot(node: Node, key: unknown): unknown {
  if (isBox(node)) return node[key as string];
  return key === META ? (metatableOf(node as Table) ?? undefined) : rawGet(node as Table, key as LuaValue);
}

/** For tables and boxes: a closure keeps the boxes that it was made with. */
export function writeSlot(node: Node, key: unknown, value: unknown): void {
  if (isBox(node)) node[key as string] = value as LuaValue;
  else if (key === META) setMetatable(node as Table, (value as Table | undefined) ?? null);
  else rawSet(node as Table, key as LuaValue, value as LuaValue);
}

/** Every node that a world can reach, with its slots.  */
export function survey(world: World, otherRoots: readonly Node[] = []): Map<Node, Slots> {
  const found = new Map<Node, Slots>();
  const queue = new Set<Node>([world.globals, ...world.locals.values(), ...otherRoots]);
  for (const node of queue) {
    const slots = slotsOf(node);
    found.set(node, slots);
    for (const [key, value] of slots) {
      if (isNode(key)) queue.add(key);
      if (isNode(value)) queue.add(value);
    }
  }
  return found;
}

/** Puts back the slots that a survey found. */
export function restore(nodes: ReadonlyMap<Node, Slots>): void {
  for (const [node, slots] of nodes) {
    if (!isBox(node) && !isTableNode(node)) continue;
    for (const key of slotsOf(node).keys()) if (!slots.has(key)) writeSlot(node, key, undefined);
    for (const [key, value] of slots) if (!Object.is(readSlot(node, key), value)) writeSlot(node, key, value);
  }
}

/** Names the locals of a file's top level, leaving out those in loops, of which there are many each. */
export function nameFileLevel(main: Proto, locals: readonly ScopedVariable[], names: WeakMap<Variable, string>): void {
  const seen = new Map<string, number>();
  const loops = main.code.flatMap((_, pc) => {
    const target = jumpTarget(main, pc) ?? main.code.length;
    return target <= pc ? [{ from: target, to: pc }] : [];
  });
  for (const local of locals) {
    if (!local.boxed || loops.some(({ from, to }) => from <= local.start && local.end <= to + 1)) continue;
    seen.set(local.name, (seen.get(local.name) ?? 0) + 1);
    names.set(local, `${main.file}\n${local.name}\n${seen.get(local.name)}`);
  }
}
