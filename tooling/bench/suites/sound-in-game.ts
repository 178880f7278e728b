// What sound costs the game's thread in Chromium, in a light game and a heavy one.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../../engine/devices/sound/generator.ts";
import { writeBank } from "../../../engine/devices/sound/write-bank.ts";
import { FOR_PAGES } from "../../build/targets.ts";
import { findOnPath, launchChromium } from "../../testing/chromium.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { starterBank } from "../../testing/sound.ts";
import { percentile, type Row } from "../measure.ts";
import { openBlankPage } from "../page.ts";
import type { FrameTimes } from "../sound-page.ts";

const TURNS = 20;
const WARM_UP_TURNS = 2;
const SHAPE_COUNTS = [3000, 30_000];
const RESOLUTION = { width: 256, height: 144 };

/** Music, a moving hum and ten effects a second, over SHAPES moving shapes. */
const GAME = `
local motes, hum = {}, nil
function _init()
  for i = 1, SHAPES do motes[i] = { x = i % 256, y = i % 144, angle = i } end
  sound.music(0, true)
  hum = sound.play({ wave = "triangle", note = "C2", duration = 1, loop = true })
end
function _update()
  for _, mote in ipairs(motes) do
    mote.angle = mote.angle + 0.02
    mote.x, mote.y = (mote.x + math.cos(mote.angle)) % 256, (mote.y + math.sin(mote.angle)) % 144
  end
  hum.pan = sound.pan(motes[1].x)
  if tiny.frame % 12 == 0 then sound.sfx(tiny.frame / 12 % 4, false, { pan = sound.pan(motes[2].x) }) end
  if tiny.frame % 12 == 6 then sound.play({ note = "E5", sweep = 900 }) end
end
function _draw()
  gfx.cls(1)
  for i, mote in ipairs(motes) do shape.circlef(mote.x, mote.y, 3, 2 + i % 6) end
end`;

function gameOf(shapes: number): Uint8Array {
  const bank = starterBank();
  generateMusic(bank.sequences[0], DEFAULT_CONFIGURATION);
  const files = { "game.sfx": writeBank(bank) };
  const manifest = { sound: "game.sfx", resolution: RESOLUTION };
  return encodeCartridge(cartridgeOf(`local SHAPES = ${shapes} ${GAME}`, { files, manifest }));
}

/** With few cores, the audio thread interrupts the game's. This leaves core 0 to the pages' own threads. */
async function reserveCore(browser: Browser, taskset: string): Promise<void> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  for (const { id, type } of processInfo) {
    execFileSync(taskset, ["--all-tasks", "--cpu-list", "--pid", "1", String(id)]);
    if (type === "renderer") execFileSync(taskset, ["--cpu-list", "--pid", "0", String(id)]);
  }
}

function rowOf(name: string, times: number[]): Row {
  return { name, unit: "ms at p95", mote: percentile(times, 0.95), p99: percentile(times, 0.99) };
}

function comparison(name: string, { on, off }: FrameTimes): Row {
  return { ...rowOf(name, on), peer: { name: "sound off", value: percentile(off, 0.95) }, target: "within 5%" };
}

async function rowsFor(shapes: number, script: string): Promise<Row[]> {
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  try {
    const page = await openBlankPage(browser);
    const failed = new Promise<never>((_, reject) => page.on("pageerror", reject));
    await page.addScriptTag({ content: script });
    await page.evaluate(`startGame([${gameOf(shapes)}]).then((time) => { window.time = time; })`);
    const time = (turns: number): Promise<FrameTimes> =>
      Promise.race([page.evaluate<FrameTimes>(`time(${turns})`), failed]);
    await time(WARM_UP_TURNS);
    const shared = await time(TURNS);
    const rows = [
      comparison(`A frame of ${shapes} shapes, sound on`, shared),
      rowOf("Posting its commands once the frame is out", shared.posting),
    ];
    const taskset = findOnPath("taskset");
    if (!taskset) return rows;
    await reserveCore(browser, taskset);
    return [...rows, comparison("The frame again, with a core to itself", await time(TURNS))];
  } finally {
    await browser.close();
  }
}

export default async function soundInGame(): Promise<Row[]> {
  const entryPoints = [fileURLToPath(new URL("../sound-page.ts", import.meta.url))];
  const { outputFiles } = await build({ ...FOR_PAGES, entryPoints, write: false });
  const rows: Row[] = [];
  for (const shapes of SHAPE_COUNTS) rows.push(...(await rowsFor(shapes, outputFiles[0].text)));
  return rows;
}
