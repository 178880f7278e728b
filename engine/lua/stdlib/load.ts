// `load`: Lua text made into a function while a game runs.
import { native } from "../binding/declare.ts";
import { any, checkText, omittable, optional, string, wrongType } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Lua, Member } from "../lua.ts";
import { catchable } from "../traceback.ts";
import type { LuaFunction, LuaValue } from "../values.ts";

/** How much of a chunk's first line stands for its name in messages. */
const CHUNK_NAME_LENGTH = 45;

/** Null where it is left out, since an explicit nil is an environment too. */
export const ENVIRONMENT = omittable(any("env"), null);

export function environmentOf(lua: Lua, given: LuaValue | null): LuaValue {
  return given === null ? lua.globals : given;
}

function readPieces(lua: Lua, reader: LuaFunction): string {
  let source = "";
  for (let [piece] = lua.call(reader); piece !== undefined && piece !== ""; [piece] = lua.call(reader)) {
    if (typeof piece !== "string") throw new LuaFault("reader function must return a string");
    source = checkText("chunk", source + piece, lua);
  }
  return source;
}

function chunkName(name: string): string {
  if (/^[=@]/.test(name)) return name.slice(1);
  const start = name.slice(0, CHUNK_NAME_LENGTH).split(/[\r\n]/)[0];
  return `[string "${start}${start === name ? "" : "..."}"]`;
}

function load(lua: Lua, chunk: LuaValue, name: string | undefined, mode: string, environment: LuaValue): LuaValue {
  if (typeof chunk !== "string" && !lua.isFunction(chunk)) wrongType("chunk", "string or function", chunk, lua);
  try {
    const source = typeof chunk === "string" ? checkText("chunk", chunk, lua) : readPieces(lua, chunk);
    if (!mode.includes("t")) throw new LuaFault(`attempt to load a text chunk (mode is '${mode}')`);
    const file = chunkName(name ?? (typeof chunk === "string" ? chunk : "=(load)"));
    // Portable libraries call `load` on a 5.3 operator to ask whether there are 64-bit integers. As in Tiny, there are not.
    if (/[&|~]|\/\/|<<|>>/.test(source)) lua.check(source, file, "tiny");
    return lua.load(source, file, environment);
  } catch (thrown) {
    return lua.pair(undefined, catchable(thrown).value);
  }
}

export function loadFunction(lua: Lua): Member {
  return native({
    name: "load",
    doc: "Compiles Lua text into a function; gives nil and a message if it does not compile.",
    example: "console.log(load('return 1 + 1')())",
    params: [any("chunk"), optional(string("name")), optional(string("mode"), "t"), ENVIRONMENT],
    returns: "function?, string?",
    run: (chunk, name, mode, env) => load(lua, chunk, name, mode, environmentOf(lua, env)),
  });
}
