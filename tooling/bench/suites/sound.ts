// The synth's cost on the audio thread.
import { getHeapStatistics } from "node:v8";
import { type Instrument, type Note, newEffect } from "../../../engine/cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { compileEffect, compileSequence } from "../../../engine/devices/sound/compile.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../../engine/devices/sound/generator.ts";
import { noteName } from "../../../engine/devices/sound/notes.ts";
import { stockBank } from "../../../engine/devices/sound/stock.ts";
import { prepare } from "../../../engine/devices/sound/synth/preparation.ts";
import { BLOCK } from "../../../engine/devices/sound/synth/signal.ts";
import { Synth } from "../../../engine/devices/sound/synth/synth.ts";
import { WORKLET_PREPARATION_PACE } from "../../../runtime-web/audio/synth/receiver.ts";
import { referenceNotes } from "../../testing/reference-synth.ts";
import { playCommand } from "../../testing/sound.ts";
import { percentile, type Row, timeSteps } from "../measure.ts";

const BLOCK_MILLISECONDS = (1000 * BLOCK) / SAMPLE_RATE;
const BLOCKS = 2000;
const VOICES = 32;
const TEMPO = 120;
const STOCK = stockBank().instruments.filter((instrument) => instrument !== null);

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

/** How long the page's synth is silent before music that has just been generated, at the worklet's pace. */
function delayRow(piece: Piece): Row {
  const synth = new Synth(WORKLET_PREPARATION_PACE);
  const [left, right] = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  synth.apply(playCommand(piece));
  let blocks = 0;
  for (synth.render(left, right); left.every((sample) => sample === 0); blocks++) synth.render(left, right);
  return {
    name: "The same: silence before it starts",
    unit: "ms",
    mote: blocks * BLOCK_MILLISECONDS,
    target: "within 100",
  };
}

export default async function sound(): Promise<Row[]> {
  const bank = stockBank();
  generateMusic(bank.sequences[0], DEFAULT_CONFIGURATION);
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
    delayRow(compileSequence(bank, bank.sequences[0])),
  ];
}
