// Which Lua files a game can load, and so which an export holds. It errs on the side of keeping: a name that is put
// together at run time keeps every file that it could come to mean.
import { posix } from "node:path";
import type { Manifest } from "../../../engine/cartridge/cartridge.ts";
import { modulePaths } from "../../../engine/cartridge/modules.ts";
import { fromLuaString, toLuaString } from "../../../engine/lua/strings.ts";
import type { Load, Loads } from "./loads.ts";
import type { Survey, Surveyor } from "./survey.ts";
import { ANY_TEXT, matches } from "./values.ts";

/** A call in one of the game's files. */
export interface Site extends Load {
  file: string;
}

interface Program {
  manifest: Pick<Manifest, "scripts" | "bootScript">;
  sources: Map<string, string>;
}

export interface Reach {
  /** The scripts, and the files that they come to by name. */
  named: Set<string>;
  /** The files that are kept only because a name is computed, each with a place where one is. */
  computed: Map<string, Site>;
  /** The calls that name something which is no file of the game's. */
  unanswered: Site[];
}

/** The paths that a call tries, in order, as Lua strings. */
export function pathsTried({ loader, name }: Load): string[] {
  return loader === "require" ? modulePaths(name) : [posix.normalize(name)];
}

export function findReach({ manifest, sources }: Program, surveyor: Surveyor): Reach {
  const named = new Set(manifest.bootScript ? [manifest.bootScript, ...manifest.scripts] : manifest.scripts);
  const computed = new Map<string, Site>();
  const unanswered: Site[] = [];
  const surveyOf = (file: string): Survey => surveyor.survey(file, sources.get(file) ?? "");
  const loadsIn = (file: string): Loads => surveyOf(file).found;
  const spellings = [...sources.keys()].map((path) => [path, toLuaString(path)]);
  const fileNamed = (load: Load): string | undefined =>
    pathsTried(load)
      .map((path) => fromLuaString(path).normalize("NFC"))
      .find((path) => sources.has(path));

  // A Set's or a Map's iterator also visits what is added on the way.
  for (const file of named) {
    for (const load of loadsIn(file).loads.filter(({ name }) => !name.includes(ANY_TEXT))) {
      const path = fileNamed(load);
      if (path === undefined) unanswered.push({ ...load, file });
      else named.add(path);
    }
  }

  const kept = new Set(named);
  const tried = new Set<string>();
  const keep = (site: Site, reason: Site): void => {
    const patterns = pathsTried(site);
    if (tried.has(patterns.join())) return;
    tried.add(patterns.join());
    for (const [path, spelling] of spellings) {
      if (kept.has(path) || !patterns.some((pattern) => matches(pattern, spelling))) continue;
      kept.add(path);
      computed.set(path, reason);
    }
  };
  for (let before = 0; before < kept.size; ) {
    before = kept.size;
    const all = [...kept].map(loadsIn);
    const [runsText, readsAnyGlobal] = [all.some((it) => it.runsText), all.some((it) => it.readsAnyGlobal)];
    for (const file of kept) {
      const { found, inStrings } = surveyOf(file);
      const loads = [...found.loads, ...(runsText ? inStrings : [])];
      const line = readsAnyGlobal ? found.namesLoaderAt : undefined;
      if (line !== undefined) loads.push({ loader: "require", name: ANY_TEXT, line, optional: true });
      for (const load of loads) {
        const site = { ...load, file };
        keep(site, (!load.name.includes(ANY_TEXT) && computed.get(file)) || site);
      }
    }
  }

  const provided = [...kept].flatMap((file) => loadsIn(file).provided);
  const isProvided = ({ loader, name }: Site): boolean =>
    loader === "require" && provided.some((pattern) => matches(pattern, name));
  return { named, computed, unanswered: unanswered.filter((site) => !isProvided(site)) };
}
