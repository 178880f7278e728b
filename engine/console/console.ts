// The whole machine: Lua, the devices, and the order in which they run. It has no clock and no global state. A host
// sends it input, calls `tick` 60 times a second and `draw` once a display frame, and shows `graphics`.

import type { Cartridge } from "../cartridge/cartridge.ts";
import { FIXED_START_DATE, type StartDate } from "../cartridge/start-date.ts";
import { TICKS_PER_SECOND } from "../cartridge/tick-rate.ts";
import type { Context, Correction, Device, Phase } from "../devices/device.ts";
import { Graphics } from "../devices/draw/graphics.ts";
import { mayHaveWeakTables } from "../devices/garbage/collector.ts";
import { Controls } from "../devices/input/controls.ts";
import type { InputEvent } from "../devices/input/events.ts";
import { Mailbox } from "../devices/page/mailbox.ts";
import { type ErrorReport, LuaError } from "../lua/errors.ts";
import type { CodeSwapper, Library, Lua, Task } from "../lua/lua.ts";
import * as saved from "../lua/schema.ts";
import { toLuaString } from "../lua/strings.ts";
import { createLua } from "./create-lua.ts";
import { createDevices } from "./devices.ts";
import { GUARD, Guard } from "./guard.ts";
import type { ConsoleHost } from "./host.ts";
import { hasNewData, needsReboot, needsRestart, vetSources } from "./reload.ts";
import { SCRIPTS, Scripts } from "./scripts.ts";

const NO_EVENTS: readonly InputEvent[] = [];

const START_DATE = saved.fields<StartDate>(
  { seconds: saved.number, zoneMinutes: saved.number },
  {
    make: () => ({ ...FIXED_START_DATE }),
    check: ({ seconds, zoneMinutes }) => Number.isFinite(seconds + zoneMinutes),
  },
);

/** Each tick and each draw sets the phase and the time for itself. */
const CONSOLE = saved.fields<object>(
  {
    ticks: saved.integer(0),
    tickCompleted: saved.flag,
    seed: saved.number,
    startDate: START_DATE,
    cartridge: saved.fixed,
    events: saved.fixed,
    unswapped: saved.fixed,
  },
  { partial: true },
);

export class Console implements Context {
  readonly lua: Lua;
  readonly seed: number;
  readonly startDate: StartDate;
  readonly graphics: Graphics;
  readonly controls: Controls = new Controls(
    () => this.cartridge.manifest.resolution,
    () => this.phase === "frame",
  );
  readonly libraries: readonly Library[];
  phase: Phase = "tick";
  ticks = 0;
  renderTime = 0;
  private readonly scripts: Scripts;
  private readonly mailbox = new Mailbox(this, (message) => this.host.message?.(message));
  private readonly devices: readonly Device[];
  private readonly guard: Guard;
  private readonly swapper?: CodeSwapper;
  /** Like `unswapped`, it is replaced and never changed, so that a snapshot can simply keep it. */
  private events = NO_EVENTS;
  /** Whether the last tick ran to its end, and so has a picture to draw. */
  private tickCompleted = false;
  /** A save that arrived while the debugger held the game. */
  private waitingCartridge?: Cartridge;
  /** Changed files that have yet to be swapped in without error. */
  private unswapped: ReadonlySet<string> = new Set();

  /** No Lua runs until the first tick. */
  constructor(
    public cartridge: Cartridge,
    private readonly host: ConsoleHost,
  ) {
    this.seed = host.seed;
    this.startDate = host.startDate ?? FIXED_START_DATE;
    this.lua = createLua({
      tier: host.tier,
      get timeoutSeconds(): number {
        return host.timeoutSeconds;
      },
      get adaptsTimeout(): boolean | undefined {
        return host.adaptsTimeout;
      },
      now: () => host.now(),
      memoryLimit: host.memoryLimit,
      isOutOfMemory: host.isOutOfMemory,
      live: host.codeSwapper !== undefined,
      inspectable: host.keepsStates || mayHaveWeakTables(cartridge),
      keepsStates: host.keepsStates,
      sources: cartridge.sources,
    });
    this.guard = new Guard(this.lua, host);
    this.graphics = new Graphics(cartridge);
    this.scripts = new Scripts(this);
    this.devices = createDevices(this, host, {
      graphics: this.graphics,
      controls: this.controls,
      scripts: this.scripts,
      mailbox: this.mailbox,
      state: () => this.state,
    });
    this.libraries = this.devices.flatMap((device) => device.libraries);
    this.lua.install(this.libraries);
    if (this.lua.tier === "compiled") this.swapper = host.codeSwapper?.(this.lua);
  }

