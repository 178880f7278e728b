// Writes a console's state as tokens (tokens.ts). reader.ts takes the same steps in the same order.
//
// The walk is breadth first and starts at the globals, so it needs no deep recursion, and the first difference between
// two states is the one with the shortest path in the game's own names. Devices come after all that Lua can reach.

import type { Cell } from "../attachments.ts";
import { STATUSES } from "../binding/coroutines.ts";
import type { Routine } from "../compiled/chunk.ts";
import { BODY, type FrameRecord, Thread } from "../compiled/convention.ts";
import { type Coroutine, STATE } from "../compiled/coroutines.ts";
import { FIRST_SLOT, type FrameSource, type Slot, siteOf } from "../compiled/frames.ts";
import { OBSERVING } from "../compiled/heap.ts";
import { type Box, type Closure, reveal } from "../compiled/inspect.ts";
import { fields, ITEMS, isPart, OTHERS, type Table, ZERO } from "../compiled/layout.ts";
import { metatableOf } from "../compiled/meta.ts";
import { orders } from "../compiled/order.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import { isView } from "../schema.ts";
import type { LuaObject, LuaValue } from "../values.ts";
import type { Shadow } from "./device-watch.ts";
import { ENGINE_FRAMES, isItself, isShared, Origin, type Subject } from "./format.ts";
import { formOf } from "./forms.ts";
import { isBox, keyOfBox, recordsOf, stampOf } from "./images.ts";
import { KEY, METATABLE, ORDER, type Place, WRITTEN } from "./paths.ts";
import { type Sink, Unexpected } from "./sinks.ts";
import { type Output, StateWriter } from "./state-writer.ts";
import { Tag, type Token } from "./tokens.ts";

/** A server runs its other rooms when a game's clock is read, so a long walk reads it now and then. */
const CONTAINERS_PER_LOOK = 1024;

/** What has changed since a snapshot. What the older tables hold is left to replayed.ts. */
export interface Changes {
  epoch: number;
  /** Whether an object is older than the snapshot, though it has been written since. */
  isOlder(object: object): boolean;
  /** The older boxes and coroutines. */
  written: readonly object[];
  /** These may be old or new. */
  unstamped: readonly object[];
  /** The older objects whose attachments were used. */
  owners: readonly object[];
  /** The devices' objects, in place of all their state. */
  parts: readonly Shadow[];
}

export interface WriteOptions {
  /** Whether the view's state is included. */
  withView?: boolean;
  /** Whether the tokens stay in this console. A native that has no name, such as a test's, is then its own token. */
  isLocal?: boolean;
  /** Writes only these, and all that is new below them. An older object is its own token, so this `isLocal`. */
  since?: Changes;
  /** It is filled with where each object was first met. */
  origins?: Map<object, Place>;
}

/** Thrown where a `Comparer` meets a token that is not the expected one. */
export class Mismatch {
  constructor(
    readonly place: Place,
    readonly here: Token,
    readonly there: Token,
  ) {}
}

/** Thrown for something that cannot be written. */
export class Unwritable {
  constructor(
    readonly place: Place,
    readonly problem: string,
  ) {}
}

export class Writer implements Output {
  steps: unknown[] = [];
  private owner: object | undefined = undefined;
  private readonly unchangedUpTo: number;
  private readonly ids = new Map<object, number>();
  /** The tables, boxes and coroutines whose contents are yet to be written, and the objects whose attachments are. */
  private readonly containers: object[] = [];
  private containersDone = 0;
  private readonly owners: LuaObject[] = [];
  private readonly state: StateWriter;

  constructor(
    private readonly subject: Subject,
    readonly sink: Sink,
    private readonly options: WriteOptions = {},
  ) {
    this.unchangedUpTo = options.since?.epoch ?? Number.NEGATIVE_INFINITY;
    this.state = new StateWriter(this, options.withView ?? false, options.since !== undefined);
  }

