// Runs Lua on one tier with the standard libraries alone.

import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { FIXED_START_DATE } from "../../engine/cartridge/start-date.ts";
import { createLua } from "../../engine/console/create-lua.ts";
import { debugDevice } from "../../engine/devices/debug/device.ts";
import type { Context, Device, Phase } from "../../engine/devices/device.ts";
import { garbageDevice } from "../../engine/devices/garbage/device.ts";
import { modulesDevice } from "../../engine/devices/modules/device.ts";
import { osDevice } from "../../engine/devices/os/device.ts";
import { randomDevice } from "../../engine/devices/random/device.ts";
import { standardDevice } from "../../engine/devices/standard/device.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { Lua, LuaOptions } from "../../engine/lua/lua.ts";
import { toLuaString } from "../../engine/lua/strings.ts";
import { asLuaError } from "../../engine/lua/traceback.ts";

export interface BareOptions extends Partial<LuaOptions> {
  seed?: number;
  /** What `require` can find, by path. */
  files?: Record<string, string>;
}

export class BareLua implements Context {
  readonly lua: Lua;
  readonly cartridge: Cartridge;
  readonly devices: readonly Device[];
  readonly seed: number;
  readonly startDate = FIXED_START_DATE;
  readonly drawsWithAlpha = false;
  readonly ticks = 0;
  readonly renderTime = 0;
  phase: Phase = "tick";
  private lines: string[] = [];

  constructor({ seed = 0, files = {}, ...options }: BareOptions = {}) {
    const now = (): number => performance.now();
    const sources = new Map(Object.entries(files).map(([path, source]) => [path, toLuaString(source)]));
    this.seed = seed;
    this.cartridge = { sources } as Cartridge;
    this.lua = createLua({ tier: "compiled", now, timeoutSeconds: HEADLESS_TIMEOUT_SECONDS, ...options });
    this.devices = [
      standardDevice(this),
      randomDevice(this),
      modulesDevice(this),
      osDevice(this),
      debugDevice(this),
      garbageDevice(this, () => ({})),
    ];
    this.lua.install(this.devices.flatMap((device) => device.libraries));
    this.restart();
  }

  log(line: string): void {
    this.lines.push(line);
  }

  warn(line: string): void {
    this.log(line);
  }

  /** Starts over with new globals. */
  restart(): this {
    for (const device of this.devices) device.startScript?.("boot");
    this.lua.newGlobals();
    return this;
  }

  /** Runs a chunk named `game.lua`. Gives its log, and then its uncaught error with the traceback, if it has one. */
  attempt(source: string): { log: string[]; error?: string } {
    const { lua } = this;
    this.lines = [];
    try {
      lua.enter(lua.load(toLuaString(source), "game.lua", lua.globals)).next();
      return { log: this.lines };
    } catch (thrown) {
      const error = asLuaError(thrown);
      if (!error) throw thrown;
      return { log: this.lines, error: errorText(lua.report(error)) };
    }
  }

  /** Gives a chunk's log, and throws its error. */
  run(source: string): string[] {
    const { log, error } = this.attempt(source);
    if (error !== undefined) throw new Error(error);
    return log;
  }

  /** The values of a list of expressions, as `console.log` shows them. */
  show(expressions: string): string {
    return this.run(`console.log(${expressions})`).join("\n");
  }
}
