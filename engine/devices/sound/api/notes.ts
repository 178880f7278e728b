import { constant, native } from "../../../lua/binding/declare.ts";
import { int } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library } from "../../../lua/lua.ts";
import { noteName, SEMITONE_COUNT, SEMITONES } from "../notes.ts";

export const notesLibrary: Library = {
  name: "notes",
  doc: "A number for each note name, from `notes.C0` (1) to `notes.B8` (108). `s` is sharp and `b` is flat.",
  members: [
    ...[...SEMITONES].map(([name, semitone]) =>
      constant({ name, type: "integer", doc: "A note's number.", value: () => semitone + 1 }),
    ),
    native({
      name: "note",
      doc: "The name of a semitone, counted from C0 as 0. That is one less than the note's number in `notes`.",
      params: [int("semitone")],
      returns: "string",
      example: "sound.play({ note = notes.note(notes.C4 - 1 + 7) })",
      run(semitone) {
        if (semitone >= 0 && semitone < SEMITONE_COUNT) return noteName(semitone);
        throw new LuaFault(`0 to ${SEMITONE_COUNT - 1} expected, got ${semitone}`, "semitone");
      },
    }),
  ],
};
