// Changes to the notes of effects and tracks, for the `sfx` library and the sound editor.
import { type Effect, emptySlot, type Note, type Track } from "../../cartridge/sound/bank.ts";

/** How many beats `setVolumeAt` reaches. */
const VOLUME_BRUSH = 0.5;

export function overlaps(note: Note, beat: number, duration: number): boolean {
  return note.beat < beat + duration && beat < note.beat + note.duration;
}

/** Replaces the notes of that name that it overlaps, or with `unique` those of any name, and takes their volume. */
export function placeNote(effect: Effect, name: string, beat: number, duration: number, unique: boolean): Note {
  const inTheWay = (note: Note): boolean => overlaps(note, beat, duration) && (unique || note.note === name);
  const placed = { note: name, beat, duration, volume: effect.beats.find(inTheWay)?.volume ?? 1 };
  effect.beats = [...effect.beats.filter((note) => !inTheWay(note)), placed];
  return placed;
}

export function removeNote(effect: Effect, name: string, beat: number): void {
  effect.beats = effect.beats.filter(
    (note) => !(note.note === name && note.beat <= beat && beat < note.beat + note.duration),
  );
}

export function setVolumeAt(effect: Effect, beat: number, volume: number): void {
  for (const note of effect.beats) if (overlaps(note, beat, VOLUME_BRUSH)) note.volume = volume;
}

/** Does nothing if the track has no slot at the note's beat. */
export function setSlot(track: Track, note: Note): void {
  if (note.beat in track.beats) track.beats[note.beat] = note;
}

export function clearTrack(track: Track): void {
  track.beats = track.beats.map((_, beat) => emptySlot(beat));
}
