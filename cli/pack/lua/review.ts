// What is wrong with a game's Lua, as far as that shows without running it.

import { posix } from "node:path";
import { closest, distance } from "fastest-levenshtein";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { modulePaths } from "../../../engine/cartridge/modules.ts";
import { Console } from "../../../engine/console/console.ts";
import { MemoryStorage } from "../../../engine/devices/saves/storage.ts";
import type { ErrorReport } from "../../../engine/lua/errors.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import { findReach, pathsTried, type Site } from "./reachable.ts";
import type { Surveyor } from "./survey.ts";

/** A suggested path may differ by one letter in this many. */
const LETTERS_PER_SLIP = 3;

export interface LuaReview {
  /** The files that an export holds. */
  sources: Map<string, string>;
  /** Those of them that are there only because a name is computed, each with a place where one is. */
  computed: Map<string, Site>;
  /** A player would meet these, so they stop an export. */
  errors: ErrorReport[];
  warnings: ErrorReport[];
}

/** `require("math")` gives the library. */
function libraryNames(cartridge: Cartridge): string[] {
  const ignore = (): void => {};
  const outputs = { log: ignore, warn: ignore, error: ignore, storage: new MemoryStorage() };
  const game = new Console(cartridge, { tier: "fengari", seed: 0, now: () => 0, timeoutSeconds: 1, ...outputs });
  return game.libraries.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
}

/**
 * A name that is all but a file's is surely a mistake. One that is nothing like any may belong to a portable library's
 * branch for another engine, which never runs.
 */
function diagnose(site: Site, files: string[]): { problem: string; isSure: boolean } {
  const name = fromLuaString(site.name);
  const tried = pathsTried(site).map(fromLuaString);
  const stem = posix.normalize(name.replaceAll("\\", "/").replace(/\.lua$/i, ""));
  const meant = [...tried, `${stem}.lua`, ...modulePaths(stem)];
  const call = (argument: string): string => `${site.loader}("${argument}")`;
  const callFor = (path: string): string =>
    call(site.loader === "require" ? path.replace(/(\/init)?\.lua$/, "").replaceAll("/", ".") : path);
  const twin = files.find((path) => meant.some((other) => other.toLowerCase() === path.toLowerCase()));
  if (twin) {
    const why = tried.some((path) => path.toLowerCase() === twin.toLowerCase())
      ? "differs in letter case from"
      : "does not name";
    return { problem: `${call(name)} ${why} the file ${twin}; write ${callFor(twin)}`, isSure: true };
  }
  const near = closest(tried[0], files);
  const similar =
    distance(tried[0], near) <= name.length / LETTERS_PER_SLIP
      ? near
      : files.find((path) => posix.basename(path) === posix.basename(tried[0]));
  const hint = similar ? `; did you mean ${callFor(similar)}?` : "";
  return { problem: `${call(name)} will fail, as the game has no file ${tried[0]}${hint}`, isSure: false };
}

export function reviewLua(cartridge: Cartridge, surveyor: Surveyor): LuaReview {
  const { named, computed, unanswered } = findReach(cartridge, surveyor);
  const review: LuaReview = { sources: new Map(), computed, errors: [], warnings: [] };
  for (const [path, source] of cartridge.sources) {
    const { error } = surveyor.survey(path, source);
    if (error && named.has(path)) review.errors.push(error);
    else if (error) {
      review.warnings.push({ ...error, message: `${error.message}; an export leaves this file out` });
      computed.delete(path);
    } else if (named.has(path) || computed.has(path)) review.sources.set(path, source);
  }
  const libraries = unanswered.length > 0 ? libraryNames(cartridge) : [];
  for (const site of unanswered) {
    if (site.loader === "require" && libraries.includes(site.name)) continue;
    const { problem, isSure } = diagnose(site, [...cartridge.sources.keys()]);
    if (site.optional && !isSure) continue;
    const list = isSure && !site.optional ? review.errors : review.warnings;
    list.push({ file: site.file, line: site.line, message: problem, traceback: [] });
  }
  return review;
}
