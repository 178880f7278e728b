// The game's side of sound. It sends commands and keeps its own account of what is playing, counted in ticks, so that
// Lua sees the same answers whether anything is heard or not.

import { type Instrument, isSame } from "../../cartridge/sound/bank.ts";
import { type Piece, SAMPLE_RATE, SAMPLES_PER_TICK } from "../../cartridge/sound/piece.ts";
import type { Tickets } from "../camera/tickets.ts";
import type { Context } from "../device.ts";
import { positionInLoop } from "./loop.ts";
import { pitchOf, semitoneOf } from "./notes.ts";
import type { PlayOptions, SoundCommand, SoundOutput } from "./output.ts";
import { pieceOf, type Source } from "./source.ts";

/** One more stops the oldest. It keeps a sound that is started on every tick from swamping the audio thread. */
export const MAX_SOUNDS = 128;

export const MAX_VOLUME = 4;
/** Three octaves either way. A sound costs as much more to compute as it is faster. */
export const MAX_PITCH = 8;

export const PLAIN: Readonly<PlayOptions> = {
  loop: false,
  loopStart: undefined,
  loopEnd: undefined,
  music: false,
  volume: 1,
  pitch: 1,
  pan: 0,
  fade: 0,
};

export interface Playback extends PlayOptions {
  /** Below zero for a sound that `_draw(alpha)` started. */
  readonly id: number;
  readonly source: Source | undefined;
  /** As the game set them. `volume` and `pan` are as this screen hears them, which differs if the pan is a ticket. */
  askedVolume: number;
  askedPan: number;
  piece: Piece | undefined;
  /** Samples of the piece that have gone by. */
  position: number;
  /** Samples until a fade to a stop is over. */
  stopsIn: number | undefined;
}

export interface Voices {
  readonly active: Set<Playback>;
  /** How many there have ever been. */
  started: number;
}

/** The oldest one-shot, or else the oldest of all. */
function leastWanted({ active }: Voices): Playback {
  for (const playback of active) if (!playback.loop && !playback.music) return playback;
  const [oldest] = active;
  return oldest;
}

export class Jukebox {
  private readonly ofTicks: Voices = { active: new Set(), started: 0 };
  /** Kept apart, so that the display's rate changes neither the ids of a run's sounds nor which of them make way. */
  private readonly ofFrames: Voices = { active: new Set(), started: 0 };
  /** The notes that are held, each with its instrument's slot. */
  private readonly held = new Map<string, number>();
  /** The instruments that have held a note, and so may need to hear of edits. */
  private readonly heldSlots = new Set<number>();
  private begunEarly = false;

