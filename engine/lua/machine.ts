// What the two tiers have in common: installing libraries, making globals and passing results.

import { MAX_MEMORY_BYTES } from "../cartridge/limits.ts";
import { type AttachmentKind, Attachments, type Cell } from "./attachments.ts";
import { chainTooLong, checkResultCount, MAX_METATABLE_CHAIN } from "./bounds.ts";
import type { Proto, Site } from "./bytecode.ts";
import type { ErrorReport, LuaError } from "./errors.ts";
import type {
  Attachment,
  Callable,
  Caught,
  Dialect,
  Library,
  Lua,
  LuaOptions,
  Member,
  ScriptedFunction,
  Task,
  Tier,
  Visitor,
} from "./lua.ts";
import { type Census, type Heap, Memory, type Tally } from "./memory.ts";
import { reportOf } from "./report.ts";
import { integer, type Schema, type State, view } from "./schema.ts";
import { catchable, type Vocabulary } from "./traceback.ts";
import type { LuaFunction, LuaObject, LuaTable, LuaThread, LuaType, LuaValue, PlainData } from "./values.ts";
import { Watchdog, type Watched } from "./watchdog.ts";
import { clearWeakTables } from "./weak.ts";

/** A `return` lists at most one value a register. */
const RESULT_SLOTS = 256;
/** Compiling, beside a turn of a loop. */
const WORK_PER_SOURCE_BYTE = 10;

/** Far from the numbers that ticks give. */
const FIRST_VIEW_ID = 2 ** 30;

function qualifiedName(library: Library, member: Member): string {
  return library.name === "_G" ? member.name : `${library.name}.${member.name}`;
}

/** Hears of what is about to change, so that a snapshot can copy it first. */
export interface Journal {
  /** A table, a box or a coroutine. */
  touchObject(object: object): void;
  touchCell(cell: Cell): void;
  touchState(object: object, schema: Schema): void;
}

export abstract class Machine implements Lua, Watched, Heap {
  abstract readonly tier: Tier;
  /** A function returns its first result. This is how many there are, and `more` holds the others, from index 1. */
  count = 1;
  readonly more: LuaValue[] = Array.from({ length: RESULT_SLOTS }, () => undefined);
  readonly watchdog: Watchdog;
  readonly memory: Memory;
  vocabulary: Vocabulary = new Map();
  globals!: LuaTable;
  tracesCalls = false;
  caught: Caught | undefined = undefined;
  handling: LuaError | undefined = undefined;
  /** The names of the functions that `locate`, without their libraries'. */
  protected readonly locating = new Set<string>();
  /** Set while states are kept. */
  journal: Journal | undefined = undefined;
  /** Empty unless the machine is `inspectable`. */
  readonly attachments = new Attachments((cell) => this.journal?.touchCell(cell));
  /** For each kind of `closures`, how to make one whose state is yet to be attached. */
  readonly closureMakers = new Map<AttachmentKind, () => LuaFunction>();
  readonly lockedMetatables: LuaTable[] = [];
  protected readonly originals = new Map<string, LuaFunction>();
  protected natives: ReadonlyMap<string, Callable> = new Map();
  private libraries: readonly Library[] = [];
  viewing = false;
  /** The last numbers that `idOf` gave. */
  readonly idCounts = { tick: 0, view: FIRST_VIEW_ID };
  private readonly ids: Record<"tick" | "view", Attachment<number>>;

  constructor(readonly options: LuaOptions) {
    this.memory = new Memory(this, options.memoryLimit ?? MAX_MEMORY_BYTES);
    this.watchdog = new Watchdog(options, this);
    this.ids = {
      tick: this.attachment("tostring", integer(0)),
      view: this.attachment("tostring in a draw", view(integer(0))),
    };
  }

  abstract typeOf(value: LuaValue): LuaType;
  abstract isTable(value: LuaValue): value is LuaTable;
  abstract isFunction(value: LuaValue): value is LuaFunction;
  abstract parameterCount(callee: LuaFunction): number;
  /** Adds all that an object keeps alive, other than its attachments. */
  abstract addReferences(object: object, tally: Tally): void;
  abstract newTable(): LuaTable;
  abstract get(table: LuaTable, key: LuaValue): LuaValue;
  abstract set(table: LuaTable, key: LuaValue, value: LuaValue): void;
  abstract length(table: LuaTable): number;
  abstract next(table: LuaTable, key: LuaValue): LuaValue;
  abstract keys(table: LuaTable): LuaValue[];
  abstract getMetatable(value: LuaValue): LuaTable | undefined;
  abstract setMetatable(table: LuaTable, metatable: LuaTable | undefined): void;
  abstract bind(name: string, callable: Callable): LuaFunction;
  abstract check(source: string, file: string, dialect?: Dialect): Proto;
  abstract protoOf(callee: LuaFunction): Proto | undefined;
  abstract calls(most: number): Site[];
  abstract addRoots(census: Census): void;
  abstract addContents(object: object, census: Census): void;
  abstract call(callee: LuaValue, ...values: LuaValue[]): LuaValue[];
  /** Makes a chunk's function; a hidden one is left out of tracebacks. */
  protected abstract loadChunk(source: string, file: string, environment: LuaValue, hidden: boolean): LuaFunction;
  protected abstract run(callee: LuaValue, values: LuaValue[]): Task<LuaValue[]>;
  protected abstract primitive(name: string): LuaFunction;
  protected abstract setStringMetatable(metatable: LuaTable): void;