  /** The last uncaught error, until a reload clears it. */
  get error(): ErrorReport | undefined {
    return this.guard.error;
  }

  /** Whether the debugger holds the game. Until `resume`, `tick` and `draw` do nothing. */
  get paused(): boolean {
    return this.guard.paused;
  }

  /** Whether a call ran too long or took too much memory. Until a reload, `tick` and `draw` then do nothing. */
  get halted(): boolean {
    return this.guard.halted;
  }

  /** The path of the current script. */
  get script(): string | undefined {
    return this.scripts.current;
  }

  /** Whether the next tick is the boot script's. */
  get booting(): boolean {
    return this.scripts.booting;
  }

  get drawsWithAlpha(): boolean {
    return this.scripts.drawsWithAlpha;
  }

  /** All that the console remembers outside Lua, for `States`. */
  get state(): saved.State {
    const own = { console: [this, CONSOLE], scripts: [this.scripts, SCRIPTS], guard: [this.guard, GUARD] } as const;
    const entries = [own, ...this.devices.map((device) => device.state ?? {})].flatMap((state) =>
      Object.entries(state),
    );
    const state = Object.fromEntries(entries);
    if (Object.keys(state).length < entries.length) throw new Error("Two devices give their state the same name.");
    return state;
  }

  log(line: string): void {
    this.host.log(line);
  }

  warn(line: string): void {
    this.host.warn(line);
  }

  /** The next tick sees the event. */
  send(event: InputEvent): void {
    this.events = [...this.events, event];
  }

  /** Starts a script if one is due, then runs `_update`, and `_draw` unless that takes alpha. */
  tick(): void {
    if (!this.guard.paused && !this.guard.halted) this.guard.run(this.guardedTick());
  }

  /** Runs `_draw(alpha)`, if the script declares it so, and gives whether it did. */
  draw(alpha: number): boolean {
    if (this.guard.paused || !this.tickCompleted || !this.scripts.drawsWithAlpha) return false;
    if (this.guard.halted || this.scripts.startIsDue) return false;
    this.host.recorder?.draw(alpha);
    this.enterPhase("frame", alpha);
    this.guard.run(this.guardedDraw(alpha));
    return true;
  }

  /** Runs `_draw(alpha)` and gives its error, of which the host hears nothing. The debugger must be detached. */
  probeDraw(alpha: number): ErrorReport | undefined {
    this.enterPhase("frame", alpha);
    for (const device of this.devices) device.beginFrame?.();
    try {
      this.drawPicture(alpha).next();
      return undefined;
    } catch (thrown) {
      return thrown instanceof LuaError ? this.lua.report(thrown) : undefined;
    } finally {
      for (const device of this.devices) device.endFrame?.();
    }
  }

  /** After a jump to another state: silences the output, and takes up music and loops where they now stand. */
  resumeOutput(): void {
    for (const device of this.devices) device.resumeOutput?.();
  }

  /** Call it before a rollback whose result is to be shown, so that the picture eases into that. */
  beginCorrection(): Correction[] {
    return this.devices.flatMap((device) => device.beginCorrection?.() ?? []);
  }

  /** Goes on with what the debugger paused. It may pause again. */
  resume(): void {
    this.guard.resume();
    if (this.waitingCartridge) this.reload(this.waitingCartridge);
  }

  /** Takes the game as it has just been saved. */
  reload(cartridge: Cartridge): void {
    this.waitingCartridge = this.guard.paused ? cartridge : undefined;
    if (this.guard.paused) return;
    this.guard.forgive();
    this.guard.run(this.guardedReload(cartridge));
  }

  /** Shows a save while no ticks run: draws the last tick again, and leaves the game as it was. Gives whether it could. */
  redraw(): boolean {
    const { guard, scripts, swapper } = this;
    if (!swapper || guard.paused || guard.halted || !scripts.started || scripts.startIsDue) return false;
    this.enterPhase("rerun");
    guard.run(swapper.undoing(this.guardedDraw(1)));
    return true;
  }

