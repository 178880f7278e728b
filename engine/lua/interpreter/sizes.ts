// What the interpreter's objects count as against the limit on memory. Each value has a slot object of its own here, so
// a table takes several times what it does on the compiled tier.
import type { LClosure, State, TString, TValue } from "fengari/src/*";
import type { Tally } from "../memory.ts";
import { objects, states, strings, TYPES, tables } from "./internals.ts";
import { BYTES } from "./meter.ts";

function addSlot(slot: TValue | undefined, census: Tally): void {
  if (slot && slot.type !== TYPES.LUA_TNUMFLT && slot.type !== TYPES.LUA_TLIGHTUSERDATA) census.add(slot.value);
}

export function addContents(object: object, census: Tally): void {
  if (object instanceof tables.Table) {
    census.bytes += BYTES.table + object.strong.size * BYTES.entry;
    for (const { key, value } of object.strong.values()) {
      addSlot(key, census);
      addSlot(value, census);
    }
    census.add(object.metatable);
  } else if (object instanceof strings.TString) census.bytes += BYTES.string + (object as TString).realstring.length;
  else if (object instanceof objects.LClosure) {
    const { upvals } = object as LClosure;
    census.bytes += BYTES.closure + upvals.length * BYTES.slot;
    for (const slot of upvals) addSlot(slot, census);
  } else if (object instanceof states.lua_State) {
    const { stack, top } = object as State;
    census.bytes += BYTES.thread + top * BYTES.slot;
    for (let at = 0; at < top; at++) addSlot(stack[at], census);
  }
}
