// Translates a function's instructions, in order, into the steps that flow.ts arranges. Each pc has two steps: the
// instruction, and after it the top of the `for` loop that it starts, or the return from a flat call (recursion.ts).

import { type Instruction, jumpTarget, Op } from "../../bytecode.ts";
import { allocationBy, showVariables } from "./allocations.ts";
import { call, closure, leave, receive, varargs } from "./calls.ts";
import { Constructors } from "./constructors.ts";
import { arrange, type Step } from "./flow.ts";
import { countingLoop, iteratorLoop, type LoopCode } from "./loops.ts";
import { definition } from "./methods.ts";
import { arithmetic, comparison, concatenation, length } from "./operators.ts";
import { flatCall } from "./recursion.ts";
import { readField, readMethod, writeField } from "./tables.ts";
import type { Wait } from "./wait-sites.ts";
import { constant, type Operand, truthy, type Writer } from "./writer.ts";

const stepOf = (pc: number): number => 2 * pc;
const loopTopOf = (pc: number): number => 2 * pc + 1;
const pcOf = (step: number): number => step >> 1;

export class Body {
  /** For a resumable twin: the step at which it starts for each wait, by the wait's key. */
  readonly entries = new Map<number, number>();
  private readonly steps: (Step | undefined)[] = [];
  private readonly targets = new Set<number>();
  private readonly longLoops = new Map<number, string | undefined>();
  private readonly constructors: Constructors;

  constructor(private readonly writer: Writer) {
    this.constructors = new Constructors(writer);
    for (const pc of writer.proto.code.keys()) this.targets.add(jumpTarget(writer.proto, pc) ?? -1);
  }

  /** A `resumable` twin starts by waiting at the step in the variable `entry`. */
  translate(resumable = false): string {
    const { writer } = this;
    const { code } = writer.proto;
    for (let pc = 0; pc < code.length; pc++) {
      writer.pc = pc;
      const isLoopBody = this.longLoops.has(loopTopOf(pc - 1));
      if (this.targets.has(pc) && !(isLoopBody && this.onlyLoopJumpsTo(pc))) writer.forgetKinds();
      for (const local of writer.scope.active[pc]) if (local.start === pc) writer.fixKind(local);
      const hook = this.liveHook();
      const [step, afterCall] = flatCall(writer, code[pc], loopTopOf(pc)) ?? [this.step(code[pc])];
      if (afterCall) this.steps[loopTopOf(pc)] = afterCall;
      this.steps[stepOf(pc)] = hook ? { ...step, write: (jump) => hook + step.write(jump) } : step;
      // A test has taken the jump after it.
      if (code[pc].opcode >= Op.Equal && code[pc].opcode <= Op.TestSet) pc++;
    }
    const turn = (at: number): string => {
      const isLong = this.longLoops.get(at);
      return `${isLong ? `if(${isLong})` : ""}p=${pcOf(at)},turn();${showVariables(writer, pcOf(at))}`;
    };
    if (writer.form === "flat") return arrange(this.steps, turn, "0");
    if (!resumable) return arrange(this.steps, turn, writer.entry === undefined ? 0 : this.stepAt(writer.entry));
    // This also visits the waits that it adds, for the rest of a concatenation.
    for (const wait of writer.waitSites.waits.values()) this.addEntry(wait);
    return arrange(this.steps, turn, "entry");
  }

  private addEntry(wait: Wait): void {
    const { writer } = this;
    writer.pc = wait.pc;
    writer.forgetAllKinds();
    const waiting = `p=${wait.pc};x=${writer.yielding()};`;
    const [first, ...rest] = this.resumption(wait);
    this.entries.set(wait.key, this.steps.length);
    this.steps.push({ ...first, isEntry: true, write: (jump) => waiting + first.write(jump) }, ...rest);
  }

