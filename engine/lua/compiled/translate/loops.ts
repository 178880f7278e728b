// `for` loops. Bytecode tests at the bottom and jumps there to begin; here the test is moved to the top.

import { type Instruction, jumpTarget, lastWriter, Op, type Proto } from "../../bytecode.ts";
import { likelyOrigin } from "../../naming.ts";
import { ITEMS, META, OTHERS } from "../layout.ts";
import { calleeOf, receive } from "./calls.ts";
import { guess } from "./origins.ts";
import { byKey } from "./tables.ts";
import { all, is, type Writer } from "./writer.ts";

/** Code to run once, and code for the top of each turn, which is handed the statement that leaves the loop. */
export interface LoopCode {
  prepare: string;
  /** The condition under which each turn must count for the watchdog. */
  isLong?: string;
  turn(exit: string): string;
}

/** Turns that a loop may take without the watchdog. */
const SHORT_LOOP = 65_536;
/** A table and a key. */
const NEXT_ARGUMENTS = 2;

function constantStep({ proto, pc }: Writer, register: number, targets: ReadonlySet<number>): number | undefined {
  const { opcode, A, Bx } = proto.code[pc - 1];
  const step = opcode === Op.LoadConstant && A === register && !targets.has(pc) ? proto.constants[Bx] : undefined;
  return typeof step === "number" ? step : undefined;
}

export function countingLoop(writer: Writer, { A }: Instruction, targets: ReadonlySet<number>): LoopCode {
  const [index, limit, step] = [`r${A}`, `r${A + 1}`, `r${A + 2}`];
  const known = constantStep(writer, A + 2, targets);
  const checks = (
    [
      [1, "limit"],
      [2, "step"],
      [0, "initial value"],
    ] as const
  ).map(([offset, role]) => {
    const bound = writer.register(A + offset);
    const convert = `p=${writer.pc},${bound.code}=loopBound(${bound.code},"${role}");`;
    return bound.kind === "number" ? "" : `if(typeof ${bound.code}!=="number")${convert}`;
  });
  const [upwards, downwards] = [`${index}<=${limit}`, `${limit}<=${index}`];
  const goesOn = known === undefined ? `0<${step}?${upwards}:${downwards}` : known > 0 ? upwards : downwards;
  writer.forgetKinds();
  writer.learn(A + 3, "number");
  // A short loop is charged for once, which leaves nothing in it that the JIT must take to have side effects.
  const isLong = writer.temporary(`n${A}`);
  const end = jumpTarget(writer.proto, writer.pc) as number;
  for (const code of [index, limit, step]) writer.waitSites.keep({ code, holds: "number" }, writer.pc, end);
  writer.waitSites.keep({ code: isLong, holds: "watched" }, writer.pc, end);
  const turns = `(${limit}-${index})${known === 1 ? "" : `/${step}`}`;
  const charge = `m=${turns};${isLong}=!(m<${SHORT_LOOP}&&m>-Infinity);if(!${isLong})p=${writer.pc},spend(m);`;
  return {
    isLong,
    prepare: `${checks.join("")}${charge}${index}-=${step};`,
    turn: (exit) => `${index}+=${step};if(!(${goesOn})){${exit}}r${A + 3}=${index};`,
  };
}

/** The name of what made the loop's iterator: `pairs` in `pairs(t)`, and `next` in `next, t`. */
function iteratorName({ proto, pc }: Writer, register: number): string {
  const writer = lastWriter(proto, register, pc);
  return guess(proto, register, proto.code[writer]?.opcode === Op.Call ? writer : writer + 1).name;
}

/** Whether the function may go on from one of a loop's keys with `next`. */
function namesNext(proto: Proto): boolean {
  return proto.code.some(
    ({ opcode, A, B }, pc) =>
      opcode === Op.Call && B - 1 === NEXT_ARGUMENTS && likelyOrigin(proto, A, pc)?.name === "next",
  );
}

/** A way through a table that calls no iterator. */
interface Walk {
  when: string;
  start: string;
  turn(exit: string): string;
}

function loopRegisters(first: number): string[] {
  return [0, 1, 2, 3, 4].map((offset) => `r${first + offset}`);
}

