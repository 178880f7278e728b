// A paused game's calls and variables, read from what its twins last yielded.

import { callable } from "../binding/declare.ts";
import { any } from "../binding/params.ts";
import type { Routine } from "../compiled/chunk.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import { boxKey } from "../compiled/convention.ts";
import { type Coroutine, STATE } from "../compiled/coroutines.ts";
import type { Stack } from "../compiled/heap.ts";
import { type Box, valueIn } from "../compiled/inspect.ts";
import { touch } from "../compiled/stamp.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import { engineError, LuaError } from "../errors.ts";
import { describeFunction } from "../naming.ts";
import { fromLuaString, toLuaString } from "../strings.ts";
import type { LuaFunction, LuaTable, LuaValue } from "../values.ts";
import { outerLocal } from "./outer-locals.ts";

/** One call of a twin. */
export type Call = [routine: Routine, ...upvalues: unknown[]];
/** Each local in scope is there as its value or its box. */
export type Snapshot = [pc: number, ...locals: unknown[]];

export interface NamedValue {
  name: string;
  value: LuaValue;
}

/** A variable, and where a call or a snapshot holds it or its box. */
interface Binding {
  variable: Variable;
  holder: unknown[];
  at: number;
}

function shown({ variable, holder, at }: Binding): NamedValue {
  return { name: variable.name, value: valueIn(variable, holder[at]) };
}

/** The stacks in use, from the running coroutine's out to the host's. */
export function activeStacks(lua: CompiledLua): Stack[] {
  const stacks: Stack[] = [];
  for (let each: Coroutine = lua.coroutines.current; each[STATE].resumer; each = each[STATE].resumer)
    stacks.push(each[STATE]);
  return [...stacks, lua.rootStack];
}

/** A call in progress. Its text is JavaScript text. */
export class DebugFrame {
  readonly file: string;
  readonly line: number;
  private readonly localBindings: Binding[];
  private readonly upvalueBindings: Binding[];
  private readonly routine: Routine;

  /** A call that is paused `beforeLine` takes its locals back from the snapshot when it goes on. */
  constructor(
    private readonly lua: CompiledLua,
    call: Call,
    snapshot: Snapshot,
    private readonly beforeLine = false,
  ) {
    const [[routine], [pc]] = [call, snapshot];
    const { proto, scope } = routine;
    this.routine = routine;
    this.file = fromLuaString(proto.file);
    this.line = proto.lines[pc];
    // A loop's own state has names in brackets.
    this.localBindings = scope.active[pc]
      .map((variable, at) => ({ variable, holder: snapshot, at: at + 1 }))
      .filter(({ variable }) => !variable.name.startsWith("("));
    this.upvalueBindings = scope.upvalues.map((variable, at) => ({ variable, holder: call, at: at + 1 }));
  }

  /** Such as `function 'move'`. */
  get name(): string {
    return fromLuaString(describeFunction(this.routine.proto));
  }

  get locals(): NamedValue[] {
    return this.localBindings.map(shown);
  }

  get upvalues(): NamedValue[] {
    return this.upvalueBindings.map(shown).filter(({ name }) => name !== "_ENV");
  }

  private find(name: LuaValue): Binding | undefined {
    const own = [...this.upvalueBindings, ...this.localBindings].findLast(({ variable }) => variable.name === name);
    if (own) return own;
    const box = outerLocal(this.lua, this.routine.proto, name);
    return (
      box && { variable: { name: name as string, captured: true, assigned: true, boxed: true }, holder: [box], at: 0 }
    );
  }

  private assign(binding: Binding, value: LuaValue): void {
    const { variable, holder, at } = binding;
    if (variable.boxed) touch(this.lua, holder[at] as Box);
    if (variable.boxed) (holder[at] as Box)[boxKey(variable.name)] = value;
    else if (this.beforeLine && this.localBindings.includes(binding)) holder[at] = value;
    else throw engineError(`the local '${variable.name}' cannot be changed in the middle of a line`);
  }

  private environment(): LuaTable {
    const { lua } = this;
    const read = callable([any("self"), any("name")], (_, name) => {
      const found = this.find(name);
      return found ? shown(found).value : lua.index(lua.globals, name);
    });
    const write = callable([any("self"), any("name"), any("value")], (_, name, value) => {
      const found = this.find(name);
      if (found) this.assign(found, value);
      else lua.set(lua.globals, name, value);
    });
    const environment = lua.newTable();
    lua.setMetatable(
      environment,
      lua.from({ __index: lua.bind("debugger", read), __newindex: lua.bind("debugger", write) }),
    );
    return environment;
  }

  private compile(source: string): LuaFunction {
    const environment = this.environment();
    try {
      return this.lua.load(`return ${source}`, "eval", environment);
    } catch (thrown) {
      if (!(thrown instanceof LuaError)) throw thrown;
      return this.lua.load(source, "eval", environment);
    }
  }

  /** Runs an expression or a statement with this call's variables in scope. It throws a `LuaError` if that fails. */
  evaluate(source: string): LuaValue[] {
    const { lua } = this;
    // The game may have stopped between a call and the use of its results.
    const { count, pending } = lua;
    const more = [...lua.more];
    try {
      return lua.call(this.compile(toLuaString(source)));
    } finally {
      Object.assign(lua, { count, pending });
      Object.assign(lua.more, more);
    }
  }
}

/** The game's calls, innermost first, through every coroutine that is running. */
export function pausedFrames(lua: CompiledLua, beforeLine: boolean): DebugFrame[] {
  return activeStacks(lua)
    .flatMap(({ frames, places }) => (places.slice(0, frames.length) as ([Call, Snapshot] | undefined)[]).reverse())
    .flatMap((place) => (place && !place[0][0].proto.hidden ? [place] : []))
    .map((place, depth) => new DebugFrame(lua, ...place, beforeLine && depth === 0));
}
