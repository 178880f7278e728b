// The entries of "data": JSON, CSV and plain text, each checked here so that a game only has to build the tables.
import { visit } from "jsonc-parser";
import { inMegabytes, MAX_DATA_BYTES, MAX_DATA_DEPTH } from "../../../engine/cartridge/limits.ts";
import { toLuaString } from "../../../engine/lua/strings.ts";
import { UserError } from "../../user-error.ts";
import type { PackContext } from "../context.ts";
import { decodeText } from "../files.ts";
import { parseJson } from "../json.ts";
import { manifestKey } from "../manifest.ts";
import { normalPath } from "../paths.ts";
import type { TrackedFiles } from "../tracked-files.ts";
import { readCsv } from "./csv.ts";

/** What a listed folder gives. A file that is listed by itself may have any name. */
export const DATA_FILE = /\.(json|csv|tsv|txt)$/i;
const NOT_ASCII = /[^\0-\x7f]+/g;

export function packData({ files, settings }: PackContext): Map<string, string> | undefined {
  if (settings.data.length === 0) return undefined;
  return files.cached(["data", settings.data], () => {
    const entries = settings.data.flatMap((listed, index) => {
      const origin = manifestKey("data", index);
      const isFolder = files.kind(listed) === "folder";
      const paths = isFolder ? files.list(listed, origin).filter((path) => DATA_FILE.test(path)) : [normalPath(listed)];
      if (paths.length === 0) files.warn(`The folder ${listed}, named by ${origin}, has no JSON, CSV or text file.`);
      return paths.map(
        (path) => [path, files.cached(["data file", path], () => packFile(files, path, origin))] as const,
      );
    });
    return new Map(entries);
  });
}

function packFile(files: TrackedFiles, path: string, origin: string): string {
  const bytes = files.read(path, origin);
  if (bytes.length > MAX_DATA_BYTES) {
    throw new UserError(`${path} is larger than the limit of ${inMegabytes(MAX_DATA_BYTES)} for a data file.`);
  }
  const text = decodeText(bytes, path).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw new UserError(`${path}:${line}: this has a NUL character, as UTF-16 does; remove it, or save as UTF-8.`);
  }
  const warn = (sentence: string): void => files.warn(sentence);
  let value: unknown;
  if (/\.json$/i.test(path)) value = readJson(text, path, warn);
  else if (/\.[ct]sv$/i.test(path)) value = readCsv(text.normalize("NFC"), path, warn);
  else value = text.slice(0, text.search(/(?<!\n)\n*$/));
  // Fonts have composed letters, where macOS may have saved a letter and its accent.
  const composed = JSON.stringify(value, (_, inner) => (typeof inner === "string" ? inner.normalize("NFC") : inner));
  return composed.replace(NOT_ASCII, toLuaString);
}

function readJson(text: string, file: string, warn: (sentence: string) => void): unknown {
  const value = parseJson(text, file);
  const keys: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number): void => {
    if (keys.push(new Set()) <= MAX_DATA_DEPTH) return;
    throw new UserError(`${file}:${line + 1}: this is nested deeper than the limit of ${MAX_DATA_DEPTH}.`);
  };
  const close = (): void => void keys.pop();
  const onObjectProperty = (key: string, _offset: number, _length: number, line: number): void => {
    const seen = keys[keys.length - 1];
    if (seen.has(key)) warn(`${file}:${line + 1}: "${key}" is given twice, and only the last counts.`);
    seen.add(key);
  };
  const visitor = { onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close, onObjectProperty };
  visit(text, visitor, { allowTrailingComma: true });
  return value;
}
