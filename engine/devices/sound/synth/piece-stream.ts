import type { Piece } from "../../../cartridge/sound/piece.ts";
import type { Oscillator } from "./oscillator.ts";
import { PartStream } from "./part-stream.ts";
import { BLOCK, soften } from "./signal.ts";

/** Plays a prepared piece in mono, at its own speed. */
export class PieceStream {
  private readonly parts: PartStream[];
  private position: number;

  constructor(
    private readonly piece: Piece,
    private readonly loop: boolean,
    offset: number,
    oscillator: Oscillator,
  ) {
    this.parts = piece.parts.map((part) => new PartStream(part, oscillator));
    this.position = Math.min(loop ? offset % piece.length : offset, piece.length) | 0;
  }

  get ended(): boolean {
    return this.position >= this.piece.length && !(this.loop && this.piece.length > 0);
  }

  /** Writes the next `count` samples, at most a block. After the end they are silent. */
  read(out: Float64Array, count = BLOCK): void {
    const { parts, piece } = this;
    for (let i = 0; i < count; i++) out[i] = 0;
    for (let done = 0; done < count && !this.ended; ) {
      if (this.position >= piece.length) this.rewind();
      const run = Math.min(count - done, piece.length - this.position) | 0;
      for (let p = 0; p < parts.length; p++) parts[p].add(out, done, this.position, run);
      this.position += run;
      done += run;
    }
    if (piece.mix !== "sum") soften(out, count);
  }

  private rewind(): void {
    this.position = 0;
    for (let p = 0; p < this.parts.length; p++) this.parts[p].rewind();
  }
}