  /** Writes the state, or else only some values. */
  write(only?: readonly LuaValue[]): void {
    try {
      if (!only) this.writeAll();
      for (const value of only ?? []) {
        this.at(value as object, KEY);
        this.value(value);
        this.writeContainers();
      }
    } catch (thrown) {
      if (!(thrown instanceof Unexpected)) throw thrown;
      if (thrown.index !== undefined) this.steps.push(thrown.index);
      throw new Mismatch(this.place(), thrown.here, thrown.there);
    }
  }

  private writeAll(): void {
    const { names, roots, lua } = this.subject;
    const permanents = names.all();
    const { since } = this.options;
    if (since) this.writeOlder(since);
    for (const name in since ? {} : roots) {
      this.at(undefined, name);
      this.state.write(...roots[name]);
      this.writeContainers();
    }
    // What the game has dropped comes back with the next script's globals, and keeps its number for `tostring`.
    for (const object of since ? [] : permanents) {
      if (!lua.attachments.of(object) || this.ids.has(object) || this.cellsOf(object).length === 0) continue;
      this.permanent(object);
      this.number(object);
    }
    this.put(Tag.end);
    for (let at = 0; at < this.owners.length; at++) {
      if (lua.attachments.of(this.owners[at])) this.writeCells(this.owners[at], at);
    }
    this.put(Tag.end);
  }

  put(token: Token): void {
    this.sink.put(token);
  }

  meet(object: object): void {
    const { origins } = this.options;
    if (origins && !origins.has(object)) origins.set(object, this.place());
  }

  typeOf(value: LuaValue): string {
    return this.subject.lua.typeOf(value);
  }

  fail(problem: string): never {
    throw new Unwritable(this.place(), problem);
  }

  value(value: LuaValue): void {
    if (typeof value === "function") this.callee(value);
    else if (typeof value !== "object") this.put(value);
    else if (!(value instanceof Thread)) this.container(value, Tag.table);
    else if (!this.permanent(value)) this.container(value, Tag.thread);
  }

  private writeOlder({ written, unstamped, owners, parts }: Changes): void {
    for (const object of written) {
      this.at(object, WRITTEN);
      this.put(object as Token);
      this.contents(object);
    }
    this.at(undefined, WRITTEN);
    this.put(Tag.end);
    for (const object of unstamped) this.enlist(object);
    for (const object of owners) if (!this.ids.has(object)) this.number(object);
    this.writeContainers();
    for (const { image, schema, view } of parts) {
      if (view && isView(view) && !this.options.withView) continue;
      this.owner = image.target;
      this.steps.length = 0;
      this.state.write(image.target, schema);
      this.writeContainers();
    }
  }

  private place(): Place {
    return { owner: this.owner, steps: [...this.steps] };
  }

  private at(owner: object | undefined, step: unknown): void {
    this.owner = owner;
    if (this.steps.length !== 1) this.steps.length = 1;
    this.steps[0] = step;
  }

  private number(object: object): void {
    this.ids.set(object, this.ids.size);
    this.owners.push(object as LuaObject);
    this.options.origins?.set(object, this.place());
  }

  private enlist(object: object): void {
    if (this.ids.has(object)) return;
    this.number(object);
    if (typeof object === "object") this.containers.push(object);
  }

  private cite(object: object): boolean {
    const id = this.ids.get(object);
    if (id === undefined) return false;
    this.put(Tag.seen);
    this.put(id);
    return true;
  }

  private container(object: object, tag: symbol): void {
    const isOlder =
      this.options.since &&
      ((stampOf(object) ?? Number.NaN) <= this.unchangedUpTo || this.options.since.isOlder(object));
    if (isOlder) this.put(object as Token);
    else if (!this.cite(object)) {
      this.put(tag);
      this.enlist(object);
    }
  }

  private permanent(object: object): boolean {
    const name = this.subject.names.nameOf(object);
    if (name === undefined) return false;
    this.put(Tag.permanent);
    this.put(name);
    return true;
  }

