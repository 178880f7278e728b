// The synth: commands in, stereo samples out. It knows nothing of where it runs, so the AudioWorklet, its stand-in on
// the page's own thread and the WAV writer all play the same sound. Pieces are computed as they play, never stored as
// samples. `apply` allocates what a sound needs, and `render` then allocates nothing.
import type { PlayCommand, SoundCommand } from "../output.ts";
import { FileStream } from "./file-stream.ts";
import { HeldNote } from "./held-note.ts";
import { Oscillator } from "./oscillator.ts";
import { OverlappingLoop } from "./overlapping-loop.ts";
import { PieceStream } from "./piece-stream.ts";
import { isPlayable, Preparation } from "./preparation.ts";
import { SampleStore } from "./samples.ts";
import { BLOCK, soften } from "./signal.ts";
import type { Stream } from "./stream.ts";
import { Voice } from "./voice.ts";

/** One more drops the oldest. */
const MAX_HELD_NOTES = 8;
const HELD_GAIN = 0.5;

/** Removes in place, keeping the order. */
function removeEnded(sounds: { readonly ended: boolean }[]): void {
  let kept = 0;
  for (let i = 0; i < sounds.length; i++) if (!sounds[i].ended) sounds[kept++] = sounds[i];
  while (sounds.length > kept) sounds.pop();
}

function cannotStart({ piece }: Preparation): boolean {
  return !isPlayable(piece);
}

export class Synth {
  /** The host puts the samples of sound files here. */
  readonly samples = new SampleStore();
  private readonly oscillator = new Oscillator();
  private readonly voices: Voice[] = [];
  private readonly held: HeldNote[] = [];
  private preparations: Preparation[] = [];
  private readonly left = new Float64Array(BLOCK);
  private readonly right = new Float64Array(BLOCK);
  private readonly voiceLeft = new Float64Array(BLOCK);
  private readonly voiceRight = new Float64Array(BLOCK);

  /** `preparationPace` is the work given to unprepared pieces in each block, as a number of notes. */
  constructor(private readonly preparationPace: number) {}

  apply(command: SoundCommand): void {
    const voice = "id" in command ? this.voices.find(({ id }) => id === command.id) : undefined;
    switch (command.kind) {
      case "play":
        voice?.stop(0);
        this.play(command);
        break;
      case "volume":
        voice?.fade(command.volume, command.fade);
        break;
      case "adjust":
        voice?.adjust(command.pitch, command.pan);
        break;
      case "stop":
        voice?.stop(isPlayable(voice.piece) ? command.fade : 0);
        break;
      case "hold":
        this.release(command.note);
        if (this.held.length === MAX_HELD_NOTES) this.held.shift();
        this.held.push(
          new HeldNote(command.note, command.slot, command.frequency, command.instrument, this.oscillator),
        );
        break;
      case "release":
        this.release(command.note);
        break;
      case "edit":
        for (const note of this.held) if (note.slot === command.slot) note.follow(command.instrument);
        break;
      case "silence":
        this.voices.length = 0;
        this.held.length = 0;
    }
    removeEnded(this.voices);
    this.preparations = this.preparations.filter(({ piece }) => this.voices.some((each) => each.piece === piece));
  }

  /** Fills the two channels with the next samples. */
  render(left: Float32Array, right: Float32Array): void {
    for (let done = 0; done < left.length; done += BLOCK) {
      const count = Math.min(BLOCK, left.length - done);
      this.prepareSlice();
      this.mixHeldNotes(count);
      this.mixVoices(count);
      for (let i = 0; i < count; i++) {
        // A game can set an instrument to NaN, which must not reach the speaker.
        left[done + i] = Math.min(Math.max(this.left[i], -1), 1) || 0;
        right[done + i] = Math.min(Math.max(this.right[i], -1), 1) || 0;
      }
    }
  }

  private play(command: PlayCommand): void {
    const { piece } = command;
    if (!piece.prepared && !this.preparations.some((each) => each.piece === piece)) {
      this.preparations.push(new Preparation(piece, this.oscillator, Number.isFinite(this.preparationPace)));
      // Shortest first, so that an effect does not wait for a piece of music.
      this.preparations.sort((a, b) => b.piece.length - a.piece.length);
    }
    this.voices.push(new Voice(command, this.streamOf(command)));
  }

  private streamOf(command: PlayCommand): Stream {
    const { piece, loop, offset } = command;
    if (piece.file) return new FileStream(this.samples.of(piece.file), command);
    if (loop && piece.loopLength) return new OverlappingLoop(piece, piece.loopLength, offset, this.oscillator);
    return new PieceStream(piece, loop, offset, this.oscillator);
  }

  private release(name: string): void {
    for (const note of this.held) if (note.name === name) note.release();
  }

  private prepareSlice(): void {
    const { preparations } = this;
    for (let left = this.preparationPace; left > 0 && preparations.length > 0; ) {
      // The shortest of those that cannot start yet, or else the shortest of all.
      const waiting = preparations.findLastIndex(cannotStart);
      const next = waiting < 0 ? preparations.length - 1 : waiting;
      left -= preparations[next].advance(left);
      if (preparations[next].piece.prepared) preparations.splice(next, 1);
    }
  }

  private mixHeldNotes(count: number): void {
    const { held, left, right } = this;
    left.fill(0);
    if (held.length > 0) {
      for (let n = 0; n < held.length; n++) held[n].add(left, count);
      for (let i = 0; i < count; i++) left[i] *= HELD_GAIN;
      soften(left, count);
      removeEnded(held);
    }
    right.set(left);
  }

  private mixVoices(count: number): void {
    const { voices } = this;
    for (let v = 0; v < voices.length; v++) {
      if (isPlayable(voices[v].piece)) voices[v].add(this.left, this.right, this.voiceLeft, this.voiceRight, count);
    }
    removeEnded(voices);
  }
}
