// All that can be done with the state of a machine and of what is described to it.

import { Hash } from "../../math/hash.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import type { Table } from "../compiled/layout.ts";
import { fieldsChanged, metaFor } from "../compiled/meta.ts";
import { rawGet } from "../compiled/table.ts";
import { LuaError } from "../errors.ts";
import type { Lua } from "../lua.ts";
import * as saved from "../schema.ts";
import type { LuaTable, LuaValue } from "../values.ts";
import { checkSize, TokenReader, tokensToBytes } from "./bytes.ts";
import { outline, type Subject } from "./format.ts";
import { History } from "./history.ts";
import { isOfOlderTable } from "./images.ts";
import { Names } from "./names.ts";
import { describe, KEY, type Place, pathOf } from "./paths.ts";
import { Reader } from "./reader.ts";
import { changesOf, ReplayedTables } from "./replayed.ts";
import { Comparer, Digest, type Sink, TokenList } from "./sinks.ts";
import type { Snapshot } from "./snapshot.ts";
import { damaged, StateError, Tag, type Token } from "./tokens.ts";
import { Mismatch, Unwritable, type WriteOptions, Writer } from "./writer.ts";

/** Where two states first differ, and what each has there, as text. */
export interface Difference {
  path: string;
  here: string;
  there: string;
}

/** A state in a form that is only good for comparing. */
export interface Trace {
  tokens: readonly Token[];
  withView: boolean;
}

/** How two playings of the same ticks compare. `work` is about how many tokens that took. */
export interface Comparison {
  difference?: Difference;
  work: number;
}

const TOKENS_PER_TABLE = 4;
const ANOTHER = "another";

/** The machine's own state. */
function rootsOf(lua: CompiledLua): saved.State {
  const globals = {
    get _G(): LuaTable {
      return lua.globals;
    },
    set _G(table) {
      lua.globals = table;
    },
  };
  const strings = {
    get metatable(): Table {
      return lua.stringMeta.metatable as Table;
    },
    set metatable(table) {
      lua.stringMeta = metaFor(table);
    },
  };
  const counts = { tick: saved.integer(0), view: saved.view(saved.integer(0)) };
  return {
    "": [globals, saved.fields<object>({ _G: saved.optional(saved.lua("table")) })],
    strings: [
      strings,
      saved.fields<object>({ metatable: saved.lua("table") }, { restored: () => fieldsChanged(strings.metatable) }),
    ],
    tostring: [lua.idCounts, saved.fields<object>(counts)],
  };
}

export interface KeeperOptions {
  state: saved.State;
  /** State that is restored with the rest, but never written or compared. */
  local?: saved.State;
  sourceOf: Subject["sourceOf"];
}

export class Keeper {
  readonly history: History;
  private readonly subject: Subject;
  private layoutHash?: number;

  /** Make it after `install`, for a compiled machine that `keepsStates`. */
  constructor(machine: Lua, { state, local, sourceOf }: KeeperOptions) {
    const lua = machine as CompiledLua;
    if (!lua.keepsStates || lua.journal) throw new Error("The machine must have `keepsStates`, and no other keeper.");
    const roots = { ...rootsOf(lua), ...state };
    this.subject = { lua, roots, names: new Names(lua), sourceOf };
    this.history = new History(lua, { ...roots, ...local, ...lua.swapper?.state });
  }

  /** A hash of what bytes cite by number or take for granted. */
  get layout(): number {
    const { lua, roots } = this.subject;
    const schemas = [
      ...Object.entries(roots).map(([name, [, schema]]) => ({ name, schema })),
      ...lua.attachments.kinds,
    ];
    this.layoutHash ??= new Hash().data([
      lua.permanents().map(([name]) => name),
      schemas.map(({ name, schema }) => [name, outline(schema)]),
    ]).value;
    return this.layoutHash;
  }

  /** Of all but the view's state. */
  hash(): number {
    return this.write(new Digest(), {}).hash.value;
  }

  toBytes(): Uint8Array {
    const { tokens } = this.write(new TokenList(), { withView: true });
    const bytes = tokensToBytes(tokens);
    checkSize(tokens, bytes);
    return bytes;
  }

