// Puts saved code into a running game and keeps its state.
//
// The top level is rehearsed twice in scratch globals, with the old code and with the new. A value that comes out the
// same both times was not edited, so the game keeps its own; one that differs is set in the game. Then every old
// function that the game can reach is replaced. Nothing in the game is touched until both rehearsals have succeeded.

import type { Proto } from "../bytecode.ts";
import type { Chunk, Routine } from "../compiled/chunk.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import { BODY, type Callee, isTable, PENDING } from "../compiled/convention.ts";
import { afterPending } from "../compiled/heap.ts";
import { touch } from "../compiled/stamp.ts";
import { rawGet, type Table } from "../compiled/table.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import type { CodeSwapper, Lua, Task } from "../lua.ts";
import * as saved from "../schema.ts";
import type { LuaValue } from "../values.ts";
import {
  isBox,
  isNode,
  isTableNode,
  type Node,
  nameFileLevel,
  restore,
  type Slots,
  survey,
  type World,
} from "./graph.ts";
import { Merge } from "./merge.ts";
import { editedSlots, type LineEdit } from "./named.ts";
import { Pairing, type Rehearsed } from "./pairing.ts";
import { Rehearsals } from "./rehearsal.ts";
import { findUnchanged } from "./unchanged.ts";
import { editCopies, Upgrade } from "./upgrade.ts";

interface Version {
  source: string;
  lines: string[];
  chunk: Chunk;
}

/** The game since its script last started. */
interface Session {
  world: World;
  mainFile: string;
  started: boolean;
  /** The code that it is running, and the name that each module was required by. */
  files: Map<string, Version>;
  moduleNames: Map<string, LuaValue>;
  /** What held what when the top level had just run. */
  initial: Map<Node, Slots>;
}

const BY_REFERENCE = saved.map(saved.fixed, saved.fixed);
const SESSION = saved.fields<Session>({
  world: saved.fields<World>({ globals: saved.fixed, locals: BY_REFERENCE }),
  mainFile: saved.fixed,
  started: saved.fixed,
  files: BY_REFERENCE,
  moduleNames: BY_REFERENCE,
  initial: BY_REFERENCE,
});
const SWAPPER = saved.fields<object>({ session: saved.fixed, loadedGlobals: saved.fixed });

function routinesOf(versions: Iterable<Version>): Routine[] {
  return [...versions].flatMap(({ chunk }) => chunk.routines);
}

class Swapper implements CodeSwapper {
  private session?: Session;
  /** The globals of a game that was loaded as bytes. Its top level was not seen to run, so it has no session. */
  private loadedGlobals?: LuaValue;
  /** During a rehearsal, the code that it is to run. */
  private rehearsing?: Map<string, Version>;
  private rehearsalWorld?: World;
  private readonly runningSources: string[][] = [];
  private readonly required = new Map<string, LuaValue>();
  private readonly fileLevel = new WeakMap<Variable, string>();
  private readonly localsOf = new WeakMap<Proto, Variable[]>();

  constructor(private readonly lua: CompiledLua) {
    lua.swapper = {
      state: { swapper: [this, SWAPPER] },
      loaded: () => {
        this.session = undefined;
        this.loadedGlobals = lua.globals;
      },
    };
    lua.onTopLevelBox = (variable, box) => {
      const id = this.fileLevel.get(variable);
      this.touchSession();
      if (id !== undefined) (this.rehearsalWorld ?? this.session?.world)?.locals.set(id, box);
    };
    lua.fileLocal = (main, index) => {
      const variable = this.localsOf.get(main)?.[index];
      const id = variable && this.fileLevel.get(variable);
      return id === undefined ? undefined : this.session?.world.locals.get(id);
    };
    lua.loadFile = (source, file) => {
      if (!file.endsWith(".lua") || lua.globals === this.loadedGlobals) return undefined;
      return this.rehearsing ? this.loadToRehearse(this.rehearsing, source, file) : this.loadToPlay(source, file);
    };
  }

  get knowsGame(): boolean {
    return this.session !== undefined;
  }

  private touchSession(): void {
    if (this.session) this.lua.touch(this.session, SESSION);
  }

  private compile(source: string, file: string, earlier?: Version): Version {
    const chunk = this.lua.compile(source, file, {
      hasTableEnvironment: true,
      reuse: earlier && ((scopes) => findUnchanged(earlier.chunk.routines, scopes)),
    });
    const [{ proto, scope }] = chunk.routines;
    nameFileLevel(proto, scope.locals, this.fileLevel);
    this.localsOf.set(proto, scope.locals);
    return { source, lines: source.split("\n"), chunk };
  }

  private loadToPlay(source: string, file: string): Callee {
    const globals = this.lua.globals as Table;
    const known = this.session?.files.get(file);
    const version = known?.source === source ? known : this.compile(source, file);
    const isMain = this.session?.world.globals !== globals;
    if (isMain) {
      const world = { globals, locals: new Map() };
      this.session = {
        world,
        mainFile: file,
        started: false,
        files: new Map(),
        moduleNames: new Map(),
        initial: new Map(),
      };
    }
    const session = this.session as Session;
    this.touchSession();
    session.files.set(file, version);
    const body = version.chunk.instantiate(globals);
    let name: LuaValue;
    const finish = (result: LuaValue): LuaValue => {
      this.touchSession();
      session.started ||= isMain;
      if (session.started && !session.moduleNames.has(file))
        this.noteInitial(session, isMain ? undefined : name, result);
      if (!isMain) session.moduleNames.set(file, name);
      return result;
    };
    const watched: Callee = (depth, ...values) => {
      [name] = values;
      const result = body(depth, ...values);
      return result === PENDING ? afterPending(this.lua, finish) : finish(result);
    };
    // A saved state has the body in its place.
    return Object.assign(watched, { [BODY]: body });
  }

