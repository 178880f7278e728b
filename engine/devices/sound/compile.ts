// Turns the effects and sequences of a bank into pieces. This is quick: no sample is computed here.
import {
  type Bank,
  copyOf,
  type Effect,
  type Instrument,
  isNoisy,
  type Note,
  type Sequence,
} from "../../cartridge/sound/bank.ts";
import { NOTE_SIZE, type Part, type Piece, releaseSeconds, SAMPLE_RATE } from "../../cartridge/sound/piece.ts";
import { pitchOf, semitoneOf } from "./notes.ts";

/** Preparing a piece takes a pass over it, and sample counts must stay small integers. */
export const MAX_PIECE_SECONDS = 3600;

export interface TimedNote {
  /** Seconds. */
  start: number;
  /** Seconds, before the release. */
  duration: number;
  /** Hz. A rest has none. */
  pitch?: number;
  gain: number;
}

/** With `sharedNoise`, noise runs on from note to note in the order given. */
export function makePart(instrument: Instrument, timed: readonly TimedNote[], sharedNoise: boolean): Part {
  const release = releaseSeconds(instrument);
  const placed = timed
    .map(({ start, duration, pitch, gain }, rank) => {
      const samples = Math.round((duration + release) * SAMPLE_RATE);
      return { start: Math.round(start * SAMPLE_RATE), samples, pitch, gain, rank };
    })
    .filter(({ start, samples }) => samples > 0 && start + samples > 0 && Number.isFinite(start + samples));
  const sounding = placed.filter(({ pitch }) => pitch !== undefined).sort((a, b) => a.start - b.start);
  const notes = new Float64Array(sounding.length * NOTE_SIZE);
  for (const [position, { start, samples, pitch = 0, gain }] of sounding.entries()) {
    notes.set([start, samples, pitch, gain], position * NOTE_SIZE);
  }
  const chained = sharedNoise && isNoisy(instrument.wave) && sounding.length > 1;
  return {
    instrument: copyOf(instrument),
    notes,
    length: placed.reduce((end, { start, samples }) => Math.max(end, start + samples), 0),
    noiseOrder: Uint32Array.from(chained ? sounding.keys() : []).sort((a, b) => sounding[a].rank - sounding[b].rank),
    noiseStates: new Float64Array(0),
    gain: 1,
  };
}

export function makePiece(parts: Part[], mix: Piece["mix"]): Piece {
  const length = parts.reduce((longest, part) => Math.max(longest, part.length), 0);
  const prepared = mix !== "balanced" && parts.every(({ noiseOrder }) => noiseOrder.length === 0);
  return { parts, length, mix, prepared };
}

export function isTooLong(piece: Piece): boolean {
  return piece.length > MAX_PIECE_SECONDS * SAMPLE_RATE;
}

function partOf(
  instrument: Instrument,
  notes: readonly Note[],
  tempo: number,
  volume: number,
  sharedNoise: boolean,
): Part {
  const beatSeconds = 60 / tempo;
  const timed = notes.map(({ note, beat, duration, volume: gain }) => ({
    start: beat * beatSeconds,
    duration: duration * beatSeconds,
    pitch: note === null ? undefined : pitchOf(semitoneOf(note)),
    gain: gain * volume,
  }));
  return makePart(instrument, tempo > 0 ? timed : [], sharedNoise);
}

export function compileEffect(
  bank: Pick<Bank, "instruments">,
  { instrumentIndex, beats, tempo, volume }: Effect,
): Piece {
  const instrument = bank.instruments[instrumentIndex];
  return makePiece(instrument && beats.length > 0 ? [partOf(instrument, beats, tempo, volume, true)] : [], "sum");
}

/** The notes that a track's slots stand for. An empty slot is a tie, not a rest. A silenced note still uses up noise. */
export function trackNotes(slots: readonly Note[]): Note[] {
  const notes: Note[] = [];
  for (const slot of slots) {
    const latest = notes.at(-1);
    if (!latest) notes.push({ ...slot });
    else if (slot.isOffNote) notes.push({ ...slot, duration: 1, volume: 0, isRepeating: false });
    else if (slot.note !== null) notes.push({ ...slot });
    else if (latest.isRepeating) notes.push({ ...latest, beat: slot.beat, duration: 1 });
    else latest.duration++;
  }
  return notes;
}

/** A sequence sounds as in Tiny unless it is marked as Mote's: see `Sequence.mote`. */
export function compileSequence(bank: Pick<Bank, "instruments">, { tracks, tempo, mote }: Sequence): Piece {
  const parts = tracks.flatMap(({ mute, instrumentIndex, beats, volume }) => {
    const instrument = bank.instruments[instrumentIndex];
    return instrument && !mute
      ? [partOf(instrument, trackNotes(beats.slice(0, mote?.beats)), tempo, volume, !mote)]
      : [];
  });
  if (!mote || tempo <= 0) return makePiece(parts, "balanced");
  const piece = makePiece(parts, "soft");
  const loopLength = Math.max(Math.round((mote.beats * 60 * SAMPLE_RATE) / tempo), 1);
  return { ...piece, length: Math.max(piece.length, loopLength), loopLength };
}
