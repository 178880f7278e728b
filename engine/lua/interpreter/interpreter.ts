// The tier that needs no `eval`: fengari's own interpreter, behind the `Lua` interface.

import type { CallInfo, Continuation, JsFunction, LClosure, State, Table } from "fengari/src/*";
import { nameFault, readArguments } from "../binding/arguments.ts";
import {
  type CoroutineStatus,
  cannotYield,
  coroutineParam,
  notACoroutine,
  resumeProblem,
} from "../binding/coroutines.ts";
import { callable } from "../binding/declare.ts";
import { callback } from "../binding/params.ts";
import { MAX_NESTING } from "../bounds.ts";
import { canReturn, type Proto, type Site } from "../bytecode.ts";
import { engineError } from "../errors.ts";
import type { Callable, Dialect, LuaOptions, Task } from "../lua.ts";
import { Machine } from "../machine.ts";
import type { Census, Tally } from "../memory.ts";
import { addFrame, asLuaError } from "../traceback.ts";
import type { LuaFunction, LuaTable, LuaThread, LuaType, LuaValue } from "../values.ts";
import { NATIVE_COST } from "../watchdog.ts";
import { adopt, placeOf, protoOf } from "./hooks.ts";
import { api, calls, debug, defs, objects, STATUS, states, TYPES, tables, unwrap, wrap } from "./internals.ts";
import { countString } from "./meter.ts";
import { keysOf, nextKey } from "./order.ts";
import { newState, parse } from "./parse.ts";
import { addContents } from "./sizes.ts";
import { push, takeAll, thrownIn } from "./stack.ts";

/** Instructions between two looks at the clock. */
const HOOK_INTERVAL = 1000;
const BYTES_PER_INSTRUCTION = 16;
/** About how many times as long as the compiled tier it takes. */
const HANDICAP = 60;

const raw = (table: LuaTable): Table => table as unknown as Table;
const asValue = <T extends LuaValue>(object: object | null | undefined): T => object as T;

export class Interpreter extends Machine {
  readonly tier = "fengari";
  private readonly hook = (): void => {
    // For closures and stacks, which fengari makes with no way in.
    this.memory.room -= HOOK_INTERVAL * BYTES_PER_INSTRUCTION;
    this.watchdog.check();
  };
  private readonly root = newState();
  /** What `coroutine.running` gives outside any coroutine. */
  private readonly main = this.newThread();
  private coroutine = this.main;
  /** The coroutines, and the calls from the host and from natives, that are under way. */
  private readonly threads: State[] = [];
  /** The coroutine behind each result of `coroutine.wrap`. */
  private readonly wrapped = new WeakMap<object, State>();
  private readonly statuses = new WeakMap<State, CoroutineStatus>([[this.main, "running"]]);

  constructor(options: LuaOptions) {
    super(options);
    this.root.l_G.meter = this;
    // fengari calls this before it unwinds, with the calls still there to be read.
    this.root.l_G.atnativeerror = (L) => {
      const slot = L.stack[L.top - 1];
      slot.value = this.trace(slot.value, L.ci);
      return 1;
    };
  }

  /** Adds the calls up to the nearest `pcall` or `undoing`. An error that either throws on comes here again. */
  private trace(thrown: unknown, innermost: CallInfo): unknown {
    const error = asLuaError(thrown);
    if (!error) return thrown;
    for (let call = innermost; call.previous; call = call.previous) {
      const place = placeOf(call);
      if (place) addFrame(error, place.proto, place.pc, this.vocabulary);
      else if (call.func.value === this.protect && !(error.fatal && call === innermost.previous)) break;
      else if (call.func.value === this.undoing && call !== innermost.previous) break;
    }
    return error;
  }

  private newThread(): State {
    // Each thread counts its instructions afresh, so many short ones would never reach the watchdog.
    this.spend(HOOK_INTERVAL);
    const thread = states.lua_newthread(this.root);
    calls.adjust_top(this.root, this.root.top - 1);
    debug.lua_sethook(thread, this.hook, defs.LUA_MASKCOUNT, HOOK_INTERVAL);
    return thread;
  }

  /** `while true do ... end` with no way out needs no more time to show that it is endless. */
  override handicap(): number {
    // In a coroutine, or under `pcall`, such a loop may be meant to end by a yield or an error.
    let isStuck = false;
    for (let call = this.threads[0]?.ci; call?.previous; call = call.previous) {
      const place = placeOf(call);
      if (call.func.value === this.protect) isStuck = false;
      else if (place && !canReturn(place)) isStuck = true;
    }
    return isStuck ? 1 : HANDICAP;
  }

