import type { Context } from "../device.ts";
import { native } from "../lua/declare.ts";
import { LuaFault } from "../lua/errors.ts";
import { HandleType, method } from "../lua/handles.ts";
import type { Library, Param } from "../lua/lua.ts";
import { toNumber } from "../lua/numbers.ts";
import { field, flag, int, number, optional, param, table, toSmallInteger, wrongType } from "../lua/params.ts";
import { fromLuaString } from "../lua/strings.ts";
import type { LuaTable } from "../lua/values.ts";
import { compileBeep } from "../sound/beep.ts";
import type { Playback, PlayOptions } from "../sound/jukebox.ts";
import type { Piece } from "../sound/piece.ts";
import type { Studio } from "../sound/studio.ts";
import { checkLength, noteParam, noValue, readPlayOptions, seconds } from "./sound-params.ts";
import { readBeep } from "./sound-play.ts";

type Finder = () => Piece | undefined;

const OPTIONS = optional(table("options", "{ volume?: number, pitch?: number, pan?: number, fade?: number }"));
const LOOP = flag("loop");

/** A sequence by its index, or a MIDI file by its path. */
function musicParam(context: Context): Param<Finder> {
  return param("music", "integer|string", (value, lua): Finder => {
    const index = toNumber(value);
    if (index !== undefined) return () => context.cartridge.sound.sequences[toSmallInteger(index)];
    if (typeof value !== "string") return wrongType("music", "number or string", value, lua);
    const path = fromLuaString(value).normalize("NFC");
    if (context.cartridge.sound.songs.has(path)) return () => context.cartridge.sound.songs.get(path);
    throw new LuaFault(`'${value}' is not listed under "music" in _tiny.json`, "music");
  });
}

export function soundLibrary(context: Context, studio: Studio, playbacks: HandleType<Playback>): Library {
  const { lua } = context;
  const { jukebox } = studio;
  const play = (find: Finder, options: PlayOptions): LuaTable => playbacks.wrap(jukebox.play(find(), options, find));
  const heldNotes = new HandleType<string>(lua, {
    name: "HeldNote",
    doc: "A note from `sound.note`.",
    methods: [
      method({
        name: "stop",
        doc: "Releases the note of this name.",
        params: [],
        example: "sound.note('C4').stop()",
        run: (note: string) => noValue(lua, jukebox.release(note)),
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
        params: [table("description")],
        returns: "Sound",
        example: "sound.play({ wave = 'square', note = 'C5', duration = 0.1, sweep = 2000 })",
        run(description) {
          const options = readPlayOptions(lua, description, field(lua, description, LOOP), false);
          return playbacks.wrap(jukebox.play(checkLength(compileBeep(readBeep(lua, description))), options));
        },
      }),
      native({
        name: "sfx",
        doc: "Plays an effect of the sound file, from 0. If there is no such effect, nothing plays.",
        params: [int("index"), LOOP, OPTIONS],
        returns: "Sound",
        example: "sound.sfx(0, false, { pitch = 1.2, pan = sound.pan(40) })",
        run: (index, loop, options) =>
          play(() => context.cartridge.sound.effects[index], readPlayOptions(lua, options, loop, false)),
      }),
      native({
        name: "music",
        doc: "Plays a sequence of the sound file, from 0, or a MIDI file that `music` in `_tiny.json` lists.",
        params: [musicParam(context), LOOP, OPTIONS],
        returns: "Sound",
        example: "sound.music(0, true, { volume = 0.6, fade = 2 })",
        run: (find, loop, options) => play(find, readPlayOptions(lua, options, loop, true)),
      }),
      native({
        name: "crossfade",
        doc: "Fades out all music while other music fades in and loops, over 1 second unless told. Nil fades to silence.",
        params: [optional(musicParam(context)), seconds("seconds", 1), OPTIONS],
        returns: "Sound",
        example: "sound.music(0, true)\nsound.crossfade(1, 2)",
        run(find, fade, options) {
          const chosen = { ...readPlayOptions(lua, options, true, true), fade };
          jukebox.stopMusic(fade);
          return play(find ?? (() => undefined), chosen);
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
          return Math.min(Math.max((x - (listener ?? half)) / (reach ?? half), -1), 1) || 0;
        },
      }),
    ],
  };
}
