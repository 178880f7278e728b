// Runs a game's top level in scratch globals, out of reach of the running game. A swap does so with the old code and
// then the new, and whatever differs between the two is what the author has edited.
import type { CompiledLua } from "../compiled/compiled.ts";
import { type Callee, isTable } from "../compiled/convention.ts";
import { metatableOf } from "../compiled/meta.ts";
import { allKeys } from "../compiled/order.ts";
import { rawGet, rawSet, type Table } from "../compiled/table.ts";
import type { LuaValue } from "../values.ts";

const RANDOM = new Set(["math.random", "math.rnd"]);
/** How far into a table argument a handle's recipe looks. */
const RECIPE_DEPTH = 4;

/** Libraries of Lua's own, which hand out no handles, and so run at full speed. */
const PLAIN_LIBRARIES = new Set(["_G", "string", "table", "coroutine", "package", "bit32", "utf8", "vec2"]);

export class Rehearsals {
  /** For each handle, the call that made it. Nothing else can tell whether two are alike. */
  readonly recipes = new Map<unknown, string>();
  /** The library function behind each stand-in. */
  readonly originals = new Map<unknown, LuaValue>();
  private readonly draws = new Map<string, LuaValue>();

  /** `currentLine` gives the text of the top-level line that is running. */
  constructor(
    private readonly lua: CompiledLua,
    private readonly currentLine: () => string,
  ) {}

  /** Makes scratch globals current. */
  begin(): Table {
    const { lua } = this;
    const globals = lua.newGlobals() as Table;
    const drawCounts = new Map<string, number>();
    for (const [library, names] of lua.vocabulary) {
      if (PLAIN_LIBRARIES.has(library)) continue;
      const table = rawGet(globals, library) as Table;
      for (const member of names) {
        const original = rawGet(table, member);
        const name = `${library}.${member}`;
        if (typeof original !== "function" || (library === "math" && member !== "rng" && !RANDOM.has(name))) continue;
        const standIn = RANDOM.has(name)
          ? this.repeating(name, original as Callee, drawCounts)
          : this.recording(name, original as Callee);
        this.originals.set(standIn, original);
        rawSet(table, member, standIn as unknown as LuaValue);
      }
    }
    return globals;
  }

  /** A line that has not changed draws the same numbers in both runs, whatever was added before it. */
  private repeating(name: string, original: Callee, counts: Map<string, number>): Callee {
    return (depth, ...values) => {
      const drawn = original(depth, ...values);
      const list = isTable(values[0]) ? values[0] : undefined;
      const site = `${this.currentLine()}\n${name}\n${list ? this.lua.length(list) : this.describe(values, 0)}`;
      counts.set(site, (counts.get(site) ?? 0) + 1);
      const id = `${site}\n${counts.get(site)}`;
      if (!this.draws.has(id))
        this.draws.set(id, list ? allKeys(list).find((key) => rawGet(list, key) === drawn) : drawn);
      return list ? rawGet(list, this.draws.get(id)) : this.draws.get(id);
    };
  }

  private recording(name: string, original: Callee): Callee {
    return (depth, ...values) => {
      const result = original(depth, ...values);
      const metatable = isTable(result) ? metatableOf(result) : null;
      const isHandle = metatable !== null && rawGet(metatable, "__metatable") === false;
      if (isHandle && !this.recipes.has(result))
        this.recipes.set(result, `${name}(${this.describe(values, RECIPE_DEPTH)})`);
      return result;
    };
  }

  private describe(values: LuaValue[], depth: number): string {
    const one = (value: LuaValue): string => {
      if (typeof value !== "object" && typeof value !== "function") return JSON.stringify(value);
      if (!isTable(value) || depth === 0) return typeof value;
      const entries = allKeys(value).flatMap((key) => [key, rawGet(value, key)]);
      return this.recipes.get(value) ?? `{${this.describe(entries, depth - 1)}}`;
    };
    return values.map(one).join();
  }
}
