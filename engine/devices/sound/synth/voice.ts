import { type Piece, SAMPLE_RATE } from "../../../cartridge/sound/piece.ts";
import type { PlayCommand } from "../output.ts";
import { BLOCK } from "./signal.ts";
import type { Stream } from "./stream.ts";

const QUARTER_TURN = Math.PI / 2;

/** A voice's way into one channel. Each block slides from the last one's gain, so that a change makes no click. */
class Side {
  share = 1;
  private gain = Number.NaN;

  add(out: Float64Array, samples: Float64Array, count: number, voice: { readonly volume: number }): void {
    const to = voice.volume * this.share;
    const from = Number.isNaN(this.gain) ? to : this.gain;
    const step = (to - from) / count;
    this.gain = to;
    for (let i = 0; i < count; i++) out[i] += samples[i] * (from + step * i);
  }
}

/** One playing of a piece, with its volume, pitch and pan. */
export class Voice {
  readonly id: number;
  readonly piece: Piece;
  volume = 0;
  private pitch = 1;

  /** A block of the piece, and the place in it between the samples before `next` and those at it. */
  private readonly sourceLeft = new Float64Array(BLOCK);
  private readonly sourceRight: Float64Array;
  private next = BLOCK;
  private beforeLeft = 0;
  private beforeRight = 0;
  private between = 1;
  private drained = false;
  /** False until the pitch first leaves 1. */
  private resampling = false;

  private fadeFrom = 0;
  private fadeTo = 0;
  private fadeSamples = 0;
  private faded = 0;
  private stopping = false;
  private readonly left = new Side();
  private readonly right = new Side();

  constructor(
    { id, piece, volume, pitch, pan, fade }: PlayCommand,
    private readonly stream: Stream,
  ) {
    this.id = id;
    this.piece = piece;
    this.adjust(pitch, pan);
    this.sourceRight = this.stream.stereo ? new Float64Array(BLOCK) : this.sourceLeft;
    this.fade(volume, fade);
  }

  get ended(): boolean {
    return (this.stopping && this.faded >= this.fadeSamples) || (this.resampling ? this.drained : this.stream.ended);
  }

  /** The near side stays at full level, so that a sound in the middle is the same as in mono. */
  adjust(pitch: number, pan: number): void {
    this.pitch = pitch;
    this.left.share = Math.cos(Math.max(pan, 0) * QUARTER_TURN);
    this.right.share = Math.cos(Math.min(pan, 0) * QUARTER_TURN);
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

  /** Adds the next `count` samples, at most a block, to the two channels. The other two buffers are room to work in. */
  add(left: Float64Array, right: Float64Array, ownLeft: Float64Array, ownRight: Float64Array, count: number): void {
    this.resampling ||= this.pitch !== 1;
    if (this.resampling) this.resample(ownLeft, ownRight, count);
    else this.stream.read(ownLeft, ownRight, count);
    this.advanceFade(count);
    this.left.add(left, ownLeft, count, this);
    this.right.add(right, this.stream.stereo ? ownRight : ownLeft, count, this);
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
  private resample(left: Float64Array, right: Float64Array, count: number): void {
    const { sourceLeft, sourceRight, pitch } = this;
    let { next, beforeLeft, beforeRight, between } = this;
    for (let i = 0; i < count; i++) {
      for (;;) {
        if (next === BLOCK) {
          this.drained = this.stream.ended;
          this.stream.read(sourceLeft, sourceRight, BLOCK);
          next = 0;
        }
        if (between <= 1) break;
        beforeLeft = sourceLeft[next];
        beforeRight = sourceRight[next++];
        between--;
      }
      left[i] = beforeLeft + (sourceLeft[next] - beforeLeft) * between;
      right[i] = beforeRight + (sourceRight[next] - beforeRight) * between;
      between += pitch;
    }
    this.next = next;
    this.beforeLeft = beforeLeft;
    this.beforeRight = beforeRight;
    this.between = between;
  }
}
