// Sound without a speaker: a whole run for `--wav`, or one piece for an export.

import { type Piece, SAMPLES_PER_TICK } from "../../cartridge/sound/piece.ts";
import type { SoundCommand, SoundOutput } from "./output.ts";
import { Oscillator } from "./synth/oscillator.ts";
import { PieceStream } from "./synth/piece-stream.ts";
import { prepare } from "./synth/preparation.ts";
import type { SampleStore } from "./synth/samples.ts";
import { BLOCK } from "./synth/signal.ts";
import { Synth } from "./synth/synth.ts";
import { encodeWav, toSixteenBits } from "./wav.ts";

const CHANNELS = 2;
const TICK_VALUES = SAMPLES_PER_TICK * CHANNELS;

/** Records a run. A sound begins at the first sample of the tick that starts it. */
export class OfflineAudio implements SoundOutput {
  private readonly synth = new Synth(Number.POSITIVE_INFINITY);
  private readonly left = new Float32Array(SAMPLES_PER_TICK);
  private readonly right = new Float32Array(SAMPLES_PER_TICK);
  private readonly recorded: Int16Array[] = [];
  private ticks = 0;

  /** Fill it before the run, for a game that has sound files. */
  get fileSamples(): SampleStore {
    return this.synth.samples;
  }

  beginTick(): void {
    this.ticks++;
  }

  send(command: SoundCommand): void {
    this.recordUpTo(this.ticks - 1);
    this.synth.apply(command);
  }

  /** Lets some ticks of sound go by unrecorded. */
  skip(ticks: number): void {
    for (let tick = 0; tick < ticks; tick++) this.synth.render(this.left, this.right);
  }

  /** Every tick so far, left and right in turn. */
  samples(): Int16Array {
    this.recordUpTo(this.ticks);
    const all = new Int16Array(this.recorded.length * TICK_VALUES);
    for (const [tick, samples] of this.recorded.entries()) all.set(samples, tick * TICK_VALUES);
    return all;
  }

  wav(): Uint8Array {
    return encodeWav(this.samples(), CHANNELS);
  }

  private recordUpTo(tick: number): void {
    const { left, right } = this;
    while (this.recorded.length < tick) {
      this.synth.render(left, right);
      const samples = new Int16Array(TICK_VALUES);
      for (let i = 0; i < SAMPLES_PER_TICK; i++) {
        samples[CHANNELS * i] = toSixteenBits(left[i]);
        samples[CHANNELS * i + 1] = toSixteenBits(right[i]);
      }
      this.recorded.push(samples);
    }
  }
}

/** A piece from its first sample to its last, in mono. */
export function renderPiece(piece: Piece): Float32Array {
  prepare(piece);
  const stream = new PieceStream(piece, false, 0, new Oscillator());
  const [block, right] = [new Float64Array(BLOCK), new Float64Array(BLOCK)];
  const samples = new Float32Array(piece.length);
  for (let at = 0; at < piece.length; at += BLOCK) {
    stream.read(block, right);
    if (stream.stereo) for (let i = 0; i < BLOCK; i++) block[i] = (block[i] + right[i]) / 2;
    samples.set(block.subarray(0, piece.length - at), at);
  }
  return samples;
}

export function pieceToWav(piece: Piece): Uint8Array {
  const samples = renderPiece(piece);
  const mono = new Int16Array(samples.length).map((_, i) => toSixteenBits(samples[i]));
  return encodeWav(mono, 1);
}
