// Calls, returns, varargs and closures, to the convention of convention.ts.

import { type Instruction, Op, type Proto } from "../../bytecode.ts";
import { likelyOrigin } from "../../naming.ts";
import { boxKey } from "../convention.ts";
import { META } from "../layout.ts";
import { INTRINSICS, type Shortcut } from "./intrinsics.ts";
import { guess } from "./origins.ts";
import { capturedAt } from "./variables.ts";
import { all, choose, is, type OpenValues, type Operand, type Writer } from "./writer.ts";

/** Spreading is slow, above all in Firefox, so up to this many varargs are passed on one by one. */
const LISTED_VARARGS = 3;

export function calleeOf(value: Operand, blamed: boolean): string {
  return choose(is(value, "function"), value.code, `callTable(S,${value.code}${blamed ? ",0" : ""})`);
}

/** Stores a call's results in `wanted` registers; all of them stay open if that is negative. */
export function receive(writer: Writer, first: number, wanted: number, call: string): string {
  if (wanted === 0) return `${call};`;
  let code = `r${first}=${call};`;
  for (let i = 1; i < wanted; i++) code += `r${first + i}=S.count>${i}?R[${i}]:undefined;`;
  for (let i = 0; i < Math.max(wanted, 1); i++) writer.learn(first + i, undefined);
  return code;
}

/** Statements that leave all values but the first for the caller. */
function leaveResults(values: string[]): string {
  return `${values.map((value, i) => (i ? `R[${i}]=${value};` : "")).join("")}S.count=${values.length};`;
}

function returnValues(writer: Writer, values: string[]): string {
  return leaveResults(values) + writer.returning(values[0] ?? "");
}

function shortcutFor(writer: Writer, { A, B, C }: Instruction): Shortcut | undefined {
  const { name, kind } = guess(writer.proto, A, writer.pc);
  const intrinsic = INTRINSICS.get(name);
  if (kind === "method" && !intrinsic?.name.startsWith("string.")) return undefined;
  if (!intrinsic || !writer.surroundings.originals.has(intrinsic.name)) return undefined;
  const open = B === 0 ? writer.open : undefined;
  const values = writer.range(A + 1, open ? open.register - A : B - 1);
  const shortcut =
    open?.source === "varargs"
      ? intrinsic.withVarargs?.(values.slice(0, -1), C - 1)
      : intrinsic.write?.(values, writer);
  if (!shortcut) return undefined;
  const isOneValue = open?.source === "call" ? "S.count===1" : "true";
  const when = all(`r${A}===${writer.unit.original(intrinsic.name)}`, isOneValue, shortcut.when);
  return when === "false" ? undefined : { ...shortcut, when };
}

function takeShortcut(writer: Writer, { opcode, A, C }: Instruction, { effect = "", results, list }: Shortcut): string {
  if (opcode === Op.TailCall)
    return list ? writer.returning(`S.results(${list})`) : effect + returnValues(writer, results);
  if (list && C === 0) return `r${A} = S.results(${list});`;
  if (C === 0) return `${effect}${leaveResults(results)}r${A}=${results[0]};`;
  // Each result reads only registers above its own.
  return effect + Array.from({ length: C - 1 }, (_, i) => `r${A + i}=${results[i]};`).join("");
}

/** The JIT allocates for a fraction that it passes to a call, and coordinates are mostly fractions that are dropped. */
function truncations(writer: Writer, { A, B }: Instruction): string {
  const { proto, pc, surroundings, unit } = writer;
  const origin = likelyOrigin(proto, A, pc);
  const name = `${origin?.owner ? `${origin.owner.name}.` : ""}${origin?.name}`;
  const truncates = surroundings.originals.get(name);
  const values = writer.range(A + 1, B > 0 ? B - 1 : (writer.open?.register as number) - A - 1);
  const code = values.map(({ code }, at) => (truncates?.[at] ? `${code}=truncated(${code});` : "")).join("");
  return code && `if(r${A}===${unit.original(name)}){${code}}`;
}

/** `(t)`: what to call in place of a table (callables.ts). There is one for each name, with its own inline caches. */
function handlerFinder({ unit }: Writer, name: string): string {
  return unit.helper(
    `call ${name}`,
    () => `(t) {
      const known = t?.[AS_CALLEE];
      return known !== undefined && known.handler === t.${META}.call ? known.copy : S.callables.handlerFor(t);
    }`,
  );
}

