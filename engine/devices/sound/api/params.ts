// The arguments that the `sound` and `sfx` libraries share.

import type { Piece } from "../../../cartridge/sound/piece.ts";
import { checkNumber, field, optional, param, wrongType } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Param } from "../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import { clamp } from "../../../math/clamp.ts";
import { isTooLong, MAX_PIECE_SECONDS } from "../compile.ts";
import { MAX_PITCH, MAX_VOLUME, PLAIN } from "../jukebox.ts";
import { SEMITONES } from "../notes.ts";
import type { PlayOptions } from "../output.ts";

/** One of a set of words. `wanted` completes "... expected". */
export function word<T>(name: string, wanted: string, meaning: (text: string) => T | undefined): Param<T> {
  return param(name, "string", (value, lua) => {
    if (typeof value !== "string") return wrongType(name, wanted, value, lua);
    const meant = meaning(value);
    if (meant === undefined) throw new LuaFault(`${wanted} expected, got '${value}'`, name);
    return meant;
  });
}

export function noteParam(name: string): Param<string> {
  return word(name, "a note name from 'C0' to 'B8', such as 'Fs4',", (text) =>
    SEMITONES.has(text) ? text : undefined,
  );
}

/** A number that is brought into a range. Nil and NaN give `fallback`. */
export function within(name: string, least: number, most: number, fallback: number): Param<number> {
  const read = (value: LuaValue, lua: Lua): number => {
    const clamped = clamp(checkNumber(name, value, lua), least, most);
    return Number.isNaN(clamped) ? fallback : clamped;
  };
  return optional(param(name, "number", read), fallback);
}

export function seconds(name: string, fallback = 0): Param<number> {
  return within(name, 0, MAX_PIECE_SECONDS, fallback);
}

export const VOLUME = within("volume", 0, MAX_VOLUME, PLAIN.volume);
export const PITCH = within("pitch", 1 / MAX_PITCH, MAX_PITCH, PLAIN.pitch);
export const PAN = within("pan", -1, 1, PLAIN.pan);
const FADE = seconds("fade");

export function readPlayOptions(lua: Lua, options: LuaTable | undefined, loop: boolean, music: boolean): PlayOptions {
  if (!options) return { ...PLAIN, loop, music };
  const read = (wanted: Param<number>): number => field(lua, options, wanted);
  return { ...PLAIN, loop, music, volume: read(VOLUME), pitch: read(PITCH), pan: read(PAN), fade: read(FADE) };
}

export function checkLength<P extends Piece | undefined>(piece: P): P {
  if (piece && isTooLong(piece))
    throw new LuaFault(`the sound is too long (the limit is ${MAX_PIECE_SECONDS} seconds)`);
  return piece;
}

/** Ends a function that gives no value, not even nil. */
export function noValue(lua: Lua): LuaValue {
  return lua.results([]);
}
