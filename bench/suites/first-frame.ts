// npm run bench -- first-frame [GAME]: from asking for an exported game to its first picture on the GPU, in Chromium.
// With TINY_WEB naming a folder that holds a web export of Tiny, the same game is timed there too, without its splash.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { launchChromium } from "../../testing/chromium.ts";
import { runMote, writeFolder } from "../../testing/cli.ts";
import { percentile, type Row } from "../measure.ts";

type Site = (path: string) => Uint8Array | string | undefined;

const RUNS = 5;
const DEFAULT_GAME = "bench/workloads/draw-sprites";
const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
const LOADED = "@loaded";
const SKIP_SPLASH = `function _resources() loaded = true end
function _update() if loaded then console.log("${LOADED}") tiny.exit(0) end end`;

/** Sets `firstFrame` once a frame has drawn, after the log line `marker` if there is one, and the GPU has finished. */
const watchFrames = (marker: string): string => `
  let started = ${marker === ""}, gl;
  for (const level of ["log", "info"]) console[level] = (...words) => { started ||= words.join().includes("${marker}"); };
  const { drawArrays } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArrays = function (...values) { gl = this; drawArrays.apply(this, values); };
  const request = requestAnimationFrame;
  window.firstFrame = new Promise((resolve) => {
    window.requestAnimationFrame = (callback) => request((time) => {
      const counts = started;
      callback(time);
      if (!counts || !gl) return;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    });
  });`;

async function moteSite(game: string): Promise<Site> {
  const folder = writeFolder({});
  try {
    const { status, stderr } = await runMote(["export", game, "--archive", join(folder, "game.zip")]);
    if (status !== 0) throw new Error(stderr);
    const files = unzipSync(readFileSync(join(folder, "game.zip")));
    return (path) => files[path];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function tinySite(game: string, runtime: string): Site {
  const manifest = JSON.parse(readFileSync(join(game, "_tiny.json"), "utf8"));
  const made: Record<string, string> = {
    "index.html": '<body><tiny-game game="."></tiny-game><script type="module" src="tiny-engine.js"></script>',
    "_tiny.json": JSON.stringify({ ...manifest, bootScript: "skip-splash.lua" }),
    "skip-splash.lua": SKIP_SPLASH,
  };
  return (path) => {
    const file = [game, runtime].map((folder) => join(folder, path)).find((each) => existsSync(each));
    return made[path] ?? (file && readFileSync(file));
  };
}

/** A new profile each time, so that nothing is cached. */
async function timeVisit(browser: Browser, site: Site, marker = ""): Promise<number> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.route("**", (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    const body = site(path);
    const contentType = TYPES[extname(path)] ?? "text/plain";
    return route.fulfill({ status: body === undefined ? 404 : 200, contentType, body: Buffer.from(body ?? "") });
  });
  await page.addInitScript(watchFrames(marker));
  await page.goto("https://game.test/index.html", { waitUntil: "commit" });
  const milliseconds = await page.evaluate<number>("firstFrame");
  await page.close();
  return milliseconds;
}

export default async function firstFrame([game = DEFAULT_GAME]: string[]): Promise<Row[]> {
  const mote = await moteSite(game);
  const tiny = process.env.TINY_WEB ? tinySite(game, process.env.TINY_WEB) : undefined;
  const times = { mote: [] as number[], tiny: [] as number[] };
  const browser = await launchChromium();
  try {
    for (let run = 0; run < RUNS; run++) {
      times.mote.push(await timeVisit(browser, mote));
      if (tiny) times.tiny.push(await timeVisit(browser, tiny, LOADED));
    }
  } finally {
    await browser.close();
  }
  const peer = tiny && { name: "Tiny", value: percentile(times.tiny, 0.5) };
  return [{ name: `First frame of ${game}`, unit: "ms", mote: percentile(times.mote, 0.5), peer, target: "2x Tiny" }];
}
