import type { Piece } from "../../../cartridge/sound/piece.ts";
import type { Oscillator } from "./oscillator.ts";
import { PieceStream } from "./piece-stream.ts";
import { BLOCK } from "./signal.ts";
import type { Stream } from "./stream.ts";

/** Turns that sound at once. A release that outlasts this many is cut. */
const MOST_TURNS = 8;

/** Starts a mono piece again every `loopLength` samples, while the last notes of earlier turns ring on. */
export class OverlappingLoop implements Stream {
  readonly stereo = false;
  readonly ended = false;
  private readonly turns: PieceStream[];
  private readonly block = new Float64Array(BLOCK);
  private newest = 0;
  /** Samples into the newest turn. */
  private position: number;

  constructor(
    piece: Piece,
    private readonly loopLength: number,
    offset: number,
    oscillator: Oscillator,
  ) {
    this.position = (offset % loopLength) | 0;
    this.turns = Array.from(
      { length: Math.min(Math.ceil(piece.length / loopLength), MOST_TURNS) },
      (_, turn) => new PieceStream(piece, false, turn === 0 ? this.position : piece.length, oscillator),
    );
  }

  read(left: Float64Array, right: Float64Array, count: number): void {
    const { turns, block, loopLength } = this;
    left.fill(0, 0, count);
    for (let done = 0; done < count; ) {
      if (this.position === loopLength) {
        this.position = 0;
        this.newest = (this.newest + 1) % turns.length;
        turns[this.newest].rewind();
      }
      const run = Math.min(count - done, loopLength - this.position) | 0;
      for (let turn = 0; turn < turns.length; turn++) {
        if (turns[turn].ended) continue;
        turns[turn].read(block, right, run);
        for (let i = 0; i < run; i++) left[done + i] += block[i];
      }
      this.position += run;
      done += run;
    }
  }
}
