// Table constructors. Bytecode makes an empty table and fills it; here the table is made last, with all its fields at
// once, by a constructor that tables with the same keys share. So the JIT sees one shape, with its numbers unboxed.
import {
  constantString,
  type Instruction,
  jumpTarget,
  LIST_BATCH,
  lastWriter,
  lastWritten,
  Op,
  type Proto,
} from "../../bytecode.ts";
import { notNil } from "./tables.ts";
import type { Writer } from "./writer.ts";

/** Fields beyond these are stored one by one. */
const MAX_SHAPE_KEYS = 64;
const FEW_NAMES = 8;

interface Plan {
  keys: string[];
  values: string[];
  /** The instruction at which the table is made. */
  lastPc: number;
}

/** Enough to tell one function's objects from another's. */
function namesIn(proto: Proto): string[] {
  return proto.constants.filter((constant) => typeof constant === "string").slice(0, FEW_NAMES);
}

export class Constructors {
  /** By the pc of each instruction that a constructor has taken over. */
  private readonly plans = new Map<number, Plan>();

  constructor(private readonly writer: Writer) {}

  /** Finds the stores that directly follow `NewTable`. Until it is in a local, nothing else can see the table. */
  private plan(start: number): Plan {
    const { proto, scope } = this.writer;
    const register = proto.code[start].A;
    const plan: Plan = { keys: [], values: [], lastPc: start };
    let reach = start;
    for (let pc = start + 1; scope.active[pc].length <= register && plan.keys.length < MAX_SHAPE_KEYS; pc++) {
      const instruction = proto.code[pc];
      const { opcode, A, B, C } = instruction;
      const isStore = opcode === Op.SetField || opcode === Op.SetList;
      if (isStore && A === register) {
        const key = opcode === Op.SetField ? constantString(proto, B) : undefined;
        if (reach > pc || (opcode === Op.SetField ? key === undefined : C !== 1)) break;
        if (key !== undefined) plan.keys.push(key);
        plan.lastPc = pc;
        this.plans.set(pc, plan);
        if (opcode === Op.SetList) break;
      } else if (this.endsConstructor(instruction, register)) break;
      const target = jumpTarget(proto, pc);
      if (target !== undefined && target <= pc) break;
      reach = Math.max(reach, target ?? 0);
    }
    return plan;
  }

  /** Inside a constructor, everything works on the registers above the table's, or only reads locals. */
  private endsConstructor(instruction: Instruction, register: number): boolean {
    const { opcode, A, B, C } = instruction;
    switch (opcode) {
      case Op.Jump:
      case Op.ExtraArgument:
        return false;
      case Op.Equal:
      case Op.Less:
      case Op.LessOrEqual:
        return B === register || C === register;
      case Op.Test:
        return A === register;
      case Op.SetField:
      case Op.SetList:
        return A < register;
      default:
        return A <= register || lastWritten(instruction) < A;
    }
  }

  newTable({ A }: Instruction): string {
    const plan = this.plan(this.writer.pc);
    this.writer.waitSites.leaveOut(`r${A}`, this.writer.pc, plan.lastPc);
    return plan.lastPc === this.writer.pc ? this.make(A, plan, undefined) : "";
  }

  /** Undefined unless the store is part of a constructor. */
  setField({ A, C }: Instruction): string | undefined {
    const { writer } = this;
    const plan = this.plans.get(writer.pc);
    if (!plan) return undefined;
    const value = writer.operand(C);
    const isLast = plan.lastPc === writer.pc;
    const held = isLast || "value" in value ? value.code : writer.temporary(`c${A}_${plan.values.length}`);
    plan.values.push(held);
    if (isLast) return this.make(A, plan, undefined);
    if (held !== value.code) writer.waitSites.keep({ code: held, holds: "value" }, writer.pc, plan.lastPc);
    return held === value.code ? "" : `${held}=${value.code};`;
  }

  setList({ A, B, C }: Instruction): string {
    const { writer } = this;
    const values = writer.range(A + 1, B);
    const items = B === 0 ? writer.openArray(A + 1) : `[${values.map(({ code }) => code)}]`;
    const plan = this.plans.get(writer.pc);
    const batch = C || writer.proto.code[writer.pc + 1].Ax;
    if (!plan) return `setList(r${A},${(batch - 1) * LIST_BATCH},${items});`;
    if (B === 0) return this.make(A, plan, `trimmed(${items})`);
    const isWhole = notNil(values[B - 1]);
    return this.make(A, plan, isWhole === "true" ? items : `(m=${items},${isWhole}?m:trimmed(m))`);
  }

  /** What is stored in the local that the table is about to be: `local ship = {} ship.x = 0`. */
  private expectedKeys(register: number): string[] {
    const { proto, pc } = this.writer;
    const local = proto.locals.find((each) => each.register === register && each.start > pc);
    if (!local || lastWriter(proto, register, local.start) !== pc) return [];
    const keys = new Set<string | undefined>();
    for (const { opcode, A, B } of proto.code.slice(local.start, local.end)) {
      if (opcode === Op.SetField && A === register) keys.add(constantString(proto, B));
    }
    return [...keys].filter((key) => key !== undefined).slice(0, MAX_SHAPE_KEYS);
  }

  private make(register: number, { keys, values }: Plan, items: string | undefined): string {
    const { writer } = this;
    const { proto, surroundings, unit } = writer;
    const isBare = keys.length === 0 && items === undefined;
    const expected = isBare ? this.expectedKeys(register) : [];
    // `{}` may become anything. Where it is likely to become an object, a shape of its own learns how large.
    const isObject = expected.length > 0 || (isBare && proto.constants.includes("setmetatable"));
    const stamp = surroundings.keepsStates ? ["S.epoch"] : [];
    if (keys.length === 0 && !isObject)
      return writer.assign(register, `new List(${[items ?? "[]", ...stamp]})`, "object");
    const shape = unit.shape(keys, isObject && expected.length === 0 ? namesIn(proto) : expected);
    return writer.assign(register, `new ${shape}(${[items ?? "N", ...values, ...stamp]})`, "object");
  }
}
