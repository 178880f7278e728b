import {
  HARMONIC_COUNT,
  type Instrument,
  newInstrument,
  sweepOf,
  vibratoOf,
  WAVES,
} from "../../../../cartridge/sound/bank.ts";
import { callable } from "../../../../lua/binding/declare.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { any, loose, table } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import type { LuaTable } from "../../../../lua/values.ts";
import { SLOT } from "../../state.ts";
import type { Studio } from "../../studio.ts";
import { noteParam, noValue, word } from "../params.ts";
import { ACTIVE, amount, type Entry, indexProperty, nameProperty, partOf, stored } from "./fields.ts";

const WAVE = word("wave", WAVES.join(", "), (text) => WAVES.find((wave) => wave === text));
const WEIGHT = amount("harmonic");

/** Makes opaque lists, whose keys are 1 to 7 as numbers or as text. */
function harmonicsLists(lua: Lua, own: Entry<number, Instrument>): (slot: number) => LuaTable {
  const slots = lua.attachment<number>("harmonics", SLOT);
  const slotAt = (list: LuaTable, key: number): number | undefined =>
    Number.isInteger(key) && key >= 1 && key <= HARMONIC_COUNT ? slots.get(list) : undefined;
  const read = callable([table("self"), loose("key")], (list, key) => {
    const slot = slotAt(list, key);
    return slot === undefined ? undefined : Math.fround(own.read(slot).harmonics[key - 1] ?? 0);
  });
  const write = callable([table("self"), loose("key"), any("value")], (list, key, value) => {
    const slot = slotAt(list, key);
    if (slot === undefined) return;
    const weight = WEIGHT.read(value, lua);
    own.change(slot, ({ harmonics }) => {
      while (harmonics.length < key) harmonics.push(0);
      harmonics[key - 1] = weight;
    });
  });
  const metatable = lua.lockedMetatable({
    __index: lua.bind("harmonics", read),
    __newindex: lua.bind("harmonics", write),
  });
  return (slot) => {
    const list = lua.newTable();
    lua.setMetatable(list, metatable);
    slots.set(list, slot);
    return list;
  };
}

/** Each holds a slot. The instrument's own type comes first, then those of its parts. */
export function instrumentHandles(lua: Lua, studio: Studio): HandleType<number>[] {
  const own: Entry<number, Instrument> = {
    read: (slot) => studio.bank.instruments[slot] ?? newInstrument(slot),
    change: (slot, edit) => studio.change("instruments", slot, edit),
  };
  const [sweep, vibrato] = [partOf(own, sweepOf), partOf(own, vibratoOf)];
  const harmonicsOf = harmonicsLists(lua, own);
  const sweeps = new HandleType<number>(lua, {
    name: "Sweep",
    doc: "An instrument's slide in pitch.",
    state: SLOT,
    properties: [
      stored(lua, sweep, { key: "active", check: ACTIVE, doc: "Whether it is on." }),
      stored(lua, sweep, { key: "sweep", check: amount("sweep"), doc: "Hz a second. It is heard at twice this." }),
      stored(lua, sweep, { key: "acceleration", check: amount("acceleration"), doc: "0 falls, and 1 rises." }),
    ],
  });
  const vibratos = new HandleType<number>(lua, {
    name: "Vibrato",
    doc: "An instrument's wobble in pitch.",
    state: SLOT,
    properties: [
      stored(lua, vibrato, { key: "active", check: ACTIVE, doc: "Whether it is on." }),
      stored(lua, vibrato, { key: "vibratoFrequency", check: amount("frequency"), doc: "Wobbles a second." }),
      stored(lua, vibrato, { key: "depth", check: amount("depth"), doc: "In Hz." }),
    ],
  });
  const instruments = new HandleType<number>(lua, {
    name: "Instrument",
    doc: "An instrument of the sound file.",
    state: SLOT,
    properties: [
      indexProperty(own),
      nameProperty(lua, own),
      {
        name: "all",
        type: "integer[]",
        doc: "The index of every instrument.",
        get: () => lua.from(studio.bank.instruments.flatMap((each) => (each ? [each.index] : []))),
      },
      stored(lua, own, { key: "wave", check: WAVE, doc: "SINE, SQUARE, TRIANGLE, SAW_TOOTH, PULSE, NOISE or DRUM." }),
      stored(lua, own, { key: "attack", check: amount("attack"), doc: "Seconds to rise from silence." }),
      stored(lua, own, { key: "decay", check: amount("decay"), doc: "Seconds to fall to the sustain." }),
      stored(lua, own, { key: "sustain", check: amount("sustain"), doc: "The level of a held note, 0 to 1." }),
      stored(lua, own, { key: "release", check: amount("release"), doc: "Seconds to die away." }),
      {
        name: "harmonics",
        type: "number[]",
        doc: "The weights of partials 1 to 7, each of which can be written.",
        get: (self) => harmonicsOf(self),
      },
      { name: "sweep", type: "Sweep", doc: "Its sweep.", get: (self) => sweeps.wrap(self) },
      { name: "vibrato", type: "Vibrato", doc: "Its vibrato.", get: (self) => vibratos.wrap(self) },
    ],
    methods: [
      method({
        name: "note_on",
        doc: "Starts a held note.",
        params: [noteParam("name")],
        example: "sfx.instrument(0).note_on('C4')",
        run(self: number, name) {
          studio.hold(name, self);
          return noValue(lua);
        },
      }),
      method({
        name: "note_off",
        doc: "Releases the note of that name, whichever instrument holds it.",
        params: [noteParam("name")],
        example: "sfx.instrument(0).note_off('C4')",
        run(_: number, name) {
          studio.jukebox.release(name);
          return noValue(lua);
        },
      }),
    ],
  });
  return [instruments, sweeps, vibratos];
}