  constructor(
    private readonly context: Context,
    private readonly output: SoundOutput | undefined,
    private readonly tickets?: Tickets,
  ) {
    output?.watch?.(this.ofTicks.active);
  }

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
    this.advanceAll(this.ofTicks);
    this.advanceAll(this.ofFrames);
  }

  /** `piece` is what `source` makes. */
  play(source: Source | undefined, piece: Piece | undefined, options: PlayOptions): Playback {
    const inFrame = this.context.phase === "frame";
    const voices = inFrame ? this.ofFrames : this.ofTicks;
    const id = inFrame ? -++voices.started : ++voices.started;
    const { volume: askedVolume, pan: askedPan } = options;
    // With the spread first, V8 would give each playback a shape of its own.
    const playback = { id, source, piece, askedVolume, askedPan, position: 0, stopsIn: undefined, ...options };
    this.place(playback);
    if (!piece || piece.length === 0 || !this.live) return playback;
    if (voices.active.size >= MAX_SOUNDS) this.stop(leastWanted(voices), 0);
    voices.active.add(playback);
    this.start(playback, piece);
    return playback;
  }

  isPlaying(playback: Playback): boolean {
    return this.voicesOf(playback).active.has(playback);
  }

  stop(playback: Playback, fade: number): void {
    const samples = fade * SAMPLE_RATE;
    // Music that the synth had to prepare started late, so it sounds for a while after its ticks are up.
    const mayBeHeard = this.isPlaying(playback) || (playback.music && playback.position > 0);
    if (!this.live || !mayBeHeard || samples >= (playback.stopsIn ?? Number.POSITIVE_INFINITY)) return;
    playback.stopsIn = samples;
    if (fade === 0) this.voicesOf(playback).active.delete(playback);
    this.send({ kind: "stop", id: playback.id, fade });
  }

  stopMusic(fade: number): void {
    for (const playback of this.everyPlayback()) if (playback.music) this.stop(playback, fade);
  }

  setVolume(playback: Playback, volume: number, fade: number): void {
    if (!this.live || playback.stopsIn !== undefined) return;
    playback.askedVolume = volume;
    this.place(playback);
    if (this.isPlaying(playback)) this.send({ kind: "volume", id: playback.id, volume: playback.volume, fade });
  }

  adjust(playback: Playback, pitch: number, pan: number): void {
    if (!this.live || (pitch === playback.pitch && pan === playback.askedPan)) return;
    const { id, volume: before } = playback;
    playback.pitch = pitch;
    playback.askedPan = pan;
    this.place(playback);
    if (!this.isPlaying(playback)) return;
    this.send({ kind: "adjust", id, pitch, pan: playback.pan });
    const { volume, stopsIn } = playback;
    if (volume !== before && stopsIn === undefined) this.send({ kind: "volume", id, volume, fade: 0 });
  }

  hold(note: string, slot: number, instrument: Instrument): void {
    if (!this.live) return;
    this.held.delete(note);
    this.held.set(note, slot);
    this.sendHold(note, slot, instrument);
  }

  release(note: string): void {
    if (this.live) this.held.delete(note);
    this.send({ kind: "release", note });
  }

  instrumentChanged(slot: number, instrument: Instrument): void {
    if (this.heldSlots.has(slot)) this.output?.send({ kind: "edit", slot, instrument });
  }

  silence(): void {
    this.ofTicks.active.clear();
    this.ofFrames.active.clear();
    this.held.clear();
    this.heldSlots.clear();
    this.output?.send({ kind: "silence" });
  }

  /** After a reload, loops and music go on from where they are, with their new notes. */
  followCartridge(): void {
    for (const playback of this.everyPlayback()) {
      const goesOn = (playback.loop || playback.music) && playback.stopsIn === undefined;
      const piece = goesOn ? pieceOf(playback.source, this.context.cartridge.sound) : undefined;
      if (!piece || piece.length === 0 || isSame(piece, playback.piece)) continue;
      playback.piece = piece;
      playback.fade = 0;
      this.start(playback, piece);
    }
  }

  /** Has the output play just what will be playing as the next tick begins. A fade to a volume jumps to its end. */
  resume(instruments: readonly (Instrument | null)[]): void {
    this.output?.send({ kind: "silence" });
    for (const playback of this.everyPlayback()) {
      const { id, piece, position, pitch, stopsIn } = playback;
      if (piece) this.start({ ...playback, position: position + SAMPLES_PER_TICK * pitch, fade: 0 }, piece);
      if (stopsIn === undefined) continue;
      this.output?.send({ kind: "stop", id, fade: Math.max(stopsIn - SAMPLES_PER_TICK, 0) / SAMPLE_RATE });
    }
    for (const [note, slot] of this.held) {
      const instrument = instruments[slot];
      if (instrument) this.sendHold(note, slot, instrument);
    }
  }

  private place(playback: Playback): void {
    const heard = this.tickets?.redeem(playback.askedPan);
    playback.pan = heard?.pan ?? playback.askedPan;
    playback.volume = playback.askedVolume * (heard?.volume ?? 1);
  }

  private sendHold(note: string, slot: number, instrument: Instrument): void {
    this.heldSlots.add(slot);
    this.output?.send({ kind: "hold", note, frequency: pitchOf(semitoneOf(note)), slot, instrument });
  }

  private voicesOf({ id }: Playback): Voices {
    return id < 0 ? this.ofFrames : this.ofTicks;
  }

  private everyPlayback(): Playback[] {
    return [...this.ofTicks.active, ...this.ofFrames.active];
  }

  private start(playback: Playback, piece: Piece): void {
    const { id, loop, loopStart, loopEnd, music, volume, pitch, pan, fade, position: offset } = playback;
    this.output?.send({ kind: "play", id, piece, loop, loopStart, loopEnd, music, volume, pitch, pan, fade, offset });
  }

  private advanceAll({ active }: Voices): void {
    if (active.size === 0) return;
    for (const playback of active) {
      const { piece } = playback;
      playback.position += SAMPLES_PER_TICK * playback.pitch;
      if (playback.loop && piece) playback.position = positionInLoop(piece, playback, playback.position);
      if (playback.stopsIn !== undefined) playback.stopsIn -= SAMPLES_PER_TICK;
      const fadedOut = playback.stopsIn !== undefined && playback.stopsIn <= 0;
      if (!(playback.position < (piece?.length ?? 0)) || fadedOut) active.delete(playback);
    }
  }

  private send(command: SoundCommand): void {
    if (this.live) this.output?.send(command);
  }
}