  handicap(): number {
    return 1;
  }

  install(libraries: readonly Library[]): void {
    this.libraries = libraries;
    const vocabulary = new Map<string, string[]>([["_G", libraries.map(({ name }) => name)]]);
    const natives: [string, Callable][] = [];
    const scripts: [string, ScriptedFunction][] = [];
    for (const library of libraries) {
      const names = library.members.map(({ name }) => name);
      vocabulary.set(library.name, [...(vocabulary.get(library.name) ?? []), ...names]);
      for (const member of library.members) {
        const name = qualifiedName(library, member);
        if (member.kind !== "constant" && member.locates) this.locating.add(member.name);
        if (member.kind === "native") natives.push([name, member]);
        if (member.kind === "scripted") scripts.push([name, member]);
        if (member.kind === "primitive") this.originals.set(name, this.primitive(name));
      }
    }
    this.vocabulary = vocabulary;
    this.natives = new Map(natives);
    for (const [index, bound] of this.bindAll(natives).entries()) this.originals.set(natives[index][0], bound);
    this.installScripts(scripts);
  }

  protected bindAll(natives: readonly [string, Callable][]): LuaFunction[] {
    return natives.map(([name, callable]) => this.bind(name, callable));
  }

  private installScripts(scripts: readonly [string, ScriptedFunction][]): void {
    const shared = this.makeGlobals((member) => member.kind !== "constant");
    this.setStringMetatable(this.from({ __index: this.get(shared, "string") }));
    this.set(shared, "undoing", this.primitive("undoing"));
    const inherit = this.from({ __index: shared });
    for (const [name, script] of scripts) {
      const made = this.whenNeeded(name, () => this.loadScript(name, script, inherit));
      this.originals.set(name, made);
      const [library, member] = name.includes(".") ? name.split(".") : ["_G", name];
      this.set(this.get(shared, library) as LuaTable, member, made);
    }
  }

  private loadScript(name: string, { source, helpers = {} }: ScriptedFunction, inherit: LuaTable): LuaFunction {
    const bound = this.bindAll(Object.values(helpers).map((helper) => [name, helper]));
    const environment = this.from(Object.fromEntries(Object.keys(helpers).map((helper, at) => [helper, bound[at]])));
    this.setMetatable(environment, inherit);
    return this.loadChunk(source, name, environment, true);
  }

  /** The function that a chunk returns. A tier may put off loading the chunk until that function is called. */
  protected whenNeeded(_name: string, load: () => LuaFunction): LuaFunction {
    return this.call(load())[0] as LuaFunction;
  }

  protected makeGlobals(wanted: (member: Member) => boolean): LuaTable {
    const globals = this.newTable();
    this.set(globals, "_G", globals);
    for (const library of this.libraries) {
      const table = (this.get(globals, library.name) as LuaTable | undefined) ?? this.newTable();
      for (const name of [library.name, ...(library.aliases ?? [])]) this.set(globals, name, table);
      for (const member of library.members.filter(wanted)) {
        const value = member.kind === "constant" ? member.value() : this.originals.get(qualifiedName(library, member));
        this.set(table, member.name, value);
      }
    }
    return globals;
  }

  newGlobals(): LuaTable {
    this.globals = this.makeGlobals(() => true);
    this.setStringMetatable(this.from({ __index: this.get(this.globals, "string") }));
    for (const library of this.libraries) library.opened?.(this.get(this.globals, library.name) as LuaTable);
    return this.globals;
  }

  original(name: string): LuaFunction {
    const found = this.originals.get(name);
    if (!found) throw new Error(`No library has a function ${name}.`);
    return found;
  }

  load(source: string, file: string, environment: LuaValue): LuaFunction {
    this.spend(source.length * WORK_PER_SOURCE_BYTE);
    return this.loadChunk(source, file, environment, false);
  }

  *enter(callee: LuaValue, ...values: LuaValue[]): Task<LuaValue[]> {
    this.watchdog.start();
    try {
      this.memory.beginCall();
      return yield* this.run(callee, values);
    } finally {
      this.watchdog.stop();
      this.caught = undefined;
      this.handling = undefined;
    }
  }

  /** The error that `pcall` or `coroutine.resume` gives the game. Anything else is thrown on. */
  catch(thrown: unknown, thread?: LuaThread): LuaError {
    const error = catchable(thrown);
    // A native may have worked long before it failed, and beside a throw a look at the clock costs nothing.
    this.checkTime();
    this.caught = { error, thread };
    return error;
  }

