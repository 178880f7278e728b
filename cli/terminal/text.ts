import { join } from "node:path";
import { errorText } from "../../engine/lua/error-text.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";

const CONTROL_CHARACTERS = /[^\P{Cc}\t\n]/gu;
/** The script's path that a line of a traceback starts with. */
const LEADING_PATH = /^[^:[]+\.lua(?=:\d+:)/;

/** Text from a game or a page, made unable to give the terminal commands. */
export function printable(text: string): string {
  return text.replace(CONTROL_CHARACTERS, "\ufffd");
}

/** An error whose paths start where `mote` was run, rather than in the game's folder, so that a terminal links them. */
export function linkedError(report: ErrorReport, directory: string): string {
  const linked = (path: string): string => join(directory, path);
  const traceback = report.traceback.map((call) => call.replace(LEADING_PATH, linked));
  return printable(errorText({ ...report, file: report.file && linked(report.file), traceback }));
}
