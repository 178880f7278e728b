// The boundary between Lua and the rest of the engine. Both tiers implement `Lua`, and everything that a game can
// call is declared once as a member of a `Library`. From that come the bindings, the editor stubs and the reference.
import type { Proto, Site } from "./bytecode.ts";
import type { ErrorReport, LuaError } from "./errors.ts";
import type { Schema, State } from "./schema.ts";
import type { LuaFunction, LuaObject, LuaTable, LuaThread, LuaType, LuaValue, PlainData } from "./values.ts";

/** The ways to run Lua, of which a host chooses one. */
export const TIERS = ["compiled", "fengari"] as const;
export type Tier = (typeof TIERS)[number];

/** Tiny's Lua is Mote's without `//` and the bitwise operators. */
export type Dialect = "mote" | "tiny";

export interface LuaOptions {
  /** Where a page forbids `eval`, the interpreter is used whatever this says. */
  tier: Tier;
  /** Milliseconds on any clock. Only the watchdog reads it. */
  now(): number;
  timeoutSeconds: number;
  /** Whether a slow device, or the interpreter, is given longer than that. */
  adaptsTimeout?: boolean;
  /** The most bytes that the game may hold in Lua, by estimate. Without it, `MAX_MEMORY_BYTES`. */
  memoryLimit?: number;
  /** Whether JavaScript's own heap is nearly full, where that can be known. */
  isOutOfMemory?(): boolean;
  /** Keeps what a reload and the debugger need, at a small cost in speed. */
  live?: boolean;
  /** Lets closures and suspended coroutines be looked into, as weak tables and snapshots need. Yields are slower. */
  inspectable?: boolean;
  /** Compiles in the write barrier that snapshots need. It goes with `inspectable`. */
  keepsStates?: boolean;
  /** The game's files by their paths. Machines that are given the same map share the code that is made from them. */
  sources?: ReadonlyMap<string, string>;
}

/** A value that the engine keeps for each of some Lua objects. */
export interface Attachment<T> {
  get(owner: LuaObject): T | undefined;
  set(owner: LuaObject, value: T): void;
}

/** Work that runs Lua. It yields only when the debugger pauses, and goes on from there at the next `next()`. */
export type Task<T = void> = Generator<void, T, void>;

export type Visitor = (value: LuaValue, key: LuaValue) => void;

export interface Caught {
  error: LuaError;
  /** The coroutine that it ended. */
  thread?: LuaThread;
}

export interface Lua {
  readonly tier: Tier;
  /** The globals of the script that was started last. */
  readonly globals: LuaTable;
  /** Set during `_draw(alpha)`. `idOf` then counts apart, so that the display's rate cannot change a tick's numbers. */
  viewing: boolean;

  /** Sets what games can call. Call it once, before `newGlobals`. */
  install(libraries: readonly Library[]): void;
  /** Makes new globals with new copies of every library, and makes them current. */
  newGlobals(): LuaTable;
  /** A library function as it was installed, such as "math.floor", whatever a game has done to its name. */
  original(name: string): LuaFunction;
  /** Compiles a chunk, or throws a `LuaError`. `source` and `file` are Lua strings. */
  load(source: string, file: string, environment: LuaValue): LuaFunction;
  /** Throws a `LuaError` if the source does not compile. */
  check(source: string, file: string, dialect?: Dialect): Proto;
  /** The host's way into Lua, under the watchdog. Gives all results, or throws a `LuaError`. */
  enter(callee: LuaValue, ...values: LuaValue[]): Task<LuaValue[]>;
  /** A native's way back into Lua. The callee cannot yield or be paused, so hot callbacks belong in `scripted`. */
  call(callee: LuaValue, ...values: LuaValue[]): LuaValue[];
  /** Whether `calls` must know of every call in code that is loaded from now on, which makes that code slower. */
  tracesCalls: boolean;
  /** The game's calls in progress, innermost first. Unless it `tracesCalls`, only a function that `locates` can ask. */
  calls(most: number): Site[];
  /** The last error that `pcall` or `coroutine.resume` caught during this call from the host. */
  readonly caught: Caught | undefined;
  /** The error whose `xpcall` handler is running. */
  handling: LuaError | undefined;
  report(error: LuaError): ErrorReport;
  /** Tells the watchdog of long work in a native. A unit is about one turn of a tight loop. It may throw. */
  spend(units: number): void;
  /** Counts a string that a native has built, and that may be long, against the limit on memory. It may throw. */
  made(text: string): string;
  /** The same for the bytes outside Lua that a new handle keeps alive. */
  weigh(handle: LuaTable, bytes: number): void;

  typeOf(value: LuaValue): LuaType;
  isTable(value: LuaValue): value is LuaTable;
  isFunction(value: LuaValue): value is LuaFunction;
  /** A number for an object, from a counter, so that it is the same on every run. */
  idOf(value: LuaObject): number;
  /** How many named parameters a Lua function declares; 0 for a native. */
  parameterCount(callee: LuaFunction): number;
  /** Undefined for a native. */
  protoOf(callee: LuaFunction): Proto | undefined;
  /** Whether a value has a metatable from `lockedMetatable`. */
  isLocked(value: LuaValue): boolean;

