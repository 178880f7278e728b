// The synth's cost on the audio thread, and what sound costs the game's own. Words choose parts: synth, light, heavy.
import { fileURLToPath } from "node:url";
import { getHeapStatistics } from "node:v8";
import { build } from "esbuild";
import { FOR_PAGES } from "../../build/targets.ts";
import { encodeCartridge } from "../../cli/pack/encode.ts";
import { type Bank, type Instrument, type Note, newEffect } from "../../engine/sound/bank.ts";
import { compileEffect, compileSequence } from "../../engine/sound/compile.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../engine/sound/generator.ts";
import { noteName } from "../../engine/sound/notes.ts";
import { SAMPLE_RATE } from "../../engine/sound/piece.ts";
import { starterBank } from "../../engine/sound/starters.ts";
import { stockBank } from "../../engine/sound/stock.ts";
import { prepare } from "../../engine/sound/synth/preparation.ts";
import { BLOCK } from "../../engine/sound/synth/signal.ts";
import { Synth } from "../../engine/sound/synth/synth.ts";
import { writeBank } from "../../engine/sound/write-bank.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { referenceNotes } from "../../testing/reference-synth.ts";
import { playCommand } from "../../testing/sound.ts";
import { percentile, type Row, timeSteps } from "../measure.ts";
import type { FrameTimes } from "../sound-page.ts";

const BLOCK_MILLISECONDS = (1000 * BLOCK) / SAMPLE_RATE;
const BLOCKS = 2000;
const VOICES = 32;
const TEMPO = 120;
const TURNS = 20;
const SHAPES = { light: 3000, heavy: 30_000 };
const STOCK = stockBank().instruments.filter((instrument) => instrument !== null);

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

function noteOf(voice: number): Note {
  return { note: noteName(36 + (voice % VOICES) + (voice >> 3)), beat: 0, duration: 1, volume: 0.1 };
}

/** Renders a block at each call, of `count` looping voices. */
function playing(instruments: Instrument[], count: number): () => void {
  const synth = new Synth(0);
  for (let id = 0; id < count; id++) {
    const bank = { ...stockBank(), instruments: [instruments[id % instruments.length]] };
    const piece = compileEffect(bank, { ...newEffect(0), tempo: TEMPO, beats: [noteOf(id % VOICES)] });
    synth.apply(playCommand(piece, { id, loop: true, pan: id / count - 0.5 }));
  }
  const [left, right] = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  return () => synth.render(left, right);
}

function voicesRow(name: string, instruments: Instrument[], count: number): Row {
  const { median, p99 } = timeSteps(BLOCKS, playing(instruments, count));
  const [mote, worst] = [median, p99].map((milliseconds) => (100 * milliseconds) / BLOCK_MILLISECONDS);
  return { name, unit: "% of a core", mote, p99: worst };
}

/** The share of a core that the plain formulas take for the same voices. */
function plainShare(): number {
  const start = performance.now();
  const samples = STOCK.reduce((sum, each, id) => sum + referenceNotes(each, [noteOf(id)], TEMPO, 1).length, 0);
  return (100 * VOICES * (performance.now() - start)) / ((1000 * samples) / SAMPLE_RATE);
}

function allocationRow(): Row {
  const render = playing(STOCK, VOICES);
  const growth = (blocks: number): number => {
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < blocks; i++) render();
    return getHeapStatistics().used_heap_size - before;
  };
  growth(BLOCKS);
  // Asking for the heap's size allocates too. The median leaves out a run that a collection fell in.
  const blocks = 200;
  const runs = Array.from({ length: 9 }, () => (growth(blocks) - growth(0)) / blocks);
  return { name: "Allocated in an audio callback, 32 voices", unit: "bytes", mote: percentile(runs, 0.5), target: "0" };
}

function withMusic(bank: Bank): Bank {
  generateMusic(bank.sequences[0], DEFAULT_CONFIGURATION);
  return bank;
}

function synthRows(): Row[] {
  const bank = withMusic(stockBank());
  const stock = voicesRow("32 voices of the stock instruments", STOCK, VOICES);
  const each = STOCK.map((one) => voicesRow(`32 voices of the dearest of them, ${one.name}`, [one], VOICES));
  const compiling = timeSteps(200, () => compileSequence(bank, bank.sequences[0]));
  const preparing = timeSteps(6, () => prepare(compileSequence(bank, bank.sequences[0])));
  return [
    { ...stock, peer: { name: "a sample at a time", value: plainShare() }, target: "under 10%" },
    each.reduce((dearest, row) => (row.mote > dearest.mote ? row : dearest)),
    voicesRow("128 voices of the stock instruments", STOCK, 4 * VOICES),
    allocationRow(),
    { name: "Starting 17 s of new music: the game's thread", unit: "ms", mote: compiling.median, p99: compiling.p99 },
    { name: "The same: work for the packer, or in slices for the synth", unit: "ms", mote: preparing.median },
  ];
}

async function pageRows(shapes: number): Promise<Row[]> {
  const files = { "game.sfx": writeBank(withMusic(starterBank())) };
  const cartridge = cartridgeOf(`local SHAPES = ${shapes} ${GAME}`, {
    files,
    manifest: { sound: "game.sfx", resolution: { width: 256, height: 144 } },
  });
  const entryPoints = [fileURLToPath(new URL("../sound-page.ts", import.meta.url))];
  const { outputFiles } = await build({ ...FOR_PAGES, entryPoints, write: false });
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  try {
    const page = await browser.newPage();
    const failed = new Promise<never>((_, reject) => page.on("pageerror", reject));
    // These give the page a fine clock.
    const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
    await page.route("**/*", (route) => route.fulfill({ headers, contentType: "text/html", body: "" }));
    await page.goto("http://localhost/");
    await page.addScriptTag({ content: outputFiles[0].text });
    const timed = page.evaluate<FrameTimes>(`timeFrames([${encodeCartridge(cartridge)}], ${TURNS})`);
    const { on, off, silent, posting } = await Promise.race([timed, failed]);
    const peer = { name: "sound off", value: percentile(off, 0.95) };
    const row = (name: string, times: number[]): Row => ({
      name,
      unit: "ms",
      mote: percentile(times, 0.95),
      p99: percentile(times, 0.99),
    });
    return [
      { ...row(`A frame of ${shapes} shapes in Chromium, p95, sound on`, on), peer, target: "within 5%" },
      { ...row("The same with the browser's audio running, but no sound", silent), peer },
      row("Posting its commands once the frame is out, p95", posting),
    ];
  } finally {
    await browser.close();
  }
}

export default async function sound(words: string[]): Promise<Row[]> {
  const wanted = (part: string): boolean => words.length === 0 || words.includes(part);
  const rows = wanted("synth") ? synthRows() : [];
  for (const [load, shapes] of Object.entries(SHAPES)) if (wanted(load)) rows.push(...(await pageRows(shapes)));
  return rows;
}
