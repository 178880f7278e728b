import { HARMONIC_COUNT, type Instrument, sweepOf, vibratoOf, WAVES } from "../../../../cartridge/sound/bank.ts";
import { callable } from "../../../../lua/binding/declare.ts";
import { HandleType, method, type Property } from "../../../../lua/binding/handles.ts";
import { any, loose } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../../lua/values.ts";
import type { Studio } from "../../studio.ts";
import { noteParam, noValue, word } from "../params.ts";
import { ACTIVE, amount, indexProperty, itself, nameProperty, stored } from "./fields.ts";

const WAVE = word("wave", WAVES.join(", "), (text) => WAVES.find((wave) => wave === text));
const WEIGHT = amount("harmonic");

/** The same properties, with a held note following each change. */
function heardLive(studio: Studio, properties: Property<Instrument>[]): Property<Instrument>[] {
  return properties.map((property) => ({
    ...property,
    set(self, value) {
      property.set?.(self, value);
      studio.changed(self);
    },
  }));
}

/** An opaque list, whose keys are 1 to 7 as numbers or as text. */
function harmonicsOf(lua: Lua, studio: Studio, instrument: Instrument): LuaTable {
  const isKey = (key: number): boolean => Number.isInteger(key) && key >= 1 && key <= HARMONIC_COUNT;
  const read = (_: LuaValue, key: number): LuaValue =>
    isKey(key) ? Math.fround(instrument.harmonics[key - 1] ?? 0) : undefined;
  const write = (_: LuaValue, key: number, value: LuaValue): void => {
    if (!isKey(key)) return;
    const weight = WEIGHT.read(value, lua);
    while (instrument.harmonics.length < key) instrument.harmonics.push(0);
    instrument.harmonics[key - 1] = weight;
    studio.changed(instrument);
  };
  const harmonics = lua.newTable();
  const metatable = lua.from({
    __index: lua.bind("harmonics", callable([any("self"), loose("key")], read)),
    __newindex: lua.bind("harmonics", callable([any("self"), loose("key"), any("value")], write)),
  });
  lua.setMetatable(harmonics, metatable);
  return harmonics;
}

/** The instrument's own type comes first, then those of its parts. */
export function instrumentHandles(lua: Lua, studio: Studio): HandleType<Instrument>[] {
  const sweeps = new HandleType<Instrument>(lua, {
    name: "Sweep",
    doc: "An instrument's slide in pitch.",
    properties: heardLive(studio, [
      stored(lua, sweepOf, { key: "active", check: ACTIVE, doc: "Whether it is on." }),
      stored(lua, sweepOf, { key: "sweep", check: amount("sweep"), doc: "Hz a second. It is heard at twice this." }),
      stored(lua, sweepOf, { key: "acceleration", check: amount("acceleration"), doc: "0 falls, and 1 rises." }),
    ]),
  });
  const vibratos = new HandleType<Instrument>(lua, {
    name: "Vibrato",
    doc: "An instrument's wobble in pitch.",
    properties: heardLive(studio, [
      stored(lua, vibratoOf, { key: "active", check: ACTIVE, doc: "Whether it is on." }),
      stored(lua, vibratoOf, { key: "vibratoFrequency", check: amount("frequency"), doc: "Wobbles a second." }),
      stored(lua, vibratoOf, { key: "depth", check: amount("depth"), doc: "In Hz." }),
    ]),
  });
  const own = itself<Instrument>;
  const instruments = new HandleType<Instrument>(lua, {
    name: "Instrument",
    doc: "An instrument of the sound file.",
    properties: [
      indexProperty(own),
      nameProperty(lua, own),
      {
        name: "all",
        type: "integer[]",
        doc: "The index of every instrument.",
        get: () => lua.from(studio.bank.instruments.flatMap((each) => (each ? [each.index] : []))),
      },
      ...heardLive(studio, [
        stored(lua, own, { key: "wave", check: WAVE, doc: "SINE, SQUARE, TRIANGLE, SAW_TOOTH, PULSE, NOISE or DRUM." }),
        stored(lua, own, { key: "attack", check: amount("attack"), doc: "Seconds to rise from silence." }),
        stored(lua, own, { key: "decay", check: amount("decay"), doc: "Seconds to fall to the sustain." }),
        stored(lua, own, { key: "sustain", check: amount("sustain"), doc: "The level of a held note, 0 to 1." }),
        stored(lua, own, { key: "release", check: amount("release"), doc: "Seconds to die away." }),
      ]),
      {
        name: "harmonics",
        type: "number[]",
        doc: "The weights of partials 1 to 7, each of which can be written.",
        get: (self) => harmonicsOf(lua, studio, self),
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
        run(self: Instrument, name) {
          studio.hold(name, studio.slotOf(self));
          return noValue(lua);
        },
      }),
      method({
        name: "note_off",
        doc: "Releases the note of that name, whichever instrument holds it.",
        params: [noteParam("name")],
        example: "sfx.instrument(0).note_off('C4')",
        run(_: Instrument, name) {
          studio.jukebox.release(name);
          return noValue(lua);
        },
      }),
    ],
  });
  return [instruments, sweeps, vibratos];
}
