import type { MusicConfiguration, Sequence, Track } from "../../../../cartridge/sound/bank.ts";
import type { Piece } from "../../../../cartridge/sound/piece.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { record } from "../../../../lua/binding/options.ts";
import { field, int, optional, string } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../../lua/strings.ts";
import type { LuaTable } from "../../../../lua/values.ts";
import { compileSequence } from "../../compile.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../generator.ts";
import { PLAIN, type Playback } from "../../jukebox.ts";
import type { Studio } from "../../studio.ts";
import { checkLength, noValue, within } from "../params.ts";
import { amount, indexProperty, nameProperty, stored } from "./fields.ts";

/** As in Tiny, each object keeps what it first played until it is invalidated. */
export interface OpenSequence {
  sequence: Sequence;
  piece?: Piece;
}

const SETTINGS = Object.keys(DEFAULT_CONFIGURATION) as (keyof MusicConfiguration)[];
/** The largest number below 2^63, beyond which a file's seed could not be read. */
const LARGEST_SEED = 2 ** 63 - 2 ** 10;

function luaKey(key: string): string {
  return key.replace(/[A-Z]/, (capital) => `_${capital.toLowerCase()}`);
}

function readSetting(lua: Lua, given: LuaTable, key: keyof MusicConfiguration): number | string {
  const name = luaKey(key);
  const fallback = DEFAULT_CONFIGURATION[key];
  if (typeof fallback === "string") return fromLuaString(field(lua, given, optional(string(name), fallback)));
  if (key.endsWith("Volume")) return field(lua, given, amount(name, fallback));
  if (key !== "seed") return field(lua, given, optional(int(name), fallback));
  const seed = Math.trunc(field(lua, given, within(name, -LARGEST_SEED, LARGEST_SEED, fallback)));
  return Number.isSafeInteger(seed) ? seed : String(BigInt(seed));
}

function readConfiguration(lua: Lua, given: LuaTable): MusicConfiguration {
  const settings = Object.fromEntries(SETTINGS.map((key) => [key, readSetting(lua, given, key)]));
  return { ...DEFAULT_CONFIGURATION, ...settings };
}

function describeConfiguration(lua: Lua, configuration: MusicConfiguration): LuaTable {
  const settings = SETTINGS.map((key) => {
    const value = key === "seed" ? Number(configuration.seed) : configuration[key];
    return [luaKey(key), typeof value === "string" ? toLuaString(value) : value];
  });
  return lua.from(Object.fromEntries(settings));
}

export function sequenceHandles(
  lua: Lua,
  studio: Studio,
  playbacks: HandleType<Playback>,
  tracks: HandleType<Track>,
): HandleType<OpenSequence> {
  const own = (self: OpenSequence): Sequence => self.sequence;
  const pieceOf = (self: OpenSequence): Piece => {
    self.piece ??= checkLength(compileSequence(studio.bank, self.sequence));
    return self.piece;
  };
  return new HandleType<OpenSequence>(lua, {
    name: "Sequence",
    doc: "A piece of music in the sound file: four tracks of 33 beats.",
    properties: [
      indexProperty(own),
      nameProperty(lua, own),
      stored(lua, own, { key: "tempo", check: int("tempo"), doc: "Beats a minute." }),
      {
        name: "config",
        type: "table?",
        doc: "A new table of the settings that it was generated from.",
        get: ({ sequence: { configuration } }) =>
          configuration ? describeConfiguration(lua, configuration) : undefined,
      },
    ],
    methods: [
      method({
        name: "track",
        doc: "A track, from 0.",
        params: [int("index")],
        returns: "Track?",
        example: "sfx.sequence(0).track(3).mute = true",
        run: ({ sequence }: OpenSequence, index) => sequence.tracks[index] && tracks.wrap(sequence.tracks[index]),
      }),
      method({
        name: "generate",
        doc:
          "Composes its notes. Every setting is optional: `root`, `scale_name`, `progression_name`, `lead_style`, " +
          "`drum_pattern`, `bpm`, `seed`, and `_instrument` and `_volume` after `chord`, `bass`, `lead` and `drum`.",
        params: [record("settings", SETTINGS.map(luaKey))],
        example:
          "local song = sfx.sequence(0)\nsong.generate({ root = 'A', scale_name = 'Minor', seed = 7 })\nsong.play()",
        run(self: OpenSequence, settings) {
          generateMusic(self.sequence, { ...self.sequence.configuration, ...readConfiguration(lua, settings) });
          self.piece = undefined;
          return noValue(lua);
        },
      }),
      method({
        name: "play",
        doc: "Plays it once. This object then keeps that version until `invalidate` or `generate` is called.",
        params: [],
        returns: "Sound",
        example: "sfx.sequence(0).play()",
        run: (self: OpenSequence) => playbacks.wrap(studio.jukebox.play(pieceOf(self), { ...PLAIN, music: true })),
      }),
      method({
        name: "export",
        doc: "Under `mote run`, writes it into the game's folder as the first free name from `sfx_000.wav` on.",
        params: [],
        example: "sfx.sequence(0).export()",
        run(self: OpenSequence) {
          const piece = pieceOf(self);
          studio.files?.exportPiece(piece);
          return noValue(lua);
        },
      }),
      method({
        name: "invalidate",
        doc: "Makes the next `play` or `export` take in the edits made since the last.",
        params: [],
        example: "sfx.sequence(0).invalidate()",
        run(self: OpenSequence) {
          self.piece = undefined;
          return noValue(lua);
        },
      }),
    ],
  });
}
