// Each runtime runs each workload in a fresh process or page.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { BROWSERS } from "../../testing/browsers/browsers.ts";
import { bundleAs, bytesLiteral } from "../../testing/browsers/scripts.ts";
import { findOnPath } from "../../testing/chromium.ts";
import { type BenchBrowser, later } from "../browsers.ts";
import { STAND_IN } from "./peers.ts";
import { MAX_TICKS, MIN_TICKS, type Outcome, outcomeOf, type Plan, SECONDS_EACH } from "./sample.ts";
import { timeTiny } from "./tiny.ts";

export interface Workload {
  folder: string;
  source: string;
  cartridge: Uint8Array;
  plan?: Plan;
}

/** Undefined where the runtime is not installed. */
export type Runtime = (workload: Workload) => Promise<Outcome | undefined>;

const { resolve } = createRequire(import.meta.url);
const quote = JSON.stringify;

function inNode(script: string, call: string): Outcome {
  const input = `${script};${later(call)}.then((outcome) => console.log(JSON.stringify(outcome)))`;
  return JSON.parse(execFileSync(process.execPath, ["-"], { input, encoding: "utf8" }));
}

function native(name: string): Runtime {
  const program = findOnPath(name);
  const timer = (ticks?: number): string => `local stop, count = os.clock() + ${SECONDS_EACH}, 0
    while count < ${ticks ?? MIN_TICKS} or count < ${ticks ?? MAX_TICKS} and os.clock() < stop do
      local start = count > 0 and os.clock() or 0 tick() print((os.clock() - start) * 1000) count = count + 1
    end
    io.write(checksum)`;
  return async ({ source, plan }) => {
    if (!program) return undefined;
    const lines = execFileSync(program, ["-"], {
      input: `${STAND_IN}${source}\n${timer(plan?.ticks)}`,
      encoding: "utf8",
    }).split("\n");
    return outcomeOf(lines.slice(0, -1).map(Number), lines[lines.length - 1]);
  };
}

/** By name, such as "Mote in Firefox". */
export async function runtimes(browser: BenchBrowser): Promise<Record<string, Runtime>> {
  const [mote, peers] = await Promise.all(
    ["mote.ts", "peers.ts"].map((file) => bundleAs("bench", new URL(file, import.meta.url))),
  );
  const text = (path: string): string => readFileSync(resolve(path), "utf8");
  const wasm = `data:application/wasm;base64,${readFileSync(resolve("wasmoon/dist/glue.wasm"), "base64")}`;
  const timeMote = ({ cartridge, plan = {} }: Workload, tier: string): string =>
    `bench.timeMote(${bytesLiteral(cartridge)}, "${tier}", ${quote(plan)})`;
  const inBrowsers = BROWSERS.flatMap((name): [string, Runtime][] => [
    [`Mote in ${name}`, (workload) => browser.run(name, [mote], timeMote(workload, "compiled"))],
    [
      `wasmoon in ${name}`,
      ({ source, plan = {} }) =>
        browser.run(
          name,
          [text("wasmoon"), peers],
          `bench.timeWasmoon(wasmoon, ${quote(source)}, ${quote(plan)}, "${wasm}")`,
        ),
    ],
  ]);
  return {
    ...Object.fromEntries(inBrowsers),
    "Mote in Node": async (workload) => inNode(mote, timeMote(workload, "compiled")),
    "Mote's interpreter": async (workload) => inNode(mote, timeMote(workload, "fengari")),
    "wasmoon in Node": async ({ source }) =>
      inNode(peers, `bench.timeWasmoon(require(${quote(resolve("wasmoon"))}), ${quote(source)})`),
    "fengari in Node": async ({ source }) =>
      inNode(peers, `bench.timeFengari(require(${quote(resolve("fengari"))}), ${quote(source)})`),
    "fengari-web in Chromium": ({ source }) =>
      browser.run(
        "Chromium",
        [text("fengari-web/dist/fengari-web.js"), peers],
        `bench.timeFengari(fengari, ${quote(source)})`,
      ),
    "Tiny in Chromium": ({ folder, source }) => timeTiny(folder, source),
    "Lua 5.4": native("lua5.4"),
    LuaJIT: native("luajit"),
  };
}