  newTable(): LuaTable;
  /** `get`, `set`, `length`, `next` and `keys` are raw: they ignore metatables. */
  get(table: LuaTable, key: LuaValue): LuaValue;
  set(table: LuaTable, key: LuaValue, value: LuaValue): void;
  length(table: LuaTable): number;
  /** The values of `count` keys from `first` on, in a new array. */
  slice(list: LuaTable, first: number, count: number): LuaValue[];
  /** Sets the keys from 1 on. The table may keep the array. */
  setItems(list: LuaTable, values: LuaValue[]): void;
  /** Moves the items from `position`, which is in the list, to its end up by one, and puts `value` there. */
  insert(list: LuaTable, position: number, value: LuaValue): void;
  /** Moves the items after `position`, which is in the list, down over it. */
  remove(list: LuaTable, position: number): void;
  /** The key after `key`: the first for nil, and nil after the last. */
  next(table: LuaTable, key: LuaValue): LuaValue;
  /** Every key, 1 to n first. It tells the watchdog. */
  keys(table: LuaTable): LuaValue[];
  /** Visits every entry, raw, without allocating. `visit` must not change the table. */
  each(table: LuaTable, visit: Visitor): void;
  /** Reads a field through `__index`. */
  index(table: LuaTable, key: LuaValue): LuaValue;
  getMetatable(value: LuaValue): LuaTable | undefined;
  setMetatable(table: LuaTable, metatable: LuaTable | undefined): void;
  /** Builds new tables from plain data. Its strings must be Lua strings already. */
  from(data: readonly PlainData[] | { readonly [key: string]: PlainData }): LuaTable;

  /**
   * A native as a value, such as an iterator. `name` is what its errors call it. To be saved it must have no state and
   * be made before `install`, or else come from `closures`. The next three are also for before `install`.
   */
  bind(name: string, callable: Callable): LuaFunction;
  /** Gives a maker of natives that each have state of their own, which they must read anew at each call. */
  closures<T>(name: string, schema: Schema, make: (state: () => T) => LuaFunction): (state: T) => LuaFunction;
  /** Takes the place of a WeakMap whose keys are Lua objects, and is saved. `schema` describes a value. */
  attachment<T>(name: string, schema: Schema): Attachment<T>;
  /** A metatable that games cannot reach, and so never changes. */
  lockedMetatable(events: Record<string, LuaFunction>): LuaTable;
  /** Call it before changing an object that is saved as `still(schema)`. */
  touch(object: object, schema: Schema): void;
  /** Between ticks, on an `inspectable` machine. `roots` is the devices' state. It gives whether any entry went. */
  clearWeakTables(roots: State): boolean;
  /** For a native with two results: `return lua.pair(x, y)`. */
  pair(first: LuaValue, second: LuaValue): LuaValue;
  /** For a native with any number of results, none included: `return lua.results(values)`. */
  results(values: readonly LuaValue[]): LuaValue;
}

/** See params.ts. */
export interface Param<T> {
  name: string;
  type: string;
  takes: "one" | "rest" | "count";
  optional: boolean;
  whenOmitted?: { value: T };
  /** Whether a number's fraction makes no difference, so that a caller may drop it. */
  truncates?: boolean;
  read(value: LuaValue, lua: Lua): T;
}

/** A native that returns nothing gives nil. */
// biome-ignore lint/suspicious/noConfusingVoidType: a native may end in a call to a void method.
export type NativeResult = LuaValue | void;

export interface Callable {
  params: readonly Param<unknown>[];
  run(...values: unknown[]): NativeResult;
}

export interface Documented {
  name: string;
  /** A sentence or two for the reference and for editors. */
  doc: string;
}

export interface Signature extends Documented {
  params: readonly Param<unknown>[];
  /** The results, in the notation of the Lua language server: `number`, `string?, integer`. */
  returns?: string;
  /** Lua that runs without error as a whole game. */
  example: string;
  /** Whether it asks `calls` for the line that called it. */
  locates?: boolean;
}

export interface NativeFunction extends Signature, Callable {
  kind: "native";
}

/** A function written in Lua, hidden from tracebacks. It may call back into the game, which may yield. */
export interface ScriptedFunction extends Signature {
  kind: "scripted";
  /**
   * A chunk that returns the function. Its globals are `helpers`, its own copy of the libraries, and
   * `undoing(undo, token, f, ...)`, which calls `f` and, if anything is thrown through it, the native `undo(token)`.
   */
  source: string;
  /** Natives for `source` alone. Their errors carry this function's name. */
  helpers?: Record<string, Callable>;
}

/** A function that each tier has to supply for itself, such as `pcall`. */
export interface PrimitiveFunction extends Signature {
  kind: "primitive";
}

export interface Constant extends Documented {
  kind: "constant";
  type: string;
  /** Called each time a script starts. */
  value(): LuaValue;
}

export type Member = NativeFunction | ScriptedFunction | PrimitiveFunction | Constant;

/** An opaque object that a library hands out (see handles.ts). */
export interface HandleDescription extends Documented {
  properties: readonly (Documented & { type: string; writable: boolean })[];
  methods: readonly Signature[];
}

/** A global table. Several may share a name, and are then merged; the members of `_G` are globals themselves. */
export interface Library {
  name: string;
  /** Given by one of the libraries that share a name. */
  doc?: string;
  /** Other globals that hold the same table. */
  aliases?: readonly string[];
  members: readonly Member[];
  handles?: readonly HandleDescription[];
  /** Called with the library's new table each time a script starts, once all libraries are in `lua.globals`.
   * A code swap makes scratch globals for a while, so whatever this keeps must be kept by `lua.globals`. */
  opened?(table: LuaTable): void;
}

/** What a host that takes saves gives to a console. */
export interface CodeSwapper {
  /** False for a game that was loaded as bytes, until its next script starts. */
  readonly knowsGame: boolean;
  /**
   * Puts changed files, by path and all as Lua strings, into the running game. If something else has changed
   * that top levels read, `asBefore` runs a task with that as it was.
   */
  swap(changed: ReadonlyMap<string, string>, asBefore?: <T>(task: Task<T>) => Task<T>): Task;
  /** Runs a task, and then undoes what it wrote to the game's tables and variables. */
  undoing(task: Task): Task;
}
