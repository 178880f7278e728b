import { bytesToLuaString } from "../../../engine/lua/strings.ts";
import type { PackContext } from "../context.ts";
import { type GameFiles, notText } from "../files.ts";
import { manifestKey } from "../manifest.ts";

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
const FIRST_LINE_COMMENT = /^#.*/;

export function isGameTest(path: string): boolean {
  return path.endsWith("_test.lua");
}

function isModule(path: string): boolean {
  return path.endsWith(".lua") && !path.endsWith(".stub.lua") && !isGameTest(path);
}

/** A Lua file as a Lua string: the same bytes whichever system saved it. Like Lua, it skips a first line of `#!`. */
export function readLuaFile(files: GameFiles, path: string, origin?: string): string {
  const bytes = bytesToLuaString(files.read(path, origin));
  // A stray file that nothing lists must not stop the game.
  if (origin && UTF16_MARK.test(bytes)) throw notText(path);
  return bytes.replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n").replace(FIRST_LINE_COMMENT, "");
}

/** The listed scripts, and every other Lua file that `require` may find. */
export function packSources({ files, settings }: PackContext): Map<string, string> {
  const { scripts, bootScript } = settings;
  const modules = files.list().filter(isModule);
  return files.cached(["sources", scripts, bootScript, modules], () => {
    const sources = new Map<string, string>();
    const add = (path: string, origin?: string): void => {
      if (!sources.has(path)) sources.set(path, readLuaFile(files, path, origin));
    };
    for (const [index, path] of scripts.entries()) add(path, manifestKey("scripts", index));
    if (bootScript) add(bootScript, manifestKey("bootScript"));
    for (const path of modules) add(path);
    return sources;
  });
}
