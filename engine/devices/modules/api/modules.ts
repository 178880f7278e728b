// require, dofile and loadfile. They see the cartridge's Lua files and nothing else.

import { modulePaths } from "../../../cartridge/modules.ts";
import { insteadOf } from "../../../lua/absent.ts";
import { callable, constant, native, scripted } from "../../../lua/binding/declare.ts";
import { any, optional, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Attachment, Library, Member } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import { ENVIRONMENT, environmentOf } from "../../../lua/stdlib/load.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import { catchable } from "../../../lua/traceback.ts";
import type { LuaFunction, LuaTable, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";

const REQUIRE = `
return function(name)
  local module = loaded(name)
  if module then return module end
  local loader, path = find(name)
  if path then return finish(name, (loader(name, path))) end
  return finish(name, (loader(name)))
end`;

/**
 * A module that starts this often in one tick without ever finishing is in a circle of `require`s. Once is not
 * proof, since a module that failed under `pcall` may be tried again.
 */
const MOST_UNFINISHED_STARTS = 8;

function notFound(name: string): string {
  const instead = insteadOf(name.split(".", 1)[0]);
  return `module '${name}' not found${instead ? ` (${toLuaString(instead)})` : ""}`;
}

interface Registry {
  loaded: LuaTable;
  preload: LuaTable;
  /** The libraries whose names the game's own files have taken. */
  shadowed: LuaTable;
}

const TABLE = saved.lua("table");
const REGISTRY = saved.fields<Registry>(
  { loaded: TABLE, preload: TABLE, shadowed: TABLE },
  { make: () => ({}) as Registry },
);

export class Modules {
  /** By globals, since a reload runs files in globals of its own for a moment. */
  private readonly registries: Attachment<Registry>;
  /** Emptied as each tick begins, and so no part of the saved state. */
  readonly unfinished = new Map<string, number>();

  constructor(private readonly context: Context) {
    this.registries = context.lua.attachment("modules", REGISTRY);
  }

  get registry(): Registry {
    return this.registries.get(this.context.lua.globals) as Registry;
  }

  open(packageTable: LuaTable): void {
    const { lua } = this.context;
    const loaded = lua.get(packageTable, "loaded") as LuaTable;
    const shadowed = lua.newTable();
    this.registries.set(lua.globals, { loaded, shadowed, preload: lua.get(packageTable, "preload") as LuaTable });
    this.unfinished.clear();
    for (const name of lua.keys(lua.globals)) {
      const library = lua.get(lua.globals, name);
      if (!lua.isTable(library)) continue;
      lua.set(this.fileOf(name as string) === undefined ? loaded : shadowed, name, library);
    }
  }

  private fileOf(name: string): string | undefined {
    return modulePaths(name).find((path) => this.context.cartridge.sources.has(fromLuaString(path)));
  }

  /** What `require` gives at once. A file that has a library's name can still ask for that library while it loads. */
  loaded(name: string): LuaValue {
    const { lua } = this.context;
    const { loaded, shadowed } = this.registry;
    return lua.index(loaded, name) ?? (this.unfinished.has(name) ? lua.get(shadowed, name) : undefined);
  }

  load(path: string, environment: LuaValue, problem = "cannot open"): LuaFunction {
    const source = this.context.cartridge.sources.get(fromLuaString(path));
    if (source === undefined) throw new LuaFault(`${problem}: the game has no file '${path}'`);
    return this.context.lua.load(source, path, environment);
  }

  /** The function, or nil and why not. */
  tryToLoad(path: string, environment: LuaValue): LuaValue {
    try {
      return this.load(path, environment);
    } catch (thrown) {
      return this.context.lua.pair(undefined, catchable(thrown).value);
    }
  }

  /** A module's loader, and its path if it is a file. */
  find(name: string): LuaValue {
    const { lua } = this.context;
    const path = this.fileOf(name) ?? modulePaths(name)[0];
    const preloaded = lua.index(this.registry.preload, name);
    const loader = preloaded ?? this.load(path, lua.globals, notFound(name));
    const starts = (this.unfinished.get(name) ?? 0) + 1;
    if (starts > MOST_UNFINISHED_STARTS) throw new LuaFault(`module '${name}' requires itself, or keeps failing`);
    this.unfinished.set(name, starts);
    return preloaded ?? lua.pair(loader, path);
  }

  finish(name: string, result: LuaValue): LuaValue {
    const { lua } = this.context;
    const module = result ?? lua.get(this.registry.loaded, name) ?? true;
    lua.set(this.registry.loaded, name, module);
    this.unfinished.delete(name);
    return module;
  }
}

function loaders({ lua }: Context, modules: Modules): Member[] {
  const name = string("name");
  const path = string("path");

  return [
    scripted({
      name: "dofile",
      doc: "Runs one of the game's Lua files, each time it is called, and gives what the file returns.",
      params: [path],
      returns: "any ...",
      example: 'local found, level = pcall(dofile, "levels/bonus.lua")\nif found then console.log(level) end',
      source: "return function(path) return open(path)() end",
      helpers: { open: callable([path], (file) => modules.load(file, lua.globals)) },
    }),
    native({
      name: "loadfile",
      doc: "One of the game's Lua files as a function, or nil and why not. `mode` is ignored, and `env` stands in for the globals.",
      params: [path, optional(string("mode")), ENVIRONMENT],
      returns: "function?, string?",
      example: 'local level, problem = loadfile("levels/bonus.lua")\nif not level then console.log(problem) end',
      run: (file, _, environment) => modules.tryToLoad(file, environmentOf(lua, environment)),
    }),
    scripted({
      name: "require",
      doc: 'Runs a module the first time it is asked for, and gives what it returned. `require("lib.enemy")` is the game\'s file `lib/enemy.lua`, or else `lib/enemy/init.lua`. A file comes before a library of its name.',
      params: [name],
      returns: "any",
      example: 'package.preload.greeting = function() return "hello" end\nassert(require("greeting") == "hello")',
      source: REQUIRE,
      helpers: {
        loaded: callable([name], (module) => modules.loaded(module)),
        find: callable([name], (module) => modules.find(module)),
        finish: callable([name, any("result")], (module, result) => modules.finish(module, result)),
      },
    }),
  ];
}

export function moduleLibraries(context: Context, modules: Modules): Library[] {
  const { lua } = context;
  const packageLibrary: Library = {
    name: "package",
    doc: "What `require` knows.",
    members: [
      constant({
        name: "loaded",
        doc: "The modules that have run, and the libraries, by name.",
        type: "table",
        value: () => lua.newTable(),
      }),
      constant({
        name: "path",
        doc: "Where modules are looked for. Changing it has no effect.",
        type: "string",
        value: () => "?.lua;?/init.lua",
      }),
      constant({
        name: "config",
        doc: "The separators of paths, one on a line, as in Lua.",
        type: "string",
        value: () => "/\n;\n?\n!\n-\n",
      }),
      constant({
        name: "preload",
        doc: "Functions that make modules, by name. They come before files.",
        type: "table",
        value: () => lua.newTable(),
      }),
    ],
    opened: (table) => modules.open(table),
  };
  return [packageLibrary, { name: "_G", members: loaders(context, modules) }];
}
