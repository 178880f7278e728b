import { type MusicConfiguration, newSequence, type Sequence } from "../../../../cartridge/sound/bank.ts";
import type { Piece } from "../../../../cartridge/sound/piece.ts";
import { HandleType, method } from "../../../../lua/binding/handles.ts";
import { record } from "../../../../lua/binding/options.ts";
import { field, int, optional, string } from "../../../../lua/binding/params.ts";
import type { Lua } from "../../../../lua/lua.ts";
import * as saved from "../../../../lua/schema.ts";
import { fromLuaString, toLuaString } from "../../../../lua/strings.ts";
import type { LuaTable } from "../../../../lua/values.ts";
import type { Context } from "../../../device.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../generator.ts";
import { PLAIN, type Playback } from "../../jukebox.ts";
import { pieceOf, type Source } from "../../source.ts";
import { SOURCE } from "../../state.ts";
import type { Studio } from "../../studio.ts";
import { checkLength, noValue, within } from "../params.ts";
import { amount, type Entry, indexProperty, nameProperty, stored } from "./fields.ts";
import type { TrackPlace } from "./track.ts";

/** As in Tiny, each object keeps what it first played until it is invalidated. */
export interface OpenSequence {
  readonly index: number;
  played: Source | undefined;
}

const OPEN_SEQUENCE = saved.fields<OpenSequence>(
  { index: saved.integer(0), played: SOURCE },
  { make: () => ({ index: 0, played: undefined }) },
);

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
  context: Context,
  studio: Studio,
  playbacks: HandleType<Playback>,
  tracks: HandleType<TrackPlace>,
): HandleType<OpenSequence> {
  const { lua } = context;
  const own: Entry<OpenSequence, Sequence> = {
    read: ({ index }) => studio.bank.sequences[index] ?? newSequence(index),
    change: ({ index }, edit) => studio.change("sequences", index, edit),
  };
  const playedPiece = (self: OpenSequence): Piece | undefined => {
    const source = self.played ?? { kind: "sequence", sequence: own.read(self), instruments: studio.bank.instruments };
    const piece = checkLength(pieceOf(source, context.cartridge.sound));
    self.played = source;
    return piece;
  };
  return new HandleType<OpenSequence>(lua, {
    name: "Sequence",
    doc: "A piece of music in the sound file: four tracks of 33 beats.",
    state: OPEN_SEQUENCE,
    properties: [
      indexProperty(own),
      nameProperty(lua, own),
      stored(lua, own, { key: "tempo", check: int("tempo"), doc: "Beats a minute." }),
      {
        name: "config",
        type: "table?",
        doc: "A new table of the settings that it was generated from.",
        get(self) {
          const { configuration } = own.read(self);
          return configuration ? describeConfiguration(lua, configuration) : undefined;
        },
      },
    ],
    methods: [
      method({
        name: "track",
        doc: "A track, from 0.",
        params: [int("index")],
        returns: "Track?",
        example: "sfx.sequence(0).track(3).mute = true",
        run: (self: OpenSequence, track) =>
          own.read(self).tracks[track] && tracks.wrap({ sequence: self.index, track }),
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
          const chosen = readConfiguration(lua, settings);
          own.change(self, (sequence) => generateMusic(sequence, { ...sequence.configuration, ...chosen }));
          self.played = undefined;
          return noValue(lua);
        },
      }),
      method({
        name: "play",
        doc: "Plays it once. This object then keeps that version until `invalidate` or `generate` is called.",
        params: [],
        returns: "Sound",
        example: "sfx.sequence(0).play()",
        run(self: OpenSequence) {
          const piece = playedPiece(self);
          return playbacks.wrap(studio.jukebox.play(self.played, piece, { ...PLAIN, music: true }));
        },
      }),
      method({
        name: "export",
        doc: "Under `mote run`, writes it into the game's folder as the first free name from `sfx_000.wav` on.",
        params: [],
        example: "sfx.sequence(0).export()",
        run(self: OpenSequence) {
          const piece = playedPiece(self);
          if (piece) studio.files?.exportPiece(piece);
          return noValue(lua);
        },
      }),
      method({
        name: "invalidate",
        doc: "Makes the next `play` or `export` take in the edits made since the last.",
        params: [],
        example: "sfx.sequence(0).invalidate()",
        run(self: OpenSequence) {
          self.played = undefined;
          return noValue(lua);
        },
      }),
    ],
  });
}
