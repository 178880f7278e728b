// A piece is what the synth plays: an effect, a sequence or a MIDI song, with beats and names already turned into
// samples and Hz. Notes are in typed arrays, so that posting a long piece to the audio thread is one block copy.

import { TICKS_PER_SECOND } from "../tick-rate.ts";
import type { Bank, Instrument } from "./bank.ts";
import type { SoundFile } from "./file.ts";

export const SAMPLE_RATE = 44_100;
export const SAMPLES_PER_TICK = SAMPLE_RATE / TICKS_PER_SECOND;

/** Where a note's numbers are in `Part.notes`. */
export const NOTE_START = 0;
export const NOTE_LENGTH = 1;
export const NOTE_PITCH = 2;
export const NOTE_GAIN = 3;
export const NOTE_SIZE = 4;

/** Where a step's numbers are in `Part.automation`. They hold from its position, in samples, until the next step's. */
export const STEP_POSITION = 0;
/** The gains of the two channels. */
export const STEP_LEFT = 1;
export const STEP_RIGHT = 2;
/** What every note's pitch is multiplied by. */
export const STEP_SPEED = 3;
/** How far the pitch wobbles each way, as a share of itself. */
export const STEP_VIBRATO = 4;
export const STEP_SIZE = 5;

/** The notes of one instrument. */
export interface Part {
  instrument: Instrument;
  /** Sorted by start. Rests are left out. */
  notes: Float64Array;
  /** Samples, rests included. */
  length: number;
  /**
   * Noise runs on from each note to the next as they were written, whatever their order in time. These are the notes'
   * positions in that order. Where it is empty, every note starts its noise afresh.
   */
  noiseOrder: Uint32Array;
  /** The state of the noise at the start of each note, once the piece is prepared. */
  noiseStates: Float64Array;
  gain: number;
  /** Steps, sorted by position, from a MIDI channel's controllers. A piece that has any is in stereo. */
  automation?: Float64Array;
}

export interface Piece {
  parts: Part[];
  /** Samples. */
  length: number;
  /** Samples after which a loop comes round, while the last notes ring on. Without it, a loop waits for them. */
  loopLength?: number;
  /** "sum" adds the parts up. "soft" also rounds off the peaks. "balanced" first makes them equally loud. */
  mix: "sum" | "soft" | "balanced";
  /** Whether the parts' gains and noise states are known. See preparation.ts. */
  prepared: boolean;
  /** Whether the gains are near enough to start playing, while it is still being prepared. */
  estimated?: boolean;
  /** A recorded sound, which has no parts. */
  file?: SoundFile;
}

/** The sound in a cartridge. */
export interface PackedSound {
  /** Absent from a game without a sound file. */
  bank?: Bank;
  effects: Piece[];
  sequences: Piece[];
  /** MIDI files and recorded sounds, by their path. */
  songs: Map<string, Piece>;
}

/** Even a note with no release takes this long to end. */
const SHORTEST_RELEASE_SECONDS = 0.002;

export function releaseSeconds({ release }: Instrument): number {
  return Math.max(release, SHORTEST_RELEASE_SECONDS);
}

export function soundFilesOf({ songs }: PackedSound): SoundFile[] {
  return [...songs.values()].flatMap(({ file }) => file ?? []);
}
