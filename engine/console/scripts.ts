// The life of a script: starting, ticking, leaving for another, and handing state over. Errors pass through to the
// console's guard, so each step notes how far it has come before it runs any Lua.

import { TICKS_PER_SECOND } from "../cartridge/tick-rate.ts";
import type { Context, Device, StartCause } from "../devices/device.ts";
import type { ScriptControl, ScriptTime } from "../devices/tiny/script-control.ts";
import { LuaError, LuaFault, ScriptExit } from "../lua/errors.ts";
import type { Task } from "../lua/lua.ts";
import * as saved from "../lua/schema.ts";
import { toLuaString } from "../lua/strings.ts";
import type { LuaFunction, LuaValue } from "../lua/values.ts";

const CALLBACKS = ["_init", "_update", "_draw", "_getState", "_setState"] as const;
type Callbacks = Partial<Record<(typeof CALLBACKS)[number], LuaFunction>>;

const TIME = saved.fields<ScriptTime>(
  { frame: saved.integer(0), seconds: saved.number },
  { make: () => ({ frame: 0, seconds: 0 }) },
);
const CALLBACK = saved.optional(saved.lua("function"));
const START = { path: saved.optional(saved.text), cause: saved.choice(["boot", "exit", "reload"]) };

export const SCRIPTS = saved.fields<Scripts>({
  context: saved.fixed,
  current: saved.optional(saved.text),
  time: TIME,
  times: saved.map(saved.text, TIME),
  started: saved.flag,
  drawsWithAlpha: saved.flag,
  callbacks: saved.fields<object>(Object.fromEntries(CALLBACKS.map((name) => [name, CALLBACK])), { make: () => ({}) }),
  next: saved.optional(saved.fields<object>(START, { make: () => ({}) })),
  state: saved.lua(),
  entry: saved.cache,
  booting: saved.cache,
  startIsDue: saved.cache,
  keepsOwnState: saved.cache,
});

export class Scripts implements ScriptControl {
  /** The path of the current script. */
  current?: string;
  time: ScriptTime = { frame: 0, seconds: 0 };
  /** Whether the current script's start ran to its end. */
  started = false;
  /** Whether its `_draw` declares a parameter. */
  drawsWithAlpha = false;
  private callbacks: Callbacks = {};
  private next?: { path: string | undefined; cause: StartCause };
  /** Kept until a start succeeds, so that a save which breaks `_init` loses nothing. */
  private state: LuaValue;
  private readonly times = new Map<string, ScriptTime>();

  constructor(private readonly context: Context) {
    this.next = { path: this.entry, cause: "boot" };
  }

  /** The script that the game begins with. */
  get entry(): string | undefined {
    const { bootScript, scripts } = this.context.cartridge.manifest;
    return bootScript ?? scripts[0];
  }

  /** Whether the boot script is current and has not yet asked to leave. */
  get booting(): boolean {
    const { bootScript } = this.context.cartridge.manifest;
    return bootScript !== undefined && (this.next?.path ?? this.current) === bootScript;
  }

  get startIsDue(): boolean {
    return this.next !== undefined;
  }

  get keepsOwnState(): boolean {
    return this.callbacks._getState !== undefined;
  }

  /** Leaves for an entry of the manifest's `scripts`, given by index or as a Lua string. */
  exit(which: number | string): never {
    const { scripts } = this.context.cartridge.manifest;
    const path = typeof which === "number" ? scripts[which] : scripts.find((entry) => toLuaString(entry) === which);
    if (path === undefined) {
      const listed = scripts.map((entry, index) => `${index} "${toLuaString(entry)}"`).join(", ");
      const asked = typeof which === "number" ? which : `"${which}"`;
      throw new LuaFault(`there is no script ${asked}; _tiny.json lists ${listed}`);
    }
    this.next = { path, cause: "exit" };
    throw new ScriptExit();
  }

  /** Has the next tick start the current script again. A start that is already due stands. */
  restart(): void {
    this.next ??= { path: this.current ?? this.entry, cause: "reload" };
  }

  /** Has the next tick start the game's first script, with no state. */
  reboot(): void {
    this.next = { path: this.entry, cause: "boot" };
    this.callbacks = {};
    this.state = undefined;
  }

  /** Starts the script that is due. */
  *start(devices: readonly Device[]): Task {
    if (!this.next) return;
    const { lua, cartridge } = this.context;
    const handsOver = this.started || this.next.cause === "exit";
    const { _getState } = this.callbacks;
    this.started = false;
    this.callbacks = {};
    this.drawsWithAlpha = false;
    // The start stays due until this returns: if it fails, the next tick starts the script with no state.
    if (handsOver) this.state = _getState && (yield* lua.enter(_getState))[0];
    const { path, cause } = this.next;
    this.next = undefined;
    this.current = path;
    const source = path === undefined ? undefined : cartridge.sources.get(path);
    if (path === undefined || source === undefined) throw new LuaError("the game has no script to start");

    this.time = this.times.get(path) ?? { frame: 0, seconds: 0 };
    this.times.set(path, this.time);
    for (const device of devices) device.startScript?.(cause);
    yield* lua.enter(lua.load(source, toLuaString(path), lua.newGlobals()));
    this.findCallbacks();
    const { width, height } = cartridge.manifest.resolution;
    yield* this.call(this.callbacks._init, width, height);
    if (this.state !== undefined) yield* this.call(this.callbacks._setState, this.state);
    this.state = undefined;
    // A cartridge arrives whole, so there is nothing left to wait for.
    if (path === cartridge.manifest.bootScript) yield* this.call(this.globalFunction("_resources"));
    this.started = true;
  }

  findCallbacks(): void {
    for (const name of CALLBACKS) this.callbacks[name] = this.globalFunction(name);
    const { _draw } = this.callbacks;
    this.drawsWithAlpha = _draw !== undefined && this.context.lua.parameterCount(_draw) > 0;
  }

  advanceTime(): void {
    this.time.frame++;
    this.time.seconds += 1 / TICKS_PER_SECOND;
  }

  update(): Task {
    return this.call(this.callbacks._update);
  }

  draw(alpha: number): Task {
    return this.drawsWithAlpha ? this.call(this.callbacks._draw, alpha) : this.call(this.callbacks._draw);
  }

  private globalFunction(name: string): LuaFunction | undefined {
    const { lua } = this.context;
    const value = lua.get(lua.globals, name);
    return lua.isFunction(value) ? value : undefined;
  }

  private *call(callback: LuaFunction | undefined, ...values: LuaValue[]): Task {
    if (callback) yield* this.context.lua.enter(callback, ...values);
  }
}
