// Runs a Lua snippet or a game folder on a whole console.
import { rmSync } from "node:fs";
import { pack } from "../../cli/pack/pack.ts";
import { Packer } from "../../cli/pack/packer.ts";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { Console } from "../../engine/console/console.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { MemoryStorage } from "../../engine/devices/saves/storage.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import { writeFolder } from "./cli.ts";

export { TIERS } from "../../engine/lua/lua.ts";

export interface GameOptions extends Partial<ConsoleHost> {
  /** Keys of `_tiny.json`. The screen is 64 x 48 unless this says otherwise. */
  manifest?: Record<string, unknown>;
  /** Files beside `game.lua`, by their paths. */
  files?: Record<string, string | Uint8Array>;
}

/** Packs a game whose `game.lua` is `source`. */
export function cartridgeOf(source: string, { manifest, files }: GameOptions = {}): Cartridge {
  const settings = { name: "test", resolution: { width: 64, height: 48 }, scripts: ["game.lua"], ...manifest };
  const folder = writeFolder({ "_tiny.json": JSON.stringify(settings), "game.lua": source, ...files });
  try {
    return pack(folder).cartridge;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export class TestGame {
  readonly console: Console;
  readonly log: string[] = [];
  readonly warnings: string[] = [];
  readonly errors: ErrorReport[] = [];

  constructor(cartridge: Cartridge, host: Partial<ConsoleHost> = {}) {
    this.console = new Console(cartridge, {
      tier: "compiled",
      seed: 0,
      storage: new MemoryStorage(),
      now: () => performance.now(),
      timeoutSeconds: HEADLESS_TIMEOUT_SECONDS,
      log: (line) => this.log.push(line),
      warn: (line) => this.warnings.push(line),
      error: (report) => this.errors.push(report),
      ...host,
    });
  }

  /** The first error, as `file:line: message`. */
  get error(): string | undefined {
    return this.errors[0] && errorText({ ...this.errors[0], traceback: [] });
  }

  get pixels(): Uint8Array {
    return this.console.graphics.shown.pixels;
  }

  pixel(x: number, y: number): number {
    return this.console.graphics.read(x, y);
  }

  /** Runs ticks as a headless run does, but goes on after an error. */
  tick(count = 1): this {
    for (let i = 0; i < count; i++) {
      this.console.tick();
      this.console.draw(1);
    }
    return this;
  }

  /** As `tick`, but throws the game's first error. */
  play(count = 1): this {
    for (let i = 0; i < count && this.errors.length === 0; i++) this.tick();
    if (this.errors.length > 0) throw new Error(errorText(this.errors[0]));
    return this;
  }

  /** Takes a name in `keys`. The next tick sees it. */
  press(key: string): this {
    this.console.send(keyEvent(KEYS[key], true));
    return this;
  }

  release(key: string): this {
    this.console.send(keyEvent(KEYS[key], false));
    return this;
  }
}

/** A snippet as a game that has not yet ticked. */
export function loadGame(source: string, options: GameOptions = {}): TestGame {
  return new TestGame(cartridgeOf(source, options), options);
}

/** A folder's game that has not yet ticked. */
export async function loadFolder(folder: string, host: Partial<ConsoleHost> = {}): Promise<TestGame> {
  return new TestGame((await new Packer(folder).pack()).cartridge, host);
}

/** Plays a snippet for one tick, or for `frames`. It throws the game's first error. */
export function runGame(source: string, options: GameOptions & { frames?: number } = {}): TestGame {
  return loadGame(source, options).play(options.frames);
}
