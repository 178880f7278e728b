// Reading and writing fields. The common cases are inline, so that each place in a game has its own inline caches.
//
// They are written as `found ? x : slow`, with every test in `found`. Code such as `(isTable ? t.x : nil) ?? slow`
// would have the JIT merge the value with nil, and so allocate for each fraction and forget which function it had.

import { type Instruction, Op } from "../../bytecode.ts";
import { FRACTION_BYTES } from "../../memory.ts";
import { isName } from "../../naming.ts";
import { EMPTY_ROW_LENGTH } from "../inheritance.ts";
import { BYTES, ITEMS, META, type Meta, OTHERS } from "../layout.ts";
import { isEventName } from "../meta.ts";
import { CHECK_INTERVAL } from "../table.ts";
import { allocating } from "./allocations.ts";
import { literal, member } from "./unit.ts";
import { all, choose, either, is, type Operand, type Writer } from "./writer.ts";

/** What JavaScript finds on the values that are not tables. Like a Lua function, and unlike an arrow, `Function` has a `prototype`. */
const INHERITED_BY_VALUES: object[] = [String.prototype, Number.prototype, Boolean.prototype, Function];

const REMEMBERED_KEYS = 4;

function mayBeTable({ kind }: Operand): boolean {
  return kind === undefined || kind === "object";
}

/**
 * Whether the value is a table or a coroutine, with that part of it then in `m`. This is cheaper than `typeof`, since
 * the JIT makes one check of the object's shape for this and for what follows.
 */
export function hasPart(value: Operand, part: string): string {
  if (!mayBeTable(value)) return "false";
  return all(notNil(value), `(m = ${value.code}.${part}) !== undefined`);
}

/** Whether the value is a table whose `Meta`, which is then in `m`, has the flag. */
export function hasFlag(value: Operand, flag: keyof Meta): string {
  return all(hasPart(value, META), `m.${flag} === true`);
}

/** Whether the table has the key, whose value is then in `x`. Most keys can be read from any value but nil. */
function hasField(table: Operand, key: string): string {
  const isHarmless = isName(key) && !INHERITED_BY_VALUES.some((holder) => key in holder);
  const guard = isHarmless && mayBeTable(table) ? notNil(table) : is(table, "object");
  return all(guard, `(x = ${table.code}${member(key)}) !== undefined`);
}

function isPosition(key: Operand): string {
  return typeof key.value === "number" ? `${key.value >= 1}` : all(is(key, "number"), `${key.code} >= 1`);
}

/**
 * `(d, t)`: the value of a key that `t` lacks. It tries, in turn: what the key's row remembers of the class, where null
 * stands for nil (inheritance.ts); an `__index` function; the class's own field, while the class is too little used to
 * be remembered; and the whole chain. There is one for each key, so that each has its own inline caches.
 */
