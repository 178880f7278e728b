// A standard MIDI file as a piece for the synth: one part for each kind of instrument that it uses.

import { type Piece, releaseSeconds, SAMPLE_RATE } from "../../../../engine/cartridge/sound/piece.ts";
import { makePart, makePiece, type TimedNote } from "../../../../engine/devices/sound/compile.ts";
import { OCTAVE, pitchOf } from "../../../../engine/devices/sound/notes.ts";
import { instrumentFrom } from "../../../../engine/devices/sound/stock.ts";
import { groupBy } from "../../../group-by.ts";
import { UserError } from "../../../user-error.ts";
import { type MidiNote, readSong } from "./notes.ts";
import { drumFor, KIT, recipeFor } from "./voices.ts";

const PERCUSSION_CHANNEL = 9;
/** MIDI's key for C0. */
const C0_KEY = OCTAVE;
/** The loudest moment is scaled to this, which leaves room for a game's effects. */
const PEAK_LEVEL = 0.6;
/** Notes at once. Beyond this a phone's audio thread cannot keep up. */
export const MAX_MIDI_NOTES = 128;

/** The most that `weigh` adds up to over the notes that sound together. */
function mostAtOnce(notes: readonly MidiNote[], weigh: (note: MidiNote) => number): number {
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
  if (note.channel !== PERCUSSION_CHANNEL) return note;
  const { semitone, duration } = drumFor(note.key);
  return { ...note, key: semitone + C0_KEY, end: note.start + duration };
}

export function packSong(bytes: Uint8Array, file: string): Piece {
  const song = readSong(bytes, file);
  const notes = song.notes.filter(({ level }) => level > 0).map(sounded);
  if (notes.length === 0) throw new UserError(`${file} has no notes.`);
  if (mostAtOnce(notes, () => 1) > MAX_MIDI_NOTES) {
    throw new UserError(`${file} plays more notes at once than the limit of ${MAX_MIDI_NOTES}.`);
  }
  // Notes of different pitch add up by their power.
  const scale = PEAK_LEVEL / Math.sqrt(mostAtOnce(notes, ({ level }) => level * level) || 1);
  const byRecipe = groupBy(notes, ({ channel, program }) =>
    channel === PERCUSSION_CHANNEL ? KIT : recipeFor(program),
  );
  const parts = [...byRecipe].map(([recipe, played], index) => {
    const instrument = instrumentFrom(recipe, index);
    // Each note dies away by the end of the song, so that a loop keeps the beat.
    const lastRelease = song.seconds - releaseSeconds(instrument);
    const timed = played.map(({ start, end, key, level }): TimedNote => {
      return { start, duration: Math.min(end, lastRelease) - start, pitch: pitchOf(key - C0_KEY), gain: level * scale };
    });
    return makePart(instrument, timed, false);
  });
  return { ...makePiece(parts, "soft"), length: Math.round(song.seconds * SAMPLE_RATE) };
}
