import { newTrack, type Track } from "../../../../cartridge/sound/bank.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { record } from "../../../../lua/binding/options.ts";
import { field, int, optional, param, wrongType } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import * as saved from "../../../../lua/schema.ts";
import { clearTrack, setSlot } from "../../editing.ts";
import type { Studio } from "../../studio.ts";
import { noteParam, noValue } from "../params.ts";
import { amount, type Entry, indexProperty, noteList, share, stored } from "./fields.ts";

const MUTE = param("mute", "boolean", (value, lua) =>
  typeof value === "boolean" ? value : wrongType("mute", "boolean", value, lua),
);

export interface TrackPlace {
  readonly sequence: number;
  readonly track: number;
}

const PLACE = saved.fields<TrackPlace>(
  { sequence: saved.integer(0), track: saved.integer(0) },
  { make: () => ({ sequence: 0, track: 0 }) },
);

export function trackHandles(lua: Lua, studio: Studio): HandleType<TrackPlace> {
  const own: Entry<TrackPlace, Track> = {
    read: ({ sequence, track }) => studio.bank.sequences[sequence]?.tracks[track] ?? newTrack(track),
    change: ({ sequence, track }, edit) =>
      studio.change("sequences", sequence, ({ tracks }) => tracks[track] && edit(tracks[track])),
  };
  return new HandleType<TrackPlace>(lua, {
    name: "Track",
    doc: "One track of a sequence: a slot for each beat. An empty slot holds the note before it.",
    state: PLACE,
    properties: [
      indexProperty(own),
      stored(lua, own, { key: "mute", check: MUTE, doc: "Whether it is left out." }),
      stored(lua, own, { key: "volume", check: share("volume"), doc: "From 0 to 1." }),
      {
        name: "instrument",
        type: "integer",
        doc: "Its instrument's index. Writing that of an empty slot does nothing.",
        get: (self) => own.read(self).instrumentIndex,
        set(self, value) {
          const slot = int("instrument").read(value, lua);
          if (studio.bank.instruments[slot])
            own.change(self, (track) => Object.assign(track, { instrumentIndex: slot }));
        },
      },
      {
        name: "beats",
        type: "table[]",
        doc: "A new list of its slots, in the form of an effect's `notes`.",
        get: (self) => noteList(lua, own.read(self).beats),
      },
    ],
    methods: [
      method({
        name: "set_note",
        doc: "Replaces the slot at a beat, from 0.",
        params: [
          record(
            "slot",
            ["beat", "note", "volume", "duration"],
            "{ beat: integer, note: string, volume?: number, duration?: number }",
          ),
        ],
        example: "sfx.sequence(0).track(0).set_note({ beat = 0, note = 'C4' })",
        run(self: TrackPlace, slot) {
          const note = {
            note: field(lua, slot, noteParam("note")),
            beat: field(lua, slot, int("beat")),
            duration: field(lua, slot, amount("duration", 1)),
            volume: field(lua, slot, optional(share("volume"), 1)),
          };
          own.change(self, (track) => setSlot(track, note));
          return noValue(lua);
        },
      }),
      method({
        name: "clear",
        doc: "Empties every slot.",
        params: [],
        example: "sfx.sequence(0).track(0).clear()",
        run(self: TrackPlace) {
          own.change(self, clearTrack);
          return noValue(lua);
        },
      }),
    ],
  });
}
