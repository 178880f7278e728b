// The default tier: fengari's bytecode, translated to JavaScript for the browser's JIT. Start with convention.ts.

import { MAX_NESTING } from "../bounds.ts";
import type { Proto, Site } from "../bytecode.ts";
import { engineError } from "../errors.ts";
import { newState, parse } from "../interpreter/parse.ts";
import type { Callable, Dialect, Member, Task, Visitor } from "../lua.ts";
import { Machine } from "../machine.ts";
import type { Census, Tally } from "../memory.ts";
import type { State } from "../schema.ts";
import { fromLuaString } from "../strings.ts";
import type { LuaFunction, LuaTable, LuaType, LuaValue } from "../values.ts";
import { Callables } from "./callables.ts";
import { type Chunk, type ChunkOptions, linkChunk, type Routine } from "./chunk.ts";
import {
  type Callee,
  type Core,
  isTable,
  LUA_FUNCTION_NAME,
  ON_HEAP,
  PENDING,
  passOn,
  spreadDepth,
} from "./convention.ts";
import { Coroutines } from "./coroutines.ts";
import { Families } from "./families.ts";
import { drive, Stack } from "./heap.ts";
import { Inheritance } from "./inheritance.ts";
import { reveal } from "./inspect.ts";
import { JoinedKeys } from "./joined-keys.ts";
import { BYTES, ITEMS, NO_ITEMS, OTHERS, type Shape, type Table } from "./layout.ts";
import { metaFor, NO_META, setMetatable } from "./meta.ts";
import { bindEach, sharedBinder } from "./natives.ts";
import { asCallee, metaOf, throughNative, typeName } from "./operations.ts";
import { allKeys, eachEntry, nextKey, orders } from "./order.ts";
import { protectedCalls } from "./protect.ts";
import { runtimeFor } from "./runtime.ts";
import { Shapes } from "./shapes.ts";
import { sharedTranslation } from "./shared-code.ts";
import { addContents, addReferences } from "./sizes.ts";
import { touch } from "./stamp.ts";
import { canGrow, keepFast, List, rawGet, rawSet, removeItem } from "./table.ts";
import { Trail } from "./trail.ts";
import type { Links } from "./translate/unit.ts";
import { analyse, type Variable } from "./translate/variables.ts";
import { type Target, type Translation, translate } from "./translation.ts";

const asValue = (callee: Callee): LuaFunction => callee as unknown as LuaFunction;

/** What a twin asks under `live`. Each answers whether, or with what snapshot, to yield for a pause. */
export interface DebugHooks {
  reached(call: unknown[], snapshot: unknown[]): boolean;
  failed(call: unknown[], thrown: unknown, site: number, slots: unknown[][]): unknown[] | undefined;
}

/** A library function that is written in Lua. */
export interface LazyScript {
  loaded: Callee | undefined;
  load(): Callee;
}

export class CompiledLua extends Machine implements Core {
  readonly tier = "compiled";
  pending: Core["pending"] = undefined;
  stringMeta = NO_META;
  readonly inheritance = new Inheritance();
  nesting = 0;
  yieldable = false;
  readonly trail = new Trail();
  readonly live = this.options.live ?? false;
  readonly inspectable = this.options.inspectable ?? false;
  readonly keepsStates = this.options.keepsStates ?? false;
  record: Core["record"] = undefined;
  epoch = 0;
  debugger: DebugHooks | undefined = undefined;
  /** Set by the code swapper, which may load a file for the current globals itself. */
  loadFile?: (source: string, file: string) => Callee | undefined;
  /** Set by the code swapper: the box of a file's own local, by its place in `main.locals`. */
  fileLocal?: (main: Proto, index: number) => Record<string, LuaValue> | undefined;
  onTopLevelBox?: (variable: Variable, box: Record<string, LuaValue>) => void;
  /** Under `live`, the line that a file's top level is at. */
  topLine = 0;
  /** The stack of the host's call, when that runs on the heap. */
  rootStack = new Stack();
  readonly scripts = new Map<string, LazyScript>();
  /** Those that were bound before the libraries were installed. */
  private readonly earlyNatives: LuaFunction[] = [];
  /** Set by the code swapper: what it knows of the running game, and what to call when bytes have replaced that game. */
  swapper?: { state: State; loaded(): void };
  private readonly checked = new Map<string, { source: string; proto: Proto }>();
  readonly coroutines = new Coroutines(this);
  private readonly parser = newState();
  private readonly primitives = { ...protectedCalls(this), ...this.coroutines.primitives() };
  private readonly bindShared = sharedBinder(this);
  private readonly shapes = new Shapes(this.keepsStates ? this : undefined);
  private readonly List = (this.keepsStates ? this.shapes.get([]) : List) as Shape;
  readonly families = new Families(this.shapes);
  readonly callables = new Callables(this);
  readonly joinedKeys = new JoinedKeys();
  private nextItem: LuaFunction | undefined;
  private truncations: Target["originals"] | undefined;
  private readonly links: Omit<Links, "routines"> = {
    runtime: runtimeFor(this, this.List),
    original: (name) => this.originals.get(name),
    nextItem: () => {
      this.nextItem ??= this.call(this.original("ipairs"), this.newTable())[0] as LuaFunction;
      return this.nextItem;
    },
    row: (key) => this.inheritance.rowFor(key),
    shape: (keys, expected) => this.shapes.get(keys, expected),
  };

