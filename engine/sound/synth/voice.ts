import type { PlayCommand } from "../output.ts";
import { type Piece, SAMPLE_RATE } from "../piece.ts";
import type { Oscillator } from "./oscillator.ts";
import { PieceStream } from "./piece-stream.ts";
import { BLOCK } from "./signal.ts";

const QUARTER_TURN = Math.PI / 2;

/** One playing of a piece, with its volume, pitch and pan. */
export class Voice {
  readonly id: number;
  readonly piece: Piece;
  pitch: number;
  pan: number;
  private readonly stream: PieceStream;

  /** A block of the piece, and the place in it between `before` and the sample at `next`. */
  private readonly source = new Float64Array(BLOCK);
  private next = BLOCK;
  private before = 0;
  private between = 1;
  private drained = false;

  private volume = 0;
  private fadeFrom = 0;
  private fadeTo = 0;
  private fadeSamples = 0;
  private faded = 0;
  private stopping = false;
  /** The gains at the end of the last block. Each block slides from there, so that a change makes no click. */
  private left = Number.NaN;
  private right = Number.NaN;

  constructor({ id, piece, loop, offset, volume, pitch, pan, fade }: PlayCommand, oscillator: Oscillator) {
    this.id = id;
    this.piece = piece;
    this.pitch = pitch;
    this.pan = pan;
    this.stream = new PieceStream(piece, loop, offset, oscillator);
    this.fade(volume, fade);
  }

  get ended(): boolean {
    return (this.stopping && this.faded >= this.fadeSamples) || this.drained;
  }

  fade(volume: number, seconds: number): void {
    if (seconds === 0) this.volume = volume;
    this.fadeFrom = this.volume;
    this.fadeTo = volume;
    this.fadeSamples = seconds * SAMPLE_RATE;
    this.faded = 0;
  }

  stop(seconds: number): void {
    this.fade(0, seconds);
    this.stopping = true;
  }

  /** Adds the next `count` samples, at most a block, to the two channels. `mono` is room to work in. */
  add(left: Float64Array, right: Float64Array, mono: Float64Array, count: number): void {
    this.resample(mono, count);
    const opening = this.volume;
    this.advanceFade(count);
    // The near side stays at full level, so that a sound in the middle is the same as in mono.
    const leftShare = Math.cos(Math.max(this.pan, 0) * QUARTER_TURN);
    const rightShare = Math.cos(Math.min(this.pan, 0) * QUARTER_TURN);
    const leftFrom = Number.isNaN(this.left) ? opening * leftShare : this.left;
    const rightFrom = Number.isNaN(this.right) ? opening * rightShare : this.right;
    this.left = this.volume * leftShare;
    this.right = this.volume * rightShare;
    const leftStep = (this.left - leftFrom) / count;
    const rightStep = (this.right - rightFrom) / count;
    for (let i = 0; i < count; i++) {
      left[i] += mono[i] * (leftFrom + leftStep * i);
      right[i] += mono[i] * (rightFrom + rightStep * i);
    }
  }

  /** Rises along a sine and falls along a cosine, so that a cross-fade keeps its loudness. */
  private advanceFade(count: number): void {
    const { fadeFrom, fadeTo, fadeSamples } = this;
    if (this.faded >= fadeSamples) return;
    this.faded += count;
    const angle = Math.min(this.faded / fadeSamples, 1) * QUARTER_TURN;
    this.volume = fadeFrom + (fadeTo - fadeFrom) * (fadeTo > fadeFrom ? Math.sin(angle) : 1 - Math.cos(angle));
  }

  /** Reads the piece at `pitch` times its speed, along straight lines between its samples. */
  private resample(mono: Float64Array, count: number): void {
    const { source, pitch } = this;
    let { next, before, between } = this;
    for (let i = 0; i < count; i++) {
      for (;;) {
        if (next === BLOCK) {
          this.drained = this.stream.ended;
          this.stream.read(source);
          next = 0;
        }
        if (between <= 1) break;
        before = source[next++];
        between--;
      }
      mono[i] = before + (source[next] - before) * between;
      between += pitch;
    }
    this.next = next;
    this.before = before;
    this.between = between;
  }
}
