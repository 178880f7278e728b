// What three minutes of music cost a game. It is Ogg Vorbis if `oggenc` is on PATH, and else a WAV file of a tenth of the
// length, which is about as large.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { zipRoutes } from "../../../cli/export/site-routes.ts";
import { Packer } from "../../../cli/pack/packer.ts";
import { fixedFile } from "../../../cli/server/http.ts";
import { SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { BLOCK } from "../../../engine/devices/sound/synth/signal.ts";
import { Synth } from "../../../engine/devices/sound/synth/synth.ts";
import { findOnPath, launchChromium } from "../../testing/chromium.ts";
import { runMote, writeFolder } from "../../testing/cli.ts";
import { playCommand } from "../../testing/sound.ts";
import { wavOf } from "../../testing/tones/tones.ts";
import { percentile, type Row, timeSteps } from "../measure.ts";
import { timeVisit } from "../visit.ts";

const VISITS = 5;
const VOICES = 32;

/** Plucked notes over a little noise, which an encoder cannot make small. */
function music(): Uint8Array {
  const encoder = findOnPath("oggenc");
  const channel = (hertz: number): Float32Array =>
    new Float32Array((encoder ? 180 : 18) * SAMPLE_RATE).map((_, i) => {
      const [note, age] = [Math.floor(i / 11_025), (i % 11_025) / SAMPLE_RATE];
      return (
        0.4 * Math.sin(2 * Math.PI * hertz * (1 + (note % 5) / 4) * age) * Math.exp(-9 * age) + 0.05 * Math.random()
      );
    });
  const wav = wavOf([channel(220), channel(330)]);
  return encoder ? execFileSync(encoder, ["-Q", "-"], { input: wav, maxBuffer: wav.length }) : wav;
}

async function exportsOf(files: Record<string, Uint8Array>): Promise<{ zip: Buffer; html: Buffer; packing: number }> {
  const audio = Object.keys(files);
  const source = `${audio.map((path) => `sound.music("${path}", true)`)} function _draw() gfx.cls(2) end`;
  const folder = writeFolder({ ...files, "_tiny.json": JSON.stringify({ id: "music", audio }), "game.lua": source });
  const [zip, html] = ["game.zip", "game.html"].map((name) => join(folder, name));
  const began = performance.now();
  await new Packer(folder).pack();
  const packing = performance.now() - began;
  await Promise.all([runMote(["export", folder, "--archive", zip]), runMote(["export", folder, "--html", html])]);
  const made = { zip: readFileSync(zip), html: readFileSync(html), packing };
  rmSync(folder, { recursive: true });
  return made;
}

function voicesRow(rate: number): Row {
  const synth = new Synth(0);
  const file = { id: "a", codec: "wav", rate, channels: 2, frames: rate, loopStart: 0, loopEnd: rate } as const;
  synth.samples.of(file).put(
    0,
    new Int16Array(2 * rate).map((_, i) => i),
  );
  const piece = { parts: [], length: SAMPLE_RATE, mix: "sum" as const, prepared: true, file };
  for (let id = 0; id < VOICES; id++) synth.apply(playCommand(piece, { id, loop: true }));
  const [left, right] = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  const { median } = timeSteps(2000, () => synth.render(left, right));
  return {
    name: `${VOICES} stereo files at ${rate} Hz`,
    unit: "% of a core",
    mote: (median * SAMPLE_RATE) / BLOCK / 10,
  };
}

async function firstFrames(browser: Browser, ...sites: Parameters<typeof timeVisit>[1][]): Promise<number[]> {
  const times = sites.map((): number[] => []);
  for (let visit = 0; visit < VISITS; visit++) {
    for (const [index, routes] of sites.entries()) times[index].push(await timeVisit(browser, routes));
  }
  return times.map((each) => percentile(each, 0.5));
}

export default async function soundFiles(): Promise<Row[]> {
  const theme = music();
  const games = [await exportsOf({ "theme.ogg": theme }), await exportsOf({})];
  const [heard, silent] = games;
  const rows: Row[] = [
    voicesRow(SAMPLE_RATE),
    voicesRow(48_000),
    { name: `Packing ${theme.length >> 10} kB of music`, unit: "ms", mote: heard.packing },
  ];
  const browser = await launchChromium();
  try {
    for (const kind of ["zip", "html"] as const) {
      const growth = (heard[kind].length - silent[kind].length) / theme.length;
      const sites = games.map((game) =>
        kind === "zip" ? zipRoutes(game.zip, kind) : { "GET /": fixedFile("game.html", game.html) },
      );
      const [mote, value] = await firstFrames(browser, ...sites);
      rows.push(
        { name: `What it adds to the ${kind}`, unit: "x its file", mote: growth, target: "at most 1.5" },
        {
          name: `The first frame of the ${kind}`,
          unit: "ms",
          mote,
          peer: { name: "without music", value },
          target: "no later",
        },
      );
    }
  } finally {
    await browser.close();
  }
  return rows;
}
