// A standard MIDI file as a piece for the synth: a part for each kind of instrument on each channel.
import { type Part, type Piece, releaseSeconds, SAMPLE_RATE } from "../../../../engine/cartridge/sound/piece.ts";
import { makePart, makePiece, type TimedNote } from "../../../../engine/devices/sound/compile.ts";
import { OCTAVE, pitchOf } from "../../../../engine/devices/sound/notes.ts";
import { instrumentFrom, type Recipe } from "../../../../engine/devices/sound/stock.ts";
import { pow } from "../../../../engine/math/deterministic.ts";
import { groupBy } from "../../../group-by.ts";
import { UserError } from "../../../user-error.ts";
import type { Channel, Controls, MidiNote } from "./channel.ts";
import { readSong } from "./song.ts";
import { drumFor, KIT, recipeFor } from "./voices.ts";

/** MIDI's key for C0. */
const C0_KEY = OCTAVE;
/** The loudest moment is scaled to this, which leaves room for a game's effects. */
const PEAK_LEVEL = 0.6;
/** Notes at once. Beyond this a phone's audio thread cannot keep up. */
export const MAX_MIDI_NOTES = 128;

interface PlayedNote extends MidiNote {
  /** The channel's controls as the note starts. */
  controls: Controls;
  /** Whether they stay so while it is held. */
  steady: boolean;
  /** From 0 to 1, at its loudest. */
  peak: number;
}

/** The most that `weigh` adds up to over the notes that sound together. */
function mostAtOnce(notes: readonly PlayedNote[], weigh: (note: PlayedNote) => number): number {
  const changes = notes.flatMap((note) => [
    { time: note.start, change: weigh(note) },
    { time: note.end, change: -weigh(note) },
  ]);
  let total = 0;
  let most = 0;
  for (const { change } of changes.sort((a, b) => a.time - b.time || a.change - b.change)) {
    total += change;
    most = Math.max(most, total);
  }
  return most;
}

/** A drum rings for its own time, whatever the file says. */
function sounded(note: MidiNote): MidiNote {
  if (!note.drum) return note;
  const { semitone, duration } = drumFor(note.key);
  return { ...note, key: semitone + C0_KEY, detune: 0, end: note.start + duration };
}

function audibleNotes({ notes, controls }: Channel): PlayedNote[] {
  let first = 0;
  const played = notes.map(sounded).map((note) => {
    while (controls[first + 1]?.time <= note.start) first++;
    let { level } = controls[first];
    let next = first + 1;
    for (; controls[next]?.time < note.end; next++) level = Math.max(level, controls[next].level);
    return { ...note, controls: controls[first], steady: next === first + 1, peak: level * note.velocity };
  });
  return played.filter(({ peak }) => peak > 0);
}

function speedOf(semitones: number): number {
  return pow(2, semitones / OCTAVE);
}

/** The pan is that of a voice: the near side stays at full level. */
function automationOf(controls: readonly Controls[]): Float64Array {
  const share = (away: number): number => Math.cos((Math.max(away, 0) * Math.PI) / 2);
  return Float64Array.from(
    controls.flatMap(({ time, level, pan, bend, vibrato }) => [
      Math.round(time * SAMPLE_RATE),
      level * share(pan),
      level * share(-pan),
      speedOf(bend),
      1 - speedOf(-vibrato),
    ]),
  );
}

/** Where nothing changes under any note, the controls go into the notes, which is cheaper to play. */
function partOf(recipe: Recipe, notes: PlayedNote[], controls: Controls[], scale: number, seconds: number): Part {
  const instrument = instrumentFrom(recipe, 0);
  const plain = notes.every(
    ({ steady, drum, controls: { pan, vibrato, bend } }) => steady && pan === 0 && vibrato === 0 && !(drum && bend),
  );
  // Each note dies away by the end of the song, so that a loop keeps the beat.
  const lastRelease = seconds - releaseSeconds(instrument);
  const timed = notes.map(
    ({ start, end, key, detune, velocity, peak, controls: { bend } }): TimedNote => ({
      start,
      duration: Math.min(end, lastRelease) - start,
      pitch: pitchOf(key - C0_KEY + detune + (plain ? bend : 0)),
      gain: (plain ? peak : velocity) * scale,
    }),
  );
  const part = makePart(instrument, timed, false);
  return plain ? part : { ...part, automation: automationOf(controls) };
}

export function packSong(bytes: Uint8Array, file: string): { piece: Piece; warnings: string[] } {
  const { channels, seconds, omissions } = readSong(bytes, file);
  const played = channels.map(audibleNotes);
  const notes = played.flat();
  if (mostAtOnce(notes, () => 1) > MAX_MIDI_NOTES) {
    throw new UserError(`${file} plays more notes at once than the limit of ${MAX_MIDI_NOTES}.`);
  }
  // Notes of different pitch add up by their power.
  const scale = PEAK_LEVEL / Math.sqrt(mostAtOnce(notes, ({ peak }) => peak * peak) || 1);
  const parts = channels.flatMap(({ controls }, index) =>
    [...groupBy(played[index], ({ drum, program }) => (drum ? KIT : recipeFor(program)))].map(([recipe, some]) =>
      partOf(recipe, some, controls, scale, seconds),
    ),
  );
  return {
    piece: { ...makePiece(parts, "soft"), length: Math.round(seconds * SAMPLE_RATE) },
    warnings: notes.length === 0 ? [`${file} has no notes, so it plays as silence.`] : omissions.warnings(file),
  };
}