  typeOf(value: LuaValue): LuaType {
    if (value === undefined) return "nil";
    if (typeof value !== "object") return typeof value as LuaType;
    return this.isTable(value) ? "table" : this.isFunction(value) ? "function" : "thread";
  }

  isTable(value: LuaValue): value is LuaTable {
    return value instanceof tables.Table;
  }

  isFunction(value: LuaValue): value is LuaFunction {
    return typeof value === "function" || value instanceof objects.LClosure;
  }

  parameterCount(callee: LuaFunction): number {
    return typeof callee === "function" ? 0 : (callee as unknown as LClosure).p.numparams;
  }

  addRoots(census: Census): void {
    for (const root of [this.globals, ...this.threads]) census.add(root);
  }

  addContents(object: object, census: Census): void {
    addContents(object, census);
  }

  addReferences(object: object, tally: Tally): void {
    // A coroutine that failed keeps its stack.
    if (this.statuses.get(object as State) !== "dead") addContents(object, tally);
    tally.add(this.wrapped.get(object));
  }

  newTable(): LuaTable {
    return asValue(tables.luaH_new(this.root));
  }

  get(table: LuaTable, key: LuaValue): LuaValue {
    const entry = raw(table).strong.get(key);
    return entry && unwrap(entry.value);
  }

  set(table: LuaTable, key: LuaValue, value: LuaValue): void {
    if (typeof value === "string") countString(this.root, value.length);
    tables.luaH_setfrom(this.root, raw(table), wrap(key), wrap(value));
    // Forgets which metamethods it was known to lack.
    raw(table).flags = 0;
  }

  length(table: LuaTable): number {
    return tables.luaH_getn(raw(table));
  }

  next(table: LuaTable, key: LuaValue): LuaValue {
    return nextKey(raw(table), key);
  }

  keys(table: LuaTable): LuaValue[] {
    this.spend(raw(table).strong.size);
    return keysOf(raw(table));
  }

  getMetatable(value: LuaValue): LuaTable | undefined {
    if (typeof value === "string") return asValue(this.root.l_G.mt[TYPES.LUA_TSTRING] ?? undefined);
    return this.isTable(value) ? asValue(raw(value).metatable ?? undefined) : undefined;
  }

  setMetatable(table: LuaTable, metatable: LuaTable | undefined): void {
    raw(table).metatable = metatable ? raw(metatable) : null;
  }

  protected setStringMetatable(metatable: LuaTable): void {
    this.root.l_G.mt[TYPES.LUA_TSTRING] = raw(metatable);
  }

  bind(name: string, { params, run }: Callable): LuaFunction {
    return asValue((L: State): number => {
      this.watchdog.spend(NATIVE_COST);
      this.count = 1;
      try {
        return push(L, this.collect(run(...readArguments(params, takeAll(L), this)) as LuaValue));
      } catch (thrown) {
        throw nameFault(thrown, name, params);
      }
    });
  }

  check(source: string, file: string, dialect?: Dialect): Proto {
    return parse(this.root, source, file, false, dialect).proto;
  }

  protoOf(callee: LuaFunction): Proto | undefined {
    return typeof callee === "function" ? undefined : protoOf(callee as unknown as LClosure);
  }

  calls(most: number): Site[] {
    // As on the other tier, so that a game cannot come to rely on more.
    const wanted = this.tracesCalls ? most : 1;
    const calls: Site[] = [];
    for (const thread of this.threads.toReversed()) {
      for (let call = thread.ci; call.previous && calls.length < wanted; call = call.previous) {
        const place = placeOf(call);
        if (place && !place.proto.hidden) calls.push(place);
      }
    }
    this.spend(calls.length);
    return calls;
  }

  protected loadChunk(source: string, file: string, environment: LuaValue, hidden: boolean): LuaFunction {
    const { proto, closure } = parse(this.root, source, file, hidden);
    adopt(closure.p, proto);
    closure.upvals[0].setfrom(wrap(environment));
    return asValue(closure);
  }

  // biome-ignore lint/correctness/useYield: only the compiled tier can be paused.
  protected *run(callee: LuaValue, values: LuaValue[]): Task<LuaValue[]> {
    return this.call(callee, ...values);
  }

