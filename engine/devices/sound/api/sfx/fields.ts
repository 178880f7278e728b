// The fields and results that the objects of the `sfx` library have in common.

import type { Note } from "../../../../cartridge/sound/bank.ts";
import type { Property } from "../../../../lua/binding/handles.ts";
import { checkNumber, flag, optional, param, string } from "../../../../lua/binding/params.ts";
import type { Lua, Param } from "../../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../../lua/strings.ts";
import type { LuaTable, LuaValue } from "../../../../lua/values.ts";
import { clamp } from "../../../../math/clamp.ts";
import { OCTAVE, semitoneOf } from "../../notes.ts";

/** A number that a file can hold, and 0 for nil. */
export function amount(name: string, fallback = 0): Param<number> {
  const read = (value: LuaValue, lua: Lua): number => {
    const number = checkNumber(name, value, lua);
    return Number.isFinite(number) ? number : fallback;
  };
  return optional(param(name, "number", read), fallback);
}

/** A number that is brought into 0 to 1, and 0 for nil or NaN. */
export function share(name: string): Param<number> {
  return param(name, "number", (value, lua) => clamp(checkNumber(name, value ?? 0, lua), 0, 1) || 0);
}

export const ACTIVE = flag("active");

/** A writable property that is `key` of what `owner` gives. The parameter names it and checks what is written. */
export function stored<T, K extends string, V extends LuaValue>(
  lua: Lua,
  owner: (self: T) => Record<K, V>,
  { key, check, doc }: { key: K; check: Param<V>; doc: string },
): Property<T> {
  return {
    name: check.name,
    type: check.type,
    doc,
    get: (self) => owner(self)[key],
    set(self, value) {
      owner(self)[key] = check.read(value, lua);
    },
  };
}

export function itself<T>(self: T): T {
  return self;
}

export function nameProperty<T>(lua: Lua, owner: (self: T) => { name: string | null }): Property<T> {
  const check = optional(string("name"));
  return {
    name: "name",
    type: "string?",
    doc: "Its name.",
    get(self) {
      const { name } = owner(self);
      return name === null ? undefined : toLuaString(name);
    },
    set(self, value) {
      const name = check.read(value, lua);
      owner(self).name = name === undefined ? null : fromLuaString(name);
    },
  };
}

export function indexProperty<T>(owner: (self: T) => { index: number }): Property<T> {
  return { name: "index", type: "integer", doc: "Its index, from 0.", get: (self) => owner(self).index };
}

export function describeNote(note: string): { note: string; notei: number; octave: number } {
  const semitone = semitoneOf(note);
  return { note, notei: semitone + 1, octave: Math.floor(semitone / OCTAVE) };
}

export function noteList(lua: Lua, notes: readonly Note[]): LuaTable {
  const sorted = notes.toSorted((a, b) => a.beat - b.beat);
  return lua.from(
    sorted.map(({ note, beat, duration, volume }) => ({ ...(note ? describeNote(note) : {}), beat, duration, volume })),
  );
}
