// The only way from a path in a manifest or a map to the disk. It never leaves the game's folder, and it treats
// names alike on every system, so that a game made on Windows or macOS packs the same on Linux.
import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep, win32 } from "node:path";
import { inMegabytes, MAX_CARTRIDGE_BYTES } from "../../engine/cartridge/limits.ts";
import { explaining, UserError } from "../user-error.ts";
import { isHiddenName, normalPath } from "./paths.ts";

type Found = { real: string } | { problem: string; missing?: true };

const OUTSIDE = "is outside the game's folder";

export function tooLarge(what: string): UserError {
  return new UserError(`${what} is larger than the limit of ${inMegabytes(MAX_CARTRIDGE_BYTES)}.`);
}

/** Given the file's bytes, it points to the first line that is wrong. */
export function notText(file: string, bytes: Uint8Array = new Uint8Array(0)): UserError {
  const lines = Buffer.from(bytes)
    .toString("latin1")
    .split(/\r\n?|\n/);
  const line = 1 + lines.findIndex((each) => !isUtf8(Buffer.from(each, "latin1")));
  return new UserError(
    `${file} is not UTF-8 text${line > 1 ? ` (see line ${line})` : ""}; if it is the right file, save it again as UTF-8.`,
  );
}

/** Paths are relative to the game's folder. `origin` says who wants a file, such as `"levels[0]" in _tiny.json`. */
export class GameFiles {
  /** Absolute, with links resolved. */
  readonly directory: string;
  /** The names last seen in each folder, so that reading a thousand frames does not list their folder each time. */
  protected readonly listings = new Map<string, Set<string>>();

  constructor(directory: string) {
    this.directory = explaining(`Cannot open the folder ${directory}`, () => realpathSync(directory));
    if (!statSync(this.directory).isDirectory()) throw new UserError(`${directory} is a file, not a game's folder.`);
  }

  /** The absolute path of something that exists, or a `UserError` that says why not. */
  locate(path: string, origin?: string): string {
    const found = this.find(path);
    if ("real" in found) return found.real;
    throw new UserError(`${describe(path, origin)} ${found.problem}.`);
  }

  read(path: string, origin?: string): Uint8Array {
    const real = this.locate(path, origin);
    return explaining(`Cannot read ${path}`, () => {
      const stats = statSync(real);
      if (!stats.isFile()) throw new UserError(`${describe(path, origin)} is not a file.`);
      if (stats.size > MAX_CARTRIDGE_BYTES) throw tooLarge(path);
      return readFileSync(real);
    });
  }

  /** UTF-8, without its byte-order mark. */
  text(path: string, origin?: string): string {
    return decodeText(this.read(path, origin), path);
  }

  /** "misnamed" is a path that `read` refuses for a better reason than absence, such as its letter case. */
  kind(path: string): "file" | "folder" | "missing" | "misnamed" {
    const found = this.find(path);
    if ("real" in found) return statSync(found.real).isDirectory() ? "folder" : "file";
    return found.missing ? "missing" : "misnamed";
  }

  has(path: string): boolean {
    return ["file", "folder"].includes(this.kind(path));
  }

  /** The paths of all files in a folder and below it, sorted. Hidden names and links that lead out are left out. */
  list(folder = ".", origin?: string): string[] {
    return this.walk(this.locate(folder, origin), normalPath(folder), []).sort();
  }

  private walk(real: string, path: string, ancestors: string[]): string[] {
    if (ancestors.includes(real)) return [];
    const entries = explaining(`Cannot list the folder ${path}`, () => readdirSync(real, { withFileTypes: true }));
    return entries.flatMap((entry) => {
      if (isHiddenName(entry.name)) return [];
      const child = posix.join(path, entry.name.normalize("NFC"));
      const found = entry.isSymbolicLink() ? this.find(child) : { real: join(real, entry.name) };
      if (!("real" in found)) return [];
      const stats = entry.isSymbolicLink() ? statSync(found.real) : entry;
      if (stats.isDirectory()) return this.walk(found.real, child, [...ancestors, real]);
      return stats.isFile() ? [child] : [];
    });
  }

  private find(path: string): Found {
    const wanted = normalPath(path).split("/");
    if (win32.isAbsolute(path)) return { problem: "must be a path relative to the game's folder" };
    if (wanted[0] === "..") return { problem: OUTSIDE };
    const names = wanted.filter((name) => name !== "" && name !== ".");
    const spelt: string[] = [];
    let real = this.directory;
    for (const name of names) {
      const entry = explaining(`Cannot read ${path}`, () => this.entryLike(real, name));
      const next = entry && explaining(`Cannot read ${path}`, () => followLinks(join(real, entry)));
      if (!next) return { problem: "does not exist", missing: true };
      spelt.push(entry.normalize("NFC"));
      real = next;
      const fromRoot = relative(this.directory, real);
      if (fromRoot.split(sep)[0] === ".." || isAbsolute(fromRoot)) return { problem: `${OUTSIDE}, through a link` };
    }
    if (spelt.join("/") === names.join("/")) return { real };
    return { problem: `differs in letter case from the file ${spelt.join("/")}` };
  }

  /** The entry of a folder with this name, or else with this name in another letter case. */
  private entryLike(folder: string, name: string): string | undefined {
    if (this.listings.get(folder)?.has(name)) return name;
    if (!statSync(folder).isDirectory()) return undefined;
    const entries = readdirSync(folder);
    this.listings.set(folder, new Set(entries));
    if (entries.includes(name)) return name;
    return (
      entries.find((entry) => entry.normalize("NFC") === name) ??
      entries.find((entry) => entry.normalize("NFC").toLowerCase() === name.toLowerCase())
    );
  }
}

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notText(file, bytes);
  }
}

function describe(path: string, origin?: string): string {
  return origin ? `${path}, named by ${origin},` : path;
}

function followLinks(path: string): string | undefined {
  try {
    return lstatSync(path).isSymbolicLink() ? realpathSync(path) : path;
  } catch (thrown) {
    if (["ENOENT", "ELOOP"].includes((thrown as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw thrown;
  }
}
