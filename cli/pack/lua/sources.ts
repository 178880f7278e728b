import { isUtf8 } from "node:buffer";
import { bytesToLuaString } from "../../../engine/lua/strings.ts";
import type { PackContext } from "../context.ts";
import { type GameFiles, notText } from "../files.ts";
import { manifestKey } from "../manifest.ts";
import { findReach } from "./reachable.ts";
import { Surveyor } from "./survey.ts";

const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
const FIRST_LINE_COMMENT = /^#.*/;

export function isGameTest(path: string): boolean {
  return path.endsWith("_test.lua");
}

function isModule(path: string): boolean {
  return path.endsWith(".lua") && !path.endsWith(".stub.lua") && !isGameTest(path);
}

/** The same bytes whichever system saved the file. Like Lua, it skips a first line of `#!`. */
function toSource(bytes: Uint8Array): string {
  return bytesToLuaString(bytes).replace(BYTE_ORDER_MARK, "").replace(/\r\n?/g, "\n").replace(FIRST_LINE_COMMENT, "");
}

/** A Lua file as a Lua string. */
export function readLuaFile(files: GameFiles, path: string, origin?: string): string {
  const bytes = files.read(path, origin);
  if (!isUtf8(bytes)) throw notText(path, bytes);
  return toSource(bytes);
}

/** The listed scripts, and every other Lua file that `require` may find. */
export function packSources({ files, settings }: PackContext): Map<string, string> {
  const { scripts, bootScript } = settings;
  const modules = files.list().filter(isModule);
  return files.cached(["sources", scripts, bootScript, modules], () => {
    const sources = new Map(
      scripts.map((path, index) => [path, readLuaFile(files, path, manifestKey("scripts", index))]),
    );
    if (bootScript) sources.set(bootScript, readLuaFile(files, bootScript, manifestKey("bootScript")));
    const unreadable: string[] = [];
    for (const path of modules.filter((module) => !sources.has(module))) {
      const bytes = files.read(path);
      if (!isUtf8(bytes)) unreadable.push(path);
      sources.set(path, toSource(bytes));
    }
    // A stray file must not stop the game.
    const named = unreadable.length > 0 ? findReach({ manifest: settings, sources }, new Surveyor()).named : undefined;
    for (const path of unreadable) {
      if (named?.has(path)) throw notText(path);
      files.warn(`${notText(path).message} It is left out.`);
      sources.delete(path);
    }
    return sources;
  });
}
