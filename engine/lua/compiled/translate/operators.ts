// Arithmetic, comparison, length and concatenation: inline for numbers, through operations.ts for the rest.

import { OPERATORS } from "../../arithmetic.ts";
import { type Instruction, Op } from "../../bytecode.ts";
import { WORD_BITS } from "../../numbers.ts";
import { ITEMS, META } from "../layout.ts";
import { hasFlag } from "./tables.ts";
import { all, choose, is, type Operand, type Writer } from "./writer.ts";

function shift(value: string, count: Operand, direction: 1 | -1): string {
  const bits = typeof count.value === "number" ? Math.trunc(count.value) * direction : Number.NaN;
  if (Math.abs(bits) < WORD_BITS) return bits < 0 ? `${value}>>>${-bits}|0` : `${value}<<${bits}`;
  return `shiftLeft(${value},${direction < 0 ? "-" : ""}Math.trunc(${count.code}))`;
}

/** The rules of arithmetic.ts, as code. */
function onNumbers(opcode: Op, { code: a }: Operand, right: Operand): string {
  const b = right.code;
  switch (opcode) {
    case Op.Add:
      return `${a}+${b}`;
    case Op.Subtract:
      return `${a}-${b}`;
    case Op.Multiply:
      return `${a}*${b}`;
    case Op.Divide:
      return `${a}/${b}`;
    case Op.Modulo:
      // A position that wraps round is mostly in range already, and dividing is slow.
      return `(${a}>0&&${a}<${b}&&${b}<Infinity?${a}:${a}-Math.floor(${a}/${b})*${b})`;
    case Op.FloorDivide:
      return `Math.floor(${a}/${b})`;
    case Op.Power:
      return right.value === 2 ? `${a}*${a}` : `power(${a},${b})`;
    case Op.BitAnd:
      return `${a}&${b}`;
    case Op.BitOr:
      return `${a}|${b}`;
    case Op.BitXor:
      return `${a}^${b}`;
    case Op.ShiftLeft:
      return shift(a, right, 1);
    case Op.ShiftRight:
      return shift(a, right, -1);
    case Op.Negate:
      return `-${a}`;
    default:
      return `~${a}`;
  }
}

function bothNumbers(a: Operand, b: Operand): string {
  return all(is(a, "number"), a.code === b.code ? "true" : is(b, "number"));
}

function depthFor(writer: Writer, a: Operand, b: Operand): string {
  return a.shared || b.shared ? writer.guardedDepth : "d";
}

/** `(d, a, b)`: an operator on what may not be numbers, with a short way to the metamethod that the JIT can inline. */
function slowOperator({ unit }: Writer, opcode: Op): string {
  const { event } = OPERATORS[opcode];
  return unit.helper(
    event,
    () => `(d, a, b) {
      var owner = typeof a === "number" ? b : a;
      var handler = typeof owner === "object" ? owner.${META}.metatable?.${event} : undefined;
      return typeof handler === "function" ? (turn(), handler(d, a, b)) : arithmetic(S, d, ${opcode}, a, b);
    }`,
  );
}

/** `(d, a, b)`: the same for a comparison, whose helper in operations.ts is `otherwise`. */
function slowComparison({ unit }: Writer, event: string, otherwise: string): string {
  return unit.helper(
    event,
    () => `(d, a, b) {
      var areTables = typeof a === "object" && typeof b === "object" && b.${META} !== THREAD;
      var handler = areTables ? a.${META}.metatable?.${event} : undefined;
      return typeof handler === "function" ? (turn(), decide(S, handler(d, a, b), true)) : ${otherwise}(S, d, a, b);
    }`,
  );
}

export function arithmetic(writer: Writer, { opcode, A, B, C }: Instruction): string {
  const a = writer.operand(B);
  const b = opcode === Op.Negate || opcode === Op.BitNot ? a : writer.operand(C);
  const numbers = bothNumbers(a, b);
  if (numbers === "true") return writer.assign(A, onNumbers(opcode, a, b), "number");
  const slow = writer.waitFor(`${slowOperator(writer, opcode)}(${depthFor(writer, a, b)},${a.code},${b.code})`);
  return writer.assign(A, choose(numbers, onNumbers(opcode, a, b), slow));
}

function equality(writer: Writer, a: Operand, b: Operand): string {
  const objects = all(is(a, "object"), is(b, "object"));
  if (objects === "false") return `${a.code}===${b.code}`;
  const byMetamethod = writer.waitFor(
    `${slowComparison(writer, "__eq", "equal")}(${writer.guardedDepth},${a.code},${b.code})`,
  );
  const hasHandler = `(${a.code}.${META}.comparesRaw === false || ${b.code}.${META}.comparesRaw === false)`;
  return `${a.code}===${b.code}||${all(objects, hasHandler, byMetamethod)}`;
}

/** Code for whether the comparison holds. */
export function comparison(writer: Writer, { opcode, B, C }: Instruction): string {
  const [a, b] = [writer.operand(B), writer.operand(C)];
  if (opcode === Op.Equal) return equality(writer, a, b);
  const [sign, event, helper] = opcode === Op.Less ? ["<", "__lt", "less"] : ["<=", "__le", "lessOrEqual"];
  const slow = writer.waitFor(
    `${slowComparison(writer, event, helper)}(${depthFor(writer, a, b)},${a.code},${b.code})`,
  );
  return choose(bothNumbers(a, b), `${a.code}${sign}${b.code}`, slow);
}

export function length(writer: Writer, { A, B }: Instruction): string {
  const value = writer.register(B);
  const slow = writer.waitFor(`length(S,${writer.guardedDepth},${value.code})`);
  return writer.assign(
    A,
    choose(
      hasFlag(value, "measuresRaw"),
      `${value.code}.${ITEMS}.length`,
      choose(is(value, "string"), `${value.code}.length`, slow),
    ),
  );
}

/** Whether this is `x .. "," .. y` on whole numbers, whose result is then in `x`: see joined-keys.ts. */
function joinAsKey(writer: Writer, first: number, last: number): string {
  const [a, separator, b] = writer.range(first, 3);
  if (last - first !== 2 || separator.kind !== "string" || writer.pc === writer.entry) return "false";
  const joined = `(x = S.joinedKeys.join(${a.code}, ${separator.code}, ${b.code})) !== undefined`;
  return all(is(a, "number"), is(b, "number"), joined);
}

/** From the right, a pair at a time, as Lua orders the metamethods. */
export function concatenation(writer: Writer, { A, B, C }: Instruction): string {
  const asKey = joinAsKey(writer, B, C);
  let code = "";
  for (let left = C - 1; left >= B; left--) {
    // A twin that takes over from a trial goes on at the pair that was being joined.
    if (writer.form === "trial") code += `${writer.temporary("pair")}=${left};`;
    if (writer.pc === writer.entry) code += `if(awaited===undefined||pair===${left})`;
    code += writer.assign(left === B ? A : left, writer.waitFor(`concat(S,d,r${left},r${left + 1},${left - B})`, left));
  }
  return asKey === "false" ? code : `if (${asKey}) { ${writer.assign(A, "x")} } else { ${code} }`;
}
