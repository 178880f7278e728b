import type { Cartridge } from "../engine/cartridge.ts";
import { Console } from "../engine/console.ts";
import { errorText } from "../engine/error-text.ts";
import type { ConsoleHost } from "../engine/host.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../engine/limits.ts";
import { MemoryStorage } from "../engine/saves/storage.ts";

/** A console to be timed, in Node or in a page. It throws the game's errors. */
export function benchConsole(cartridge: Cartridge, host: Partial<ConsoleHost> = {}): Console {
  return new Console(cartridge, {
    tier: "compiled",
    seed: 0,
    storage: new MemoryStorage(),
    now: () => performance.now(),
    timeoutSeconds: HEADLESS_TIMEOUT_SECONDS,
    log: () => {},
    warn: () => {},
    error: (report) => {
      throw new Error(errorText(report));
    },
    ...host,
  });
}
