import type { Instrument } from "../../../engine/cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { isTooLong } from "../../../engine/devices/sound/compile.ts";
import { PLAIN } from "../../../engine/devices/sound/jukebox.ts";
import { pitchOf, semitoneOf } from "../../../engine/devices/sound/notes.ts";
import { prepare } from "../../../engine/devices/sound/synth/preparation.ts";
import { PageAudio } from "../../audio/page-audio.ts";

const PIECE_ID = 1;
const PREVIEW_ID = 2;
/** Seconds, against a click. */
const STOP_FADE = 0.02;

/** Plays one piece at a time, and notes beside it. */
export class Transport {
  private readonly audio = new PageAudio();
  private current?: { started: number; seconds: number; loop: boolean };

  /** Seconds into the piece, if one is playing. */
  get position(): number | undefined {
    if (!this.current) return undefined;
    const { started, seconds, loop } = this.current;
    const elapsed = (performance.now() - started) / 1000;
    return loop || elapsed < seconds ? elapsed % seconds : undefined;
  }

  play(piece: Piece, loop: boolean, from = 0): void {
    if (piece.length === 0 || isTooLong(piece)) {
      this.stop();
      return;
    }
    // Here rather than in the synth, so that it starts when the play head does.
    prepare(piece);
    this.start(PIECE_ID, piece, loop, from * SAMPLE_RATE);
    this.current = { started: performance.now() - from * 1000, seconds: piece.length / SAMPLE_RATE, loop };
  }

  stop(): void {
    this.audio.send({ kind: "stop", id: PIECE_ID, fade: STOP_FADE });
    this.current = undefined;
  }

  preview(piece: Piece): void {
    if (!isTooLong(piece)) this.start(PREVIEW_ID, piece, false, 0);
  }

  hold(note: string, slot: number, instrument: Instrument): void {
    this.audio.send({ kind: "hold", note, frequency: pitchOf(semitoneOf(note)), slot, instrument });
  }

  release(note: string): void {
    this.audio.send({ kind: "release", note });
  }

  follow(slot: number, instrument: Instrument): void {
    this.audio.send({ kind: "edit", slot, instrument });
  }

  /** As music, since the first click also has to wait for the browser's audio to start. */
  private start(id: number, piece: Piece, loop: boolean, offset: number): void {
    this.audio.send({ ...PLAIN, kind: "play", id, piece, loop, offset, music: true });
  }
}
