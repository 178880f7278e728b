// Which variables a twin needs to go on from each place where it waits (see frames.ts). Only live ones are listed, so
// that a record holds no garbage, and is the same however the function came to be there.

import { type Instruction, lastWritten, Op, type Proto } from "../../bytecode.ts";
import { PARTS } from "../convention.ts";
import type { Holds, Slot } from "../frames.ts";
import type { Scope } from "./variables.ts";

export interface Wait {
  key: number;
  pc: number;
  /** In a concatenation, the left register of the pair that is being joined. */
  part: number;
  slots: Slot[];
}

interface Span {
  slot: Slot | { code: string; holds: undefined };
  first: number;
  last: number;
}

export function reads({ opcode, A, B, C }: Instruction, register: number): boolean {
  switch (opcode) {
    case Op.Move:
    case Op.Negate:
    case Op.BitNot:
    case Op.Not:
    case Op.Length:
    case Op.TestSet:
      return register === B;
    case Op.GetUpvalueField:
      return register === C;
    case Op.SetUpvalue:
    case Op.Test:
      return register === A;
    case Op.SetField:
      return register === A || register === B || register === C;
    case Op.Concat:
      return register >= B && register <= C;
    case Op.Call:
    case Op.TailCall:
      return register >= A && (B === 0 || register < A + B);
    case Op.Return:
      return register >= A && (B === 0 || register < A + B - 1);
    case Op.SetList:
      return register >= A && (B === 0 || register <= A + B);
    case Op.GetField:
    case Op.SetUpvalueField:
    case Op.Self:
    case Op.Equal:
    case Op.Less:
    case Op.LessOrEqual:
      return register === B || register === C;
    default:
      return opcode >= Op.Add && opcode <= Op.ShiftRight && (register === B || register === C);
  }
}

function writes(instruction: Instruction, register: number): boolean {
  return instruction.A <= register && register <= lastWritten(instruction);
}

export class WaitSites {
  readonly waits = new Map<number, Wait>();
  private readonly spans: Span[] = [];

  constructor(
    private readonly proto: Proto,
    private readonly scope: Scope,
  ) {}

  /** Says that from one pc to another, the code needs a variable that the bytecode does not show, or relies on its type. */
  keep(slot: Slot, first: number, last: number): void {
    this.spans.push({ slot, first, last });
  }

  /** Says that a register which the bytecode has written is yet to be given its value. */
  leaveOut(code: string, first: number, last: number): void {
    this.spans.push({ slot: { code, holds: undefined }, first, last });
  }

  /** `kindOf` gives what the translator knows of a register or an upvalue. */
  add(pc: number, part: number, kindOf: { register(at: number): Holds; upvalue(at: number): Holds }): Wait {
    const { proto, scope } = this;
    const key = pc * PARTS + part;
    const known = this.waits.get(key);
    if (known) return known;
    const slots = new Map<string, Slot>();
    const add = (slot: Slot): unknown => slots.set(slot.code, { ...slots.get(slot.code), ...slot });
    for (const [at, variable] of scope.upvalues.entries()) add({ code: `u${at}`, holds: kindOf.upvalue(at), variable });
    if (proto.isVararg) add({ code: "v", holds: "values" });
    for (let at = 0; at < proto.registerCount; at++) {
      const variable = scope.active[pc][at];
      const use = variable ? "value" : this.useOfTemporary(at, pc, part);
      const code = `${variable?.boxed ? "b" : "r"}${at}`;
      if (use) add({ code, holds: use === "value" ? kindOf.register(at) : use, variable });
    }
    for (const { slot, first, last } of this.spans) {
      if (pc < first || pc > last) continue;
      if (slot.holds) add(slot);
      else slots.delete(slot.code);
    }
    const wait = { key, pc, part, slots: [...slots.values()] };
    this.waits.set(wait.key, wait);
    return wait;
  }

  /** A temporary is used within its statement, where all jumps go forward, so its next mention says whether it is live. */
  private useOfTemporary(register: number, pc: number, part: number): Holds | undefined {
    const { code } = this.proto;
    const { opcode, A, B } = code[pc];
    if (opcode === Op.Self && register === A + 1) return "value";
    if (opcode === Op.Concat && register >= B) return register < part ? "value" : undefined;
    if (opcode === Op.IteratorCall || writes(code[pc], register)) return undefined;
    for (let at = pc + 1; at < code.length; at++) {
      if (this.scope.active[at].length > register) return "value";
      if (reads(code[at], register))
        return code[at].opcode === Op.SetList && code[at].A === register ? "object" : "value";
      // The jump that starts a `for ... in` goes to the call that writes the loop's variables.
      const call = code[at].opcode === Op.Jump ? code[at + 1 + code[at].sBx] : undefined;
      if (writes(code[at], register) || (call?.opcode === Op.IteratorCall && register > call.A + 2)) break;
    }
    return undefined;
  }
}
