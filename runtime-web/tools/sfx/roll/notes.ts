// What the piano roll does to notes, apart from how they are shown.
import { emptySlot, isSame, type Note, type Track } from "../../../../engine/cartridge/sound/bank.ts";
import { trackNotes } from "../../../../engine/devices/sound/compile.ts";
import { overlaps } from "../../../../engine/devices/sound/editing.ts";
import { semitoneOf } from "../../../../engine/devices/sound/notes.ts";

/** A place on the roll. */
export interface Cell {
  beat: number;
  semitone: number;
}

export function noteAt(notes: readonly Note[], { beat, semitone }: Cell): Note | undefined {
  return notes.findLast(
    (note) =>
      note.note !== null && semitoneOf(note.note) === semitone && note.beat <= beat && beat < note.beat + note.duration,
  );
}

/** Where a note has come or been changed, or else where one has gone. */
export function changedCell(before: readonly Note[], after: readonly Note[]): Cell | undefined {
  const onlyIn = (some: readonly Note[], others: readonly Note[]): Note | undefined =>
    some.find((note) => note.note !== null && !others.some((other) => isSame(note, other)));
  const changed = onlyIn(after, before) ?? onlyIn(before, after);
  return changed && { beat: changed.beat, semitone: semitoneOf(changed.note as string) };
}

/**
 * The notes with `placed` in the stead of `old`, or added. A note in its way is cut short, or goes if it starts within
 * it. In the way are those of its pitch, or with `oneAtATime` all.
 */
export function withNote(notes: readonly Note[], old: Note | undefined, placed: Note, oneAtATime: boolean): Note[] {
  const samePitch = ({ note }: Note): boolean => note !== null && semitoneOf(note) === semitoneOf(placed.note ?? "");
  const kept = notes.flatMap((note) => {
    if (note === old) return [placed];
    if (!overlaps(note, placed.beat, placed.duration) || !(oneAtATime || samePitch(note))) return [note];
    return note.beat < placed.beat ? [{ ...note, duration: placed.beat - note.beat }] : [];
  });
  return old ? kept : [...kept, placed];
}

/** A track as notes with lengths: its ties and repeats are worked out, and its silences left out. */
export function notesOfTrack(track: Track): Note[] {
  return trackNotes(track.beats)
    .filter(({ note, isOffNote, volume }) => note !== null && !(isOffNote && volume === 0))
    .map(({ isRepeating: _repeating, isOffNote: _off, ...note }) => note);
}

/** The reverse. An empty slot lengthens a note by a beat, so one that should end needs a slot that says so. */
export function slotsOfNotes(notes: readonly Note[], count: number): Note[] {
  const slots = Array.from({ length: count }, (_, beat) => emptySlot(beat));
  const sorted = notes.filter(({ beat }) => beat >= 0 && beat < count).sort((a, b) => a.beat - b.beat);
  for (const [position, note] of sorted.entries()) {
    const first = Math.floor(note.beat);
    const next = Math.floor(sorted[position + 1]?.beat ?? count);
    const end = Math.max(Math.min(first + Math.ceil(note.duration), next), first + 1);
    slots[first] = { ...note, duration: note.duration - (end - first - 1) };
    if (end < next) slots[end] = { ...emptySlot(end), isOffNote: true };
  }
  return slots;
}
