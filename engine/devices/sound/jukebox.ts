// The game's side of sound. It sends commands and keeps its own account of what is playing, counted in ticks, so that
// Lua sees the same answers whether anything is heard or not.

import { copyOf, type Instrument, isSame } from "../../cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE, SAMPLES_PER_TICK } from "../../cartridge/sound/piece.ts";
import type { Context } from "../device.ts";
import { positionInLoop } from "./loop.ts";
import { pitchOf, semitoneOf } from "./notes.ts";
import type { PlayOptions, SoundCommand, SoundOutput } from "./output.ts";

/** One more stops the oldest. It keeps a sound that is started on every tick from swamping the audio thread. */
export const MAX_SOUNDS = 128;

export const PLAIN: Readonly<PlayOptions> = { loop: false, music: false, volume: 1, pitch: 1, pan: 0, fade: 0 };

export interface Playback extends PlayOptions {
  readonly id: number;
  piece: Piece | undefined;
  /** Finds the piece again in a new cartridge. */
  readonly find: (() => Piece | undefined) | undefined;
  /** Samples of the piece that have gone by. */
  position: number;
  /** Samples until a fade to a stop is over. */
  stopsIn: number | undefined;
}

export class Jukebox {
  private readonly active = new Set<Playback>();
  /** The instruments that have held a note, and so may need to hear of edits. */
  private readonly heldSlots = new Set<number>();
  private lastId = 0;
  private begunEarly = false;

  constructor(
    private readonly context: Context,
    private readonly output: SoundOutput | undefined,
  ) {}

  /** A top level that runs again after a save neither starts nor stops anything. */
  get live(): boolean {
    return this.context.phase !== "rerun";
  }

  beginTick(): void {
    this.beginTickEarly();
    this.begunEarly = false;
  }

  /** A script starts just before a tick, and what it plays belongs to that tick. */
  beginTickEarly(): void {
    if (this.begunEarly) return;
    this.begunEarly = true;
    this.output?.beginTick();
    if (this.active.size > 0) for (const playback of this.active) this.advance(playback);
  }

  play(piece: Piece | undefined, options: PlayOptions, find?: () => Piece | undefined): Playback {
    const playback = { ...options, id: ++this.lastId, piece, find, position: 0, stopsIn: undefined };
    if (!piece || piece.length === 0 || !this.live) return playback;
    if (this.active.size >= MAX_SOUNDS) this.stop(this.leastWanted(), 0);
    this.active.add(playback);
    this.start(playback, piece);
    return playback;
  }

  isPlaying(playback: Playback): boolean {
    return this.active.has(playback);
  }

  stop(playback: Playback, fade: number): void {
    const samples = fade * SAMPLE_RATE;
    // Music that the synth had to prepare started late, so it sounds for a while after its ticks are up.
    const mayBeHeard = this.active.has(playback) || (playback.music && playback.position > 0);
    if (!this.live || !mayBeHeard || samples >= (playback.stopsIn ?? Number.POSITIVE_INFINITY)) return;
    playback.stopsIn = samples;
    if (fade === 0) this.active.delete(playback);
    this.send({ kind: "stop", id: playback.id, fade });
  }

  stopMusic(fade: number): void {
    for (const playback of this.active) if (playback.music) this.stop(playback, fade);
  }

  setVolume(playback: Playback, volume: number, fade: number): void {
    if (!this.live || playback.stopsIn !== undefined) return;
    playback.volume = volume;
    if (this.active.has(playback)) this.send({ kind: "volume", id: playback.id, volume, fade });
  }

  adjust(playback: Playback, pitch: number, pan: number): void {
    if (!this.live || (pitch === playback.pitch && pan === playback.pan)) return;
    playback.pitch = pitch;
    playback.pan = pan;
    if (this.active.has(playback)) this.send({ kind: "adjust", id: playback.id, pitch, pan });
  }

  hold(note: string, slot: number, instrument: Instrument): void {
    this.heldSlots.add(slot);
    this.send({ kind: "hold", note, frequency: pitchOf(semitoneOf(note)), slot, instrument: copyOf(instrument) });
  }

  release(note: string): void {
    this.send({ kind: "release", note });
  }

  instrumentChanged(slot: number, instrument: Instrument): void {
    if (this.heldSlots.has(slot)) this.output?.send({ kind: "edit", slot, instrument: copyOf(instrument) });
  }

  silence(): void {
    this.active.clear();
    this.heldSlots.clear();
    this.output?.send({ kind: "silence" });
  }

  /** After a reload, loops and music go on from where they are, with their new notes. */
  followCartridge(): void {
    for (const playback of this.active) {
      const goesOn = (playback.loop || playback.music) && playback.stopsIn === undefined;
      const piece = goesOn ? playback.find?.() : undefined;
      if (!piece || piece.length === 0 || isSame(piece, playback.piece)) continue;
      playback.piece = piece;
      playback.fade = 0;
      this.start(playback, piece);
    }
  }

  private start(playback: Playback, piece: Piece): void {
    const { id, loop, loopStart, loopEnd, music, volume, pitch, pan, fade, position: offset } = playback;
    this.output?.send({ kind: "play", id, piece, loop, loopStart, loopEnd, music, volume, pitch, pan, fade, offset });
  }

  private advance(playback: Playback): void {
    const length = playback.piece?.length ?? 0;
    playback.position += SAMPLES_PER_TICK * playback.pitch;
    if (playback.loop && playback.piece)
      playback.position = positionInLoop(playback.piece, playback, playback.position);
    if (playback.stopsIn !== undefined) playback.stopsIn -= SAMPLES_PER_TICK;
    const fadedOut = playback.stopsIn !== undefined && playback.stopsIn <= 0;
    if (playback.position >= length || fadedOut) this.active.delete(playback);
  }

  /** The oldest one-shot, or else the oldest of all. */
  private leastWanted(): Playback {
    for (const playback of this.active) if (!playback.loop && !playback.music) return playback;
    const [oldest] = this.active;
    return oldest;
  }

  private send(command: SoundCommand): void {
    if (this.live) this.output?.send(command);
  }
}
