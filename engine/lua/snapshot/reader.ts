// Reads a state into a console, in the steps of writer.ts.
//
// The tokens are untrusted. They can describe only Lua values, natives that have names, and frames at places where
// their functions really wait. Whatever generated code takes for granted is checked here: that a table's keys are
// bytes, that a box is never a value, and that each variable holds what the translator knew it to hold.
import { MAX_TABLE_ENTRIES } from "../../cartridge/limits.ts";
import { STATUSES } from "../binding/coroutines.ts";
import type { Chunk, Routine } from "../compiled/chunk.ts";
import { boxKey, type Callee, type FrameRecord, isTable, Thread } from "../compiled/convention.ts";
import { Coroutine, STATE } from "../compiled/coroutines.ts";
import { Entries } from "../compiled/entries.ts";
import { FIRST_SLOT, type Holds, type Slot } from "../compiled/frames.ts";
import { MAX_FRAMES } from "../compiled/heap.ts";
import type { Box } from "../compiled/inspect.ts";
import { fields, ITEMS, OTHERS, STAMP, type Table, ZERO } from "../compiled/layout.ts";
import { setMetatable } from "../compiled/meta.ts";
import { Order, orders } from "../compiled/order.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import type { Schema } from "../schema.ts";
import { isPosition, type LuaObject, type LuaValue } from "../values.ts";
import type { TokenReader } from "./bytes.ts";
import { ENGINE_FRAMES, isItself, isShared, Origin, type Subject } from "./format.ts";
import { isBox, keyOfBox, setFrames } from "./images.ts";
import { type Input, StateReader } from "./state-reader.ts";
import { damaged, Tag } from "./tokens.ts";

/** What these take in memory beyond their tokens: a byte of source once it is compiled, a register, an object. */
const SOURCE_BYTES = 400;
const REGISTER_BYTES = 16;
const OBJECT_BYTES = 96;

function fits(value: unknown, holds: Holds): boolean {
  if (holds === "object") return isTable(value as LuaValue);
  if (holds === "count") return typeof value === "number" && value >= 0 && (value | 0) === value;
  if (holds === "other") return value === undefined || typeof value === "boolean";
  return holds === "value" || typeof value === holds;
}

export class Reader implements Input {
  private readonly objects: object[] = [];
  private readonly containers: object[] = [];
  private containersDone = 0;
  private readonly state = new StateReader(this);
  /** By file and then by source: those with a table for `_ENV`, and the others. */
  private readonly chunks = [new Map<string, Map<string, Chunk>>(), new Map<string, Map<string, Chunk>>()];
  /** A metatable is set last, since what it means is read from its fields. */
  private readonly metatables: [Table, Table][] = [];

  constructor(
    private readonly subject: Subject,
    readonly tokens: TokenReader,
  ) {}

  read(): void {
    const { tokens } = this;
    const { lua, names, roots } = this.subject;
    for (const object of names.all()) {
      for (const { kind } of lua.attachments.of(object) ?? []) lua.attachments.set(object, kind, undefined);
    }
    for (const name in roots) {
      this.state.read(...roots[name]);
      this.readContainers();
    }
    while (!tokens.skip(Tag.end)) this.number(tokens.skip(Tag.permanent) ? this.named() : damaged("a name is missing"));
    while (!tokens.skip(Tag.end)) this.cell();
    if (!tokens.finished) damaged("it goes on after its end");
    for (const [table, metatable] of this.metatables) setMetatable(table, metatable);
    for (const { owner, kind } of this.nativeClosures) {
      if (!lua.attachments.of(owner)?.some((cell) => cell.kind === kind)) damaged("a function has no state");
    }
    this.state.finish();
  }

  private readonly nativeClosures: { owner: LuaObject; kind: unknown }[] = [];

  typeOf(value: LuaValue): string {
    return this.subject.lua.typeOf(value);
  }

  touch(object: object, schema: Schema): void {
    this.subject.lua.touch(object, schema);
  }

  value(): LuaValue {
    while (this.tokens.skip(Tag.closure)) this.objects.push(this.closure());
    return this.simpleValue();
  }

  private simpleValue(): LuaValue {
    const { tokens } = this;
    const { lua } = this.subject;
    const token = tokens.next();
    switch (token) {
      case Tag.seen: {
        const object = tokens.among(this.objects);
        return isBox(object) ? damaged("a variable stands for a value") : (object as LuaObject);
      }
      case Tag.table:
        return this.enlist(lua.newTable());
      case Tag.thread:
        return this.enlist(new Coroutine("dead")) as unknown as LuaObject;
      case Tag.permanent:
        return this.named();
      case Tag.nativeClosure: {
        const kind = tokens.among(lua.attachments.kinds);
        const owner = lua.closureMakers.get(kind)?.() ?? damaged("it names a function that Mote lacks");
        tokens.charge(4 * OBJECT_BYTES);
        this.nativeClosures.push({ owner, kind });
        return this.number(owner);
      }
      default:
        if (typeof token === "string") lua.memory.noteString(token.length);
        return typeof token === "symbol" || typeof token === "object" ? damaged("a value is missing") : token;
    }
  }

