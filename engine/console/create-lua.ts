import { CompiledLua } from "../lua/compiled/compiled.ts";
import { Interpreter } from "../lua/interpreter/interpreter.ts";
import type { Lua, LuaOptions } from "../lua/lua.ts";

/** A page's content security policy may forbid making code from text. */
function canCompile(): boolean {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

export function createLua(options: LuaOptions): Lua {
  return options.tier === "compiled" && canCompile() ? new CompiledLua(options) : new Interpreter(options);
}
