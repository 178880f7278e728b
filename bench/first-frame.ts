// From navigation to the end of a game's first `_draw`, with an empty cache, over loopback, on Mote and on Tiny.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { GameFiles } from "../cli/pack/files.ts";
import { fixedFile, listen } from "../cli/server/http.ts";
import { startMote, writeFolder } from "../testing/cli.ts";
import { percentile, type Row } from "./measure.ts";
import { stampLogs } from "./stamps.ts";

const LOADS = 5;
const ANNOUNCE = `
local draw, announced = _draw, false
function _draw() draw() if not announced then announced = true console.log("first frame") end end`;
/** Takes the place of Tiny's splash screen. */
const NO_SPLASH = "function _resources() ready = true end function _update() if ready then tiny.exit(0) end end";
const TINY_PAGE = '<tiny-game game="."></tiny-game><script type="module" src="tiny-engine.js"></script>';

function readFolder(directory: string): Record<string, Uint8Array> {
  const files = new GameFiles(directory);
  return Object.fromEntries(files.list().map((path) => [path, files.read(path)]));
}

async function timeLoad(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 600, height: 600 } });
  const logged = await stampLogs(page);
  await page.goto(url);
  const { sinceStart } = await logged("first frame");
  await page.close();
  return sinceStart;
}

export async function firstFrameRow(browser: Browser, gameFolder: string, tinyFolder: string): Promise<Row> {
  const manifest = JSON.parse(readFileSync(join(gameFolder, "_tiny.json"), "utf8"));
  const [script] = manifest.scripts;
  const game = { ...readFolder(gameFolder), [script]: readFileSync(join(gameFolder, script), "utf8") + ANNOUNCE };
  const onTiny = {
    ...readFolder(tinyFolder),
    ...game,
    "no-splash.lua": NO_SPLASH,
    "_tiny.json": JSON.stringify({ ...manifest, bootScript: "no-splash.lua" }),
  };
  const routes = Object.entries(onTiny).map(([path, content]) => [`GET /${path}`, fixedFile(path, content)]);
  const tiny = await listen({
    routes: { ...Object.fromEntries(routes), "GET /": fixedFile("index.html", TINY_PAGE) },
    port: 0,
  });
  const mote = await startMote(["serve", writeFolder(game), "--port", "0"]);
  const [ours, theirs]: number[][] = [[], []];
  for (let load = 0; load < LOADS; load++) {
    ours.push(await timeLoad(browser, mote.url));
    theirs.push(await timeLoad(browser, tiny.url));
  }
  tiny.close();
  await mote.stop();
  const peer = { name: "Tiny", value: percentile(theirs, 0.5) };
  return { name: "An export's first frame, Breakout", unit: "ms", mote: percentile(ours, 0.5), peer, target: "2x" };
}
