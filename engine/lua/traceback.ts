// How an error gets its wording, position and traceback. Both tiers report each call that it leaves to `addFrame`,
// so their messages are the same.

import { insteadOf, insteadOfCalling } from "./absent.ts";
import type { Proto } from "./bytecode.ts";
import { engineError, LuaError, LuaFault } from "./errors.ts";
import { describeFunction, type Origin, operandOrigin } from "./naming.ts";
import { MAX_EDITS, nearestName } from "./spelling.ts";
import { toLuaString } from "./strings.ts";
import type { LuaType } from "./values.ts";

/** Calls shown in a traceback. */
export const TRACEBACK_LENGTH = 20;
/** A missing global is as likely to be the game's own as a slip, so it is allowed only one edit for so many letters. */
const LETTERS_PER_GLOBAL_EDIT = 2.5;

export type Action =
  "index" | "call" | "perform arithmetic on" | "perform bitwise operation on" | "concatenate" | "get length of";

/** The names of each library's members, by the library's name. */
export type Vocabulary = ReadonlyMap<string, readonly string[]>;

/** An operation met a value of the wrong type. `operand` is its place in `blamedOperands`, if it is one of them. */
export class OperandError extends LuaError {
  constructor(
    readonly action: Action,
    readonly type: LuaType,
    public operand: number | undefined,
  ) {
    super(`attempt to ${action} a ${type} value`);
    this.position = "wanted";
  }
}

export function orderError(left: LuaType, right: LuaType): LuaError {
  return engineError(`attempt to compare ${left === right ? `two ${left} values` : `${left} with ${right}`}`);
}

/** Whatever was thrown under Lua, as a Lua error if it can be one. */
export function asLuaError(thrown: unknown): LuaError | undefined {
  if (thrown instanceof LuaError) return thrown;
  if (thrown instanceof LuaFault) return engineError(thrown.reason);
  // JavaScript's own limits. Firefox calls a full stack an InternalError.
  if (!(thrown instanceof RangeError || (thrown instanceof Error && thrown.name === "InternalError"))) return undefined;
  return engineError(/stack|recursion/i.test(thrown.message) ? "stack overflow" : "not enough memory");
}

/** The error that `pcall` may catch; anything else is thrown on. */
export function catchable(thrown: unknown): LuaError {
  const error = asLuaError(thrown);
  if (!error || error.fatal) throw thrown;
  return error;
}

function suggestion({ kind, name, owner }: Origin, vocabulary: Vocabulary): string {
  const isGlobal = kind === "global";
  const library = owner?.kind === "global" ? owner.name : "";
  const known = vocabulary.get(isGlobal ? "_G" : library) ?? [];
  if (known.includes(name)) return "";
  const allowed = isGlobal ? Math.min(MAX_EDITS, name.length / LETTERS_PER_GLOBAL_EDIT) : undefined;
  const nearest = nearestName(name, known, allowed);
  return nearest === undefined ? "" : `; did you mean '${isGlobal ? "" : `${library}.`}${nearest}'?`;
}

function hintFor({ action, type }: OperandError, origin: Origin, vocabulary: Vocabulary): string {
  const { kind, name, owner } = origin;
  const spelt = kind === "global" ? name : `${owner?.name}.${name}`;
  const instead =
    (type === "nil" ? insteadOf(spelt) : undefined) ??
    (kind === "global" && action === "call" ? insteadOfCalling(name) : undefined);
  if (instead !== undefined && (type === "nil" || (type === "table" && vocabulary.has(name)))) {
    return `; ${toLuaString(instead)}`;
  }
  return type === "nil" ? suggestion(origin, vocabulary) : "";
}

export function hasFullTraceback(error: LuaError): boolean {
  return error.frames.length >= TRACEBACK_LENGTH;
}

/** Notes that an error left a function at `pc`. The first call of the game's gives it its position. */
export function addFrame(error: LuaError, proto: Proto, pc: number, vocabulary: Vocabulary): void {
  if (error instanceof OperandError && error.operand !== undefined) {
    const origin = proto.hidden ? undefined : operandOrigin(proto, pc, error.operand);
    const hint = origin ? hintFor(error, origin, vocabulary) : "";
    if (origin) error.value = `${error.value} (${origin.kind} '${origin.name}')${hint}`;
    error.operand = undefined;
  }
  if (proto.hidden) return;
  const line = proto.lines[pc];
  if (error.position === "wanted") {
    error.value = `${proto.file}:${line}: ${error.value}`;
    error.position = "added";
  }
  if (hasFullTraceback(error)) error.framesLeftOut++;
  else error.frames.push({ file: proto.file, line, name: () => describeFunction(proto) });
}