  copy(object: object): void {
    this.journal?.touchObject(object);
  }

  typeOf(value: LuaValue): LuaType {
    return typeName(value);
  }

  isTable(value: LuaValue): value is LuaTable {
    return isTable(value);
  }

  isFunction(value: LuaValue): value is LuaFunction {
    return typeof value === "function";
  }

  parameterCount(callee: LuaFunction): number {
    const { name, length } = callee as unknown as Callee;
    return name === LUA_FUNCTION_NAME ? length - 1 : 0;
  }

  protoOf(callee: LuaFunction): Proto | undefined {
    return reveal(callee)?.routine.proto;
  }

  calls(most: number): Site[] {
    const calls = this.trail.calls(most);
    this.spend(calls.length);
    return calls;
  }

  spreading(depth: number, count: number): number {
    return spreadDepth(this, depth, count);
  }

  addRoots(census: Census): void {
    census.add(this.globals);
  }

  addContents(object: object, census: Census): void {
    addContents(object, census);
  }

  addReferences(object: object, tally: Tally): void {
    addReferences(object, tally);
  }

  newTable(): LuaTable {
    this.memory.room -= BYTES.table + BYTES.list;
    return new this.List(NO_ITEMS, this.epoch);
  }

  get(table: LuaTable, key: LuaValue): LuaValue {
    return rawGet(table as Table, key);
  }

  set(table: LuaTable, key: LuaValue, value: LuaValue): void {
    this.memory.room -= BYTES.field;
    touch(this, table);
    rawSet(table as Table, key, value);
  }

  length(table: LuaTable): number {
    return (table as Table)[ITEMS].length;
  }

  override slice(list: LuaTable, first: number, count: number): LuaValue[] {
    const items = (list as Table)[ITEMS];
    const end = first - 1 + count;
    return first >= 1 && count > 0 && end <= items.length
      ? items.slice(first - 1, end)
      : super.slice(list, first, count);
  }

  override setItems(list: LuaTable, values: LuaValue[]): void {
    const table = list as Table;
    if (table[OTHERS] !== null || table[ITEMS].length > values.length || values.includes(undefined))
      super.setItems(list, values);
    else {
      this.memory.room -= BYTES.field * values.length;
      touch(this, table);
      table[ITEMS] = values;
    }
  }

  override insert(list: LuaTable, position: number, value: LuaValue): void {
    this.memory.room -= BYTES.item;
    touch(this, list);
    if (canGrow(list as Table)) (list as Table)[ITEMS].splice(position - 1, 0, value);
    else super.insert(list, position, value);
  }

  override remove(list: LuaTable, position: number): void {
    touch(this, list);
    removeItem(list as Table, position);
  }

  next(table: LuaTable, key: LuaValue): LuaValue {
    touch(this, table);
    return nextKey(table as Table, key);
  }

  keys(table: LuaTable): LuaValue[] {
    if (this.keepsStates && orders.has(table as Table)) touch(this, table);
    const keys = allKeys(table as Table);
    this.spend(keys.length);
    return keys;
  }

  override each(table: LuaTable, visit: Visitor): void {
    eachEntry(table as Table, visit);
  }

  getMetatable(value: LuaValue): LuaTable | undefined {
    return metaOf(this, value).metatable ?? undefined;
  }

  setMetatable(table: LuaTable, metatable: LuaTable | undefined): void {
    touch(this, table);
    setMetatable(table as Table, (metatable as Table | undefined) ?? null);
  }

  // Most games use few of the scripted functions, and compiling them all would double the time to start.
  protected override whenNeeded(name: string, load: () => LuaFunction): LuaFunction {
    const script: LazyScript = {
      loaded: undefined,
      load: () => {
        script.loaded ??= (load() as unknown as Callee)(0) as unknown as Callee;
        return script.loaded;
      },
    };
    this.scripts.set(name, script);
    return asValue((depth, ...values) => passOn(this, depth, script.loaded ?? script.load(), values));
  }