  /**
   * The rest of an instruction whose call has answered `x`. The instruction's own code cannot serve, since it would
   * try its fast path again, which the metamethod that it was waiting for may have opened.
   */
  private resumption({ pc, part }: Wait): Step[] {
    const { writer } = this;
    const instruction = writer.proto.code[pc];
    const { opcode, A, B, C } = instruction;
    const goOn = (code: string, step = stepOf(pc + 1)): Step => ({ target: step, write: (jump) => code + jump });
    const next = (code: string): Step[] => [goOn(code + writer.declare(pc, pc + 1))];
    switch (opcode) {
      case Op.Equal:
      case Op.Less:
      case Op.LessOrEqual:
        return [this.test("x", A), goOn("", stepOf(pc + 2))];
      case Op.IteratorCall: {
        const body = jumpTarget(writer.proto, pc + 1) as number;
        const results = receive(writer, A + 3, C, "x");
        return [
          { target: stepOf(pc + 2), write: (exit) => `${results}if(r${A + 3}===undefined){${exit}}` },
          goOn(`r${A + 2}=r${A + 3};${writer.declare(body - 1, body)}`, stepOf(body)),
        ];
      }
      case Op.Call:
        return next(receive(writer, A, C - 1, "x"));
      case Op.SetField:
      case Op.SetUpvalueField:
        return next("");
      case Op.Concat:
        return next(part === B ? writer.assign(A, "x") : `r${part}=x;${this.restOfConcatenation(instruction, part)}`);
      default:
        return next(writer.assign(A, "x"));
    }
  }

  /** The pairs to the left of `last`. They wait with the records that they have in the instruction's own code. */
  private restOfConcatenation({ A, B }: Instruction, last: number): string {
    const { writer } = this;
    let code = "";
    for (let left = last - 1; left >= B; left--) {
      code += writer.assign(
        left === B ? A : left,
        writer.waitFor(`concat(S,d,r${left},r${left + 1},${left - B})`, left),
      );
    }
    return code;
  }

  private onlyLoopJumpsTo(target: number): boolean {
    const { proto } = this.writer;
    const loopEnd = jumpTarget(proto, target - 1) as number;
    for (let pc = target; pc < loopEnd; pc++) if (jumpTarget(proto, pc) === target) return false;
    return true;
  }

  /** Under `live`, a top level notes its line for a code swap, and a twin offers the debugger each line and turn. */
  private liveHook(): string {
    const { form, surroundings, proto, pc } = this.writer;
    if (!surroundings.live || proto.hidden) return "";
    if (pc > 0 && proto.lines[pc] === proto.lines[pc - 1] && !this.targets.has(pc)) return "";
    if (form !== "twin") return proto.parent ? "" : `S.topLine=${proto.lines[pc]};`;
    // The debugger may have put any value in the snapshot.
    this.writer.forgetAllKinds();
    const takeBack = `[,${this.writer.localsInScope()}]=x`;
    return `if(S.debugger!==undefined&&S.debugger.reached(C,x=${this.writer.snapshot()})){yield[C,x];${takeBack}}`;
  }

  /** The step that a jump from here to `target` goes to. */
  private stepAt(target: number): number {
    const { proto, pc } = this.writer;
    if (proto.code[target].opcode !== Op.IteratorCall) return stepOf(target);
    // The compiler sends a jump that would land on another jump straight on, even into a `for` loop.
    const start = (jumpTarget(proto, target + 1) as number) - 1;
    return pc < start ? stepOf(start) : loopTopOf(start);
  }

  private jump(target: number, condition = "true", before = ""): Step {
    const { writer } = this;
    const at = this.stepAt(target);
    const taken = before + writer.declare(writer.pc, pcOf(at));
    if (condition === "true") return { target: at, write: (jump) => taken + jump };
    const otherwise = writer.declare(writer.pc, writer.pc + 2);
    return { target: at, write: (jump) => `if(${condition}){${taken}${jump}}${otherwise}` };
  }

  private test(condition: string, wanted: number, before?: string): Step {
    const { proto, pc } = this.writer;
    return this.jump(jumpTarget(proto, pc + 1) as number, wanted ? `(${condition})` : `!(${condition})`, before);
  }