  private callee(value: object): void {
    if (this.permanent(value)) return;
    // The code swap wraps each file's function.
    const callee = (value as { [BODY]?: object })[BODY] ?? value;
    if (this.cite(callee)) return;
    const closure = reveal(callee);
    if (closure) {
      this.define(callee, closure);
      this.cite(callee);
      return;
    }
    const { attachments, closureMakers } = this.subject.lua;
    const cell = attachments.of(callee as LuaObject)?.find(({ kind }) => closureMakers.has(kind));
    if (!cell) {
      if (!this.options.isLocal) this.fail("is a native that has no name");
      this.put(callee as Token);
      return;
    }
    this.put(Tag.nativeClosure);
    this.put(cell.kind.index);
    this.number(callee);
  }

  /** A closure is made from its upvalues, so the closures among those come first. The chain may be very long. */
  private define(callee: object, closure: Closure): void {
    if (!this.firstUndefined(closure)) {
      this.closure(callee, closure);
      return;
    }
    const waiting = new Map([[callee, closure]]);
    const stack = [callee];
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      const innards = waiting.get(top) as Closure;
      const needed = this.firstUndefined(innards);
      if (needed && waiting.has(needed[0])) this.fail("is a function that a reload has tied to itself");
      if (needed) {
        waiting.set(...needed);
        stack.push(needed[0]);
      } else this.closure(stack.pop() as object, innards);
    }
  }

  private closure(callee: object, { routine, upvalues }: Closure): void {
    const { owner, steps } = this;
    this.put(Tag.closure);
    this.routine(routine);
    const constants = this.subject.names.constantsOf(routine);
    const variables = routine.scope.upvalues;
    this.steps = [undefined];
    for (let at = 0; at < variables.length; at++) {
      if (!isItself(routine, at) && !constants?.has(variables[at])) this.variable(variables[at], upvalues[at]);
    }
    this.owner = owner;
    this.steps = steps;
    this.number(callee);
  }

  private firstUndefined({ routine, upvalues }: Closure): [object, Closure] | undefined {
    for (let at = 0; at < upvalues.length; at++) {
      const variable = routine.scope.upvalues[at];
      if (isShared(variable) || isItself(routine, at)) continue;
      const held = variable.boxed ? (upvalues[at] as Box)[keyOfBox(upvalues[at] as Box)] : upvalues[at];
      if (typeof held !== "function") continue;
      const callee: object = (held as { [BODY]?: object })[BODY] ?? held;
      const closure = this.ids.has(callee) || this.subject.names.nameOf(callee) ? undefined : reveal(callee);
      if (closure) return [callee, closure];
    }
    return undefined;
  }

  private routine({ proto: { file, hidden }, chunk, position }: Routine): void {
    const origin = hidden
      ? Origin.Engine
      : this.subject.sourceOf(file) === chunk.source
        ? Origin.Cartridge
        : Origin.Loaded;
    this.put(origin);
    this.put(file);
    if (origin !== Origin.Engine) this.put(chunk.hasTableEnvironment);
    if (origin === Origin.Loaded) this.put(chunk.source);
    if (origin === Origin.Cartridge && chunk.hasTableEnvironment) this.subject.names.chunks.set(file, chunk);
    this.put(position);
  }

  private variable(variable: NonNullable<Slot["variable"]>, held: unknown): void {
    this.at(undefined, variable.name);
    if (isShared(variable)) this.container(held as Box, Tag.box);
    else this.value(variable.boxed ? (held as Box)[keyOfBox(held as Box)] : (held as LuaValue));
  }

  private writeContainers(): void {
    while (this.containersDone < this.containers.length) {
      this.contents(this.containers[this.containersDone++]);
      if (this.containersDone % CONTAINERS_PER_LOOK === 0) this.subject.lua.options.now();
    }
  }

  private contents(object: object): void {
    if (object instanceof Thread) this.coroutine(object as Coroutine);
    else if (!isBox(object)) this.table(object as Table);
    else {
      this.at(undefined, keyOfBox(object).slice(1));
      this.value(object[keyOfBox(object)]);
    }
  }

  private table(table: Table): void {
    const { steps } = this;
    this.at(table, METATABLE);
    const metatable = metatableOf(table);
    const locked = metatable ? this.subject.lua.lockedMetatables.indexOf(metatable) : -1;
    if (locked >= 0) this.put(Tag.lockedMetatable);
    this.value(locked >= 0 ? locked : (metatable ?? undefined));
    const properties = fields(table);
    if (metatable) {
      const form = formOf(table);
      const values = form.read(table);
      for (const at of form.alphabetical) if (values[at] !== undefined) this.field(form.names[at], values[at]);
    } else for (const key in properties) if (!isPart(key)) this.field(key, properties[key]);
    steps[0] = KEY;
    this.put(Tag.end);
    const items = table[ITEMS];
    for (let at = 0; at <= items.length; at++) {
      steps[0] = at + 1;
      if (at < items.length) this.value(items[at]);
      else this.put(Tag.end);
    }
    steps[0] = 0;
    this.value(table[ZERO]);
    const pairs = table[OTHERS]?.pairs();
    if (pairs) for (let at = 0; at < pairs.length; at += 2) this.entry(pairs[at], pairs[at + 1]);
    steps[0] = KEY;
    this.put(Tag.end);
    steps[0] = ORDER;
    const order = orders.get(table);
    this.put(order?.first);
    if (!order) return;
    this.put(order.stale);
    this.values(order.keys);
    this.values(order.dropped);
  }

  private field(key: string, value: LuaValue): void {
    this.steps[0] = KEY;
    this.put(key);
    this.steps[0] = key;
    this.value(value);
  }

  private entry(key: LuaValue, value: LuaValue): void {
    this.steps[0] = KEY;
    this.value(key);
    this.steps[0] = key;
    this.value(value);
  }

  private values(values: readonly LuaValue[]): void {
    for (const value of values) this.value(value);
    this.put(Tag.end);
  }

  private coroutine(coroutine: Coroutine): void {
    const state = coroutine[STATE];
    this.at(coroutine, Symbol.for("(status)"));
    this.put(STATUSES.indexOf(state.status));
    this.value(state.body as LuaValue);
    for (const record of recordsOf(state)) if (record[0] !== OBSERVING) this.frame(coroutine, record);
    this.at(coroutine, Symbol.for("(where it waits)"));
    this.put(Tag.end);
  }

  private frame(coroutine: Coroutine, record: FrameRecord): void {
    this.at(coroutine, Symbol.for("(where it waits)"));
    const own = ENGINE_FRAMES.indexOf(record[0] as FrameSource);
    this.put(own);
    if (own < 0) this.routine(record[0] as Routine);
    this.put(record[1] as number);
    const constants = own < 0 ? this.subject.names.constantsOf(record[0] as Routine) : undefined;
    for (const [at, { variable, holds }] of siteOf(record).slots.entries()) {
      if (holds === "watched") continue;
      const held = record[FIRST_SLOT + at];
      this.at(coroutine, Symbol.for("(a value in a waiting call)"));
      if (variable) {
        if (!constants?.has(variable as Variable)) this.variable(variable, held);
      } else if (holds !== "values" && holds !== "keys") this.value(held as LuaValue);
      else {
        this.put(held !== undefined);
        if (held) this.values(held as LuaValue[]);
      }
    }
  }

  private cellsOf(owner: LuaObject): Cell[] {
    const cells = this.subject.lua.attachments.of(owner) ?? [];
    return cells.filter(({ value, kind }) => value !== undefined && (this.options.withView || !isView(kind.schema)));
  }

  private writeCells(owner: LuaObject, id: number): void {
    for (const { kind, value } of this.cellsOf(owner)) {
      this.at(owner, Symbol.for(`(${kind.name})`));
      this.put(id);
      this.put(kind.index);
      this.state.write(value, kind.schema);
      this.writeContainers();
    }
  }
}
