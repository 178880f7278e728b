import { native } from "../../../lua/binding/declare.ts";
import { HandleType, method } from "../../../lua/binding/handles.ts";
import { readIndexOrName } from "../../../lua/binding/index-or-name.ts";
import { options } from "../../../lua/binding/options.ts";
import { field, flag, int, number, optional, param } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { offerNames } from "../../../lua/spelling.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaTable } from "../../../lua/values.ts";
import { clamp } from "../../../math/clamp.ts";
import type { Context } from "../../device.ts";
import type { Playback } from "../jukebox.ts";
import type { PlayOptions } from "../output.ts";
import { pieceOf, type Source } from "../source.ts";
import { NOTE_NAME } from "../state.ts";
import type { Studio } from "../studio.ts";
import { LOOP_POINT_KEYS, readLoopPoints } from "./loop-points.ts";
import { checkLength, noteParam, noValue, readPlayOptions, seconds } from "./params.ts";
import { BEEP_KEYS, readBeep } from "./play.ts";

const PLAY_KEYS = ["volume", "pitch", "pan", "fade"];
const OPTIONS = optional(
  options(
    "options",
    [...PLAY_KEYS, ...LOOP_POINT_KEYS],
    "{ volume?: number, pitch?: number, pan?: number, fade?: number, loop_start?: number, loop_end?: number }",
  ),
);
const LOOP = flag("loop");

/** An entry of the .sfx file by its index, or a MIDI or sound file by its path. */
function pieceParam(context: Context, name: string, list: "effects" | "sequences"): Param<Source> {
  return param(name, "integer|string", (value, lua): Source => {
    const which = readIndexOrName(name, value, lua);
    if (typeof which === "number") return { kind: list, index: which };
    const { songs } = context.cartridge.sound;
    const path = fromLuaString(which).normalize("NFC");
    if (songs.has(path)) return { kind: "songs", path };
    const advice = songs.size > 0 ? offerNames(which, [...songs.keys()].map(toLuaString)) : '"mote add" lists a file';
    throw new LuaFault(`'${which}' is not listed under "audio" or "music" in _tiny.json; ${advice}`, name);
  });
}

export function soundLibrary(context: Context, studio: Studio, playbacks: HandleType<Playback>): Library {
  const { lua } = context;
  const { jukebox } = studio;
  const MUSIC = pieceParam(context, "music", "sequences");
  const play = (source: Source | undefined, options: PlayOptions, given: LuaTable | undefined): LuaTable => {
    const piece = checkLength(pieceOf(source, context.cartridge.sound));
    if (given) Object.assign(options, readLoopPoints(lua, given, piece));
    return playbacks.wrap(jukebox.play(source, piece, options));
  };
  const heldNotes = new HandleType<string>(lua, {
    name: "HeldNote",
    doc: "A note from `sound.note`.",
    state: NOTE_NAME,
    methods: [
      method({
        name: "stop",
        doc: "Releases the note of this name.",
        params: [],
        example: "sound.note('C4').stop()",
        run(note: string) {
          jukebox.release(note);
          return noValue(lua);
        },
      }),
    ],
  });
  return {
    name: "sound",
    doc: "Plays effects, music and single notes.",
    handles: [playbacks, heldNotes],
    members: [
      native({
        name: "play",
        doc:
          "Makes a sound that needs no sound file. Every field is optional: `wave` (sine, square, triangle, saw, " +
          "pulse, noise or drum), `note` or `frequency`, `duration`, `attack`, `decay`, `sustain`, `release`, " +
          "`sweep` (Hz a second), `duty`, `volume`, `pitch`, `pan`, `fade` and `loop`.",
        params: [options("description", [...BEEP_KEYS, ...PLAY_KEYS, LOOP.name])],
        returns: "Sound",
        example: "sound.play({ wave = 'square', note = 'C5', duration = 0.1, sweep = 2000 })",
        run(description) {
          const options = readPlayOptions(lua, description, field(lua, description, LOOP), false);
          return play({ kind: "beep", beep: readBeep(lua, description) }, options, undefined);
        },
      }),
      native({
        name: "sfx",
        doc: "Plays a WAV, Ogg, MP3 or FLAC file by its path, or an effect of the `.sfx` file, from 0. An index with no effect plays nothing.",
        params: [pieceParam(context, "effect", "effects"), LOOP, OPTIONS],
        returns: "Sound",
        example: "sound.sfx(0, false, { pitch = 1.2, pan = sound.pan(40) })",
        run: (source, loop, options) => play(source, readPlayOptions(lua, options, loop, false), options),
      }),
      native({
        name: "music",
        doc:
          "Plays a WAV, Ogg, MP3, FLAC or MIDI file by its path, or a sequence of the `.sfx` file, from 0. " +
          "`loop_start` and `loop_end` are the seconds between which a sound file loops.",
        params: [MUSIC, LOOP, OPTIONS],
        returns: "Sound",
        example: "sound.music(0, true, { volume = 0.6, fade = 2 })",
        run: (source, loop, options) => play(source, readPlayOptions(lua, options, loop, true), options),
      }),
      native({
        name: "crossfade",
        doc: "Fades out all music while other music fades in and loops, over 1 second unless told. Nil fades to silence.",
        params: [optional(MUSIC), seconds("seconds", 1), OPTIONS],
        returns: "Sound",
        example: "sound.music(0, true)\nsound.crossfade(1, 2)",
        run(source, fade, options) {
          const chosen = { ...readPlayOptions(lua, options, true, true), fade };
          jukebox.stopMusic(fade);
          return play(source, chosen, options);
        },
      }),
      native({
        name: "note",
        doc: "Starts a note that sounds until it is stopped. Up to 8 are held at once.",
        params: [noteParam("name"), optional(int("instrument"), 0)],
        returns: "HeldNote",
        example: "local held = sound.note('A4', 1)\nheld.stop()",
        run(name, slot) {
          studio.hold(name, slot);
          return heldNotes.wrap(name);
        },
      }),
      native({
        name: "pan",
        doc:
          "The pan of a sound at `x`, heard from `listener`: -1 from `reach` pixels to the left, and 1 from as far " +
          "to the right. Both are half of the screen's width unless told.",
        params: [number("x"), optional(number("listener")), optional(number("reach"))],
        returns: "number",
        example:
          "local enemy_x, player_x = 300, 240\nsound.play({ wave = 'noise', pan = sound.pan(enemy_x, player_x) })",
        run(x, listener, reach) {
          const half = context.cartridge.manifest.resolution.width / 2;
          const offset = x - (listener ?? half);
          return clamp(offset / (reach ?? half), -1, 1) || 0;
        },
      }),
    ],
  };
}