  call(callee: LuaValue, ...values: LuaValue[]): LuaValue[] {
    if (this.threads.length >= MAX_NESTING) throw engineError("stack overflow");
    // A thread of its own keeps this call's frames apart from its caller's.
    const thread = this.newThread();
    push(thread, [callee, ...values]);
    thread.nCcalls = this.active.nCcalls;
    const status = this.inside(thread, () => api.lua_pcallk(thread, values.length, defs.LUA_MULTRET, 0, 0, null));
    this.count = 1;
    if (status !== STATUS.LUA_OK) throw thrownIn(thread);
    return takeAll(thread);
  }

  private get active(): State {
    return this.threads.at(-1) ?? this.main;
  }

  private inside(thread: State, work: () => number): number {
    this.threads.push(thread);
    try {
      return work();
    } finally {
      this.threads.pop();
    }
  }

  private readonly finishProtected: Continuation = (L, status) => {
    const succeeded = status === STATUS.LUA_OK || status === STATUS.LUA_YIELD;
    return push(L, succeeded ? [true, ...takeAll(L)] : [false, this.catch(thrownIn(L)).value]);
  };

  private readonly protect: JsFunction = (L) => {
    if (L.top === L.ci.funcOff + 1) push(L, [undefined]);
    const count = L.top - L.ci.funcOff - 2;
    return this.finishProtected(L, api.lua_pcallk(L, count, defs.LUA_MULTRET, 0, 0, this.finishProtected));
  };

  private readonly undoing: JsFunction = (L) => {
    const [undo, token, ...call] = takeAll(L);
    const finish: Continuation = (_, status) => {
      if (status === STATUS.LUA_OK || status === STATUS.LUA_YIELD) return push(L, takeAll(L));
      const thrown = thrownIn(L);
      this.call(undo, token);
      throw thrown;
    };
    return finish(L, api.lua_pcallk(L, push(L, call) - 1, defs.LUA_MULTRET, 0, 0, finish));
  };

  private create(body: LuaFunction): State {
    const thread = this.newThread();
    push(thread, [body]);
    this.statuses.set(thread, "suspended");
    return thread;
  }

  /** Gives what the coroutine yields or returns, or throws its error. */
  private resume(thread: State, from: State, values: LuaValue[]): LuaValue[] {
    const problem = resumeProblem(this.statuses.get(thread) as CoroutineStatus, this.threads.length);
    if (problem) throw engineError(problem);
    const outer = this.coroutine;
    this.coroutine = thread;
    this.statuses.set(outer, "normal").set(thread, "running");
    const status = this.inside(thread, () => calls.lua_resume(thread, from, push(thread, values)));
    this.coroutine = outer;
    this.statuses.set(outer, "running").set(thread, status === STATUS.LUA_YIELD ? "suspended" : "dead");
    if (status > STATUS.LUA_YIELD) throw thrownIn(thread);
    return takeAll(thread);
  }

  private readonly primitives: Record<string, JsFunction | Callable> = {
    pcall: this.protect,
    undoing: this.undoing,
    "coroutine.create": callable([callback("body")], (body) => asValue<LuaThread>(this.create(body))),
    "coroutine.wrap": callable([callback("body")], (body) => {
      const thread = this.create(body);
      const resume: JsFunction = (L) => push(L, this.resume(thread, L, takeAll(L)));
      this.wrapped.set(resume, thread);
      return asValue<LuaFunction>(resume);
    }),
    "coroutine.resume": (L) => {
      const [thread, ...values] = takeAll(L);
      if (!(thread instanceof states.lua_State)) throw notACoroutine(thread, this);
      try {
        return push(L, [true, ...this.resume(thread, L, values)]);
      } catch (thrown) {
        return push(L, [false, this.catch(thrown, asValue<LuaThread>(thread)).value]);
      }
    },
    "coroutine.yield": (L) => {
      if (L.nny > 0) throw cannotYield(this.coroutine !== this.main);
      return calls.lua_yield(L, L.top - L.ci.funcOff - 1);
    },
    "coroutine.status": callable([coroutineParam], (thread) => this.statuses.get(thread as unknown as State)),
    "coroutine.running": callable([], () => this.pair(asValue(this.coroutine), this.coroutine === this.main)),
    "coroutine.isyieldable": callable([], () => this.active.nny === 0),
  };

  protected primitive(name: string): LuaFunction {
    const found = this.primitives[name];
    return typeof found === "function" ? asValue(found) : this.bind(name, found);
  }
}
