// Takes over what fengari's interpreter would do its own way: wording errors, `^`, and the bitwise operators.
// A Lua error travels through fengari as a light userdata that holds what was thrown.
import type { CallInfo, LClosure, RawProto, State, TValue } from "fengari/src/*";
import { OPERATORS } from "../arithmetic.ts";
import { FIRST_CONSTANT, Op, type Proto, type Site } from "../bytecode.ts";
import { engineError } from "../errors.ts";
import { blamedOperands } from "../naming.ts";
import { toNumber } from "../numbers.ts";
import { bytesToLuaString } from "../strings.ts";
import { type Action, OperandError, orderError } from "../traceback.ts";
import type { LuaType } from "../values.ts";
import { debug, metamethods, objects, states, TYPES, unwrap } from "./internals.ts";

/** fengari numbers `__add` and the events after it in the order of their opcodes. */
const EVENT_OF_ADD = 6;
const TYPE_NAMES: Record<number, LuaType> = {
  [TYPES.LUA_TNIL]: "nil",
  [TYPES.LUA_TBOOLEAN]: "boolean",
  [TYPES.LUA_TNUMFLT]: "number",
  [TYPES.LUA_TLNGSTR]: "string",
  [TYPES.LUA_TTABLE]: "table",
  [TYPES.LUA_TLCL]: "function",
  [TYPES.LUA_TLCF]: "function",
  [TYPES.LUA_TTHREAD]: "thread",
};

const protos = new WeakMap<RawProto, Proto>();

function isRerouted(opcode: Op): boolean {
  return opcode === Op.Power || (opcode >= Op.BitAnd && opcode <= Op.ShiftRight);
}

/**
 * Prepares a function for the interpreter. fengari computes `^` with Math.pow and refuses bit operations on large
 * numbers, with no way in. So those instructions become a unary `~`, which always asks `luaT_trybinTM` for a double.
 */
export function adopt(raw: RawProto, proto: Proto): void {
  protos.set(raw, proto);
  raw.code = raw.code.map((step) => (isRerouted(step.opcode) ? { ...step, opcode: Op.BitNot, B: step.A } : step));
  for (const [index, child] of raw.p.entries()) adopt(child, proto.children[index]);
}

export function protoOf(closure: LClosure): Proto {
  return protos.get(closure.p) as Proto;
}

/** The function and instruction that a call is at, unless it is a native's. */
export function placeOf(call: CallInfo): Site | undefined {
  if (!(call.callstatus & states.CIST_LUA)) return undefined;
  return { proto: protoOf(call.func.value as LClosure), pc: Math.max(call.l_savedpc - 1, 0) };
}

function operandOf(L: State, slot: TValue): number | undefined {
  const place = placeOf(L.ci);
  if (!place) return undefined;
  const { upvalue, registers } = blamedOperands(place.proto, place.pc);
  const slots = registers.map((register) => L.stack[L.ci.l_base + register]);
  const operand = (upvalue === undefined ? slots : [(L.ci.func.value as LClosure).upvals[upvalue]]).indexOf(slot);
  return operand < 0 ? undefined : operand;
}

function wrongOperand(L: State, slot: TValue, action: Action): never {
  throw new OperandError(action, TYPE_NAMES[slot.type], operandOf(L, slot));
}

debug.luaG_typeerror = (L, slot, action) => wrongOperand(L, slot, bytesToLuaString(action) as Action);

debug.luaG_opinterror = (L, a, b, action) => debug.luaG_typeerror(L, toNumber(unwrap(a)) === undefined ? a : b, action);

debug.luaG_concaterror = (L, a, b) =>
  wrongOperand(L, ["string", "number"].includes(TYPE_NAMES[a.type]) ? b : a, "concatenate");

debug.luaG_ordererror = (_, a, b) => {
  throw orderError(TYPE_NAMES[a.type], TYPE_NAMES[b.type]);
};

debug.luaG_runerror = (L, format, ...values) => {
  throw engineError(bytesToLuaString(objects.luaO_pushvfstring(L, format, values)).replace("JS stack", "stack"));
};

const tryMetamethod = metamethods.luaT_trybinTM;
metamethods.luaT_trybinTM = (L, first, second, result, event) => {
  if (event !== EVENT_OF_ADD + Op.BitNot - Op.Add) return tryMetamethod(L, first, second, result, event);
  const { proto, pc } = placeOf(L.ci) as Site;
  const { opcode, B, C } = proto.code[pc];
  const [a, b] = [B, opcode === Op.BitNot ? B : C].map((operand) =>
    operand < FIRST_CONSTANT
      ? L.stack[L.ci.l_base + operand]
      : (L.ci.func.value as LClosure).p.k[operand - FIRST_CONSTANT],
  );
  const [x, y] = [toNumber(unwrap(a)), toNumber(unwrap(b))];
  if (x === undefined || y === undefined) tryMetamethod(L, a, b, result, EVENT_OF_ADD + opcode - Op.Add);
  else result.setfltvalue(OPERATORS[opcode].apply(x, y));
};
