// From asking for an exported game to its first picture on the GPU: in Chromium, over loopback, with an empty cache.
// The word is the game's folder. With TINY_WEB naming a folder that holds a web export of Tiny, the same game is timed
// there too, without its splash.
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { zipRoutes } from "../../../cli/export/site-routes.ts";
import { installedPath } from "../../../cli/installation.ts";
import { listen, type Routes } from "../../../cli/server/http.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { runMote, writeFolder } from "../../testing/cli.ts";
import { percentile, type Row } from "../measure.ts";
import { LOADED, onTiny } from "../tiny.ts";

const VISITS = 11;
/** The browser takes a while to dispose of the last page, which would count against the next. */
const SETTLING_MS = 1000;
const DEFAULT_GAME = installedPath("tooling/bench/workloads/draw-sprites");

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
      gl = undefined;
      callback(time);
      if (!counts || !gl) return;
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    });
  });`;

async function onMote(game: string): Promise<Routes> {
  const folder = writeFolder({});
  const archive = join(folder, "game.zip");
  const { status, stderr } = await runMote(["export", game, "--archive", archive]);
  if (status !== 0) throw new Error(stderr);
  const routes = zipRoutes(readFileSync(archive), archive);
  rmSync(folder, { recursive: true });
  return routes;
}

async function timeVisit(browser: Browser, routes: Routes, marker = ""): Promise<number> {
  const server = await listen({ routes, port: 0 });
  const page = await browser.newPage({ viewport: { width: 600, height: 600 } });
  try {
    await page.addInitScript(watchFrames(marker));
    await sleep(SETTLING_MS);
    await page.goto(server.url, { waitUntil: "commit" });
    return await page.evaluate<number>("firstFrame");
  } finally {
    await page.close();
    server.close();
  }
}

export default async function firstFrame([game = DEFAULT_GAME]: string[]): Promise<Row[]> {
  const mote = await onMote(game);
  const tiny = onTiny(game);
  const times = { mote: [] as number[], tiny: [] as number[] };
  const browser = await launchChromium();
  try {
    for (let visit = 0; visit < VISITS; visit++) {
      times.mote.push(await timeVisit(browser, mote));
      if (tiny) times.tiny.push(await timeVisit(browser, tiny, LOADED));
    }
  } finally {
    await browser.close();
  }
  const peer = tiny && { name: "Tiny", value: percentile(times.tiny, 0.5) };
  const name = `An export's first frame, ${basename(game)}`;
  return [{ name, unit: "ms", mote: percentile(times.mote, 0.5), peer, target: "2x for Tiny's Breakout" }];
}
