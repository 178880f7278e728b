// Short cuts for the commonest cases of the commonest library functions. A call is a candidate by its name, and takes
// the short cut only if the function really is the library's and the arguments fit; otherwise it is an ordinary call.

import { MAX_CALL_VALUES } from "../../../cartridge/limits.ts";
import { constantString, Op } from "../../bytecode.ts";
import { FEW_VALUES } from "../convention.ts";
import { ITEMS, META } from "../layout.ts";
import { freshTable } from "./methods.ts";
import { canAppend, hasFlag, hasPart, notNil, putter } from "./tables.ts";
import { member } from "./unit.ts";
import { all, choose, constant, either, is, type Operand, truthy, type Writer } from "./writer.ts";

export interface Shortcut {
  when: string;
  /** Code for each result. */
  results: string[];
  /** Code for an array of the results, for a caller that takes them all. */
  list?: string;
  /** A statement to run first. */
  effect?: string;
}

interface Intrinsic {
  name: string;
  write?(values: Operand[], writer: Writer): Shortcut | undefined;
  /** For a call that ends in `...`, which `values` leaves out. `wanted` is negative where all results are. */
  withVarargs?(values: Operand[], wanted: number): Shortcut | undefined;
}

const MAX_COMPARED = 4;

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

/** `math.min` or `math.max`, of as many numbers as games mostly give. */
function extreme(name: string, sign: string): Intrinsic {
  return {
    name: `math.${name}`,
    write: (values) => {
      if (values.length < 2 || values.length > MAX_COMPARED) return undefined;
      const [first, ...others] = values.map(({ code }) => code);
      const steps = others.map((other) => `x = ${other} ${sign} x ? ${other} : x`);
      return { when: all(...values.map((value) => is(value, "number"))), results: [`(x = ${first}, ${steps})`] };
    },
  };
}

function isWalkedRaw(value: Operand): string {
  return hasFlag(value, "walksRaw");
}

function isWhole(value: Operand): string {
  if (typeof value.value === "number") return `${(value.value | 0) === value.value}`;
  return all(is(value, "number"), `(${value.code} | 0) === ${value.code}`);
}

/** Whether it is a position in the string that counts from its start. */
function isWithin(position: Operand, text: Operand): string {
  return all(isWhole(position), `${position.code} >= 1 && ${position.code} <= ${text.code}.length`);
}

/** The string that the call's one result is compared with at once, as in `if type(x) == "table"`. */
function comparedWith(writer: Writer): string | undefined {
  const { proto, pc } = writer;
  const { opcode, B, C } = proto.code[pc + 1];
  const isCompared = opcode === Op.Equal && isTested(writer) && [B, C].includes(proto.code[pc].A);
  return isCompared ? (constantString(proto, B) ?? constantString(proto, C)) : undefined;
}

