// The 14 programs of smarr/are-we-fast-yet, beside native Lua 5.4. Each verifies its own result. MOTE_AWFY names the
// `benchmarks/Lua` folder of a checkout; without it the suite is skipped. Words keep the programs that they name.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath } from "../../testing/chromium.ts";
import { BareLua } from "../../testing/lua.ts";
import { geometricMean, type Row } from "../measure.ts";

/** Each program's size: about a tenth of a second of Lua 5.4, or the nearest for which the program knows the answer. */
const SIZES = {
  bounce: 100,
  cd: 10,
  deltablue: 1000,
  havlak: 1,
  json: 10,
  list: 150,
  mandelbrot: 500,
  nbody: 250_000,
  permute: 100,
  queens: 150,
  richards: 3,
  sieve: 400,
  storage: 50,
  towers: 50,
};
/** Either side gives its best run, of as many as start within these milliseconds, and of at least two. */
const TIME_FOR_RUNS = 600;
const TIMEOUT_SECONDS = 60;

function best(run: () => number): number {
  const times = [run(), run()];
  while (times.reduce((sum, time) => sum + time) < TIME_FOR_RUNS) times.push(run());
  return Math.min(...times);
}

function timeMote(files: Record<string, string>, name: string, size: number): number {
  const lua = new BareLua({ files, timeoutSeconds: TIMEOUT_SECONDS });
  lua.run(`program = require("${name}")`);
  return best(() => {
    const start = performance.now();
    lua.run(`assert(program:inner_benchmark_loop(${size}), "${name} computed a wrong result")`);
    return performance.now() - start;
  });
}

function timeNative(command: string, folder: string, name: string, size: number): number {
  const script = `local program = require("${name}") local start = os.clock()
    assert(program:inner_benchmark_loop(${size})) print((os.clock() - start) * 1000)`;
  return best(() => Number(execFileSync(command, ["-e", script], { cwd: folder, encoding: "utf8" })));
}

export default async function awfySuite(words: string[]): Promise<Row[]> {
  const folder = process.env.MOTE_AWFY;
  if (!folder) {
    console.error("Skipped: set MOTE_AWFY to the benchmarks/Lua folder of a checkout of smarr/are-we-fast-yet.");
    return [];
  }
  const sources = readdirSync(folder).filter((file) => file.endsWith(".lua"));
  const files = Object.fromEntries(sources.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
  const command = findOnPath("lua5.4");
  const chosen = Object.entries(SIZES).filter(([name]) => words.length === 0 || words.includes(name));
  const rows = chosen.map(([name, size]) => ({
    name,
    unit: "ms",
    mote: timeMote(files, name, size),
    peer: command ? { name: "Lua 5.4", value: timeNative(command, folder, name, size) } : undefined,
  }));
  const peers = rows.flatMap(({ peer }) => peer?.value ?? []);
  const peer = command ? { name: "Lua 5.4", value: geometricMean(peers) } : undefined;
  return [
    ...rows,
    { name: "geometric mean", unit: "ms", mote: geometricMean(rows.map(({ mote }) => mote)), peer, target: "2x" },
  ];
}