  private named(): LuaObject {
    return this.subject.names.find(this.tokens.string()) ?? damaged("it names a function that Mote lacks");
  }

  private number<T extends object>(object: T): T {
    this.objects.push(object);
    return object;
  }

  private enlist<T extends object>(object: T): T {
    this.tokens.charge(object instanceof Thread ? 4 * OBJECT_BYTES : OBJECT_BYTES);
    this.containers.push(object);
    return this.number(object);
  }

  private closure(): Callee {
    const routine = this.routine();
    const constants = this.subject.names.constantsOf(routine);
    const variables = routine.scope.upvalues;
    this.tokens.charge(OBJECT_BYTES + variables.length * REGISTER_BYTES);
    const upvalues = variables.map((variable, at) => {
      if (isItself(routine, at)) return variable.boxed ? this.box(variable.name, undefined) : undefined;
      if (constants?.has(variable)) return constants.get(variable);
      const isEnvironment = !("register" in variable) && routine.chunk.hasTableEnvironment;
      return this.variable(variable, isEnvironment ? "object" : "value", () => this.simpleValue());
    });
    const callee = routine.make(...upvalues);
    for (const [at, { boxed, name }] of variables.entries()) {
      if (boxed && isItself(routine, at)) (upvalues[at] as Box)[boxKey(name)] = callee as unknown as LuaValue;
    }
    return callee;
  }

  private routine(): Routine {
    const { tokens } = this;
    const { names, sourceOf } = this.subject;
    const origin = tokens.integer(Origin.Engine, Origin.Loaded);
    const file = tokens.string();
    if (origin === Origin.Engine) {
      const chunk = names.script(file)?.chunk ?? damaged("it names a function that Mote lacks");
      // The chunk itself has run, and only once.
      return chunk.routines[tokens.integer(1, chunk.routines.length - 1)];
    }
    const hasTableEnvironment = tokens.flag();
    const source =
      origin === Origin.Loaded ? tokens.string() : (sourceOf(file) ?? damaged("it names a file that the game lacks"));
    const bySource = this.chunks[Number(hasTableEnvironment)].get(file) ?? new Map<string, Chunk>();
    this.chunks[Number(hasTableEnvironment)].set(file, bySource);
    if (!bySource.has(source)) bySource.set(source, this.compile(source, file, hasTableEnvironment, origin));
    return tokens.among((bySource.get(source) as Chunk).routines);
  }

  private compile(source: string, file: string, hasTableEnvironment: boolean, origin: Origin): Chunk {
    const { lua, names } = this.subject;
    // Code that has run before is the JIT's already.
    const known = names.chunks.get(file);
    if (known?.source === source && hasTableEnvironment) return known;
    if (origin === Origin.Loaded) this.tokens.charge((source.length + OBJECT_BYTES) * SOURCE_BYTES);
    const chunk = lua.compile(source, file, { hasTableEnvironment });
    if (origin === Origin.Cartridge && hasTableEnvironment) names.chunks.set(file, chunk);
    return chunk;
  }

  private box(name: string, value: LuaValue): Box {
    this.tokens.charge(OBJECT_BYTES);
    return { [boxKey(name)]: value, [STAMP]: this.subject.lua.epoch };
  }

  private variable(variable: NonNullable<Slot["variable"]>, holds: Holds, read: () => LuaValue): unknown {
    const { tokens } = this;
    if (!isShared(variable)) {
      const value = read();
      if (!fits(value, holds)) damaged(`${variable.name} holds the wrong type`);
      return variable.boxed ? this.box(variable.name, value) : value;
    }
    if (tokens.skip(Tag.box)) return this.enlist(this.box(variable.name, undefined));
    const box = tokens.skip(Tag.seen) ? tokens.among(this.objects) : undefined;
    return box && isBox(box) && keyOfBox(box) === boxKey(variable.name) ? box : damaged("a variable is missing");
  }

  private readContainers(): void {
    while (this.containersDone < this.containers.length) {
      const object = this.containers[this.containersDone++];
      if (object instanceof Thread) this.coroutine(object as Coroutine);
      else if (isBox(object)) object[keyOfBox(object)] = this.value();
      else this.table(object as Table);
    }
  }

