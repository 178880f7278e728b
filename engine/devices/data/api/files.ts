import { LuaFault } from "../../../lua/errors.ts";
import type { Lua } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import { LONGEST_NAME, offerNames } from "../../../lua/spelling.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
type Container = Json[] | { [key: string]: Json };

export const DATA_FILES = saved.fields<DataFiles>({
  latest: saved.fixed,
  parsed: saved.cache,
  context: saved.fixed,
  paths: saved.cache,
});

/** Makes Lua values of the cartridge's data files. Paths are Lua strings. */
export class DataFiles {
  /** By the cartridge's text. */
  private readonly parsed = new Map<string, Json>();
  /**
   * By path, the table that the game loaded last, and the text that it came from. Only a reload looks at these. The map
   * is replaced and never changed, so that a snapshot can simply keep it.
   */
  private latest: ReadonlyMap<string, { table: LuaTable; text: string }> = new Map();

  constructor(private readonly context: Context) {}

  get paths(): string[] {
    return [...(this.context.cartridge.data?.keys() ?? [])].map(toLuaString);
  }

  load(path: string): LuaValue {
    const { lua, phase } = this.context;
    const text = this.textOf(path);
    if (text === undefined) {
      const problem = `'${path.slice(0, LONGEST_NAME)}' is not in "data" in _tiny.json`;
      throw new LuaFault(`${problem}; ${offerNames(path, this.paths)}`, "path");
    }
    lua.spend(text.length);
    const value = toValue(lua, this.parse(text));
    if (phase !== "rerun" && lua.isTable(value)) this.latest = new Map(this.latest).set(path, { table: value, text });
    return value;
  }

  forget(): void {
    this.latest = new Map();
  }

  /** Takes a saved file's edits into the table that the game has, wherever it has put it. */
  update(): void {
    const latest = new Map(this.latest);
    for (const [path, loaded] of this.latest) {
      const text = this.textOf(path) ?? loaded.text;
      const [before, after] = [this.parse(loaded.text), this.parse(text)];
      if (text !== loaded.text && isContainer(before) && isContainer(after)) {
        applyEdits(this.context.lua, loaded.table, before, after);
      }
      latest.set(path, { ...loaded, text });
    }
    this.latest = latest;
    this.parsed.clear();
  }

  private textOf(path: string): string | undefined {
    return this.context.cartridge.data?.get(fromLuaString(path));
  }

  private parse(text: string): Json {
    if (!this.parsed.has(text)) this.parsed.set(text, JSON.parse(text));
    return this.parsed.get(text) as Json;
  }
}

function isContainer(data: Json | undefined): data is Container {
  return typeof data === "object" && data !== null;
}

function toValue(lua: Lua, data: Json | undefined): LuaValue {
  return isContainer(data) ? lua.from(data) : (data ?? undefined);
}

function entriesOf(data: Container): Map<string | number, Json> {
  return new Map<string | number, Json>(
    Array.isArray(data) ? data.map((item, at) => [at + 1, item]) : Object.entries(data),
  );
}

/** What is the same before and after stays as the game has it. A list of another length is replaced as a whole. */
function applyEdits(lua: Lua, table: LuaTable, before: Container, after: Container): void {
  const [old, fresh] = [entriesOf(before), entriesOf(after)];
  if (Array.isArray(after) && old.size !== fresh.size) {
    for (const key of lua.keys(table).reverse()) if (typeof key === "number") lua.set(table, key, undefined);
    old.clear();
  }
  for (const key of new Set([...old.keys(), ...fresh.keys()])) {
    const [was, now, live] = [old.get(key), fresh.get(key), lua.get(table, key)];
    if (isContainer(was) && isContainer(now)) {
      if (lua.isTable(live)) applyEdits(lua, live, was, now);
    } else if (was !== now) lua.set(table, key, toValue(lua, now));
  }
}
