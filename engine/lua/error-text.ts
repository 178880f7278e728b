import type { ErrorReport } from "./errors.ts";

/** `file:line: message`, then the traceback. */
export function errorText({ file, line, message, traceback }: ErrorReport): string {
  const place = [file, line].filter((part) => part !== undefined);
  const calls = traceback.length > 0 ? ["stack traceback:", ...traceback.map((call) => `\t${call}`)] : [];
  return [place.length > 0 ? `${place.join(":")}: ${message}` : message, ...calls].join("\n");
}
