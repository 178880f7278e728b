import type { Context } from "./device.ts";

/** A game that makes a new mistake at every tick must not fill the log, or the memory. */
const MOST_WARNINGS = 100;

/** Gives a `warn` that says each line once. What it has said is no part of the game's state. */
export function warningOnce(context: Context): (line: string) => void {
  const said = new Set<string>();
  return (line) => {
    if (said.has(line) || said.size >= MOST_WARNINGS) return;
    said.add(line);
    context.warn(line);
  };
}
