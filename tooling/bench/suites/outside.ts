// Games made of other people's libraries, beside other runtimes. MOTE_GAMES names a folder of them, each a folder with
// a `game.lua` that defines `_update` and logs a checksum once, in its first ten ticks. Without it the suite is skipped.
// Games whose names start with "unseen-" are kept from whoever tunes the translator, and get a mean of their own.
//
// Words narrow it: "native" or a browser's name keeps those peers, "paced" times the browsers at 60 Hz, and any other
// word keeps the games whose names contain it.
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import { pack } from "../../../cli/pack/pack.ts";
import { BROWSERS } from "../../testing/browsers/browsers.ts";
import { BenchBrowser } from "../browsers.ts";
import { runtimes, type Workload } from "../lua/runtimes.ts";
import type { Outcome } from "../lua/sample.ts";
import { geometricMean, type Row } from "../measure.ts";

const TICKS = 600;
const UNSEEN = "unseen-";

const CONTESTS = [
  { word: "native", ours: "Mote in Node", peer: "Lua 5.4", target: "3.5x" },
  { word: "native", ours: "Mote in Node", peer: "LuaJIT", target: "0.8x" },
  ...BROWSERS.map((name) => ({
    word: name.toLowerCase(),
    ours: `Mote in ${name}`,
    peer: `wasmoon in ${name}`,
    target: name === "Chromium" ? "6x, none under 3x" : "4x, none under 2x",
  })),
];

/** The whole game as one chunk, for peers that have no files, with the names from Lua 5.1 that libraries expect. */
function asOneChunk(folder: string): string {
  const read = (path: string): string => readFileSync(join(folder, path), "utf8");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".lua"));
  const modules = paths.map((path) => `files["${path.split(sep).join("/")}"] = function(...) ${read(path)}\nend`);
  return `local files = {}
    unpack, loadstring, math.atan2 = unpack or table.unpack, loadstring or load, math.atan2 or math.atan
    math.pow = math.pow or function(a, b) return a ^ b end
    table.insert(package.searchers or package.loaders, 1, function(name)
      local path = name:gsub("%.", "/")
      return files[path .. ".lua"] or files[path .. "/init.lua"]
    end)
    ${modules.join("\n")}
    files["game.lua"]()`;
}

interface Result {
  game: string;
  ours: Outcome;
  theirs: Outcome;
}

function rowsOf(results: Result[], { ours, peer, target }: (typeof CONTESTS)[number]): Row[] {
  const row = (name: string, some: Result[], figure: "median" | "p99" | "first"): Row => ({
    name: `${name}, ${ours}`,
    unit: "ms a tick",
    mote: geometricMean(some.map((result) => result.ours[figure])),
    peer: { name: peer, value: geometricMean(some.map((result) => result.theirs[figure])) },
  });
  const means = [false, true].flatMap((isUnseen) => {
    const some = results.filter(({ game }) => game.startsWith(UNSEEN) === isUnseen);
    const label = `geometric mean of ${some.length} ${isUnseen ? "unseen" : "profiled"}`;
    if (some.length === 0) return [];
    return [
      { ...row(label, some, "median"), target },
      row(`${label}, 99th percentile`, some, "p99"),
      row(`${label}, first 60 ticks`, some, "first"),
    ];
  });
  return [...results.map((result) => ({ ...row(result.game, [result], "median"), p99: result.ours.p99 })), ...means];
}

export default async function outsideSuite(words: string[]): Promise<Row[]> {
  const root = process.env.MOTE_GAMES;
  if (!root) {
    console.error("Skipped: set MOTE_GAMES to a folder of games, as docs/performance.md describes.");
    return [];
  }
  const chosen = CONTESTS.filter(({ word }) => words.includes(word));
  const filters = words.filter((word) => word !== "paced" && !chosen.some((contest) => contest.word === word));
  const games = readdirSync(root).filter((name) => filters.length === 0 || filters.some((word) => name.includes(word)));
  const workloads = games.map((game): Workload => {
    const folder = join(root, game);
    const plan = { ticks: TICKS, paced: words.includes("paced") };
    return { folder, source: asOneChunk(folder), cartridge: encodeCartridge(pack(folder).cartridge), plan };
  });

  const browser = new BenchBrowser();
  const available = await runtimes(browser);
  const outcomes = new Map<string, Outcome | undefined>();
  const run = async (runtime: string, at: number): Promise<Outcome | undefined> => {
    const id = `${runtime}: ${at}`;
    if (!outcomes.has(id)) outcomes.set(id, await available[runtime](workloads[at]));
    return outcomes.get(id);
  };
  try {
    const rows: Row[] = [];
    for (const contest of chosen.length > 0 ? chosen : CONTESTS) {
      const results: Result[] = [];
      for (const [at, game] of games.entries()) {
        const [ours, theirs] = [await run(contest.ours, at), await run(contest.peer, at)];
        if (!ours || !theirs) break;
        if (!ours.checksum || ours.checksum !== theirs.checksum) {
          throw new Error(`${game}: Mote logs "${ours.checksum}", but ${contest.peer} logs "${theirs.checksum}".`);
        }
        results.push({ game, ours, theirs });
      }
      rows.push(...rowsOf(results, contest));
    }
    return rows;
  } finally {
    await browser.close();
  }
}
