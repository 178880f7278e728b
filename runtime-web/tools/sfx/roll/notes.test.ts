import fc from "fast-check";
import { expect, test } from "vitest";
import { notesOfTrack, slotsOfNotes, withNote } from "./notes.ts";

const note = (name, beat, duration) => ({ note: name, beat, duration, volume: 1 });

test("notes drawn on a track read back from its slots as they were drawn", () => {
  const strokes = fc.array(fc.tuple(fc.constantFrom("C4", "D4"), fc.nat(32), fc.integer({ min: 1, max: 8 })));
  const property = fc.property(strokes, (drawn) => {
    const place = (notes, [name, beat, duration]) =>
      withNote(notes, undefined, note(name, beat, Math.min(duration, 33 - beat)), true);
    const notes = drawn.reduce(place, []);
    expect(notesOfTrack({ beats: slotsOfNotes(notes, 33) })).toEqual(notes.toSorted((a, b) => a.beat - b.beat));
  });
  fc.assert(property, { seed: 3 });
});

test("in an effect only a note of the same pitch makes way", () => {
  const notes = [note("Db4", 0, 4), note("E4", 0, 4)];
  expect(withNote(notes, undefined, note("Cs4", 1, 1), false)).toEqual([
    note("Db4", 0, 1),
    note("E4", 0, 4),
    note("Cs4", 1, 1),
  ]);
});