  checkTime(): void {
    this.watchdog.checkTime();
  }

  made(text: string): string {
    this.memory.addString(text.length);
    return text;
  }

  weigh(handle: LuaTable, bytes: number): void {
    this.memory.addBuffers(handle, bytes);
  }

  isLocked(value: LuaValue): boolean {
    return this.lockedMetatables.includes(this.getMetatable(value) as LuaTable);
  }

  spend(units: number): void {
    this.watchdog.spend(units);
  }

  closures<T>(name: string, schema: Schema, make: (state: () => T) => LuaFunction): (state: T) => LuaFunction {
    if (!this.options.inspectable) return (state) => make(() => state);
    const states = this.attachment<T>(name, schema);
    const blank = (): LuaFunction => {
      const made: LuaFunction = make(() => states.get(made) as T);
      return made;
    };
    this.closureMakers.set(this.attachments.kinds.at(-1) as AttachmentKind, blank);
    return (state) => {
      const made = blank();
      states.set(made, state);
      return made;
    };
  }

  attachment<T>(name: string, schema: Schema): Attachment<T> {
    return this.options.inspectable ? this.attachments.declare(name, schema) : new WeakMap<LuaObject, T>();
  }

  lockedMetatable(events: Record<string, LuaFunction>): LuaTable {
    const metatable = this.from({ ...events, __metatable: false });
    this.lockedMetatables.push(metatable);
    return metatable;
  }

  touch(object: object, schema: Schema): void {
    this.journal?.touchState(object, schema);
  }

  clearWeakTables(roots: State): boolean {
    if (!this.options.inspectable) return false;
    const [mainThread] = this.call(this.original("coroutine.running"));
    return clearWeakTables(this, roots, [mainThread, ...this.originals.values()]);
  }

  idOf(value: LuaObject): number {
    const side = this.viewing ? "view" : "tick";
    const known = this.ids.tick.get(value) ?? this.ids[side].get(value);
    if (known !== undefined) return known;
    this.ids[side].set(value, ++this.idCounts[side]);
    return this.idCounts[side];
  }

  slice(list: LuaTable, first: number, count: number): LuaValue[] {
    const values: LuaValue[] = [];
    for (let step = 0; step < count; step++) values.push(this.get(list, first + step));
    return values;
  }

  setItems(list: LuaTable, values: LuaValue[]): void {
    for (let at = 0; at < values.length; at++) this.set(list, at + 1, values[at]);
  }

  insert(list: LuaTable, position: number, value: LuaValue): void {
    for (let at = this.length(list); at >= position; at--) this.set(list, at + 1, this.get(list, at));
    this.set(list, position, value);
  }

  remove(list: LuaTable, position: number): void {
    const last = this.length(list);
    for (let at = position; at < last; at++) this.set(list, at, this.get(list, at + 1));
    this.set(list, last, undefined);
  }

  each(table: LuaTable, visit: Visitor): void {
    for (const key of this.keys(table)) visit(this.get(table, key), key);
  }

  index(table: LuaTable, key: LuaValue): LuaValue {
    let holder = table;
    for (let step = 0; step < MAX_METATABLE_CHAIN; step++) {
      const value = this.get(holder, key);
      const metatable = value === undefined ? this.getMetatable(holder) : undefined;
      const handler = metatable && this.get(metatable, "__index");
      if (this.isFunction(handler)) return this.call(handler, holder, key)[0];
      if (!this.isTable(handler)) return value;
      holder = handler;
    }
    throw chainTooLong("__index");
  }

  from(data: readonly PlainData[] | { readonly [key: string]: PlainData }): LuaTable {
    const table = this.newTable();
    if (Array.isArray(data)) for (const [index, item] of data.entries()) this.set(table, index + 1, this.toValue(item));
    else
      for (const key of Object.keys(data)) this.set(table, key, this.toValue((data as Record<string, PlainData>)[key]));
    return table;
  }

  private toValue(data: PlainData): LuaValue {
    if (typeof data !== "object" || data === null) return data ?? undefined;
    const isPlain = Array.isArray(data) || Object.getPrototypeOf(data) === Object.prototype;
    return isPlain ? this.from(data as PlainData[]) : (data as LuaObject);
  }

  pair(first: LuaValue, second: LuaValue): LuaValue {
    this.count = 2;
    this.more[1] = second;
    return first;
  }

  results(values: readonly LuaValue[]): LuaValue {
    checkResultCount(values.length);
    this.count = values.length;
    for (let i = 1; i < values.length; i++) this.more[i] = values[i];
    return values[0];
  }

  /** All results of the call that has just returned `first`. */
  collect(first: LuaValue): LuaValue[] {
    const values = this.count > 0 ? [first] : [];
    for (let i = 1; i < this.count; i++) values.push(this.more[i]);
    return values;
  }

  report(error: LuaError): ErrorReport {
    return reportOf(error, this, this.watchdog);
  }
}
