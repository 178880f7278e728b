// What every console of a build has from its start is written by name: natives, the engine's own Lua, the main thread.
import type { Chunk, Routine } from "../compiled/chunk.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import { isTable } from "../compiled/convention.ts";
import { reveal, valueIn } from "../compiled/inspect.ts";
import type { Variable } from "../compiled/translate/variables.ts";
import type { LuaObject, LuaValue } from "../values.ts";

/** A library function that is written in Lua, once its chunk has run. */
export interface Script {
  name: string;
  chunk: Chunk | undefined;
  /** What its closures hold for each of the chunk's own variables. These never change, and so are never written. */
  constants: Map<Variable, unknown>;
}

/** Between a script's name and the number of one of its functions. */
const SEPARATOR = "#";

export class Names {
  /** For each of the cartridge's files, the compiled form that was last met. */
  readonly chunks = new Map<string, Chunk>();
  private readonly names = new Map<object, string>();
  private readonly objects = new Map<string, LuaObject>();
  private readonly scripts = new Map<string, Script>();

  constructor(private readonly lua: CompiledLua) {
    this.add("main thread", lua.coroutines.main as unknown as LuaObject);
    for (const [name, native] of lua.permanents()) this.add(name, native);
  }

  /** Those of scripts that have run are included. */
  all(): Iterable<LuaObject> {
    for (const [name, { loaded }] of this.lua.scripts) if (loaded) this.script(name);
    return this.objects.values();
  }

  /** Call `all` first, if Lua has run since. */
  nameOf(object: object): string | undefined {
    return this.names.get(object);
  }

  find(name: string): LuaObject | undefined {
    if (!this.objects.has(name)) this.script(name.split(SEPARATOR)[0]);
    return this.objects.get(name);
  }

  /** It runs the script's chunk, if nothing has yet. */
  script(name: string): Script | undefined {
    const source = this.lua.scripts.get(name);
    if (source && !this.scripts.has(name)) this.scripts.set(name, this.explore(name, source.load()));
    return this.scripts.get(name);
  }

  /** The value of a script's own variable, in a closure or a frame of `routine`. */
  constantsOf({ proto }: Routine): Script["constants"] | undefined {
    return proto.hidden ? this.script(proto.file)?.constants : undefined;
  }

  private add(name: string, object: LuaObject): void {
    this.objects.set(name, object);
    if (!this.names.has(object)) this.names.set(object, name);
  }

  /** Names the functions that the chunk has made, and its helpers. */
  private explore(name: string, main: object): Script {
    const script: Script = { name, chunk: reveal(main)?.routine.chunk, constants: new Map() };
    const found = new Set<object>([main]);
    const note = (value: LuaValue): unknown => typeof value === "function" && found.add(value);
    let count = 0;
    for (const callee of found) {
      const id = `${name}${SEPARATOR}${count++}`;
      if (!this.names.has(callee)) this.add(id, callee as LuaObject);
      const closure = reveal(callee);
      if (!closure || closure.routine.chunk !== script.chunk) continue;
      for (const [at, variable] of closure.routine.scope.upvalues.entries()) {
        const value = valueIn(variable, closure.upvalues[at]);
        script.constants.set(variable, closure.upvalues[at]);
        if (variable.name === "_ENV" && isTable(value)) this.lua.each(value, note);
        else note(value);
      }
    }
    return script;
  }
}
