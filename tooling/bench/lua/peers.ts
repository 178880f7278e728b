// Other ways to run Lua in JavaScript. Bundled, and run apart from Mote, which changes fengari as it loads.
import type * as Wasmoon from "wasmoon";
import { type Outcome, type Plan, sample } from "./sample.ts";

/** What a workload needs of the engine. Lua 5.3 and later would write a whole float as 5.0. */
export const STAND_IN = `tiny, console, checksum = { frame = 0 }, {}, ""
function console.log(...)
  local words = { ... }
  for i, word in ipairs(words) do words[i] = type(word) == "number" and string.format("%.14g", word) or word end
  checksum = table.concat(words, " ")
end
function tick() tiny.frame = tiny.frame + 1 _update() end
`;

export async function timeWasmoon(
  { LuaFactory }: typeof Wasmoon,
  source: string,
  plan?: Plan,
  wasmUrl?: string,
): Promise<Outcome> {
  const lua = await new LuaFactory(wasmUrl).createEngine();
  let tick: (() => void) | undefined;
  // Mote loads a game in its first tick.
  const load = (): (() => void) => {
    lua.doStringSync(STAND_IN + source);
    return lua.global.get("tick");
  };
  const step = (): void => {
    tick ??= load();
    tick();
  };
  return sample(step, () => lua.global.get("checksum"), plan);
}

/** The part of fengari's public API that is used here. */
interface Fengari {
  lua: Record<"lua_getglobal" | "lua_call" | "lua_tojsstring", (L: unknown, ...values: unknown[]) => string>;
  lauxlib: Record<"luaL_newstate" | "luaL_dostring", (...values: unknown[]) => unknown>;
  lualib: { luaL_openlibs(L: unknown): void };
  to_luastring(text: string): Uint8Array;
}

export function timeFengari({ lua, lauxlib, lualib, to_luastring }: Fengari, source: string): Promise<Outcome> {
  const L = lauxlib.luaL_newstate();
  lualib.luaL_openlibs(L);
  if (lauxlib.luaL_dostring(L, to_luastring(STAND_IN + source))) throw new Error(lua.lua_tojsstring(L, -1));
  const tick = (): void => {
    lua.lua_getglobal(L, "tick");
    lua.lua_call(L, 0, 0);
  };
  return sample(tick, () => {
    lua.lua_getglobal(L, "checksum");
    return lua.lua_tojsstring(L, -1);
  });
}
