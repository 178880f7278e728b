import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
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
