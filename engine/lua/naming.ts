// Bytecode has registers where the source had names. This works the names out again, for messages and tracebacks.
import { constantString, FIRST_CONSTANT, jumpTarget, lastWriter, localAt, Op, type Proto } from "./bytecode.ts";

export interface Origin {
  kind: "local" | "upvalue" | "global" | "field" | "method";
  name: string;
  /** For a field, where its table came from. */
  owner?: Origin;
}

function keyName(proto: Proto, operand: number, pc: number): string {
  if (operand >= FIRST_CONSTANT) return constantString(proto, operand) ?? "?";
  // A function with more than 256 constants loads the later ones into a register first.
  const load = localAt(proto, operand, pc) ? undefined : proto.code[lastWriter(proto, operand, pc)];
  const constant = load?.opcode === Op.LoadConstant ? proto.constants[load.Bx] : undefined;
  return typeof constant === "string" ? constant : "?";
}

function upvalueOrigin(proto: Proto, index: number): Origin {
  return { kind: "upvalue", name: proto.upvalues[index].name };
}

function fieldOrigin(owner: Origin | undefined, name: string): Origin {
  return owner?.name === "_ENV" ? { kind: "global", name } : { kind: "field", name, owner };
}

/** Where the value in a register probably came from: a branch may have skipped the instruction found. */
export function likelyOrigin(proto: Proto, register: number, pc: number): Origin | undefined {
  const local = localAt(proto, register, pc);
  if (local) return { kind: "local", name: local.name };
  const at = lastWriter(proto, register, pc);
  return at < 0 ? undefined : writtenOrigin(proto, at);
}

/** Where the value that an instruction gives came from. */
export function writtenOrigin(proto: Proto, at: number): Origin | undefined {
  const { opcode, A, B, C } = proto.code[at];
  switch (opcode) {
    case Op.Move:
      return B < A ? likelyOrigin(proto, B, at) : undefined;
    case Op.GetUpvalue:
      return upvalueOrigin(proto, B);
    case Op.GetUpvalueField:
      return fieldOrigin(upvalueOrigin(proto, B), keyName(proto, C, at));
    case Op.GetField:
      return fieldOrigin(likelyOrigin(proto, B, at), keyName(proto, C, at));
    case Op.Self:
      return { kind: "method", name: keyName(proto, C, at) };
    default:
      return undefined;
  }
}

function certainOrigin(proto: Proto, register: number, pc: number): Origin | undefined {
  if (register >= FIRST_CONSTANT) return undefined;
  const writer = localAt(proto, register, pc) ? -1 : lastWriter(proto, register, pc);
  for (let at = 0; at < writer; at++) {
    const target = jumpTarget(proto, at) ?? 0;
    if (writer < target && target <= pc) return undefined;
  }
  return likelyOrigin(proto, register, pc);
}

/** The operands that an instruction's error can blame: registers, or an upvalue. */
export function blamedOperands(proto: Proto, pc: number): { upvalue?: number; registers: number[] } {
  const { opcode, A, B, C } = proto.code[pc];
  switch (opcode) {
    case Op.GetUpvalueField:
      return { upvalue: B, registers: [] };
    case Op.SetUpvalueField:
      return { upvalue: A, registers: [] };
    case Op.SetField:
    case Op.Call:
    case Op.TailCall:
      return { registers: [A] };
    case Op.GetField:
    case Op.Self:
    case Op.Negate:
    case Op.BitNot:
    case Op.Length:
      return { registers: [B] };
    case Op.Concat:
      return { registers: Array.from({ length: C - B + 1 }, (_, offset) => B + offset) };
    default:
      return { registers: opcode >= Op.Add && opcode <= Op.ShiftRight ? [B, C] : [] };
  }
}

/** Where an instruction's operand came from, by its place in `blamedOperands`. */
export function operandOrigin(proto: Proto, pc: number, operand: number): Origin | undefined {
  const { upvalue, registers } = blamedOperands(proto, pc);
  if (upvalue !== undefined) return upvalueOrigin(proto, upvalue);
  return operand < registers.length ? certainOrigin(proto, registers[operand], pc) : undefined;
}

/** The name that a function was defined under, such as `move` or `Player.update`. */
export function definedName(proto: Proto): string | undefined {
  const { parent } = proto;
  if (!parent) return undefined;
  const pc = proto.madeAt;
  const register = parent.code[pc].A;
  const local = localAt(parent, register, pc + 1);
  if (local) return local.name;
  const { opcode, A, B, C } = parent.code[pc + 1];
  if (opcode === Op.SetUpvalue && A === register) return parent.upvalues[B].name;
  if ((opcode !== Op.SetField && opcode !== Op.SetUpvalueField) || C !== register) return undefined;
  const key = keyName(parent, B, pc);
  const owner = opcode === Op.SetField ? likelyOrigin(parent, A, pc) : upvalueOrigin(parent, A);
  if (key === "?") return undefined;
  return owner && owner.name !== "_ENV" ? `${owner.name}.${key}` : key;
}

export function describeFunction(proto: Proto): string {
  if (!proto.parent) return "main chunk";
  const name = definedName(proto);
  return name ? `function '${name}'` : `function <${proto.file}:${proto.firstLine}>`;
}

/** Whether a key can follow a dot, in Lua and in JavaScript. Keywords pass too. */
export function isName(key: string): boolean {
  return /^[A-Za-z_]\w*$/.test(key);
}
