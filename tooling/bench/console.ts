import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { Console } from "../../engine/console/console.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import { MemoryStorage } from "../../engine/devices/saves/storage.ts";
import { errorText } from "../../engine/lua/error-text.ts";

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
