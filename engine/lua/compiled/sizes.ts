// What the compiled tier's objects count as against the limit on memory: about what they take in a 64-bit V8.
import type { Tally } from "../memory.ts";
import { BODY } from "./convention.ts";
import { Coroutine, STATE } from "./coroutines.ts";
import { FIRST_SLOT, siteOf } from "./frames.ts";
import { reveal, valueIn } from "./inspect.ts";
import { BYTES, fields, ITEMS, isPart, META, OTHERS, type Table, ZERO } from "./layout.ts";
import type { Variable } from "./translate/variables.ts";

/** An object with more fields than this is a hash table, whose keys were most likely made for it. */
const FEW_FIELDS = 64;

function addTable(table: Table, census: Tally): void {
  const items = table[ITEMS];
  census.bytes += BYTES.table + (items.length > 0 ? BYTES.list + items.length * BYTES.item : 0);
  for (let at = 0; at < items.length; at++) census.add(items[at]);
  let count = 0;
  for (const key in table) {
    if (isPart(key)) continue;
    census.bytes += ++count > FEW_FIELDS ? BYTES.entry : BYTES.field;
    if (count > FEW_FIELDS || key.length > FEW_FIELDS) census.add(key);
    census.add(fields(table)[key]);
  }
  const others = table[OTHERS];
  if (others !== null) {
    census.bytes += BYTES.entries + others.size * BYTES.entry;
    others.forEach((value, key) => {
      census.add(key);
      census.add(value);
    });
  }
  census.add(table[ZERO]);
  census.add(table[META].metatable);
}

function addFunction(callee: object, census: Tally): void {
  const closure = reveal(callee);
  census.bytes += BYTES.closure + (closure?.upvalues.length ?? 0) * BYTES.field;
  for (const [at, variable] of closure?.routine.scope.upvalues.entries() ?? []) {
    census.add(valueIn(variable, closure?.upvalues[at]));
  }
}

export function addContents(object: object, census: Tally): void {
  if (typeof object === "function") addFunction(object, census);
  else if (object instanceof Coroutine) census.bytes += BYTES.frame * (1 + object[STATE].frames.length);
  else addTable(object as Table, census);
}

/** As `addContents`, with what waiting coroutines hold. The machine must be `inspectable`. */
export function addReferences(object: object, tally: Tally): void {
  addContents(object, tally);
  if (typeof object === "function") tally.add((object as { [BODY]?: object })[BODY]);
  if (!(object instanceof Coroutine)) return;
  const { body, frames, records } = object[STATE];
  tally.add(body);
  for (const record of records.slice(0, frames.length)) {
    for (const [at, { variable, holds }] of (record ? siteOf(record).slots : []).entries()) {
      const held = record?.[FIRST_SLOT + at];
      if (holds === "values") for (const value of held as unknown[]) tally.add(value);
      else if (holds !== "keys") tally.add(variable ? valueIn(variable as Variable, held) : held);
    }
  }
}
