// Each runtime runs each workload in a fresh process or page.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import { FOR_PAGES } from "../../build/targets.ts";
import { findOnPath } from "../../testing/chromium.ts";
import { summarise } from "../measure.ts";
import { openBlankPage } from "../page.ts";
import { STAND_IN } from "./peers.ts";
import { MAX_TICKS, MIN_TICKS, type Outcome, SECONDS_EACH } from "./sample.ts";
import { timeTiny } from "./tiny.ts";

export interface Workload {
  folder: string;
  source: string;
  cartridge: Uint8Array;
}

/** Undefined where the runtime is not installed. */
export type Runtime = (workload: Workload) => Promise<Outcome | undefined>;

const { resolve } = createRequire(import.meta.url);
const quote = JSON.stringify;

async function bundle(file: string): Promise<string> {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  return (await build({ ...FOR_PAGES, entryPoints, globalName: "bench", write: false })).outputFiles[0].text;
}

/** From a promise, as a headless run is. Under an evaluated script, V8 spends microseconds on describing each throw. */
function later(call: string): string {
  return `new Promise((resolve) => setTimeout(resolve)).then(() => ${call})`;
}

function inNode(script: string, call: string): Outcome {
  const input = `${script};${later(call)}.then((outcome) => console.log(JSON.stringify(outcome)))`;
  return JSON.parse(execFileSync(process.execPath, ["-"], { input, encoding: "utf8" }));
}

async function inPage(browser: Browser, scripts: string[], call: string): Promise<Outcome> {
  const page = await openBlankPage(browser);
  for (const content of scripts) await page.addScriptTag({ content });
  return page.evaluate<Outcome>(later(call)).finally(() => page.close());
}

function native(name: string): Runtime {
  const program = findOnPath(name);
  const timer = `local stop, count = os.clock() + ${SECONDS_EACH}, 0
    while count < ${MIN_TICKS} or count < ${MAX_TICKS} and os.clock() < stop do
      local start = os.clock() tick() print((os.clock() - start) * 1000) count = count + 1
    end
    io.write(checksum)`;
  return async ({ source }) => {
    if (!program) return undefined;
    const lines = execFileSync(program, ["-"], { input: `${STAND_IN}${source}\n${timer}`, encoding: "utf8" }).split(
      "\n",
    );
    return { ...summarise(lines.slice(0, -1).map(Number)), checksum: lines[lines.length - 1] };
  };
}

/** By name. `browser` is only asked for by those that run in Chromium. */
export async function runtimes(browser: () => Promise<Browser>): Promise<Record<string, Runtime>> {
  const [mote, peers] = await Promise.all([bundle("mote.ts"), bundle("peers.ts")]);
  const text = (path: string): string => readFileSync(resolve(path), "utf8");
  const wasm = `data:application/wasm;base64,${readFileSync(resolve("wasmoon/dist/glue.wasm"), "base64")}`;
  const timeMote = ({ cartridge }: Workload, tier: string): string => `bench.timeMote([${cartridge}], "${tier}")`;
  return {
    "Mote in Node": async (workload) => inNode(mote, timeMote(workload, "compiled")),
    "Mote in Chromium": async (workload) => inPage(await browser(), [mote], timeMote(workload, "compiled")),
    "Mote's interpreter": async (workload) => inNode(mote, timeMote(workload, "fengari")),
    "wasmoon in Node": async ({ source }) =>
      inNode(peers, `bench.timeWasmoon(require(${quote(resolve("wasmoon"))}), ${quote(source)})`),
    "wasmoon in Chromium": async ({ source }) =>
      inPage(await browser(), [text("wasmoon"), peers], `bench.timeWasmoon(wasmoon, ${quote(source)}, "${wasm}")`),
    "fengari in Node": async ({ source }) =>
      inNode(peers, `bench.timeFengari(require(${quote(resolve("fengari"))}), ${quote(source)})`),
    "fengari-web in Chromium": async ({ source }) =>
      inPage(
        await browser(),
        [text("fengari-web/dist/fengari-web.js"), peers],
        `bench.timeFengari(fengari, ${quote(source)})`,
      ),
    "Tiny in Chromium": async ({ folder, source }) => timeTiny(await browser(), folder, source),
    "Lua 5.4": native("lua5.4"),
    LuaJIT: native("luajit"),
  };
}
