import { basename, relative, sep } from "node:path";
import { watch } from "chokidar";
import { isHiddenName } from "../pack/paths.ts";

/** Long enough for an editor to finish a save of several files, and shorter than a frame. */
const SETTLE_MS = 12;

/** Calls `settled` soon after anything in a folder changes. It says nothing of what: the packer finds that out. */
export async function watchFolder(directory: string, settled: () => void): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const changed = (_event: string, path: string | null): void => {
    if (path && isHiddenName(basename(path))) return;
    clearTimeout(timer);
    timer = setTimeout(settled, SETTLE_MS);
  };
  const watcher = watch(directory, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored: (path) => relative(directory, path).split(sep).some(isHiddenName),
  });
  // Raw events too: chokidar drops a file's second change within 50 ms, which is the half of a save that matters.
  watcher.on("all", changed).on("raw", changed);
  watcher.on("error", (error) => console.error(`Some saves may go unnoticed: ${(error as Error).message}`));
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
}
