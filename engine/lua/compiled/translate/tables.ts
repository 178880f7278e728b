// Reading and writing fields. The common cases are inline, so that each place in a game has its own inline caches.
import type { Instruction } from "../../bytecode.ts";
import { CHECK_INTERVAL } from "../table.ts";
import { member } from "./unit.ts";
import { all, choose, is, type Operand, type Writer } from "./writer.ts";

function orElse(own: string, otherwise: string): string {
  return own === "undefined" ? otherwise : `${own}??${otherwise}`;
}

export function readField(writer: Writer, table: Operand, key: Operand): string {
  const t = table.code;
  if (typeof key.value === "string") {
    const inherited = writer.waitFor(`${writer.unit.inheritor(key.value)}(${writer.guardedDepth},${t},${t})`);
    return orElse(choose(is(table, "object"), `${t}${member(key.value)}`, "undefined"), inherited);
  }
  const k = key.code;
  const byName = choose(is(key, "string"), `${t}[${k}]`, "undefined");
  const own = choose(all(is(key, "number"), `${k}>=1`), `${t}[A][${k}-1]`, byName);
  return orElse(
    choose(is(table, "object"), own, "undefined"),
    writer.waitFor(`lookUp(S,${writer.guardedDepth},${t},${k})`),
  );
}

/** As `readField`, with the step to the object's class inline too. */
export function readMethod(writer: Writer, { A, B, C }: Instruction): string {
  const key = writer.operand(C);
  const object = writer.register(B);
  if (typeof key.value !== "string") {
    // The key is in a register, which may be the one that the object is about to take.
    const self = { code: writer.temporary("self") };
    return `self=${object.code};${writer.assign(A, readField(writer, self, key))}${writer.assign(A + 1, "self")}`;
  }
  const keep = writer.assign(A + 1, object.code, object.kind);
  const self = writer.register(A + 1);
  const field = member(key.value);
  const inClass = `((m=${self.code}[M])!==null&&typeof(m=m.__index)==="object"?m${field}:void(m=${self.code}))`;
  const near = choose(is(self, "object"), `${self.code}${field}??${inClass}`, "undefined");
  return (
    keep +
    writer.assign(
      A,
      orElse(near, writer.waitFor(`${writer.unit.inheritor(key.value)}(${writer.guardedDepth},${self.code},m)`)),
    )
  );
}

export function notNil({ code, kind }: Operand): string {
  return kind && kind !== "other" ? "true" : `${code}!==undefined`;
}

/** Whether key `k` can simply be stored at the end of the table's array, which is in `m`. */
export function canAppend(t: string, k: string): string {
  return `m!==N&&${t}[H]===null&&${k}&${CHECK_INTERVAL - 1}`;
}

export function writeField(writer: Writer, table: Operand, key: Operand, value: Operand): string {
  const [t, k, v] = [table.code, key.code, value.code];
  const slow = `${writer.waitFor(`${typeof key.value === "string" ? "store" : "put"}(S,${writer.guardedDepth},${t},${k},${v})`)};`;
  let [direct, write] = ["", ""];
  if (typeof key.value === "string") {
    const field = `${t}${member(key.value)}`;
    // Nil is stored like any value: deleting a property would make the whole object slow.
    direct = all(is(table, "object"), `(${field}!==undefined||(m=${t}[M])===null||m.__newindex===undefined)`);
    write = `${field}=${v};`;
  } else {
    const fits = `((m=${t}[A])[${k}-1]!==undefined||${k}===m.length+1&&${t}[M]===null&&${canAppend(t, k)})`;
    direct = all(is(table, "object"), is(key, "number"), notNil(value), `${k}>=1`, fits);
    write = `m[${k}-1]=${v};`;
  }
  return direct === "false" ? slow : `if(${direct})${write}else ${slow}`;
}
