import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/cartridge/limits.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { ReplayHost } from "../../engine/timeline/replay.ts";
import { isOutOfMemory } from "../heap.ts";

/** Where a command prints. Node's `console` is one. */
export interface Terminal {
  log(line: string): void;
  error(line: string): void;
}

/** A host with no screen. The game's log goes to standard output, and all else to standard error. */
export function headlessHost(terminal: Terminal, timeoutSeconds?: number): ReplayHost {
  return {
    timeoutSeconds: timeoutSeconds ?? HEADLESS_TIMEOUT_SECONDS,
    adaptsTimeout: timeoutSeconds === undefined,
    isOutOfMemory,
    now: () => performance.now(),
    log: (line) => terminal.log(line),
    warn: (line) => terminal.error(`warning: ${line}`),
    error: (report) => terminal.error(errorText(report)),
  };
}