  private loadedModules(globals: Table): Table | undefined {
    const library = rawGet(globals, "package");
    const loaded = isTable(library) ? rawGet(library, "loaded") : undefined;
    return isTable(loaded) ? loaded : undefined;
  }

  /** Adds to `initial` what it does not have yet. A module's `value` is not in `package.loaded` until this returns. */
  private noteInitial({ world, initial }: Session, name: LuaValue, value: LuaValue): void {
    const loaded = this.loadedModules(world.globals);
    const extra = loaded && name !== undefined && isNode(value) ? [value] : [];
    for (const [node, slots] of survey(world, extra)) {
      const held = [...slots].filter(([, slot]) => isNode(slot));
      const module: [unknown, unknown][] = node === loaded && extra.length > 0 ? [[name, value]] : [];
      initial.set(node, new Map([...held, ...(initial.get(node) ?? []), ...module]));
    }
  }

  private loadToRehearse(files: Map<string, Version>, source: string, file: string): Callee {
    if (!files.has(file)) files.set(file, this.compile(source, file));
    const version = files.get(file) as Version;
    const body = version.chunk.instantiate(this.lua.globals);
    return (depth, ...values) => {
      const { topLine } = this.lua;
      this.runningSources.push(version.lines);
      // The first save to require a module is what loads it.
      if (file !== this.session?.mainFile) this.required.set(file, values[0]);
      try {
        return body(depth, ...values);
      } finally {
        this.runningSources.pop();
        this.lua.topLine = topLine;
      }
    };
  }

  private *rehearse(session: Session, files: Map<string, Version>, rehearsals: Rehearsals): Task<Rehearsed> {
    const { lua } = this;
    const { stringMeta, debugger: hooks } = lua;
    this.rehearsing = files;
    this.required.clear();
    lua.debugger = undefined;
    try {
      const world: World = { globals: rehearsals.begin(), locals: new Map() };
      this.rehearsalWorld = world;
      // `loadToRehearse` knows the file, so its source is not needed.
      yield* lua.enter(lua.load("", session.mainFile, world.globals));
      // Modules that were first required later, as from `_init`.
      const loaded = this.loadedModules(session.world.globals);
      for (const name of session.moduleNames.values()) {
        // One may have been deleted, or need what `_init` sets up; it then keeps its state and gets its new functions.
        if (loaded && rawGet(loaded, name) !== undefined)
          yield* lua.enter(lua.original("pcall"), lua.original("require"), name);
      }
      return { world, nodes: survey(world) };
    } finally {
      this.rehearsing = undefined;
      this.rehearsalWorld = undefined;
      lua.globals = session.world.globals;
      lua.stringMeta = stringMeta;
      lua.debugger = hooks;
    }
  }

  *undoing(task: Task): Task {
    const { session, lua } = this;
    if (!session) return;
    const hooks = lua.debugger;
    const before = survey(session.world);
    lua.debugger = undefined;
    try {
      yield* task;
    } finally {
      lua.debugger = hooks;
      restore(before);
    }
  }

  *swap(changed: ReadonlyMap<string, string>, asBefore?: <T>(task: Task<T>) => Task<T>): Task {
    const { session, lua } = this;
    const edited = [...changed].filter(([file]) => session?.files.has(file));
    if (!session || (edited.length === 0 && !asBefore)) return;
    const versions = edited.map(([file, source]): [string, Version] => [
      file,
      this.compile(source, file, session.files.get(file)),
    ]);
    const files = new Map([...session.files, ...versions]);
    const rehearsals = new Rehearsals(lua, () => this.runningSources.at(-1)?.[lua.topLine - 1]?.trim() ?? "");
    const old = this.rehearse(session, new Map(session.files), rehearsals);
    const before = yield* asBefore?.(old) ?? old;
    const after = yield* this.rehearse(session, files, rehearsals);

    const { world } = session;
    const earlier = new Set(routinesOf(session.files.values()));
    const kept = new Set(routinesOf(files.values()).filter((routine) => earlier.has(routine)));
    const pairing = new Pairing(before, after, rehearsals.recipes, kept);
    pairing.pair(world, session.initial);
    const edits = versions.map(([file, { lines }]): LineEdit => [session.files.get(file)?.lines ?? [], lines]);
    const merge = new Merge(pairing, world, rehearsals.originals, editedSlots(edits, after.nodes));
    const routines = routinesOf(versions.map(([, version]) => version));
    const carry = (value: unknown): unknown => merge.carry(value);
    const upgrade = new Upgrade(this.fileLevel, world, routines, pairing.matches.values(), carry);
    this.touchSession();
    if (lua.keepsStates) {
      for (const node of [...survey(world).keys(), ...session.initial.keys()])
        if (isBox(node) || isTableNode(node)) touch(lua, node);
    }
    merge.apply();
    const nodes = survey(world);
    editCopies(merge.edits, nodes);
    upgrade.apply(nodes);

    session.files = files;
    for (const [file, name] of this.required) session.moduleNames.set(file, name);
    const current = (value: unknown): unknown => {
      const match = pairing.matches.get(value);
      return match ? upgrade.replacementOf(match.live) : carry(value);
    };
    session.initial = new Map(
      [...after.nodes].map(([node, slots]) => [
        current(node) as Node,
        new Map([...slots].filter(([, value]) => isNode(value)).map(([key, value]) => [key, current(value)])),
      ]),
    );
  }
}

/** Call it before any script starts, on a compiled machine that is `live`. */
export function codeSwapper(lua: Lua): CodeSwapper {
  return new Swapper(lua as CompiledLua);
}
