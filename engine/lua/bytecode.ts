// Lua 5.3 bytecode, as fengari's compiler makes it, in plain data. The translator and the error messages read this.

export enum Op {
  Move,
  LoadConstant,
  LoadFarConstant,
  LoadBoolean,
  LoadNil,
  GetUpvalue,
  GetUpvalueField,
  GetField,
  SetUpvalueField,
  SetUpvalue,
  SetField,
  NewTable,
  Self,
  Add,
  Subtract,
  Multiply,
  Modulo,
  Power,
  Divide,
  FloorDivide,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  Negate,
  BitNot,
  Not,
  Length,
  Concat,
  Jump,
  Equal,
  Less,
  LessOrEqual,
  Test,
  TestSet,
  Call,
  TailCall,
  Return,
  CountLoop,
  CountPrepare,
  IteratorCall,
  IteratorLoop,
  SetList,
  Closure,
  Vararg,
  ExtraArgument,
}

/** The operands have the names that Lua's own documentation gives them. */
export interface Instruction {
  opcode: Op;
  A: number;
  B: number;
  C: number;
  Ax: number;
  Bx: number;
  sBx: number;
}

/** An operand from this number up is a constant, not a register. */
export const FIRST_CONSTANT = 256;
/** How many items of a table constructor one `SetList` stores. */
export const LIST_BATCH = 50;

export type Literal = undefined | boolean | number | string;

/** A local variable, in scope from `start` up to but excluding `end`. */
export interface Local {
  name: string;
  register: number;
  start: number;
  end: number;
}

export interface Upvalue {
  name: string;
  /** Whether `index` is a register of the enclosing function, rather than one of its upvalues. */
  fromRegister: boolean;
  index: number;
}

/** One function of a chunk. */
export interface Proto {
  file: string;
  /** The engine's own Lua is left out of tracebacks. */
  hidden: boolean;
  parent?: Proto;
  /** The pc of the parent's instruction that makes its closures. */
  madeAt: number;
  children: Proto[];
  firstLine: number;
  lastLine: number;
  parameterCount: number;
  isVararg: boolean;
  registerCount: number;
  code: readonly Instruction[];
  lines: readonly number[];
  constants: Literal[];
  locals: Local[];
  upvalues: Upvalue[];
}

/** An instruction of a function: where a call in progress is. */
export interface Site {
  proto: Proto;
  pc: number;
}

export function localAt(proto: Proto, register: number, pc: number): Local | undefined {
  return proto.locals.find((local) => local.register === register && local.start <= pc && pc < local.end);
}

/** The string that an operand stands for, if it is a constant one. */
export function constantString(proto: Proto, operand: number): string | undefined {
  const constant = operand >= FIRST_CONSTANT ? proto.constants[operand - FIRST_CONSTANT] : undefined;
  return typeof constant === "string" ? constant : undefined;
}

/** The last register that an instruction writes; it writes from A up to there. Below A if it writes none. */
export function lastWritten({ opcode, A, B }: Instruction): number {
  switch (opcode) {
    case Op.SetUpvalueField:
    case Op.SetUpvalue:
    case Op.SetField:
    case Op.Jump:
    case Op.Equal:
    case Op.Less:
    case Op.LessOrEqual:
    case Op.Test:
    case Op.Return:
    case Op.SetList:
    case Op.ExtraArgument:
      return -1;
    case Op.LoadNil:
      return A + B;
    case Op.Self:
      return A + 1;
    case Op.Vararg:
      return B === 0 ? FIRST_CONSTANT : A + Math.max(B - 2, 0);
    case Op.Call:
    case Op.TailCall:
    case Op.CountLoop:
    case Op.CountPrepare:
    case Op.IteratorCall:
    case Op.IteratorLoop:
      return FIRST_CONSTANT;
    default:
      return A;
  }
}

/** The nearest instruction before `pc` that writes the register, or -1. */
export function lastWriter(proto: Proto, register: number, pc: number): number {
  let at = pc - 1;
  while (at >= 0 && !(proto.code[at].A <= register && register <= lastWritten(proto.code[at]))) at--;
  return at;
}

/** Where the instruction at `pc` may go other than to the next, leaving aside the skip of a test. */
export function jumpTarget(proto: Proto, pc: number): number | undefined {
  const { opcode, C, sBx } = proto.code[pc];
  if (opcode === Op.LoadBoolean) return C ? pc + 2 : undefined;
  const jumps =
    opcode === Op.Jump || opcode === Op.CountLoop || opcode === Op.CountPrepare || opcode === Op.IteratorLoop;
  return jumps ? pc + 1 + sBx : undefined;
}

/** Whether any path leads from an instruction to the function's end. */
export function canReturn({ proto, pc }: Site): boolean {
  const reached = new Set([pc]);
  // A Set's iterator also visits what is added on the way.
  for (const at of reached) {
    const { opcode } = proto.code[at];
    if (opcode === Op.Return || opcode === Op.TailCall) return true;
    reached.add(jumpTarget(proto, at) ?? at + 1);
    if (opcode !== Op.Jump) reached.add(at + 1);
    if (opcode >= Op.Equal && opcode <= Op.TestSet) reached.add(at + 2);
  }
  return false;
}