function inheritor(writer: Writer, key: string): string {
  const row = writer.unit.row(key);
  return writer.unit.helper(
    `get ${key}`,
    () => `(d, t) {
      var meta = t?.${META}, value;
      if (meta !== undefined) {
        value = ${row}[meta.class.id];
        if (value !== undefined) return value ?? undefined;
        var handler = meta.index;
        if (typeof handler === "function") return turn(), handler(d, t, ${literal(key)});
        if (meta.class.credit > 0 && (value = handler${member(key)}) !== undefined) {
          meta.class.credit--;
          return value;
        }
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
    : `if (${field} !== undefined && ${writer.unit.row(key)}.length === ${EMPTY_ROW_LENGTH}) {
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

/** `(d, t, k)`: the value of a computed key that is not inline. A function has its own, with its own inline caches. */
function finder({ unit, proto }: Writer): string {
  return unit.helper(
    `find in ${proto.firstLine}, ${proto.madeAt}`,
    () => `(d, t, k) {
      const meta = t?.${META};
      if (meta === undefined || meta === THREAD) return index(S, d, t, k);
      if (typeof k !== "string") {
        const others = t.${OTHERS};
        const value = k === 0 ? t[ZERO] : others === null ? undefined : others.get(k);
        if (value !== undefined) return value;
      }
      const handler = meta.index;
      if (handler === undefined) return undefined;
      if (typeof handler === "function") return turn(), handler(d, t, k);
      return typeof k === "string" ? inheritByName(S, d, t, k, meta.class) : index(S, d, t, k);
    }`,
  );
}

/** `(d, t, k, v)`: the same for a store. It has short ways to keep a set, to fill a sparse list, and to clear an item. */
export function putter({ unit, proto, surroundings }: Writer): string {
  return unit.helper(
    `put in ${proto.firstLine}, ${proto.madeAt}`,
    () => `(d, t, k, v) {
      if (typeof t === "object" && typeof k !== "string" && t.${META}.storesRaw === true) {
        ${surroundings.keepsStates ? "touch(S, t);" : ""}
        var others = t.${OTHERS}, items = t.${ITEMS};
        if (typeof k === "object") {
          if (v === undefined) return others?.delete(k);
          ${allocating(BYTES.entry / 2)};
          return (others ?? (t.${OTHERS} = new Entries())).set(k, v);
        }
        if (typeof k === "number" && k >= 1 && (k | 0) === k) {
          if (k < items.length) return void (items[k - 1] = v);
          if (k > items.length + 1) {
            if (v !== undefined) ${allocating(BYTES.entry / 2)};
            return setOther(t, k, v);
          }
          if (v === undefined && k === items.length && (k === 1 || items[k - 2] !== undefined)) return void items.pop();
        }
      }
      return put(S, d, t, k, v);
    }`,
  );
}

/** Whether the value that is being read is only tested, as in `if enemy.dead` and `options.size or 1`: it is often nil. */
function mayWellBeNil({ proto, pc }: Writer): boolean {
  const { opcode, A } = proto.code[pc + 1];
  return opcode === Op.Test && A === proto.code[pc].A;
}

/**
 * V8 remembers one key at each `t[k]`, and looks any others up by hashing. A tween's `for k, v in pairs(goal)` meets
 * the same few keys again and again, so its `t[k]` is written once for each of the first keys that it meets.
 */
export function byKey({ unit }: Writer, parameters: string, access: string): string {
  const keys = Array.from({ length: REMEMBERED_KEYS }, () => unit.variable('""'));
  const tests = keys.map((key) => `if (k === ${key}) return ${access};`);
  const learn = keys.map((key) => `if (${key} === "") ${key} = k;`).join(" else ");
  return unit.helper(keys, () => `(${parameters}) { ${tests.join("\n")} ${learn} return ${access}; }`);
}

export function readField(writer: Writer, table: Operand, key: Operand): string {
  const t = table.code;
  if (typeof key.value === "string") {
    const inherited = writer.waitFor(`${inheritor(writer, key.value)}(${writer.guardedDepth}, ${t})`);
    const isKnownNil = all(hasPart(table, META), `${writer.unit.row(key.value)}[m.class.id] === null`);
    return choose(
      hasField(table, key.value),
      "x",
      mayWellBeNil(writer) ? choose(isKnownNil, "undefined", inherited) : inherited,
    );
  }
  const k = key.code;
  const isItem = all(isPosition(key), hasPart(table, ITEMS), `(x = m[${k} - 1]) !== undefined`);
  const isField = all(
    is(key, "string"),
    is(table, "object"),
    `(x = ${writer.loopKeys.has(k) ? `${byKey(writer, "t, k", "t[k]")}(${t}, ${k})` : `${t}[${k}]`}) !== undefined`,
  );
  return choose(either(isItem, isField), "x", writer.waitFor(`${finder(writer)}(${writer.guardedDepth}, ${t}, ${k})`));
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
  const inClass = (meta: string): string =>
    `(x = ${writer.unit.row(key.value as string)}[${meta}.class.id]) !== undefined && x !== null`;
  const ofTable = all(hasPart(self, META), `((x = ${self.code}${member(key.value)}) !== undefined || ${inClass("m")})`);
  const mayBeText = writer.surroundings.originals.has(`string.${key.value}`);
  const ofString = mayBeText ? all(is(self, "string"), inClass("S.stringMeta")) : "false";
  const inherited = writer.waitFor(`${inheritor(writer, key.value)}(${writer.guardedDepth}, ${self.code})`);
  return keep + writer.assign(A, choose(either(ofString, ofTable), "x", inherited));
}

export function notNil({ code, kind }: Operand): string {
  return kind && kind !== "other" ? "true" : `${code} !== undefined`;
}

/** Whether key `k` can simply be stored at the end of the table's array, which is in `m`. */
export function canAppend(t: string, k: string): string {
  return `m !== N && ${t}.${OTHERS} === null && (${k} & ${CHECK_INTERVAL - 1}) !== 0 && (${allocating(BYTES.item + FRACTION_BYTES)}, true)`;
}

function when(condition: string, statement: string, otherwise: string): string {
  return condition === "false" ? otherwise : `if (${condition}) ${statement} else ${otherwise}`;
}

export function writeField(writer: Writer, table: Operand, key: Operand, value: Operand): string {
  const [t, k, v] = [table.code, key.code, value.code];
  const store = (place: string): string => `{ ${writer.barrier(t)}${place} = ${v}; }`;
  if (typeof key.value === "string") {
    const slow = writer.waitFor(`${storer(writer, key.value)}(${writer.guardedDepth}, ${t}, ${v})`);
    // Nil is stored like any value: deleting a property would make the whole object slow.
    return when(hasFlag(table, "storesRaw"), store(`${t}${member(key.value)}`), `${slow};`);
  }
  const slow = `${writer.waitFor(`${putter(writer)}(${writer.guardedDepth}, ${t}, ${k}, ${v})`)};`;
  // A file's top level runs once, so short code is faster there. Past 256 constants, `t.name = v` comes here too.
  if (key.kind === "string" && !writer.proto.parent) return slow;
  const appends = `${k} === m.length + 1 && ${t}.${META}.storesRaw === true && ${canAppend(t, k)}`;
  const isItem = all(
    isPosition(key),
    notNil(value),
    hasPart(table, ITEMS),
    `(m[${k} - 1] !== undefined || ${appends})`,
  );
  const isField = all(is(key, "string"), notNil(value), hasFlag(table, "storesRaw"));
  const byName = writer.loopKeys.has(k)
    ? `${writer.barrier(t)}${byKey(writer, "t, k, v", "t[k] = v")}(${t}, ${k}, ${v});`
    : store(`${t}[${k}]`);
  return when(isItem, store(`m[${k} - 1]`), when(isField, `{ ${allocating(BYTES.field)}; ${byName} }`, slow));
}