  /** Public for a host that calls into Lua between ticks, as `mote test` does. */
  enterPhase(phase: Phase, alpha = 1): void {
    this.phase = phase;
    this.lua.viewing = phase === "frame";
    this.renderTime = (this.ticks - 1 + alpha) / TICKS_PER_SECOND;
  }

  private *guardedTick(): Task {
    const { events } = this;
    this.events = NO_EVENTS;
    this.host.recorder?.tick(events);
    this.controls.beginTick(events);
    this.mailbox.take(events);
    // A script starts at the time of the tick before, so that its `_init` comes ahead of its first `_update`.
    this.enterPhase("tick");
    const started = !this.scripts.startIsDue || (yield* this.guard.attempt("tick", this.scripts.start(this.devices)));
    this.ticks++;
    this.enterPhase("tick");
    if (started) this.scripts.advanceTime();
    for (const device of this.devices) device.beginTick?.();
    this.tickCompleted = started && (yield* this.guard.attempt("tick", this.updateAndDraw()));
    for (const device of this.devices) device.endTick?.();
  }

  private *updateAndDraw(): Task {
    const { host } = this;
    const began = host.timing && host.now();
    yield* this.scripts.update();
    for (const device of this.devices) if (device.afterUpdate) yield* device.afterUpdate();
    if (began !== undefined) host.timing?.("update", host.now() - began);
    if (!this.scripts.drawsWithAlpha) yield* this.drawPicture(1);
  }

  private *guardedDraw(alpha: number): Task {
    const { drawsWithAlpha } = this;
    if (drawsWithAlpha) for (const device of this.devices) device.beginFrame?.();
    yield* this.guard.attempt("frame", this.drawPicture(alpha));
    if (drawsWithAlpha) for (const device of this.devices) device.endFrame?.();
  }

  private *drawPicture(alpha: number): Task {
    const { host } = this;
    const began = host.timing && host.now();
    yield* this.scripts.draw(alpha);
    for (const device of this.devices) if (device.afterDraw) yield* device.afterDraw();
    if (began !== undefined) host.timing?.("draw", host.now() - began);
  }

  private *guardedReload(next: Cartridge): Task {
    yield* this.guard.attempt("reload", this.takeCartridge(next));
  }

  private *takeCartridge(next: Cartridge): Task {
    const { scripts, lua, cartridge: previous } = this;
    // A game that never started has no code worth keeping, and its next start reports what is still wrong.
    const { cartridge, changed, error } = scripts.started
      ? vetSources(lua, previous, next)
      : { cartridge: next, changed: [], error: undefined };
    this.cartridge = cartridge;
    this.enterPhase("rerun");
    for (const device of this.devices) device.reload?.(previous);
    this.unswapped = new Set([...this.unswapped, ...changed]);
    const newData = hasNewData(previous, cartridge);
    const edited = newData || this.unswapped.size > 0;
    const swapper = scripts.keepsOwnState || !this.swapper?.knowsGame ? undefined : this.swapper;

    if (scripts.current === undefined || needsReboot(previous, cartridge, scripts.current)) scripts.reboot();
    else if (!scripts.started || needsRestart(previous, cartridge)) scripts.restart();
    else if (edited && !swapper) scripts.restart();
    else if (scripts.keepsOwnState && cartridge.map !== previous.map) scripts.restart();

    if (swapper && !scripts.startIsDue && edited) {
      const files = [...cartridge.sources].filter(([path]) => this.unswapped.has(path));
      yield* swapper.swap(
        new Map(files.map(([path, source]) => [toLuaString(path), source])),
        newData ? (task) => this.withData(previous, task) : undefined,
      );
      scripts.findCallbacks();
    }
    this.unswapped = new Set();
    if (error) throw error;
  }

  /** Runs a task that sees the data files of an earlier cartridge, wherever that had them. */
  private *withData<T>({ data }: Cartridge, task: Task<T>): Task<T> {
    const { cartridge } = this;
    this.cartridge = { ...cartridge, data: new Map([...(cartridge.data ?? []), ...(data ?? [])]) };
    try {
      return yield* task;
    } finally {
      this.cartridge = cartridge;
    }
  }
}