function typeName({ code }: Operand, wanted: string | undefined): string {
  if (wanted === "table") return `typeof ${code} === "object" && ${code}.${META} !== THREAD ? "table" : ""`;
  const isJavaScripts = wanted === "number" || wanted === "string" || wanted === "function" || wanted === "boolean";
  return isJavaScripts ? `typeof ${code} === "${wanted}" ? "${wanted}" : ""` : `typeName(${code})`;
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

/** Statements that give the table the `Meta` in `m`. A new one is made over, in its class's shape: see families.ts. */
function adopt(table: Operand, writer: Writer): string {
  const asItIs = `${writer.barrier(table.code)}${table.code}.${META} = m;`;
  const fresh = freshTable(writer, writer.proto.code[writer.pc].A + 1);
  if (!fresh) return asItIs;
  const hasMaker = "(x = m.class.make ?? S.families.makerFor(m.class)) !== false";
  const isWorthIt = fresh.keys.length === 0 ? "true" : "m.class.hasFamilyShape === true";
  const copies = fresh.keys.map((key) => `x${member(key)} = ${table.code}${member(key)};`);
  const holders = fresh.registers.map((register) => `r${register} = `);
  return `if (${all(hasMaker, isWorthIt)}) { x = x(m); ${copies.join(" ")} ${holders.join("")}x; } else { ${asItIs} }`;
}

const LIST: Intrinsic[] = [
  numeric("floor", 1, (a) => `Math.floor(${a})`),
  numeric("ceil", 1, (a) => `Math.ceil(${a})`),
  numeric("abs", 1, (a) => `Math.abs(${a})`),
  numeric("sqrt", 1, (a) => `Math.sqrt(${a})`),
  numeric("sin", 1, (a) => `sin(${a})`),
  numeric("cos", 1, (a) => `cos(${a})`),
  extreme("min", "<"),
  extreme("max", ">"),
  {
    name: "tostring",
    write: ([value]) =>
      value && {
        when: either(is(value, "string"), is(value, "number")),
        results: [choose(is(value, "string"), value.code, `numberToText(${value.code})`)],
      },
  },
  {
    name: "rawequal",
    write: ([a, b]) => b && { when: "true", results: [`${a.code} === ${b.code}`] },
  },
  {
    name: "rawset",
    write: ([table, key, value], writer) =>
      value && {
        when: all(is(key, "object"), hasFlag(table, "storesRaw")),
        effect: `p = ${writer.pc}; ${putter(writer)}(d, ${table.code}, ${key.code}, ${value.code});`,
        results: [table.code],
      },
  },
  {
    name: "type",
    write: ([value], writer) => value && { when: "true", results: [typeName(value, comparedWith(writer))] },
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
        effect: `m ??= metaFor(${metatable.code}); ${adopt(table, writer)}`,
        results: [table.code],
      },
  },
  {
    name: "getmetatable",
    write: ([table]) =>
      table && {
        when: hasFlag(table, "isOpen"),
        results: ["m.metatable ?? undefined"],
      },
  },
  {
    name: "rawget",
    write: ([table, key]) =>
      key && {
        when: all(hasPart(table, META), "m !== THREAD"),
        results: [choose(is(key, "string"), `${table.code}[${key.code}]`, `rawGet(${table.code}, ${key.code})`)],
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
    write: ([table], { unit }) =>
      table && {
        when: isWalkedRaw(table),
        results: [unit.original("next"), table.code, "undefined"],
      },
  },
  {
    name: "ipairs",
    write: ([table], { unit }) => table && { when: isWalkedRaw(table), results: [unit.nextItem(), table.code, "0"] },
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
      const when = all(notNil(value), hasPart(table, ITEMS), canAppend(table.code, "(m.length + 1)"));
      return { when, effect: `${writer.barrier(table.code)}m[m.length] = ${value.code};`, results: [] };
    },
  },
  {
    name: "table.remove",
    // The item before the last must be there too, since the array may not end in a hole.
    write: ([table, surplus], writer) =>
      table && !surplus
        ? {
            when: all(hasPart(table, ITEMS), "m.length > 1 && m[m.length - 2] !== undefined"),
            effect: `${writer.barrier(table.code)}x = m.pop();`,
            results: ["x"],
          }
        : undefined,
  },
  {
    name: "table.sort",
    // A twin that takes over in the middle of a sort would ask again, of a list that may have changed.
    write: ([table, before], { form }) =>
      before && form === "plain"
        ? {
            when: all(
              is(before, "function"),
              hasPart(table, ITEMS),
              `m.length < 2 && ${table.code}.${META} !== THREAD`,
            ),
            results: [],
          }
        : undefined,
  },
  {
    name: "table.unpack",
    write: ([table, surplus], { proto, pc }) => {
      const { C } = proto.code[pc];
      if (!table || surplus) return undefined;
      return {
        when: all(hasPart(table, ITEMS), `m.length > 0 && m.length <= ${C === 0 ? FEW_VALUES : MAX_CALL_VALUES}`),
        list: "m",
        results: Array.from({ length: C - 1 }, (_, at) => `m[${at}]`),
      };
    },
  },
  {
    name: "string.sub",
    write: ([text, first, last = { code: `${text?.code}.length`, kind: "number" }]) =>
      first && {
        when: all(is(text, "string"), isWithin(first, text), isWhole(last), `${last.code} >= 0`),
        results: [
          `${first.code} === ${last.code} ? ${text.code}[${first.code} - 1] : ${text.code}.slice(${first.code} - 1, ${last.code})`,
        ],
      },
  },
  {
    name: "string.len",
    write: ([text]) => text && { when: is(text, "string"), results: [`${text.code}.length`] },
  },
  {
    name: "string.byte",
    write: ([text, position = constant(1), surplus]) =>
      text && !surplus
        ? {
            when: all(is(text, "string"), isWithin(position, text)),
            results: [`${text.code}.charCodeAt(${position.code} - 1)`],
          }
        : undefined,
  },
];

/** By the last part of the name, since games keep these in locals. */
export const INTRINSICS: ReadonlyMap<string, Intrinsic> = new Map(
  LIST.map((intrinsic) => [intrinsic.name.replace(/.*\./, ""), intrinsic]),
);
