// Which locals need a box. A closure takes a copy of a variable that never changes, which the JIT can treat as a
// constant. Only one that is both captured and assigned lives in a box, `{$name: value}`, that all its users share.
import { type Local, lastWritten, Op, type Proto } from "../../bytecode.ts";

export interface Variable {
  name: string;
  captured: boolean;
  assigned: boolean;
  boxed: boolean;
  /** Set for a `local function`, which its own body can see before it is in scope. */
  definedAt?: number;
}

export interface ScopedVariable extends Variable, Local {}

export interface Scope {
  locals: ScopedVariable[];
  upvalues: Variable[];
  /** The locals in scope at each pc, by register. */
  active: ScopedVariable[][];
}

function activeLists(proto: Proto, locals: ScopedVariable[]): ScopedVariable[][] {
  let current: ScopedVariable[] = [];
  let next = 0;
  return proto.code.map((_, pc) => {
    if (current.length > 0 && current[current.length - 1].end <= pc) current = current.filter(({ end }) => end > pc);
    for (; next < locals.length && locals[next].start <= pc; next++) {
      if (locals[next].end > pc) current = [...current, locals[next]];
    }
    return current;
  });
}

/** The variable that a closure made at `pc` captures from a register. */
export function capturedAt(scope: Scope, register: number, pc: number): ScopedVariable {
  return scope.active[pc][register] ?? scope.active[pc + 1][register];
}

function findUses(proto: Proto, upvalues: Variable[], scopes: Map<Proto, Scope>): void {
  // A spread would take a twentieth of the time from a save to its frame.
  const locals = proto.locals.map(
    ({ name, register, start, end }): ScopedVariable => ({
      name,
      register,
      start,
      end,
      captured: false,
      assigned: false,
      boxed: false,
    }),
  );
  const scope = { locals, upvalues, active: activeLists(proto, locals) };
  scopes.set(proto, scope);
  for (const [pc, instruction] of proto.code.entries()) {
    const { opcode, A, B, Bx } = instruction;
    const active = scope.active[pc];
    const last = Math.min(lastWritten(instruction), active.length - 1);
    for (let register = A; register <= last; register++) active[register].assigned = true;
    if (opcode === Op.SetUpvalue) upvalues[B].assigned = true;
    if (opcode !== Op.Closure) continue;
    const child = proto.children[Bx];
    const captures = child.upvalues.map(({ fromRegister, index }) => {
      if (!fromRegister) return upvalues[index];
      const variable = capturedAt(scope, index, pc);
      variable.captured = true;
      if (variable.start > pc) variable.definedAt = pc;
      return variable;
    });
    findUses(child, captures, scopes);
  }
}

/** With `boxAll`, every captured variable but `_ENV` is boxed, and each of a file's own, for a reload or a debugger to reach. */
export function analyse(main: Proto, boxAll: boolean): Map<Proto, Scope> {
  const scopes = new Map<Proto, Scope>();
  const environment: Variable = { name: "_ENV", captured: true, assigned: false, boxed: false };
  findUses(main, [environment], scopes);
  environment.boxed = environment.assigned;
  for (const { locals } of scopes.values()) {
    for (const local of locals) local.boxed = local.captured && (local.assigned || boxAll);
  }
  for (const local of (scopes.get(main) as Scope).locals) local.boxed ||= boxAll && local.end === main.code.length;
  return scopes;
}
