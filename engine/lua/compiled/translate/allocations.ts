// The code that keeps to the limit on memory (see memory.ts).

import { FIRST_CONSTANT, type Instruction, jumpTarget, Op, type Proto } from "../../bytecode.ts";
import { likelyOrigin } from "../../naming.ts";
import { BYTES } from "../layout.ts";
import type { Writer } from "./writer.ts";

/** An empty table is likely to be given fields, which is not counted. */
const BYTES_TO_GROW = 160;
/** Calls by these names are taken to allocate nothing. */
const ARITHMETIC = new Set("abs ceil cos floor max min sin sqrt random".split(" "));

/** An expression that counts an allocation. */
export function allocating(bytes: number | string): string {
  return `MEM.room -= ${bytes}`;
}

/** The compiler writes a constructor's sizes with three bits of precision and an exponent. */
function sizeHint(code: number): number {
  return code < 8 ? code : ((code & 7) + 8) << ((code >> 3) - 1);
}

/** The statement that counts what an instruction makes, if it makes anything. */
export function allocationBy(writer: Writer, { opcode, B, C, Bx }: Instruction): string {
  if (opcode === Op.Closure) {
    return `${allocating(BYTES.closure + writer.proto.children[Bx].upvalues.length * BYTES.field)};`;
  }
  if (opcode === Op.SetList && B === 0) {
    return `${allocating(`${BYTES.item} * ${writer.open?.source === "call" ? "S.count" : "v.length"}`)};`;
  }
  if (opcode !== Op.NewTable) return "";
  const parts = (B > 0 ? BYTES.list + sizeHint(B) * BYTES.item : 0) + sizeHint(C) * BYTES.field;
  return `${allocating(BYTES.table + (parts || BYTES_TO_GROW))};`;
}

/** Whether a loop could fill memory. One that only stores is bounded by the size of a table, unless it has others inside. */
function mayAllocate(proto: Proto, first: number): boolean {
  const { code } = proto;
  const last = code.findLastIndex((_, pc) => pc > first && [first, first + 1].includes(jumpTarget(proto, pc) ?? -1));
  const body = code.slice(first + 1, last);
  const stores = body.some(({ opcode, B }) => opcode === Op.SetField && B < FIRST_CONSTANT);
  return code.some(({ opcode, A, sBx }, pc) => {
    if (pc < first || pc >= last) return false;
    if (opcode === Op.Call) return !ARITHMETIC.has(likelyOrigin(proto, A, pc)?.name ?? "");
    const endsLoop = opcode === Op.CountLoop || opcode === Op.IteratorLoop || (opcode === Op.Jump && sBx < 0);
    return opcode === Op.NewTable || opcode === Op.Closure || opcode === Op.Concat || (endsLoop && stores);
  });
}

/** For the top of the loop that starts at `pc`: shows the function's variables to a census that has not seen them. */
export function showVariables(writer: Writer, pc: number): string {
  const { proto, scope, unit, form } = writer;
  if (proto.hidden || !mayAllocate(proto, pc)) return "";
  const now = writer.pc;
  writer.pc = pc;
  const locals = scope.active[pc]
    .filter(({ name }) => !name.startsWith("("))
    .map(({ register }) => writer.register(register));
  const variables = [...locals, ...proto.upvalues.map((_, at) => writer.upvalue(at))].map(({ code }) => code);
  writer.pc = now;
  const seen = unit.variable("0");
  const census = form === "plain" || form === "flat" ? "MEM.urgent" : "MEM.open";
  return `if (${census} > ${seen}) p = ${pc}, ${seen} = MEM.show([${variables}]);`;
}
