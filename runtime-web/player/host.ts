// What a console takes from the browser itself: storage, a seed, the date, a clock and somewhere to log.

import { PAGE_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import type { SaveStorage } from "../../engine/devices/saves/storage.ts";
import type { PlayerOptions } from "./options.ts";

/** Even naming `localStorage` throws in a sandboxed or private frame, so it is looked up at each use. */
const LOCAL_STORAGE: SaveStorage = {
  read: (key) => localStorage.getItem(key) ?? undefined,
  write: (key, text) => localStorage.setItem(key, text),
};

export function pageHost(options: PlayerOptions): Omit<ConsoleHost, "error"> {
  const { tier = "compiled", timeoutSeconds = PAGE_TIMEOUT_SECONDS, storage = LOCAL_STORAGE, hooks } = options;
  return {
    tier,
    timeoutSeconds,
    storage,
    seed: options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0],
    startDate: { seconds: Math.floor(Date.now() / 1000), zoneMinutes: 0 - Math.round(new Date().getTimezoneOffset()) },
    now: () => performance.now(),
    log(line): void {
      console.log(line);
      hooks?.log?.(line);
    },
    warn(line): void {
      console.warn(line);
      hooks?.warn?.(line);
    },
  };
}
