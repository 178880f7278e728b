// What a save does to a running game. Code that does not compile is left out. A script that defines `_getState` starts
// again, as in Tiny; any other has the new code swapped in, where the host can do that.
import type { Cartridge } from "../cartridge/cartridge.ts";
import { LuaError } from "../lua/errors.ts";
import type { Lua } from "../lua/lua.ts";
import { toLuaString } from "../lua/strings.ts";

export interface Vetted {
  /** The new cartridge, with the old source of each file whose new one does not compile. */
  cartridge: Cartridge;
  /** The paths of the files whose code is new. */
  changed: string[];
  error?: LuaError;
}

export function vetSources(lua: Lua, previous: Cartridge, next: Cartridge): Vetted {
  const sources = new Map(next.sources);
  const vetted: Vetted = { cartridge: { ...next, sources }, changed: [] };
  for (const [path, source] of next.sources) {
    const old = previous.sources.get(path);
    if (source === old) continue;
    try {
      lua.check(source, toLuaString(path));
      vetted.changed.push(path);
    } catch (thrown) {
      if (!(thrown instanceof LuaError)) throw thrown;
      vetted.error ??= thrown;
      if (old !== undefined) sources.set(path, old);
    }
  }
  return vetted;
}

/** Whether the game now begins somewhere else, or the current script is gone. */
export function needsReboot(previous: Cartridge, next: Cartridge, current: string): boolean {
  const [before, after] = [previous.manifest, next.manifest];
  return before.bootScript !== after.bootScript || before.scripts[0] !== after.scripts[0] || !next.sources.has(current);
}

/** Whether something has changed that scripts read once, as they start. */
export function needsRestart({ manifest: before }: Cartridge, { manifest: after }: Cartridge): boolean {
  return before.resolution.width !== after.resolution.width || before.resolution.height !== after.resolution.height;
}

export function hasNewData({ data: before }: Cartridge, { data: after }: Cartridge): boolean {
  return [...(after ?? [])].some(([path, text]) => before?.get(path) !== text);
}
