// The flat form, for a function that has recursed past the stack's limit, such as a flood fill. Its twin would make a
// generator for each call. But outside a coroutine nothing can yield, so a call to itself can be a jump: the variables
// that are live go on `saved`, the step to come back to on `returns`, and each `return` takes them off again.
import { type Instruction, Op, type Proto } from "../../bytecode.ts";
import { MAX_FRAMES } from "../heap.ts";
import { call, receive } from "./calls.ts";
import { jumpInSwitch, type Step } from "./flow.ts";
import type { Writer } from "./writer.ts";

function mayCallItself({ opcode, B }: Instruction): boolean {
  return opcode === Op.Call && B > 0;
}

export function hasFlatForm(proto: Proto): boolean {
  return !proto.isVararg && proto.code.some(mayCallItself);
}

/** The steps before and after a call, of which the second is at `comeBack`; undefined for other instructions. */
export function flatCall(writer: Writer, instruction: Instruction, comeBack: number): [Step, Step] | undefined {
  if (writer.form !== "flat" || !mayCallItself(instruction)) return undefined;
  const { A, B, C } = instruction;
  const { proto, pc } = writer;
  const live = writer.liveVariables().filter((name) => !name.startsWith("u"));
  const parameters = Array.from({ length: proto.parameterCount }, (_, at) => {
    return `r${at} = ${at < B - 1 ? `r${A + 1 + at}` : "undefined"};`;
  });
  const descend = `
    p = ${pc};
    turn();
    if (returns.length >= ${MAX_FRAMES}) throw engineError("stack overflow");
    returns.push(${comeBack});
    ${live.map((name) => `saved[top++] = ${name};`).join(" ")}
    ${parameters.join(" ")}
    ${writer.declare(-1, 0)}
    ${jumpInSwitch("0")}`;
  const ordinary = call(writer, instruction) + writer.declare(pc, pc + 1);
  const restore = [...live].reverse().map((name) => `${name} = saved[--top];`);
  const resume = restore.join(" ") + receive(writer, A, C - 1, "x") + writer.declare(pc, pc + 1);
  return [
    { target: comeBack + 1, write: (jump) => `if (r${A} === self) { ${descend} } ${ordinary}${jump}` },
    { isEntry: true, write: () => resume },
  ];
}
