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

/** The entry of the bank that a handle stands for. A handle holds only its place, since an edit replaces the entry. */
export interface Entry<Self, T> {
  /** A blank one, if a reload has taken it away. */
  read(self: Self): T;
  change(self: Self, edit: (entry: T) => void): void;
}

export function partOf<Self, Whole, T>(
  whole: Entry<Self, Whole>,
  part: (whole: Whole, self: Self) => T,
): Entry<Self, T> {
  return {
    read: (self) => part(whole.read(self), self),
    change: (self, edit) => whole.change(self, (entry) => edit(part(entry, self))),
  };
}

/** A writable property that is `key` of an entry. The parameter names it and checks what is written. */
export function stored<Self, K extends string, V extends LuaValue, T extends Record<K, V>>(
  lua: Lua,
  entry: Entry<Self, T>,
  { key, check, doc }: { key: K; check: Param<V>; doc: string },
): Property<Self> {
  return {
    name: check.name,
    type: check.type,
    doc,
    get: (self) => entry.read(self)[key],
    set(self, value) {
      const checked = check.read(value, lua);
      if (checked !== entry.read(self)[key]) entry.change(self, (copy) => Object.assign(copy, { [key]: checked }));
    },
  };
}

export function nameProperty<Self, T extends { name: string | null }>(lua: Lua, entry: Entry<Self, T>): Property<Self> {
  const check = optional(string("name"));
  return {
    name: "name",
    type: "string?",
    doc: "Its name.",
    get(self) {
      const { name } = entry.read(self);
      return name === null ? undefined : toLuaString(name);
    },
    set(self, value) {
      const name = check.read(value, lua);
      entry.change(self, (copy) => Object.assign(copy, { name: name === undefined ? null : fromLuaString(name) }));
    },
  };
}

export function indexProperty<Self, T extends { index: number }>(entry: Entry<Self, T>): Property<Self> {
  return { name: "index", type: "integer", doc: "Its index, from 0.", get: (self) => entry.read(self).index };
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
