import type { Instrument } from "../../../engine/cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { isTooLong } from "../../../engine/devices/sound/compile.ts";
import { PLAIN } from "../../../engine/devices/sound/jukebox.ts";
import { pitchOf, semitoneOf } from "../../../engine/devices/sound/notes.ts";
import { PageAudio } from "../../audio/page-audio.ts";
import { Renderer } from "./render/renderer.ts";

const PIECE_ID = 1;
const PREVIEW_ID = 2;
/** Seconds, against a click. */
const STOP_FADE = 0.02;

/** Plays one piece at a time, and notes beside it. */
export class Transport {
  private readonly audio = new PageAudio();
  private readonly preparer = new Renderer("prepared");
  /** `started` is in milliseconds, and `seconds` is the length of the piece, or of one turn of its loop. */
  private current?: { started: number; seconds: number; loop: boolean };

  /** Whether a piece is playing, or will once it has been prepared. */
  get active(): boolean {
    return this.preparer.busy || this.position !== undefined;
  }

  /** Seconds into the piece, if one is playing. */
  get position(): number | undefined {
    if (!this.current) return undefined;
    const { started, seconds, loop } = this.current;
    const elapsed = (performance.now() - started) / 1000;
    return loop || elapsed < seconds ? elapsed % seconds : undefined;
  }

  play(piece: Piece, loop: boolean): void {
    this.whenPrepared(piece, (prepared) => this.begin(prepared, loop, 0));
  }

  /** Puts an edited loop in the place of the one that is playing, at the same beat whatever its tempo. */
  takeUp(piece: Piece): void {
    this.whenPrepared(piece, (prepared) =>
      this.begin(prepared, true, (this.position ?? 0) / (this.current?.seconds ?? 1)),
    );
  }

  stop(): void {
    this.preparer.cancel();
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

  /** The synth could prepare it, but would then start at a time that the play head does not know. */
  private whenPrepared(piece: Piece, play: (prepared: Piece) => void): void {
    this.preparer.cancel();
    if (piece.length === 0 || isTooLong(piece)) this.stop();
    else if (piece.prepared) play(piece);
    else this.preparer.run(piece, play);
  }

  /** `share` is how much of it to skip, from 0 to 1. */
  private begin(piece: Piece, loop: boolean, share: number): void {
    const samples = (loop && piece.loopLength) || piece.length;
    const seconds = samples / SAMPLE_RATE;
    this.start(PIECE_ID, piece, loop, share * samples);
    this.current = { started: performance.now() - share * seconds * 1000, seconds, loop };
  }

  /** As music, since the first click also has to wait for the browser's audio to start. */
  private start(id: number, piece: Piece, loop: boolean, offset: number): void {
    this.audio.send({ ...PLAIN, kind: "play", id, piece, loop, offset, music: true });
  }
}
