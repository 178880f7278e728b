import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { explaining } from "../user-error.ts";

/** Replaces a file whole or not at all, making its folder if need be. A link keeps pointing at the file. */
export function writeFileAtomically(path: string, data: Uint8Array | string): void {
  explaining(`Cannot write ${path}`, () => {
    const target = existsSync(path) ? realpathSync(path) : path;
    const old = statSync(target, { throwIfNoEntry: false });
    // Renaming would replace a device or a pipe, such as /dev/stdout, with a file.
    if (old && !old.isFile()) return writeFileSync(target, data);
    mkdirSync(dirname(target), { recursive: true });
    // Hidden, so that watchers and the packer pass over it.
    const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
    try {
      writeFileSync(temporary, data, { mode: old?.mode, flush: true });
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

/**
 * Whether something other than this very content is at `path`. A command that was killed midway leaves some of its
 * files, and must be able to run again.
 */
export function isInTheWay(path: string, content: Uint8Array | string): boolean {
  if (!existsSync(path)) return false;
  return (
    !statSync(path).isFile() ||
    !explaining(`Cannot read ${path}`, () => readFileSync(path)).equals(Buffer.from(content))
  );
}

/** Writes a file under the first of the names, counted from 0, that the folder does not have, and gives that name. */
export function writeNewFile(directory: string, nameOf: (number: number) => string, data: Uint8Array | string): string {
  const taken = new Set(readdirSync(directory).map((name) => name.toLowerCase()));
  let number = 0;
  while (taken.has(nameOf(number))) number++;
  writeFileAtomically(join(directory, nameOf(number)), data);
  return nameOf(number);
}