  /** If it throws, which is always a `StateError`, nothing has changed. */
  load(bytes: Uint8Array): void {
    const { history } = this;
    const { lua } = this.subject;
    const before = history.save();
    lua.watchdog.start();
    try {
      new Reader(this.subject, new TokenReader(bytes, (units) => lua.spend(units))).read();
      lua.swapper?.loaded();
    } catch (thrown) {
      lua.watchdog.stop();
      history.restore(before);
      if (thrown instanceof LuaError && thrown.fatal)
        throw new StateError("the state takes too much time or memory to load");
      // A schema's `make` or `load` throws what it likes, and so does the compiler.
      throw thrown instanceof StateError ? thrown : damaged("it holds something that this game cannot have");
    } finally {
      lua.watchdog.stop();
      history.release(before);
    }
  }

  trace(withView = true): Trace {
    return { withView, tokens: this.write(new TokenList(), { withView, isLocal: true }).tokens };
  }

  /** Compares the state as it is now, `here`, with a trace. */
  difference({ tokens, withView }: Trace): Difference | undefined {
    return this.differenceIn(() => this.write(new Comparer(tokens), { withView, isLocal: true }));
  }

  /**
   * Right after a save, has `play` go again from an earlier snapshot, and compares what came of that, `here`, with the present,
   * to which it returns. It costs only as much as was written.
   */
  compareReplay(snapshot: Snapshot, play: () => void, withView: boolean): Comparison {
    const { epoch } = snapshot;
    let work = 0;
    let second: readonly Token[] = [];
    let ofFirst: WriteOptions = {};
    const inTables = this.history.visit(snapshot, play, (visit) => {
      const [options, ofSecond] = changesOf(visit, epoch).map((since) => ({ withView, isLocal: true, since }));
      ofFirst = options;
      second = this.write(new TokenList(), ofSecond).tokens;
      work = second.length + visit.tables.length * TOKENS_PER_TABLE;
      return this.differenceIn(() => {
        const replayed = new ReplayedTables(epoch);
        replayed.compare([...visit.unlike, ...visit.second.filter(isOfOlderTable)]);
        const { tokens } = this.write(new TokenList(), ofSecond, replayed.first);
        this.write(new Comparer(tokens), ofSecond, replayed.second);
      });
    });
    if (inTables) return { difference: inTables, work };
    // Back in the present, the first playing is the one that is `here`.
    const found = this.differenceIn(() => this.write(new Comparer(second), ofFirst));
    const isAlike = found?.there === ANOTHER;
    return { difference: !found || isAlike ? found : { ...found, here: found.there, there: found.here }, work };
  }

  private differenceIn(compare: () => void): Difference | undefined {
    try {
      compare();
      return undefined;
    } catch (thrown) {
      if (!(thrown instanceof Mismatch)) throw thrown;
      const { place, here, there } = atKey(thrown);
      const [one, other] = [here, there].map((token) => describe(token === Tag.end ? undefined : token));
      return { path: this.pathOf(place), here: one, there: one === other ? ANOTHER : other };
    }
  }

  private write<T extends Sink>(sink: T, options: WriteOptions, only?: readonly LuaValue[]): T {
    try {
      new Writer(this.subject, sink, options).write(only);
      return sink;
    } catch (thrown) {
      if (!(thrown instanceof Unwritable)) throw thrown;
      throw new StateError(`the state cannot be saved: ${this.pathOf(thrown.place)} ${thrown.problem}`);
    }
  }

  private pathOf(place: Place): string {
    const origins = new Map<object, Place>();
    try {
      new Writer(this.subject, new TokenList(), { origins, withView: true, isLocal: true }).write();
    } catch (thrown) {
      // What was met before that is enough.
      if (!(thrown instanceof Unwritable)) throw thrown;
    }
    return pathOf(place, origins);
  }
}

/** Where a table's keys differ, the place is the key that one side lacks. */
function atKey(mismatch: Mismatch): Mismatch {
  const { place, here, there } = mismatch;
  if (!place.owner || place.steps.length !== 1 || place.steps[0] !== KEY) return mismatch;
  const table = place.owner as Table;
  const isKey = (token: Token): boolean => typeof token !== "symbol" && typeof token !== "object";
  const at = (key: Token): Place => ({ owner: table, steps: [key] });
  if (isKey(there) && rawGet(table, there as LuaValue) === undefined)
    return new Mismatch(at(there), undefined, Symbol("set"));
  return isKey(here)
    ? new Mismatch(at(here), rawGet(table, here as LuaValue) as Token, Symbol("nil, or set at another time"))
    : mismatch;
}
