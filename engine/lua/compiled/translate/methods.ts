// What the translator finds out about classes, for families.ts.
import { constantString, type Instruction, jumpTarget, lastWriter, localAt, Op, type Proto } from "../../bytecode.ts";
import { reads } from "./wait-sites.ts";
import type { Writer } from "./writer.ts";

const CONSTRUCTOR_NAME = /^_*(new|init|initiali[sz]e|construct(or)?|create)_*$/i;

/** The fields of its object that a method assigns to. */
export interface Assignments {
  assigned: string[];
  /** Those that it always assigns, if it is a constructor. */
  initial: string[];
}

function isObject(proto: Proto, register: number, pc: number, isConstructor: boolean): boolean {
  const name = localAt(proto, register, pc)?.name;
  // `function Ship.new() local ship = setmetatable({ x = 0 }, Ship) ship.y = 0 end`
  const isLiteral = (): boolean =>
    proto.code[lastWriter(proto, register, pc)]?.opcode === Op.NewTable && proto.constants.includes("setmetatable");
  return name === "self" || (isConstructor && register >= proto.parameterCount && (name !== undefined || isLiteral()));
}

function assignmentsOf(proto: Proto, isConstructor: boolean): Assignments {
  const found: Assignments = { assigned: [], initial: [] };
  let skippedUntil = 0;
  for (const [pc, { opcode, A, B }] of proto.code.entries()) {
    const key = opcode === Op.SetField ? constantString(proto, B) : undefined;
    if (key !== undefined && !key.startsWith("__") && isObject(proto, A, pc, isConstructor)) {
      found.assigned.push(key);
      if (isConstructor && pc >= skippedUntil) found.initial.push(key);
    }
    skippedUntil = Math.max(skippedUntil, jumpTarget(proto, pc) ?? 0);
  }
  return found;
}

/** The statement that notes `function Class:method()`, if the store is one at a file's top level. */
export function definition(writer: Writer, { A, B, C }: Instruction): string {
  const { proto, pc, unit } = writer;
  const [made, name] = [proto.code[pc - 1], constantString(proto, B)];
  if (proto.parent || made?.opcode !== Op.Closure || made.A !== C || name === undefined) return "";
  const method = proto.children[made.Bx];
  const isConstructor = CONSTRUCTOR_NAME.test(name);
  if (!isConstructor && method.locals[0]?.name !== "self") return "";
  const [table, value] = [writer.register(A), writer.register(C)];
  if (value.kind !== "function") return "";
  return `S.families.define(${table.code}, ${value.code}, ${unit.refer(assignmentsOf(method, isConstructor))});`;
}

/** A table that nothing else has seen yet, so that another may take its place. */
export interface FreshTable {
  registers: number[];
  keys: string[];
}

/** For the argument in `setmetatable({ x = x }, class)`, and in `local self = {} setmetatable(self, class)`. */
export function freshTable({ proto, pc, scope, form, surroundings }: Writer, argument: number): FreshTable | undefined {
  // The debugger can reach it.
  if (surroundings.live && form === "twin") return undefined;
  const copiedAt = lastWriter(proto, argument, pc);
  const isCopy = proto.code[copiedAt]?.opcode === Op.Move;
  const register = isCopy ? proto.code[copiedAt].B : argument;
  const start = lastWriter(proto, register, pc);
  if (proto.code[start]?.opcode !== Op.NewTable || start > copiedAt || scope.active[pc][register]?.boxed)
    return undefined;
  const keys = new Set<string>();
  for (const [at, instruction] of proto.code.entries()) {
    const target = jumpTarget(proto, at) ?? -1;
    const isBetween = at > start && at < pc;
    const entersMidway = !isBetween && target > start && target <= pc;
    const skipsCopy = at < copiedAt && target > copiedAt && target <= pc;
    if (entersMidway || skipsCopy) return undefined;
    if (!isBetween || at === copiedAt) continue;
    const { opcode, A, B, C } = instruction;
    const key = opcode === Op.SetField && A === register && C !== register ? constantString(proto, B) : undefined;
    if (key !== undefined) keys.add(key);
    else if (reads(instruction, register) || (isCopy && opcode === Op.Closure)) return undefined;
  }
  return { registers: isCopy ? [argument, register] : [argument], keys: [...keys] };
}
