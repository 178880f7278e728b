// What a console takes from the browser itself: a seed, the date, a clock and somewhere to log.

import { FULL_HEAP_SHARE, PAGE_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import type { PlayerOptions } from "./options.ts";

/** Only Chromium tells. */
function isOutOfMemory(): boolean {
  const { memory } = performance as { memory?: { usedJSHeapSize: number; jsHeapSizeLimit: number } };
  return memory !== undefined && memory.usedJSHeapSize > FULL_HEAP_SHARE * memory.jsHeapSizeLimit;
}

export function pageHost(options: PlayerOptions): Omit<ConsoleHost, "error" | "storage"> {
  const { tier = "compiled", timeoutSeconds = PAGE_TIMEOUT_SECONDS, hooks } = options;
  return {
    tier,
    timeoutSeconds,
    adaptsTimeout: options.timeoutSeconds === undefined,
    seed: options.seed ?? crypto.getRandomValues(new Uint32Array(1))[0],
    startDate: { seconds: Math.floor(Date.now() / 1000), zoneMinutes: 0 - Math.round(new Date().getTimezoneOffset()) },
    isOutOfMemory,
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
