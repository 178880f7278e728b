// The edit loop and the export: how soon a save is seen, how long an export takes, and what players download.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { installedPath } from "../../../cli/installation.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { MOTE, startMote, writeFolder } from "../../testing/cli.ts";
import { filledMap, greyPng } from "../../testing/sample-files.ts";
import { percentile, type Row, timeSteps } from "../measure.ts";
import { stampLogs } from "../stamps.ts";

const SAVES = 15;
const EXPORTS = 4;
/** Five lines each. */
const LARGE_FUNCTIONS = 1000;
/** Cells a side, for a megabyte of LDtk. */
const LARGE_MAP_SIDE = 166;
/** Not a multiple of a frame, so that saves fall on every part of one. */
const BETWEEN_SAVES_MS = 107;

interface Game {
  name: string;
  functions: number;
  /** The functions are shared out among these. The first is the one that is edited. */
  files: number;
  assets: Record<string, string | Uint8Array>;
}

const LARGE_ASSETS = {
  "world.ldtk": filledMap(LARGE_MAP_SIDE, 1),
  "tiles.png": greyPng(0),
  "_tiny.json": JSON.stringify({ levels: ["world.ldtk"] }),
};

const GAMES: Game[] = [
  { name: "a small game", functions: 10, files: 1, assets: {} },
  { name: "5,000 lines in 10 files and a 1 MB map", functions: LARGE_FUNCTIONS, files: 10, assets: LARGE_ASSETS },
  { name: "5,000 lines in one file and a 1 MB map", functions: LARGE_FUNCTIONS, files: 1, assets: LARGE_ASSETS },
];

function rules({ functions, files }: Game, file: number): string {
  const rule = (n: number): string => `function rules.step${n}(body, dt)
  local speed = math.min(body.speed + ${n} * dt, 90)
  if body.x > ${n} then body.x = body.x - speed else body.name = "rule " .. ${n} end
  return speed
end`;
  return Array.from({ length: functions / files }, (_, n) => rule(n * files + file)).join("\n");
}

function script(game: Game, edit: number): string {
  return `rules = {}
for file = 1, ${game.files - 1} do require("rules" .. file) end
${rules(game, 0)}
local body = { x = 0, speed = 1 }
function _update() for n = 0, ${Math.min(game.functions, 100) - 1} do rules["step" .. n](body, tiny.dt) end end
function _draw()
  gfx.cls(1) map.draw() print("edit ${edit}", 4, 4)
  if shown ~= ${edit} then shown = ${edit} console.log("edit ${edit}") end
end`;
}

function folderOf(game: Game): string {
  const modules = Array.from({ length: game.files - 1 }, (_, n) => [`rules${n + 1}.lua`, rules(game, n + 1)]);
  return writeFolder({ ...game.assets, ...Object.fromEntries(modules), "game.lua": script(game, 0) });
}

async function saveRow(browser: Browser, game: Game): Promise<Row> {
  const folder = folderOf(game);
  const server = await startMote(["run", folder, "--no-open", "--port", "0"]);
  const page = await browser.newPage({ viewport: { width: 600, height: 360 } });
  const shown = await stampLogs(page);
  await page.goto(server.url);
  await shown("edit 0");
  const samples: number[] = [];
  for (let edit = 1; edit <= SAVES; edit++) {
    const source = script(game, edit);
    await page.waitForTimeout(BETWEEN_SAVES_MS);
    const saved = Date.now();
    writeFolder({ "game.lua": source }, folder);
    samples.push((await shown(`edit ${edit}`)) - saved);
  }
  await page.close();
  await server.stop();
  const [mote, p99] = [percentile(samples, 0.5), percentile(samples, 0.99)];
  return { name: `Save to new frame, ${game.name}`, unit: "ms", mote, p99, target: "under 100 ms" };
}

function commandRows(): Row[] {
  const exports = GAMES.slice(0, 2).map((game) => {
    const words = [MOTE, "export", folderOf(game)];
    const mote = timeSteps(EXPORTS, () => execFileSync(process.execPath, words, { stdio: "ignore" })).median;
    return { name: `\`mote export\`, ${game.name}`, unit: "ms", mote, target: "under 1 s" };
  });
  const size = gzipSync(readFileSync(installedPath("dist/web/mote.js"))).length / 1000;
  return [...exports, { name: "The runtime, gzipped", unit: "kB", mote: size, target: "232 kB at most" }];
}

/** `words` may choose "commands" or "saves". */
export default async function run(words: string[]): Promise<Row[]> {
  const wanted = (part: string): boolean => words.length === 0 || words.includes(part);
  const rows = wanted("commands") ? commandRows() : [];
  const browser = await launchChromium();
  if (wanted("saves")) for (const game of GAMES) rows.push(await saveRow(browser, game));
  await browser.close();
  return rows;
}
