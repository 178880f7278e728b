// Paths within a game's folder, as text. Nothing here touches the disk.
import { posix, win32 } from "node:path";

/** Forward slashes and composed accents: one spelling for a path, whichever system wrote it. */
export function portablePath(path: string): string {
  return path.replaceAll("\\", "/").normalize("NFC");
}

/** As `portablePath`, with `.` and `..` worked out. */
export function normalPath(path: string): string {
  return posix.normalize(portablePath(path));
}

export function samePath(a: string, b: string): boolean {
  return withoutLastSlash(normalPath(a)) === withoutLastSlash(normalPath(b));
}

export function withoutLastSlash(path: string): string {
  return path.replace(/\/$/, "");
}

/** A path that the file `from` gives relative to itself, as a path in the game's folder. */
export function besideFile(from: string, path: string): string {
  return win32.isAbsolute(path) ? path : posix.join(posix.dirname(from), portablePath(path));
}

/** Dot files, dot folders and node_modules: never searched, packed unasked or watched. */
export function isHiddenName(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}
