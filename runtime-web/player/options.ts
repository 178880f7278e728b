import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import type { Console } from "../../engine/console/console.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import type { InputEvent, Rumble } from "../../engine/devices/input/events.ts";
import type { NetRequest } from "../../engine/devices/net/session.ts";
import type { Message } from "../../engine/devices/page/messages.ts";
import type { SaveStorage } from "../../engine/devices/saves/storage.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import type { Tier } from "../../engine/lua/lua.ts";
import type { LoadAttachment } from "../audio/files/attachments.ts";
import type { PacingReport } from "../display/pacing-meter.ts";

/** How the developer tools reach into a player. A shipped game uses none of it. */
export interface PlayerHooks {
  /** Both lines go to the browser's console as well. */
  log?(line: string): void;
  warn?(line: string): void;
  /** Takes the place of the player's own error text. It is given nothing when the error has been cleared. */
  error?(report: ErrorReport | undefined): void;
  /** Makes each console, from the host that the player would use: add a `codeSwapper` or a `recorder` to it here. */
  createConsole?(cartridge: Cartridge, host: ConsoleHost): Console;
  input?(event: InputEvent): void;
  afterTick?(): void;
  /** The console has a new picture, and it has been shown. */
  afterFrame?(): void;
  pacing?(report: PacingReport): void;
}

/** An optional part that works with a player, such as its phones. A plain game's runtime carries none. */
export interface PlayerAddOn {
  /** May change the host of each console that is made from now on. */
  adjustHost?(host: ConsoleHost): void;
  /** `playing` is whether ticks will run in this frame. */
  beginFrame?(playing: boolean): void;
  beforeTick?(): void;
  /** The player has been given a console, and has told it nothing yet. */
  swapped?(): void;
  /** The console is new, and has to be told all that lasts. */
  introduce?(): void;
  /** Gives whether the pulse was for a device of its own. */
  rumble?(pulse: Rumble): boolean;
  request?(request: NetRequest): void;
  message?(message: Message): void;
}

/** Plays the console in the player's place, for an online match. Nothing on this screen then pauses the game. */
export interface Pilot {
  send(event: InputEvent): void;
  beginFrame(): void;
  tick(): void;
  draw(alpha: number): boolean;
  /** Figures for the pause menu. */
  describe(): string;
}

export interface PlayerOptions {
  /** Compiled, unless the page forbids `eval`. */
  tier?: Tier;
  /** Without it, each start has a new one. */
  seed?: number;
  /** How long one call into Lua may take. */
  timeoutSeconds?: number;
  /** For saves and the player's settings; `localStorage` by default. */
  storage?: SaveStorage;
  /** Whether the game is the page's main content, and takes the keyboard and gamepads at once. True by default. */
  autofocus?: boolean;
  /**
   * Whether the game is part of a longer page. It then stops while it is scrolled away, and until it is touched or has
   * the focus it is silent and lets a swipe scroll.
   */
  embedded?: boolean;
  /** Where its sound files come from, for a game that belongs to another page than this one. */
  loadAttachment?: LoadAttachment;
  hooks?: PlayerHooks;
}
