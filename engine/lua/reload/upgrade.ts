// Replaces old functions with new ones wherever the running game holds them. Each closure is made again from its new
// code and its own variables, so a method that `new` has copied, or one made in a constructor, keeps its state.

import type { Proto } from "../bytecode.ts";
import type { Routine } from "../compiled/chunk.ts";
import { boxKey } from "../compiled/convention.ts";
import { inspect } from "../compiled/inspect.ts";
import { rawGet, rawSet, type Table } from "../compiled/table.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import type { LuaValue } from "../values.ts";
import { isBox, isNode, isTableNode, type Node, pathOf, type Slots, type World, writeSlot } from "./graph.ts";
import type { Edit } from "./merge.ts";
import type { Match } from "./pairing.ts";

/** Each new routine by its path. A path that two functions share names neither. */
function byPath(routines: readonly Routine[]): Map<unknown, Routine | undefined> {
  const found = new Map<unknown, Routine | undefined>();
  for (const routine of routines) {
    const path = pathOf(routine.proto);
    if (path !== undefined) found.set(path, found.has(path) ? undefined : routine);
  }
  return found;
}

export class Upgrade {
  private readonly named: Map<unknown, Routine | undefined>;
  /** Functions that the top level puts in the same place, which is how one without a name is known. */
  private readonly placed = new Map<Proto, Routine>();
  private readonly replacements = new Map<unknown, unknown>();

  /** `routines` are those of the changed files. `carry` brings a closure over from the new rehearsal. */
  constructor(
    private readonly fileLevel: WeakMap<Variable, string>,
    private readonly live: World,
    routines: readonly Routine[],
    matches: Iterable<Match>,
    carry: (value: unknown) => unknown,
  ) {
    this.named = byPath(routines);
    for (const { before, after, live: initial } of matches) {
      const [old, fresh] = [inspect(before), inspect(after)];
      if (!old || !fresh) continue;
      if (old.routine !== fresh.routine) this.placed.set(old.routine.proto, fresh.routine);
      this.replacements.set(initial, old.routine === fresh.routine ? initial : carry(after));
    }
  }

  /** The function that takes this one's place, which may be itself. */
  replacementOf(value: unknown): unknown {
    if (typeof value !== "function") return value;
    if (!this.replacements.has(value)) this.replacements.set(value, this.remake(value) ?? value);
    return this.replacements.get(value);
  }

  private remake(value: Node): unknown {
    const closure = inspect(value);
    if (!closure) return undefined;
    const { proto, scope } = closure.routine;
    const routine = this.placed.get(proto) ?? this.named.get(pathOf(proto));
    if (!routine || routine === closure.routine) return undefined;
    const own = new Map(scope.upvalues.map((variable, at) => [boxKey(variable.name), closure.upvalues[at]]));
    const upvalues = routine.scope.upvalues.map((variable) => {
      if (!variable.boxed) return this.live.globals;
      const id = this.fileLevel.get(variable);
      return id === undefined ? own.get(boxKey(variable.name)) : this.live.locals.get(id);
    });
    // New code that needs a variable which this closure never had cannot be given to it.
    const fits = upvalues.every((upvalue, at) => !routine.scope.upvalues[at].boxed || isBox(upvalue));
    return fits ? routine.make(...upvalues) : undefined;
  }

  apply(nodes: ReadonlyMap<Node, Slots>): void {
    for (const [node, slots] of nodes) {
      if (typeof node === "function") continue;
      for (const [key, value] of slots) {
        const [newKey, newValue] = [this.replacementOf(key), this.replacementOf(value)];
        if (newKey !== key) writeSlot(node, key, undefined);
        if (newKey !== key || !Object.is(newValue, value)) writeSlot(node, newKey, newValue);
      }
    }
  }
}

/** `new` gives each object a copy of its class, which gets the class's new methods and edited defaults too. */
export function editCopies(edits: readonly Edit[], nodes: ReadonlyMap<Node, Slots>): void {
  const copies = [...nodes.keys()].filter(
    (node): node is Table => isTableNode(node) && rawGet(node, "__index") === node,
  );
  for (const { table, key, before, after } of edits) {
    if (isNode(before) || isTableNode(after)) continue;
    const methods = [...(nodes.get(table) ?? [])].filter(
      ([name, value]) => typeof value === "function" && name !== key,
    );
    for (const copy of copies) {
      const shared = methods.filter(([name, value]) => rawGet(copy, name as LuaValue) === value).length;
      if (shared * 2 > methods.length && rawGet(copy, key as LuaValue) === before)
        rawSet(copy, key as LuaValue, after as LuaValue);
    }
  }
}
