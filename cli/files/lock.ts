import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lockSync } from "proper-lockfile";
import { explaining } from "../user-error.ts";

/** A lock that has not been touched for this long was left by a command that was killed. */
const STALE_MS = 5000;
const RETRY_MS = 20;

function tryToLock(path: string): (() => void) | undefined {
  // Hidden, so that watchers and the packer pass over it.
  const lockfilePath = join(dirname(path), `.${basename(path)}.lock`);
  try {
    return lockSync(path, { lockfilePath, realpath: false, stale: STALE_MS });
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "ELOCKED") return undefined;
    throw thrown;
  }
}

/** Runs `work` while no other command is at work on that file. */
export async function whileLocked<T>(path: string, work: () => Promise<T>): Promise<T> {
  for (;;) {
    const unlock = explaining(`Cannot write ${path}`, () => tryToLock(path));
    if (unlock) return work().finally(unlock);
    await sleep(RETRY_MS);
  }
}
