// An exported game's first frame (see visit.ts).
// The word is the game's folder. With TINY_WEB naming a folder that holds a web export of Tiny, the same game is timed
// there too, without its splash.
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { zipRoutes } from "../../../cli/export/site-routes.ts";
import { installedPath } from "../../../cli/installation.ts";
import type { Routes } from "../../../cli/server/http.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { runMote, writeFolder } from "../../testing/cli.ts";
import { percentile, type Row } from "../measure.ts";
import { LOADED, onTiny } from "../tiny.ts";
import { timeVisit } from "../visit.ts";

const VISITS = 11;
const DEFAULT_GAME = installedPath("tooling/bench/workloads/draw-sprites");

async function onMote(game: string): Promise<Routes> {
  const folder = writeFolder({});
  const archive = join(folder, "game.zip");
  const { status, stderr } = await runMote(["export", game, "--archive", archive]);
  if (status !== 0) throw new Error(stderr);
  const routes = zipRoutes(readFileSync(archive), archive);
  rmSync(folder, { recursive: true });
  return routes;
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
