// Guesses what a call's function is, by following variables back to where they were given their value. A guess only
// chooses which fast path is written: the code checks it.
import { lastWriter, localAt, Op, type Proto } from "../../bytecode.ts";
import { writtenOrigin } from "../../naming.ts";

export interface Guess {
  /** The key that it was read from, as with `floor` after `local down = math.floor`, or else its variable's name. */
  name: string;
  kind: "closure" | "method" | "other";
}

function fromUpvalue(proto: Proto, index: number): Guess {
  const { name, fromRegister, index: outer } = proto.upvalues[index];
  if (!proto.parent) return { name, kind: "other" };
  if (!fromRegister) return fromUpvalue(proto.parent, outer);
  // A `local function` sees itself before it is in scope.
  const isOwn = !localAt(proto.parent, outer, proto.madeAt);
  return isOwn ? { name, kind: "closure" } : guess(proto.parent, outer, proto.madeAt);
}

/** For the value that a register has at `pc`. */
export function guess(proto: Proto, register: number, pc: number): Guess {
  const local = localAt(proto, register, pc);
  const at = lastWriter(proto, register, local?.start ?? pc);
  const { opcode, A, B } = proto.code[at] ?? {};
  if (opcode === Op.Move) return guess(proto, B, at);
  if (opcode === Op.GetUpvalue) return fromUpvalue(proto, B);
  if (opcode === Op.Closure) return { name: "", kind: "closure" };
  const isRead = A === register && (opcode === Op.GetField || opcode === Op.GetUpvalueField || opcode === Op.Self);
  const name = isRead ? writtenOrigin(proto, at)?.name : local?.name;
  return { name: name ?? "", kind: opcode === Op.Self ? "method" : "other" };
}