/** `for i, value in ipairs(list)`. */
function listWalk({ unit }: Writer, first: number): Walk {
  const [step, table, control, key, value] = loopRegisters(first);
  return {
    when: `${step} === ${unit.nextItem()} && ${control} === 0`,
    start: "",
    // A loop that clears the items behind it can leave the next one outside the array.
    turn: (exit) => `
      m = ${table}.${ITEMS};
      ${value} = ${control} < m.length ? m[${control}] : ${table}.${OTHERS}?.get(${control} + 1);
      if (${value} === undefined) { ${exit} }
      ${key} = ++${control};`,
  };
}

/** `for key, value in pairs(t)`: the items, then a list of the other keys. `control` counts through each in turn. */
function tableWalk(writer: Writer, first: number): Walk {
  const [step, table, control, key, value] = loopRegisters(first);
  const keys = writer.temporary(`w${first}`);
  writer.loopKeys.add(key);
  return {
    when: `${step} === ${writer.unit.original("next")} && ${control} === undefined`,
    start: `${control} = 0; ${keys} = undefined;`,
    turn: (exit) => `do {
      if (${keys} === undefined) {
        m = ${table}.${ITEMS};
        if (${control} < m.length) {
          ${value} = m[${control}];
          ${key} = ++${control};
          if (${value} === undefined) ${control} = afterHoles(m, ${control});
          continue;
        }
        ${keys} = otherKeys(${table}${namesNext(writer.proto) ? ", true" : ""});
        ${control} = 0;
        W.spend(${keys}.length);
      }
      if (${control} >= ${keys}.length) { ${exit} }
      ${key} = ${keys}[${control}++];
      ${value} = typeof ${key} === "string" ? ${byKey(writer, "t, k", "t[k]")}(${table}, ${key}) : ${table}.${OTHERS}?.following(${key}) ?? rawGet(${table}, ${key});
    } while (${value} === undefined);`,
  };
}

/** A frame that waits inside the loop needs to know how it walks, and a direct walk relies on the types. */
function keepWalk({ waitSites, pc }: Writer, first: number, lastPc: number, hasKeys: boolean): void {
  const [, table, control] = loopRegisters(first);
  const way = `i${first}`;
  waitSites.keep({ code: way, holds: "number" }, pc, lastPc);
  waitSites.keep({ code: table, holds: "object", when: way }, pc, lastPc);
  waitSites.keep({ code: control, holds: "count", when: way }, pc, lastPc);
  if (hasKeys) waitSites.keep({ code: `w${first}`, holds: "keys" }, pc, lastPc);
}

/** `pairs` and `ipairs` are recognised when the loop starts, and the table is then walked directly. */
export function iteratorLoop(writer: Writer, callPc: number): LoopCode {
  const { proto, pc } = writer;
  const { A, C: wanted } = proto.code[callPc];
  const [step, table, control, key, value] = loopRegisters(A);
  const name = iteratorName(writer, A);
  writer.forgetKinds();
  if (name !== "gmatch") keepWalk(writer, A, callPc, name !== "ipairs");
  writer.pc = callPc;
  const invoke = writer.waitFor(`${calleeOf({ code: step }, false)}(d,${table},${control})`);
  const advance = receive(writer, A + 3, wanted, invoke);
  const byCalling = (exit: string): string => `${advance}if(${key}===undefined){${exit}}${control}=${key};`;
  writer.pc = pc;
  if (name === "gmatch") return { prepare: "", turn: byCalling };
  // Libraries choose between the two as they run, as in `for k, v in iterate(t)`.
  const walks = [name !== "pairs" && name !== "next" && listWalk(writer, A), name !== "ipairs" && tableWalk(writer, A)];

  // Which of the walks is taken, from 1, or 0 for none.
  const way = writer.temporary(`i${A}`);
  writer.temporary(value);
  const forgetKeys = walks[1] && writer.surroundings.inspectable ? `w${A} = undefined;` : "";
  const clearOthers = Array.from({ length: wanted - 2 }, (_, i) => `r${A + 5 + i} = undefined;`).join("");
  const isTable = all(is({ code: table }, "object"), `${table}.${META} !== THREAD`);
  const ways = walks.filter((walk) => walk !== false);
  const starts = ways.map(({ when, start }, at) => `if (${when} && ${isTable}) { ${way} = ${at + 1}; ${start} }`);
  return {
    prepare: `${way} = 0; ${forgetKeys}${starts.join(" else ")}`,
    turn: (exit) => {
      const turns = ways.map(({ turn }, at) => `if (${way} === ${at + 1}) { ${turn(exit)} ${clearOthers} } else `);
      return `${turns.join("")}{ ${byCalling(exit)} }`;
    },
  };
}
