import type { StartDate } from "../cartridge/start-date.ts";
import type { Adjustment, InputEvent, Rumble } from "../devices/input/events.ts";
import type { NetHost } from "../devices/net/session.ts";
import type { Message } from "../devices/page/messages.ts";
import type { SaveStorage } from "../devices/saves/storage.ts";
import type { SoundOutput } from "../devices/sound/output.ts";
import type { ErrorReport } from "../lua/errors.ts";
import type { CodeSwapper, Lua, Tier } from "../lua/lua.ts";

/** Hears all that drives a console, in order. */
export interface RunObserver {
  tick(events: readonly InputEvent[]): void;
  /** Only for a script whose `_draw` takes alpha. */
  draw(alpha: number): void;
}

/** All that a console takes from the world outside it. Text is JavaScript text. */
export interface ConsoleHost extends NetHost {
  tier: Tier;
  seed: number;
  /** Without it, the run starts at `FIXED_START_DATE`. */
  startDate?: StartDate;
  storage: SaveStorage;
  /** Milliseconds on any clock, for the watchdog and for `timing`. It never reaches Lua. */
  now(): number;
  /** How long one call into Lua may take. It is read at each call. */
  timeoutSeconds: number;
  /** Whether a slow device, or the interpreter, is given longer than that. */
  adaptsTimeout?: boolean;
  /** The most bytes that the game may hold in Lua, by estimate. Without it, `MAX_MEMORY_BYTES`. */
  memoryLimit?: number;
  /** Whether JavaScript's own heap is nearly full, where that can be known. The game is then stopped. */
  isOutOfMemory?(): boolean;
  log(line: string): void;
  warn(line: string): void;
  /** An uncaught error, or a save that does not compile. A run of failing ticks is reported once. */
  error(report: ErrorReport): void;
  /** A reload has cleared the error. */
  recovered?(): void;
  /** Without it, the game is silent. */
  sound?: SoundOutput;
  rumble?(request: Rumble): void;
  /** The game asks for another volume, or for full screen. */
  adjust?(request: Adjustment): void;
  /** `page.send`. It is called from within Lua, so it must not touch the console. */
  message?(message: Message): void;
  /** How long an `_update` or a `_draw` took. */
  timing?(part: "update" | "draw", milliseconds: number): void;
  /** Called once, on the compiled tier only. Without it, a change of code restarts the script. */
  codeSwapper?(lua: Lua): CodeSwapper;
  /** Compiles the game so that `States` can save and restore it, which makes ticks a little slower. */
  keepsStates?: boolean;
  recorder?: RunObserver;
}
