import { HEADLESS_TIMEOUT_SECONDS } from "../../engine/limits.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import type { ReplayHost } from "../../engine/replay/replay.ts";

/** Where a command prints. Node's `console` is one. */
export interface Terminal {
  log(line: string): void;
  error(line: string): void;
}

/** `file:line: message`, then the traceback. */
export function errorText({ file, line, message, traceback }: ErrorReport): string {
  const place = [file, line].filter((part) => part !== undefined);
  const calls = traceback.length > 0 ? ["stack traceback:", ...traceback.map((call) => `\t${call}`)] : [];
  return [place.length > 0 ? `${place.join(":")}: ${message}` : message, ...calls].join("\n");
}

/** A host with no screen. The game's log goes to standard output, and all else to standard error. */
export function headlessHost(terminal: Terminal, timeoutSeconds = HEADLESS_TIMEOUT_SECONDS): ReplayHost {
  return {
    timeoutSeconds,
    now: () => performance.now(),
    log: (line) => terminal.log(line),
    warn: (line) => terminal.error(`warning: ${line}`),
    error: (report) => terminal.error(errorText(report)),
  };
}
