// Reading and writing fields. The common cases are inline, so that each place in a game has its own inline caches.
import type { Instruction } from "../../bytecode.ts";
import { EMPTY_ROW_LENGTH } from "../inheritance.ts";
import { ITEMS, META, OTHERS } from "../layout.ts";
import { isEventName } from "../meta.ts";
import { CHECK_INTERVAL } from "../table.ts";
import { literal, member } from "./unit.ts";
import { all, choose, is, type Operand, type Writer } from "./writer.ts";

function orElse(own: string, otherwise: string): string {
  return own === "undefined" ? otherwise : `${own} ?? ${otherwise}`;
}

function rowOf({ unit, surroundings }: Writer, key: string): string {
  return unit.refer(surroundings.row(key));
}

/** `(d, t)`: the value of a key that `t` lacks. There is one for each key, so that each has its own inline caches. */
function inheritor(writer: Writer, key: string): string {
  const row = rowOf(writer, key);
  return writer.unit.helper(
    `get ${key}`,
    () => `(d, t) {
      if (typeof t === "object") {
        const meta = t.${META}, known = ${row}[meta.class.id];
        if (known !== undefined) return known ?? undefined;
        const handler = meta.index;
        if (typeof handler === "function") return handler(d, t, ${literal(key)});
      } else if (typeof t === "string") {
        const known = ${row}[S.stringMeta.class.id];
        if (known !== undefined && known !== null) return known;
      }
      return inherit(S, d, t, ${literal(key)}, ${row});
    }`,
  );
}

/** `(d, t, v)`: stores in what may be watched or have a `__newindex`. Neither matters to most stores. */
function storer(writer: Writer, key: string): string {
  const field = `t${member(key)}`;
  // `self.__index = self` is in many a constructor.
  const shortcut = isEventName(key)
    ? `if (typeof v === "object" && ${field} === v) return;`
    : `if (${field} !== undefined && ${rowOf(writer, key)}.length === ${EMPTY_ROW_LENGTH}) {
        ${writer.surroundings.keepsStates ? "touch(S, t);" : ""}
        return void (${field} = v);
      }`;
  return writer.unit.helper(
    `set ${key}`,
    () => `(d, t, v) {
      if (typeof t === "object") { ${shortcut} }
      return storeField(S, d, t, ${literal(key)}, v);
    }`,
  );
}

export function readField(writer: Writer, table: Operand, key: Operand): string {
  const t = table.code;
  if (typeof key.value === "string") {
    const inherited = writer.waitFor(`${inheritor(writer, key.value)}(${writer.guardedDepth}, ${t})`);
    return orElse(choose(is(table, "object"), `${t}${member(key.value)}`, "undefined"), inherited);
  }
  const k = key.code;
  const byName = choose(is(key, "string"), `${t}[${k}]`, "undefined");
  const own = choose(all(is(key, "number"), `${k} >= 1`), `${t}.${ITEMS}[${k} - 1]`, byName);
  return orElse(
    choose(is(table, "object"), own, "undefined"),
    writer.waitFor(`lookUp(S, ${writer.guardedDepth}, ${t}, ${k})`),
  );
}

/** As `readField`, with the step to the object's class inline too. */
export function readMethod(writer: Writer, { A, B, C }: Instruction): string {
  const key = writer.operand(C);
  const object = writer.register(B);
  if (typeof key.value !== "string") {
    // The key is in a register, which may be the one that the object is about to take.
    const name = { code: writer.temporary("name") };
    const keep = `name = ${key.code}; ${writer.assign(A + 1, object.code, object.kind)}`;
    return keep + writer.assign(A, readField(writer, writer.register(A + 1), name));
  }
  const keep = writer.assign(A + 1, object.code, object.kind);
  const self = writer.register(A + 1);
  const known = `${self.code}${member(key.value)} ?? ${rowOf(writer, key.value)}[${self.code}.${META}.class.id]`;
  const inherited = writer.waitFor(`${inheritor(writer, key.value)}(${writer.guardedDepth}, ${self.code})`);
  return keep + writer.assign(A, orElse(choose(is(self, "object"), known, "undefined"), inherited));
}

export function notNil({ code, kind }: Operand): string {
  return kind && kind !== "other" ? "true" : `${code} !== undefined`;
}

/** Whether key `k` can simply be stored at the end of the table's array, which is in `m`. */
export function canAppend(t: string, k: string): string {
  return `m !== N && ${t}.${OTHERS} === null && ${k} & ${CHECK_INTERVAL - 1}`;
}

function when(condition: string, statement: string, otherwise: string): string {
  return condition === "false" ? otherwise : `if (${condition}) ${statement} else ${otherwise}`;
}

export function writeField(writer: Writer, table: Operand, key: Operand, value: Operand): string {
  const [t, k, v] = [table.code, key.code, value.code];
  const isRaw = `${t}.${META}.storesRaw`;
  const store = (place: string): string => `{ ${writer.barrier(t)}${place} = ${v}; }`;
  if (typeof key.value === "string") {
    const slow = writer.waitFor(`${storer(writer, key.value)}(${writer.guardedDepth}, ${t}, ${v})`);
    // Nil is stored like any value: deleting a property would make the whole object slow.
    return when(all(is(table, "object"), isRaw), store(`${t}${member(key.value)}`), `${slow};`);
  }
  const slow = `${writer.waitFor(`put(S, ${writer.guardedDepth}, ${t}, ${k}, ${v})`)};`;
  const fits = `((m = ${t}.${ITEMS})[${k} - 1] !== undefined || ${k} === m.length + 1 && ${isRaw} && ${canAppend(t, k)})`;
  const isItem = all(is(table, "object"), is(key, "number"), notNil(value), `${k} >= 1`, fits);
  const isField = all(is(key, "string"), is(table, "object"), notNil(value), isRaw);
  return when(isItem, store(`m[${k} - 1]`), when(isField, store(`${t}[${k}]`), slow));
}
