// A device is one part of the console (drawing, sound, maps, saves, ...) with the Lua libraries that reach it.
// The console makes each once, from a `Context`, and tells it what happens.

import type { Cartridge } from "../cartridge/cartridge.ts";
import type { StartDate } from "../cartridge/start-date.ts";
import type { Library, Lua, Task } from "../lua/lua.ts";
import type { State } from "../lua/schema.ts";

/**
 * Why Lua is running. "tick" is a start or a tick. "frame" is `_draw(alpha)`, which runs at the display's rate.
 * "rerun" is a file's top level running again after a save, which must not be heard, stored or drawn from chance.
 */
export type Phase = "tick" | "frame" | "rerun";

/** Why a script starts: at boot, after `tiny.exit`, or because a reload restarts it. */
export type StartCause = "boot" | "exit" | "reload";

export interface Context {
  readonly lua: Lua;
  /** The current one: a reload replaces it. */
  readonly cartridge: Cartridge;
  readonly seed: number;
  readonly startDate: StartDate;
  readonly phase: Phase;
  /** Whether the picture is drawn in frames, and so belongs to one screen rather than to the run. */
  readonly drawsWithAlpha: boolean;
  /** Ticks since the console started, whatever the script. */
  readonly ticks: number;
  /** Game time in seconds at the picture being drawn: between two ticks in `_draw(alpha)`. */
  readonly renderTime: number;
  /** A line of `console.log`, as JavaScript text. */
  log(line: string): void;
  /** Something for the author to know that is no error, as JavaScript text. */
  warn(line: string): void;
}

/** The two later moments of a rollback in an online match, for a device that hides it from the player. */
export interface Correction {
  /** The console has gone back. */
  restored?(): void;
  /** It has played forward again, with the right input. */
  replayed(): void;
}

export interface Device {
  readonly libraries: readonly Library[];
  /** All that it remembers from one tick to the next, apart from its handles and `lua.attachment`s. */
  readonly state: State;
  /** A script is about to start. */
  startScript?(cause: StartCause): void;
  /** A tick begins; `_update` follows. */
  beginTick?(): void;
  /** Runs Lua of the device's own, after `_update`. */
  afterUpdate?(): Task;
  /** The tick is over, however it ended. */
  endTick?(): void;
  /** Before and after `_draw(alpha)`, however that ends: for putting back what a tick could read. */
  beginFrame?(): void;
  endFrame?(): void;
  /** `_draw` has returned. */
  afterDraw?(): Task;
  /**
   * The console has jumped to another state, and goes on from there. Tells the host's output what lasts, such as music.
   * It is not for a rollback, whose ticks are played again.
   */
  resumeOutput?(): void;
  /** The console is about to go back, because a guess was wrong. */
  beginCorrection?(): Correction[];
  /** `context.cartridge` is new. Parts that did not change may be equal to `previous`'s without being identical. */
  reload?(previous: Cartridge): void;
}
