import type { Effect } from "../../../../cartridge/sound/bank.ts";
import type { Piece } from "../../../../cartridge/sound/piece.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { record } from "../../../../lua/binding/options.ts";
import { field, flag, int, optional, table } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import { compileEffect } from "../../compile.ts";
import { placeNote, removeNote, setVolumeAt } from "../../editing.ts";
import { PLAIN, type Playback } from "../../jukebox.ts";
import type { Studio } from "../../studio.ts";
import { checkLength, noteParam, noValue } from "../params.ts";
import { amount, describeNote, indexProperty, itself, nameProperty, noteList, share, stored } from "./fields.ts";

const NOTE = noteParam("note");
const BEAT = amount("beat");

export function effectHandles(lua: Lua, studio: Studio, playbacks: HandleType<Playback>): HandleType<Effect> {
  const own = itself<Effect>;
  const instrumentOf = (self: Effect): number | undefined => studio.bank.instruments[self.instrumentIndex]?.index;
  const pieceOf = (self: Effect): Piece => checkLength(compileEffect(studio.bank, self));
  return new HandleType<Effect>(lua, {
    name: "Effect",
    doc: "An effect of the sound file: notes for one instrument.",
    properties: [
      indexProperty(own),
      nameProperty(lua, own),
      {
        name: "all",
        type: "integer[]",
        doc: "The index of every effect.",
        get: () => lua.from(studio.bank.musicalBars.map(({ index }) => index)),
      },
      { name: "instrument", type: "integer?", doc: "Its instrument's index.", get: instrumentOf },
      stored(lua, own, { key: "tempo", check: int("bpm"), doc: "Beats a minute." }),
      stored(lua, own, { key: "volume", check: share("volume"), doc: "From 0 to 1." }),
      {
        name: "notes",
        type: "table[]",
        doc: "A new list of `{note, notei, octave, beat, duration, volume}`, by beat.",
        get: (self) => noteList(lua, self.beats),
      },
    ],
    methods: [
      method({
        name: "set_note",
        doc: "Adds a note, in place of those of its name that it overlaps, or with `unique` of all that it overlaps.",
        params: [
          record(
            "note",
            ["note", "beat", "duration", "unique"],
            "{ note: string, beat: number, duration: number, unique?: boolean }",
          ),
        ],
        example: "sfx.sfx(0).set_note({ note = 'C4', beat = 0, duration = 0.5 })",
        run(self: Effect, note) {
          const unique = field(lua, note, flag("unique"));
          placeNote(self, field(lua, note, NOTE), field(lua, note, BEAT), field(lua, note, amount("duration")), unique);
          return noValue(lua);
        },
      }),
      method({
        name: "remove_note",
        doc: "Removes the notes of a name that sound at a beat.",
        params: [table("note", "{ note: string, beat: number }")],
        example: "sfx.sfx(0).remove_note({ note = 'C4', beat = 0 })",
        run(self: Effect, note) {
          removeNote(self, field(lua, note, NOTE), field(lua, note, BEAT));
          return noValue(lua);
        },
      }),
      method({
        name: "set_volume",
        doc: "Sets the volume of the notes that sound in the half beat from `beat`.",
        params: [record("change", ["beat", "volume"], "{ beat: number, volume: number }")],
        example: "sfx.sfx(0).set_volume({ beat = 0, volume = 0.5 })",
        run(self: Effect, change) {
          setVolumeAt(self, field(lua, change, BEAT), field(lua, change, amount("volume")));
          return noValue(lua);
        },
      }),
      method({
        name: "note_data",
        doc: "A note's name, number and octave.",
        params: [noteParam("name")],
        returns: "{ note: string, notei: integer, octave: integer }",
        example: "console.log(sfx.sfx(0).note_data('A4').octave)",
        run: (_: Effect, name) => lua.from(describeNote(name)),
      }),
      method({
        name: "set_instrument",
        doc: "Changes its instrument, unless that slot is empty. With no index, gives its instrument's.",
        params: [optional(int("index"))],
        returns: "integer?",
        example: "sfx.sfx(0).set_instrument(5)",
        run(self: Effect, slot) {
          if (slot === undefined) return instrumentOf(self);
          if (!studio.bank.instruments[slot]) return undefined;
          self.instrumentIndex = slot;
          return noValue(lua);
        },
      }),
      method({
        name: "play",
        doc: "Plays it once, as it now is.",
        params: [],
        returns: "Sound",
        example: "sfx.sfx(0).play()",
        run: (self: Effect) => playbacks.wrap(studio.jukebox.play(pieceOf(self), PLAIN)),
      }),
      method({
        name: "export",
        doc: "Under `mote run`, writes it into the game's folder as the first free name from `sfx_000.wav` on.",
        params: [],
        example: "sfx.sfx(0).export()",
        run(self: Effect) {
          studio.files?.exportPiece(pieceOf(self));
          return noValue(lua);
        },
      }),
    ],
  });
}
