// Clears the entries of weak tables that nothing else reaches. JavaScript's own collector cannot do it, since when that
// runs differs from one machine to the next. So this marks all that the game can reach, as Lua's collector would. It
// runs between ticks, when no local is hidden on JavaScript's stack.
import type { Attachments } from "./attachments.ts";
import type { Lua } from "./lua.ts";
import type { Tally } from "./memory.ts";
import { isView, type Schema, type State } from "./schema.ts";
import type { LuaObject, LuaTable, LuaValue } from "./values.ts";

/** What a sweep needs of a tier. */
interface Machine extends Lua {
  readonly attachments: Attachments;
  addReferences(object: object, tally: Tally): void;
}

function isObject(value: unknown): value is LuaObject {
  return (typeof value === "object" && value !== null) || typeof value === "function";
}

function holdsLua(schema: Schema): boolean {
  if (schema.kind === "fields") return Object.values(schema.fields).some(holdsLua);
  return (
    schema.kind === "lua" || ("keys" in schema && holdsLua(schema.keys)) || ("of" in schema && holdsLua(schema.of))
  );
}

class Marker implements Tally {
  bytes = 0;
  /** Each key or value of a weak table that was not known to be reached, and then that table and the key. */
  readonly doubtful: LuaValue[] = [];
  readonly reached = new Set<unknown>();
  private readonly waiting: LuaObject[] = [];
  /** By weak key, the values that it keeps alive if it is reached itself. */
  private readonly dependants = new Map<LuaValue, LuaValue[]>();

  constructor(private readonly lua: Machine) {}

  add(value: unknown): void {
    const { size } = this.reached;
    if (isObject(value) && this.reached.add(value).size > size) this.waiting.push(value);
  }

  /** Adds the Lua values in a device's or a handle's state. */
  addState(value: unknown, schema: Schema): void {
    if (value === undefined || isView(schema) || !holdsLua(schema)) return;
    if (schema.kind === "lua") this.add(value);
    else if (schema.kind === "fields") {
      for (const key in schema.fields) this.addState((value as Record<string, unknown>)[key], schema.fields[key]);
    } else if (schema.kind === "list" || schema.kind === "set" || schema.kind === "map") {
      (value as Map<unknown, unknown>).forEach((each, key) => {
        if (schema.kind === "map") this.addState(key, schema.keys);
        this.addState(each, schema.of);
      });
    } else if ("of" in schema) this.addState(value, schema.of);
  }

  finish(): void {
    const { lua, waiting, dependants } = this;
    for (let object = waiting.pop(); object; object = waiting.pop()) {
      const metatable = lua.isTable(object) ? lua.getMetatable(object) : undefined;
      const mode = metatable && lua.get(metatable, "__mode");
      if (typeof mode === "string") this.addWeak(object as LuaTable, mode.includes("k"), mode.includes("v"));
      else lua.addReferences(object, this);
      this.add(metatable);
      for (const { value, kind } of lua.attachments.of(object) ?? []) this.addState(value, kind.schema);
      for (const value of dependants.get(object) ?? []) this.add(value);
    }
  }

  private addWeak(table: LuaTable, weakKeys: boolean, weakValues: boolean): void {
    const { doubtful, reached, dependants } = this;
    this.lua.each(table, (value, key) => {
      if (!weakKeys) this.add(key);
      const keyMayGo = isObject(key) && !reached.has(key);
      if (keyMayGo) doubtful.push(key, table, key);
      if (!isObject(value)) return;
      if (weakValues) doubtful.push(value, table, key);
      else if (!keyMayGo) this.add(value);
      else if (!dependants.get(key)?.push(value)) dependants.set(key, [value]);
    });
  }
}

/** `roots` is the devices' state. It gives whether any entry was cleared. */
export function clearWeakTables(lua: Machine, roots: State, permanents: Iterable<LuaValue>): boolean {
  const marker = new Marker(lua);
  for (const value of [lua.globals, lua.getMetatable(""), ...permanents]) marker.add(value);
  for (const [object, schema] of Object.values(roots)) marker.addState(object, schema);
  marker.finish();
  const { doubtful, reached } = marker;
  let cleared = false;
  for (let at = 0; at < doubtful.length; at += 3) {
    if (reached.has(doubtful[at])) continue;
    lua.set(doubtful[at + 1] as LuaTable, doubtful[at + 2], undefined);
    cleared = true;
  }
  return cleared;
}