  private table(table: Table): void {
    const { tokens } = this;
    const metatable = tokens.skip(Tag.lockedMetatable) ? tokens.among(this.subject.lua.lockedMetatables) : this.value();
    if (isTable(metatable)) this.metatables.push([table, metatable]);
    else if (metatable !== undefined) damaged("a metatable is no table");
    // Every string token is bytes, so no key can be one of the table's parts.
    while (!tokens.skip(Tag.end)) fields(table)[tokens.string()] = this.value();
    const items = this.values();
    if (items.length > MAX_TABLE_ENTRIES || (items.length > 0 && items.at(-1) === undefined))
      damaged("a list ends in nil");
    if (items.length > 0) table[ITEMS] = items;
    const zero = this.value();
    if (zero !== undefined) table[ZERO] = zero;
    const pairs = this.values();
    for (let at = 0; at < pairs.length; at += 2) {
      const key = pairs[at];
      const belongs = !(key === undefined || key === 0 || typeof key === "string" || Number.isNaN(key));
      if (!belongs || (isPosition(key) && key <= items.length + 1) || pairs[at + 1] === undefined)
        damaged("a key is out of place");
    }
    if (pairs.length > 0) tokens.charge(2 * OBJECT_BYTES + pairs.length * REGISTER_BYTES);
    for (let at = 0; at < pairs.length; at += 2) {
      tokens.spend(OBJECT_BYTES);
      table[OTHERS] ??= new Entries();
      table[OTHERS].set(pairs[at], pairs[at + 1]);
    }
    this.order(table);
  }

  private order(table: Table): void {
    const first = this.tokens.next();
    if (first === undefined) return;
    const stale = this.tokens.flag();
    const order = new Order(this.values(), this.values());
    if (!(Number.isInteger(first) && (first as number) >= 0 && (first as number) <= order.keys.length))
      damaged("a key is out of place");
    this.tokens.charge(2 * OBJECT_BYTES);
    orders.set(table, Object.assign(order, { first, stale }));
  }

  private values(): LuaValue[] {
    const values: LuaValue[] = [];
    while (!this.tokens.skip(Tag.end)) values.push(this.value());
    return values;
  }

  private coroutine(coroutine: Coroutine): void {
    const { tokens } = this;
    const state = coroutine[STATE];
    const status = tokens.among(STATUSES);
    const body = this.value();
    const records: FrameRecord[] = [];
    while (!tokens.skip(Tag.end)) if (records.push(this.frame()) > MAX_FRAMES) damaged("a coroutine is too deep");
    const isNew = typeof body === "function" && records.length === 0;
    const isPossible =
      status === "suspended"
        ? body === undefined || isNew
        : status === "dead" && body === undefined && records.length === 0;
    if (!isPossible) damaged("a coroutine is in no state that it could be in");
    Object.assign(state, { status, body, stamp: this.subject.lua.epoch });
    setFrames(this.subject.lua, state, records);
  }

  private frame(): FrameRecord {
    const { tokens } = this;
    const own = tokens.integer(-1, ENGINE_FRAMES.length - 1);
    const routine = own < 0 ? this.routine() : undefined;
    const source = routine ?? ENGINE_FRAMES[own];
    const key = tokens.integer(0, Number.MAX_SAFE_INTEGER);
    const { slots } = source.waitSite(key) ?? damaged("a coroutine waits where its function cannot");
    tokens.charge(2 * OBJECT_BYTES + (slots.length + (routine?.proto.registerCount ?? 0)) * REGISTER_BYTES);
    const constants = routine && this.subject.names.constantsOf(routine);
    const record: unknown[] = [source, key];
    for (const slot of slots) {
      const variable = slot.variable as Variable;
      record.push(constants?.has(variable) ? constants.get(variable) : this.slot(slot));
    }
    for (const [at, { when, holds }] of slots.entries()) {
      const applies = when !== undefined && record[FIRST_SLOT + slots.findIndex(({ code }) => code === when)];
      if (applies && !fits(record[FIRST_SLOT + at], holds)) damaged("a loop is in no place that it could be in");
    }
    return record;
  }

  private slot({ variable, holds, when }: Slot): unknown {
    if (holds === "watched") return true;
    if (holds === "values" || holds === "keys") {
      if (this.tokens.flag()) return this.values();
      return holds === "keys" ? undefined : damaged("a call has lost its arguments");
    }
    const certain = when === undefined ? holds : "value";
    if (variable) return this.variable(variable, certain, () => this.value());
    const value = this.value();
    return fits(value, certain) ? value : damaged("a waiting call holds the wrong type");
  }

  private cell(): void {
    const { tokens } = this;
    const { attachments } = this.subject.lua;
    const owner = tokens.among(this.objects);
    const kind = tokens.among(attachments.kinds);
    if (isBox(owner)) damaged("a variable stands for a value");
    tokens.charge(2 * OBJECT_BYTES);
    attachments.set(owner as LuaObject, kind, this.state.read(undefined, kind.schema));
    this.readContainers();
  }
}
