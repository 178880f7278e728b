// A handle is an engine object as Lua sees it: an empty table whose fields are computed. An unknown key reads nil, and
// writing an unknown or read-only one does nothing. Its functions are called with a dot, as in Tiny; a colon works too.

import type { Attachment, Documented, HandleDescription, Lua, NativeResult, Param, Signature } from "../lua.ts";
import * as saved from "../schema.ts";
import type { LuaFunction, LuaTable, LuaValue } from "../values.ts";
import { nameFault, readArguments } from "./arguments.ts";
import { callable, type Params, type ValuesOf } from "./declare.ts";
import { any, param, rest, table, wrongType } from "./params.ts";

export interface Property<T> extends Documented {
  type: string;
  get(self: T): LuaValue;
  set?(self: T, value: LuaValue): void;
}

export interface Method<T> extends Signature {
  run(self: T, ...values: unknown[]): NativeResult;
}

export interface HandleDeclaration<T> extends Documented {
  /** How the value behind a handle is saved. Snapshots copy it whenever the handle is used, unless it is `still`. */
  state?: saved.Schema;
  properties?: readonly Property<T>[];
  methods?: readonly Method<T>[];
}

/** Annotate `self` in `run`; the other types come from `params`. */
export function method<T, const P extends Params>(
  declared: Signature & { params: P; run(self: T, ...values: ValuesOf<P>): NativeResult },
): Method<T> {
  return declared as Method<T>;
}

interface Held<T> {
  self: T;
  /** The methods that have been asked for, so that asking again gives the same function. */
  bound: Map<Method<T>, LuaFunction> | undefined;
}

interface BoundMethod<T> {
  handle: LuaTable;
  member: Method<T>;
}

/** Make it before `lua.install`, and list it in its library's `handles`, so that it is documented. */
export class HandleType<T> implements HandleDescription {
  readonly name: string;
  readonly doc: string;
  readonly properties: readonly (Property<T> & { writable: boolean })[];
  readonly methods: readonly Method<T>[];
  private readonly members: Map<LuaValue, Property<T> | Method<T>>;
  private readonly held: Attachment<Held<T>>;
  private readonly metatable: LuaTable;
  private readonly bindMethod: (method: BoundMethod<T>) => LuaFunction;

  constructor(
    private readonly lua: Lua,
    { name, doc, state = saved.fixed, properties = [], methods = [] }: HandleDeclaration<T>,
  ) {
    this.name = name;
    this.doc = doc;
    this.properties = properties.map((property) => ({ ...property, writable: property.set !== undefined }));
    this.methods = methods;
    this.members = new Map([...properties, ...methods].map((member) => [member.name, member]));
    this.metatable = this.makeMetatable();
    const member = saved.choice(methods);
    const held = { self: state, bound: saved.optional(saved.map(member, saved.lua("function"))) };
    this.held = lua.attachment(name, saved.fields<object>(held, { make: () => ({}) }));
    this.bindMethod = lua.closures(
      `${name} method`,
      saved.fields<object>({ handle: saved.lua("table"), member }, { make: () => ({}) }),
      (method: () => BoundMethod<T>) =>
        lua.bind(
          name,
          callable([rest()], (values) => this.run(method(), values)),
        ),
    );
  }

  /** A new handle for `self`. `bytes` of buffers that only it keeps alive count against the limit on memory. */
  wrap(self: T, bytes = 0): LuaTable {
    const handle = this.lua.newTable();
    this.lua.setMetatable(handle, this.metatable);
    this.held.set(handle, { self, bound: undefined });
    if (bytes > 0) this.lua.weigh(handle, bytes);
    return handle;
  }

  unwrap(value: LuaValue): T | undefined {
    return this.held.get(value as LuaTable)?.self;
  }

  /** A parameter that takes one of these handles. */
  param(name: string): Param<T> {
    return param(name, this.name, (value, lua) => this.unwrap(value) ?? wrongType(name, this.name, value, lua));
  }

  private makeMetatable(): LuaTable {
    const { lua, name } = this;
    const read = callable([table("self"), any("key")], (handle, key) => this.read(handle, key));
    const write = callable([this.param("self"), any("key"), any("value")], (self, key, value) => {
      const member = this.members.get(key);
      if (member && "get" in member) member.set?.(self, value);
    });
    // Locked, since every handle of the kind shares it, from one script to the next.
    return lua.lockedMetatable({ __index: lua.bind(name, read), __newindex: lua.bind(name, write) });
  }

  private read(handle: LuaTable, key: LuaValue): LuaValue {
    const held = this.held.get(handle);
    const member = this.members.get(key);
    if (!held || !member) return undefined;
    if ("get" in member) return member.get(held.self);
    held.bound ??= new Map();
    if (!held.bound.has(member)) held.bound.set(member, this.bindMethod({ handle, member }));
    return held.bound.get(member);
  }

  private run({ handle, member }: BoundMethod<T>, values: LuaValue[]): NativeResult {
    if (values[0] === handle) values.shift();
    try {
      const self = this.unwrap(handle) ?? wrongType("self", this.name, handle, this.lua);
      return member.run(self, ...readArguments(member.params, values, this.lua));
    } catch (thrown) {
      throw nameFault(thrown, `${this.name}.${member.name}`, member.params);
    }
  }
}