  /** The natives that every machine with these libraries has, each under a name of its own. */
  permanents(): [string, LuaFunction][] {
    const early = this.earlyNatives.map((native, at): [string, LuaFunction] => [`${at}`, native]);
    return [...this.originals, ["undoing", this.primitive("undoing")], ...early];
  }

  protected override makeGlobals(wanted: (member: Member) => boolean): LuaTable {
    for (const cache of [this.inheritance, this.families, this.callables]) cache.reset();
    const globals = super.makeGlobals(wanted) as Table;
    for (const name of this.vocabulary.keys()) keepFast(rawGet(globals, name) as Table);
    return globals;
  }

  protected setStringMetatable(metatable: LuaTable): void {
    this.stringMeta = metaFor(metatable as Table);
  }

  bind(name: string, callable: Callable): LuaFunction {
    const native = asValue(this.bindShared(name, callable));
    if (this.vocabulary.size === 0) this.earlyNatives.push(native);
    return native;
  }

  protected override bindAll(natives: readonly [string, Callable][]): LuaFunction[] {
    return bindEach(this, natives).map(asValue);
  }

  protected primitive(name: string): LuaFunction {
    const found = this.primitives[name];
    return typeof found === "function" ? asValue(found) : this.bind(name, found);
  }

  check(source: string, file: string, dialect?: Dialect): Proto {
    const { proto } = parse(this.parser, source, file, false, dialect);
    this.checked.set(file, { source, proto });
    return proto;
  }

  compile(source: string, file: string, { hasTableEnvironment, reuse }: ChunkOptions, hidden = false): Chunk {
    const { live, inspectable, keepsStates, tracesCalls, locating } = this;
    const kind = { live, inspectable, keepsStates, tracesCalls, hasTableEnvironment };
    const checked = this.checked.get(file);
    this.checked.delete(file);
    let reused: Map<Proto, Routine> | undefined;
    const make = (): Translation => {
      const { proto } = checked?.source === source ? checked : parse(this.parser, source, file, hidden);
      const scopes = analyse(proto, live && !hidden);
      reused = reuse?.(scopes);
      return translate(scopes, { ...kind, locating, originals: this.describeOriginals() }, reused);
    };
    const { sources } = this.options;
    // A game can `load` new text for ever, and a live one's code is replaced at each save.
    const isShared = sources && !live && (hidden || sources.get(fromLuaString(file)) === source);
    const translation = isShared
      ? sharedTranslation(sources, JSON.stringify([file, hidden, kind]), source, make)
      : make();
    return linkChunk(translation, this.links, { source, hasTableEnvironment }, reused);
  }

  private describeOriginals(): Target["originals"] {
    const truncating = (name: string): boolean[] =>
      this.natives.get(name)?.params.map(({ truncates }) => !!truncates) ?? [];
    this.truncations ??= new Map([...this.originals.keys()].map((name) => [name, truncating(name)]));
    return this.truncations;
  }

  protected loadChunk(source: string, file: string, environment: LuaValue, hidden: boolean): LuaFunction {
    const watched = environment === this.globals ? this.loadFile?.(source, file) : undefined;
    return asValue(
      watched ??
        this.compile(source, file, { hasTableEnvironment: isTable(environment) }, hidden).instantiate(environment),
    );
  }

  protected *run(callee: LuaValue, values: LuaValue[]): Task<LuaValue[]> {
    const stack = new Stack();
    this.rootStack = stack;
    this.trail.noted = undefined;
    // Only twins can be paused.
    let result = drive(this, stack, asCallee(this, callee)(this.debugger ? ON_HEAP : 0, ...values));
    while (result === PENDING) {
      yield;
      this.watchdog.start();
      result = drive(this, stack, undefined);
    }
    return this.collect(result);
  }

  // A native does not know how deep the stack is, so what it calls runs on the heap.
  call(callee: LuaValue, ...values: LuaValue[]): LuaValue[] {
    if (this.nesting >= MAX_NESTING) throw engineError("stack overflow");
    const { yieldable, debugger: hooks } = this;
    this.yieldable = false;
    this.debugger = undefined;
    this.nesting++;
    try {
      return this.collect(drive(this, new Stack(), asCallee(this, callee)(ON_HEAP, ...values)));
    } catch (thrown) {
      throw throughNative(thrown);
    } finally {
      this.yieldable = yieldable;
      this.debugger = hooks;
      this.nesting--;
      this.count = 1;
    }
  }
}