  private loop({ prepare, turn, isLong }: LoopCode, lastPc: number): Step {
    const { writer } = this;
    const { pc } = writer;
    this.longLoops.set(loopTopOf(pc), isLong);
    const enter = writer.declare(pc, pc + 1);
    this.steps[loopTopOf(pc)] = { target: stepOf(lastPc + 1), write: (exit) => turn(exit) + enter };
    return { write: () => prepare };
  }

  private step(instruction: Instruction): Step {
    const { writer } = this;
    const { opcode, A, B, C } = instruction;
    const { proto, pc } = writer;
    const target = jumpTarget(proto, pc) as number;
    switch (opcode) {
      case Op.Jump: {
        const startsLoop = proto.code[target].opcode === Op.IteratorCall && jumpTarget(proto, target + 1) === pc + 1;
        return startsLoop ? this.loop(iteratorLoop(writer, target), target + 1) : this.jump(target);
      }
      case Op.CountPrepare:
        return this.loop(countingLoop(writer, instruction, this.targets), target);
      case Op.CountLoop:
      case Op.IteratorLoop:
        writer.forgetKinds();
        return { target: loopTopOf(target - 1), write: (jump) => jump };
      case Op.Equal:
      case Op.Less:
      case Op.LessOrEqual:
        return this.test(comparison(writer, instruction), A);
      case Op.Test:
        return this.test(truthy(writer.register(A)), C);
      case Op.TestSet:
        return this.test(truthy(writer.register(B)), C, writer.write(writer.register(A), writer.register(B).code));
    }
    if (opcode === Op.LoadBoolean && C) return this.jump(target, "true", writer.assign(A, `${B !== 0}`, "other"));
    const code = allocationBy(writer, instruction) + this.statement(instruction) + writer.declare(pc, pc + 1);
    return { write: () => code };
  }

  private statement(instruction: Instruction): string {
    const { writer, constructors } = this;
    const { opcode, A, B, C, Bx } = instruction;
    const { proto, pc } = writer;
    const copy = ({ code, kind }: Operand): string => writer.assign(A, code, kind);
    switch (opcode) {
      case Op.Move:
        return copy(writer.register(B));
      case Op.LoadConstant:
        return copy(constant(proto.constants[Bx]));
      case Op.LoadFarConstant:
        return copy(constant(proto.constants[proto.code[pc + 1].Ax]));
      case Op.LoadBoolean:
        return copy(constant(B !== 0));
      case Op.LoadNil:
        return Array.from({ length: B + 1 }, (_, i) => writer.assign(A + i, "undefined", "other")).join("");
      case Op.GetUpvalue:
        return copy(writer.upvalue(B));
      case Op.SetUpvalue:
        return writer.write(writer.upvalue(B), writer.register(A).code);
      case Op.GetUpvalueField:
        return writer.assign(A, readField(writer, writer.upvalue(B), writer.operand(C)));
      case Op.GetField:
        return writer.assign(A, readField(writer, writer.register(B), writer.operand(C)));
      case Op.SetUpvalueField:
        return writeField(writer, writer.upvalue(A), writer.operand(B), writer.operand(C));
      case Op.SetField:
        return (
          constructors.setField(instruction) ??
          definition(writer, instruction) + writeField(writer, writer.register(A), writer.operand(B), writer.operand(C))
        );
      case Op.NewTable:
        return constructors.newTable(instruction);
      case Op.SetList:
        return constructors.setList(instruction);
      case Op.Self:
        return readMethod(writer, instruction);
      case Op.Not:
        return writer.assign(A, `!${truthy(writer.register(B))}`, "other");
      case Op.Length:
        return length(writer, instruction);
      case Op.Concat:
        return concatenation(writer, instruction);
      case Op.Call:
      case Op.TailCall:
        return call(writer, instruction);
      case Op.Return:
        return leave(writer, instruction);
      case Op.Vararg:
        return varargs(writer, instruction);
      case Op.Closure:
        return closure(writer, instruction);
      case Op.IteratorCall:
      case Op.ExtraArgument:
        return "";
      default:
        return arithmetic(writer, instruction);
    }
  }
}
