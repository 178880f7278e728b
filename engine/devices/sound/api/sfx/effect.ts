import { type Effect, newEffect } from "../../../../cartridge/sound/bank.ts";
import type { Piece } from "../../../../cartridge/sound/piece.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { record } from "../../../../lua/binding/options.ts";
import { field, flag, int, optional, table } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import * as saved from "../../../../lua/schema.ts";
import { compileEffect } from "../../compile.ts";
import { placeNote, removeNote, setVolumeAt } from "../../editing.ts";
import { PLAIN, type Playback } from "../../jukebox.ts";
import type { Studio } from "../../studio.ts";
import { checkLength, noteParam, noValue } from "../params.ts";
import { amount, describeNote, type Entry, indexProperty, nameProperty, noteList, share, stored } from "./fields.ts";

const NOTE = noteParam("note");
const BEAT = amount("beat");

/** Each holds an index. */
export function effectHandles(lua: Lua, studio: Studio, playbacks: HandleType<Playback>): HandleType<number> {
  const own: Entry<number, Effect> = {
    read: (index) => studio.bank.musicalBars[index] ?? newEffect(index),
    change: (index, edit) => studio.change("musicalBars", index, edit),
  };
  const instrumentOf = (self: number): number | undefined =>
    studio.bank.instruments[own.read(self).instrumentIndex]?.index;
  const pieceOf = (self: number): Piece => checkLength(compileEffect(studio.bank, own.read(self)));
  return new HandleType<number>(lua, {
    name: "Effect",
    doc: "An effect of the sound file: notes for one instrument.",
    state: saved.integer(0),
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
        get: (self) => noteList(lua, own.read(self).beats),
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
        run(self: number, note) {
          const unique = field(lua, note, flag("unique"));
          const [name, beat, duration] = [
            field(lua, note, NOTE),
            field(lua, note, BEAT),
            field(lua, note, amount("duration")),
          ];
          own.change(self, (effect) => placeNote(effect, name, beat, duration, unique));
          return noValue(lua);
        },
      }),
      method({
        name: "remove_note",
        doc: "Removes the notes of a name that sound at a beat.",
        params: [table("note", "{ note: string, beat: number }")],
        example: "sfx.sfx(0).remove_note({ note = 'C4', beat = 0 })",
        run(self: number, note) {
          const [name, beat] = [field(lua, note, NOTE), field(lua, note, BEAT)];
          own.change(self, (effect) => removeNote(effect, name, beat));
          return noValue(lua);
        },
      }),
      method({
        name: "set_volume",
        doc: "Sets the volume of the notes that sound in the half beat from `beat`.",
        params: [record("change", ["beat", "volume"], "{ beat: number, volume: number }")],
        example: "sfx.sfx(0).set_volume({ beat = 0, volume = 0.5 })",
        run(self: number, change) {
          const [beat, volume] = [field(lua, change, BEAT), field(lua, change, amount("volume"))];
          own.change(self, (effect) => setVolumeAt(effect, beat, volume));
          return noValue(lua);
        },
      }),
      method({
        name: "note_data",
        doc: "A note's name, number and octave.",
        params: [noteParam("name")],
        returns: "{ note: string, notei: integer, octave: integer }",
        example: "console.log(sfx.sfx(0).note_data('A4').octave)",
        run: (_: number, name) => lua.from(describeNote(name)),
      }),
      method({
        name: "set_instrument",
        doc: "Changes its instrument, unless that slot is empty. With no index, gives its instrument's.",
        params: [optional(int("index"))],
        returns: "integer?",
        example: "sfx.sfx(0).set_instrument(5)",
        run(self: number, slot) {
          if (slot === undefined) return instrumentOf(self);
          if (!studio.bank.instruments[slot]) return undefined;
          own.change(self, (effect) => Object.assign(effect, { instrumentIndex: slot }));
          return noValue(lua);
        },
      }),
      method({
        name: "play",
        doc: "Plays it once, as it now is.",
        params: [],
        returns: "Sound",
        example: "sfx.sfx(0).play()",
        run(self: number) {
          const source = { kind: "effect", effect: own.read(self), instruments: studio.bank.instruments } as const;
          return playbacks.wrap(studio.jukebox.play(source, pieceOf(self), PLAIN));
        },
      }),
      method({
        name: "export",
        doc: "Under `mote run`, writes it into the game's folder as the first free name from `sfx_000.wav` on.",
        params: [],
        example: "sfx.sfx(0).export()",
        run(self: number) {
          studio.files?.exportPiece(pieceOf(self));
          return noValue(lua);
        },
      }),
    ],
  });
}
