// Lua beside other runtimes, with every checksum compared. Words narrow it: "native" keeps only the comparison with
// Lua 5.4, a browser's name only that with wasmoon there, and any other word the workloads whose names contain it.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import { pack } from "../../../cli/pack/pack.ts";
import { BROWSERS } from "../../testing/browsers/browsers.ts";
import { BenchBrowser } from "../browsers.ts";
import { type Runtime, runtimes, type Workload } from "../lua/runtimes.ts";
import type { Outcome } from "../lua/sample.ts";
import { geometricMean, type Row } from "../measure.ts";

const FOLDER = fileURLToPath(new URL("../workloads/", import.meta.url));
/** A workload with this line is also run ten times as large. */
const SCALE = "local scale = 1\n";

interface Contest {
  ours: string;
  peer: string;
  target?: string;
  /** Whether the `game-*` and `cliff-*` workloads are run too. */
  all?: boolean;
  /** Workloads that the peer cannot run. */
  except?: string[];
}

const CONTESTS: Contest[] = [
  { ours: "Mote in Node", peer: "Lua 5.4", target: "3x", all: true },
  { ours: "Mote in Node", peer: "wasmoon in Node", target: "6x, and none slower" },
  { ours: "Mote in Chromium", peer: "wasmoon in Chromium", target: "6x, and none slower", all: true },
  // There wasmoon takes many seconds for a tick of caught errors or of yields, each of which it makes a throw.
  { ours: "Mote in Firefox", peer: "wasmoon in Firefox", all: true, except: ["cliff-errors", "lua-coroutines"] },
  { ours: "Mote in WebKit", peer: "wasmoon in WebKit", all: true },
  { ours: "Mote in Node", peer: "LuaJIT" },
  { ours: "Mote in Chromium", peer: "fengari-web in Chromium" },
  { ours: "Mote in Chromium", peer: "Tiny in Chromium", except: ["lua-coroutines"] },
  { ours: "Mote's interpreter", peer: "fengari in Node" },
];

const PEERS = new Map([
  ["native", "Lua 5.4"],
  ...BROWSERS.map((name) => [name.toLowerCase(), `wasmoon in ${name}`] as const),
]);

function readWorkloads(): Map<string, Workload> {
  const workloads = new Map<string, Workload>();
  for (const name of readdirSync(FOLDER).filter((each) => /^(lua|game|cliff)-/.test(each))) {
    const { cartridge } = pack(FOLDER + name);
    const add = (label: string, source: string): void => {
      workloads.set(label, {
        folder: FOLDER + name,
        source,
        cartridge: encodeCartridge({ ...cartridge, sources: new Map([["game.lua", source]]) }),
      });
    };
    const source = cartridge.sources.get("game.lua") as string;
    add(name, source);
    if (source.includes(SCALE)) add(`${name} x10`, source.replace(SCALE, "local scale = 10\n"));
  }
  return workloads;
}

async function compare(
  contest: Contest,
  names: string[],
  run: (runtime: string, name: string) => ReturnType<Runtime>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of names.filter(
    (each) => (contest.all || each.startsWith("lua-")) && !contest.except?.includes(each),
  )) {
    const [ours, theirs] = [(await run(contest.ours, name)) as Outcome, await run(contest.peer, name)];
    if (!theirs) return [];
    if (!ours.checksum || ours.checksum !== theirs.checksum) {
      throw new Error(
        `${name}: ${contest.ours} logs "${ours.checksum}", but ${contest.peer} logs "${theirs.checksum}".`,
      );
    }
    const peer = { name: contest.peer, value: theirs.median };
    rows.push({ name: `${name}, ${contest.ours}`, unit: "ms a tick", mote: ours.median, p99: ours.p99, peer });
  }
  return [...rows, ...meanOf(rows, "lua-", contest), ...meanOf(rows, "game-", { ...contest, target: undefined })];
}

function meanOf(rows: Row[], prefix: string, { ours, peer, target }: Contest): Row[] {
  const family = rows.filter(({ name }) => name.startsWith(prefix));
  if (family.length === 0) return [];
  const value = geometricMean(family.map((row) => row.peer?.value as number));
  const mote = geometricMean(family.map((row) => row.mote));
  return [
    { name: `geometric mean of ${prefix}*, ${ours}`, unit: "ms a tick", mote, peer: { name: peer, value }, target },
  ];
}

export default async function luaSuite(words: string[]): Promise<Row[]> {
  const workloads = readWorkloads();
  const filters = words.filter((word) => !PEERS.has(word));
  const peers = words.flatMap((word) => PEERS.get(word) ?? []);
  const names = [...workloads.keys()].filter(
    (name) => filters.length === 0 || filters.some((word) => name.includes(word)),
  );
  const browser = new BenchBrowser();
  const available = await runtimes(browser);
  const outcomes = new Map<string, ReturnType<Runtime>>();
  const run = (runtime: string, name: string): ReturnType<Runtime> => {
    const id = `${runtime}: ${name}`;
    if (!outcomes.has(id)) outcomes.set(id, available[runtime](workloads.get(name) as Workload));
    return outcomes.get(id) as ReturnType<Runtime>;
  };
  try {
    const rows: Row[] = [];
    for (const contest of CONTESTS.filter(({ peer }) => peers.length === 0 || peers.includes(peer)))
      rows.push(...(await compare(contest, names, run)));
    return rows;
  } finally {
    await browser.close();
  }
}
