import { readFileSync } from "node:fs";
import { explaining } from "../user-error.ts";

/** A file that a command was pointed at, which may lie anywhere. `name` is what an error calls it. */
export function readUserFile(path: string, name = path): Uint8Array {
  return explaining(`Cannot read ${name}`, () => readFileSync(path));
}
