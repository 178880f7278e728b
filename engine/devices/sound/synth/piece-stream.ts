import type { Piece } from "../../../cartridge/sound/piece.ts";
import type { Oscillator } from "./oscillator.ts";
import { PartStream } from "./part-stream.ts";
import { BLOCK, soften } from "./signal.ts";
import type { Stream } from "./stream.ts";

/** Plays a prepared piece at its own speed. */
export class PieceStream implements Stream {
  readonly stereo: boolean;
  private readonly parts: PartStream[];
  /** One part of a stereo piece, before it is shared out between the channels. */
  private readonly dry: Float64Array;
  private position: number;

  constructor(
    private readonly piece: Piece,
    private readonly loop: boolean,
    offset: number,
    oscillator: Oscillator,
  ) {
    this.parts = piece.parts.map((part) => new PartStream(part, oscillator));
    this.stereo = piece.parts.some((part) => part.automation);
    this.dry = new Float64Array(this.stereo ? BLOCK : 0);
    this.position = Math.min(loop ? offset % piece.length : offset, piece.length) | 0;
  }

  get ended(): boolean {
    return this.position >= this.piece.length && !(this.loop && this.piece.length > 0);
  }

  read(left: Float64Array, right: Float64Array, count = BLOCK): void {
    const { parts, piece, stereo } = this;
    for (let i = 0; i < count; i++) left[i] = 0;
    if (stereo) right.fill(0, 0, count);
    for (let done = 0; done < count && !this.ended; ) {
      if (this.position >= piece.length) this.rewind();
      const run = Math.min(count - done, piece.length - this.position) | 0;
      for (let p = 0; p < parts.length; p++) {
        if (stereo) this.addInStereo(parts[p], left, right, done, run);
        else parts[p].add(left, done, this.position, run);
      }
      this.position += run;
      done += run;
    }
    if (piece.mix === "sum") return;
    soften(left, count);
    if (stereo) soften(right, count);
  }

  private addInStereo(part: PartStream, left: Float64Array, right: Float64Array, at: number, count: number): void {
    const { dry } = this;
    if (part.add(dry, 0, this.position, count) === 0) return;
    const { automation } = part;
    for (let i = 0; i < count; i++) {
      left[at + i] += automation ? dry[i] * automation.left[i] : dry[i];
      right[at + i] += automation ? dry[i] * automation.right[i] : dry[i];
      dry[i] = 0;
    }
  }

  rewind(): void {
    this.position = 0;
    for (let p = 0; p < this.parts.length; p++) this.parts[p].rewind();
  }
}
