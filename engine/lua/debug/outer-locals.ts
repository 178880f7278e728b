// A function holds only the outer locals that it uses. An author who evaluates another of the file's locals means that
// one, not a global of the same name, so it is borrowed from any function that does hold it.
import type { Local, Proto } from "../bytecode.ts";
import { inspect } from "../compiled/inspect.ts";
import type { Table } from "../compiled/table.ts";
import type { ScopedVariable, Variable } from "../compiled/translate/variables.ts";
import { engineError } from "../errors.ts";
import { survey } from "../swap/graph.ts";
import type { LuaTable, LuaValue } from "../values.ts";

export interface Binding {
  variable: Variable;
  held: unknown;
}

/** A search goes through all of the game's state, and a condition asks at every pass. */
const found = new WeakMap<Local, { globals: LuaTable; binding: Binding }>();

function mainOf(proto: Proto): Proto {
  return proto.parent ? mainOf(proto.parent) : proto;
}

function search(globals: LuaTable, main: Proto, { name, start, end }: Local): Binding | undefined {
  for (const node of survey({ globals: globals as Table, locals: new Map() }).keys()) {
    const closure = inspect(node);
    if (!closure || mainOf(closure.routine.proto) !== main) continue;
    const variables = closure.routine.scope.upvalues as ScopedVariable[];
    const at = variables.findIndex((each) => each.name === name && each.start === start && each.end === end);
    if (at >= 0) return { variable: variables[at], held: closure.upvalues[at] };
  }
  return undefined;
}

/** The local of an enclosing function that `name` means inside `proto`, if any. It throws if its value is out of reach. */
export function outerLocal(globals: LuaTable, proto: Proto, name: LuaValue): Binding | undefined {
  const { parent, madeAt } = proto;
  if (!parent) return undefined;
  // A `local function` comes into scope just after it is made.
  const local = parent.locals.findLast((each) => each.name === name && each.start <= madeAt + 1 && madeAt < each.end);
  if (!local) return outerLocal(globals, parent, name);
  const known = found.get(local);
  if (known?.globals === globals) return known.binding;
  // A function's locals exist once for each of its calls, so another closure's may not be this one's.
  const binding = parent.parent ? undefined : search(globals, parent, local);
  if (!binding) throw engineError(`the local '${name}' is out of reach, since this function does not use it`);
  found.set(local, { globals, binding });
  return binding;
}
