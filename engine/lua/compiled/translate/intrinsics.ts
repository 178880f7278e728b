// Short cuts for the commonest cases of the commonest library functions. A call is a candidate by its name, and takes
// the short cut only if the function really is the library's and the arguments fit; otherwise it is an ordinary call.

import { Op } from "../../bytecode.ts";
import { ITEMS, META } from "../layout.ts";
import { canAppend, notNil } from "./tables.ts";
import { all, is, type Operand, truthy, type Writer } from "./writer.ts";

export interface Shortcut {
  when: string;
  /** Code for each result. */
  results: string[];
  /** A statement to run first. */
  effect?: string;
}

interface Intrinsic {
  name: string;
  write?(values: Operand[], writer: Writer): Shortcut | undefined;
  /** For a call that ends in `...`, which `values` leaves out. `wanted` is negative where all results are. */
  withVarargs?(values: Operand[], wanted: number): Shortcut | undefined;
}

function numeric(name: string, count: number, write: (...values: string[]) => string): Intrinsic {
  return {
    name: `math.${name}`,
    write: (values) =>
      values.length === count
        ? {
            when: all(...values.map((value) => is(value, "number"))),
            results: [write(...values.map(({ code }) => code))],
          }
        : undefined,
  };
}

function isWalkedRaw(value: Operand): string {
  return all(is(value, "object"), `${value.code}.${META}.walksRaw`);
}

/** Whether the call's result is tested at once, as in `if next(t)` and `if next(t) == nil`, and not kept in a local. */
function isTested({ proto, pc, scope }: Writer): boolean {
  const { A, C } = proto.code[pc];
  const { opcode } = proto.code[pc + 1];
  const tests = opcode === Op.Test || opcode === Op.Equal || opcode === Op.Not;
  const results = C - 1;
  return tests && results === 1 && scope.active[pc + 1].length <= A;
}

/** Each JavaScript throw costs as much as a hundred calls, so this jumps to the function's own handler. */
function raise({ code }: Operand, writer: Writer): string {
  return `{p=${writer.pc};${writer.temporary("e")}=new LuaError(${code});break E}`;
}

const LIST: Intrinsic[] = [
  numeric("floor", 1, (a) => `Math.floor(${a})`),
  numeric("ceil", 1, (a) => `Math.ceil(${a})`),
  numeric("abs", 1, (a) => `Math.abs(${a})`),
  numeric("sqrt", 1, (a) => `Math.sqrt(${a})`),
  numeric("sin", 1, (a) => `sin(${a})`),
  numeric("cos", 1, (a) => `cos(${a})`),
  numeric("min", 2, (a, b) => `${b}<${a}?${b}:${a}`),
  numeric("max", 2, (a, b) => `${b}>${a}?${b}:${a}`),
  {
    name: "type",
    write: ([value]) => {
      const v = value?.code;
      const name = `typeof ${v}==="object"?${v}.${META}===THREAD?"thread":"table":${v}===undefined?"nil":typeof ${v}`;
      return value && { when: "true", results: [name] };
    },
  },
  {
    name: "setmetatable",
    write: ([table, metatable], writer) =>
      metatable && {
        when: all(
          is(table, "object"),
          `${table.code}.${META} === NO_META`,
          is(metatable, "object"),
          `((m = ${metatable.code}[AS_META]) !== undefined || ${metatable.code}.${META} !== THREAD && ${metatable.code} !== ${table.code})`,
        ),
        effect: `${writer.barrier(table.code)}${table.code}.${META} = m ?? metaFor(${metatable.code});`,
        results: [table.code],
      },
  },
  {
    name: "getmetatable",
    write: ([table]) =>
      table && {
        when: all(is(table, "object"), `(m = ${table.code}.${META}).isOpen`),
        results: ["m.metatable ?? undefined"],
      },
  },
  {
    name: "select",
    withVarargs: ([which, surplus], wanted) => {
      if (!which || surplus) return undefined;
      if (which.kind === "string") return { when: `${which.code}==="#"`, results: ["v.length"] };
      const when = all(is(which, "number"), `(m=${which.code})>=1&&(m|0)===m`);
      return wanted < 0 ? undefined : { when, results: Array.from({ length: wanted }, (_, at) => `v[m+${at - 1}]`) };
    },
  },
  {
    name: "assert",
    write: (values, writer) => {
      const [condition, message] = values;
      const results = values.map(({ code }) => code);
      if (!message) return condition && { when: truthy(condition), results };
      return { when: "true", effect: `if(!${truthy(condition)})${raise(message, writer)}`, results };
    },
  },
  {
    name: "error",
    write: ([value], writer) => value && { when: "true", effect: raise(value, writer), results: [] },
  },
  {
    name: "pairs",
    write: ([table], { unit, surroundings }) =>
      table && {
        when: isWalkedRaw(table),
        results: [unit.refer(surroundings.original("next")), table.code, "undefined"],
      },
  },
  {
    name: "ipairs",
    write: ([table], { unit, surroundings }) =>
      table && { when: isWalkedRaw(table), results: [unit.refer(surroundings.nextItem()), table.code, "0"] },
  },
  {
    name: "next",
    write: (values, writer) =>
      values.length === 1 && isTested(writer)
        ? { when: isWalkedRaw(values[0]), results: [`peek(${values[0].code})`] }
        : undefined,
  },
  {
    name: "table.insert",
    write: ([table, value, surplus], writer) => {
      if (!value || surplus) return undefined;
      const fits = `(m=${table.code}.${ITEMS},${canAppend(table.code, "(m.length+1)")})`;
      return {
        when: all(is(table, "object"), notNil(value), fits),
        effect: `${writer.barrier(table.code)}m[m.length]=${value.code};`,
        results: [],
      };
    },
  },
];

/** By the last part of the name, since games keep these in locals. */
export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map(
  LIST.map((intrinsic) => [intrinsic.name.replace(/.*\./, ""), intrinsic]),
);