function invocation(writer: Writer, { A, B }: Instruction): string {
  const target = writer.register(A);
  const { name, kind } = guess(writer.proto, A, writer.pc);
  // `Vector(x, y)`. Elsewhere a table is too unlikely to be worth the code.
  const mayBeTable = kind === "other" && !INTRINSICS.has(name);
  const callWith = (values: string[]): string => {
    if (!mayBeTable) return `${calleeOf(target, true)}(${["d", ...values]})`;
    const throughHandler = `${handlerFinder(writer, name)}(${target.code})(${["d", target.code, ...values]})`;
    return choose(is(target, "function"), `${target.code}(${["d", ...values]})`, throughHandler);
  };
  const registers = (count: number): string[] => writer.range(A + 1, count).map(({ code }) => code);
  if (B > 0) return callWith(registers(B - 1));
  const { register, source } = writer.open as OpenValues;
  const callee = `x = ${calleeOf(target, true)}`;
  const spread = `x(S.spreading(d, ${register - A - 1} + m), ${writer.spread(A + 1)})`;
  if (source === "call") {
    const first = registers(register - A);
    return `((m = S.count) === 1 ? ${callWith(first)} : (${callee}, m === 2 ? x(d, ${first}, R[1]) : ${spread}))`;
  }
  const values = ["d", ...registers(register - A - 1)];
  let listed = "";
  for (let count = 0; count <= LISTED_VARARGS; values.push(`v[${count++}]`))
    listed += `m === ${count} ? x(${values}) : `;
  return `(${callee}, m = v.length, ${listed}${spread})`;
}

/** A function that `locates` is told where it is called. Like an intrinsic, it is recognised by its name. */
function located(writer: Writer, { A }: Instruction, invoke: string): string {
  const { proto, pc, surroundings, unit } = writer;
  if (proto.hidden || !surroundings.locating.has(likelyOrigin(proto, A, pc)?.name ?? "")) return invoke;
  const note = `S.trail.note(${surroundings.routine(proto, unit)}, ${pc})`;
  return `(${note}, x = ${invoke}, S.trail.noted = undefined, x)`;
}

/** A `for` loop counts each of its turns for the watchdog, and so the calls in it. */
function isInForLoop({ code }: Proto, pc: number): boolean {
  return code.some(
    ({ opcode, sBx }, at) => (opcode === Op.CountLoop || opcode === Op.IteratorLoop) && at > pc && at + sBx < pc,
  );
}

/** Whether the function makes a call that nothing counts, and that is unlikely to be an intrinsic. */
export function mayRecurse(proto: Proto): boolean {
  return proto.code.some(({ opcode, A }, pc) => {
    if (opcode !== Op.Call && opcode !== Op.TailCall) return false;
    return !INTRINSICS.has(guess(proto, A, pc).name) && !isInForLoop(proto, pc);
  });
}

export function call(writer: Writer, instruction: Instruction): string {
  const { opcode, A, C } = instruction;
  const shortcut = shortcutFor(writer, instruction);
  const prepare = truncations(writer, instruction);
  const invoke = located(writer, instruction, invocation(writer, instruction));
  // In a twin, a tail call's PENDING is passed straight back, so the callee takes this frame's place.
  const tailCall = writer.form === "flat" ? `finished(S,${invoke})` : writer.traced(invoke, ~writer.pc);
  const count = writer.countsAtStart || isInForLoop(writer.proto, writer.pc) ? "" : `p=${writer.pc};turn();`;
  const ordinary =
    opcode === Op.TailCall
      ? `${count}p=${~writer.pc};${writer.returning(tailCall)}`
      : count + receive(writer, A, C - 1, writer.waitFor(invoke));
  writer.open = { register: A, source: "call" };
  return shortcut
    ? `if(${shortcut.when}){${takeShortcut(writer, instruction, shortcut)}}else{${ordinary}}`
    : prepare + ordinary;
}

export function leave(writer: Writer, { A, B }: Instruction): string {
  if (B > 0)
    return returnValues(
      writer,
      writer.range(A, B - 1).map(({ code }) => code),
    );
  if (writer.proto.code[writer.pc - 1].opcode === Op.TailCall) return "";
  const { register, source } = writer.open as OpenValues;
  const ifOneResult = source === "call" ? `if (S.count === 1) { ${returnValues(writer, writer.upToOpen(A))} }` : "";
  const values = source === "varargs" && register === A ? "v" : writer.openArray(A);
  return `${ifOneResult}p=${writer.pc};${writer.returning(`S.results(${values})`)}`;
}

export function varargs(writer: Writer, { A, B }: Instruction): string {
  writer.open = { register: A, source: "varargs" };
  return Array.from({ length: B - 1 }, (_, i) => writer.assign(A + i, `v[${i}]`)).join("");
}

export function closure(writer: Writer, { A, Bx }: Instruction): string {
  const { proto, scope, pc } = writer;
  const child = proto.children[Bx];
  const captures = child.upvalues.map(({ fromRegister, index }) => {
    if (!fromRegister) return `u${index}`;
    return `${capturedAt(scope, index, pc).boxed ? "b" : "r"}${index}`;
  });
  const made = `${writer.surroundings.maker(child, writer.unit)}(${captures})`;
  const own = scope.active[pc + 1][A];
  if (own?.definedAt !== pc || !own.boxed) return writer.assign(A, made, "function");
  return `${writer.box(own, "undefined")}b${A}.${boxKey(own.name)}=${made};`;
}
