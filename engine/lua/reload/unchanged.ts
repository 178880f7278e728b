// Finds the functions that a save has left alone. They need no translating, and keep what the JIT has learnt of them.
import type { Proto } from "../bytecode.ts";
import type { Routine } from "../compiled/chunk.ts";
import type { Scope } from "../compiled/translate/variables.ts";
import { pathOf } from "./graph.ts";

function alike<T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => boolean): boolean {
  return a.length === b.length && a.every((item, at) => same(item, b[at]));
}

/** Whether two functions differ in nothing but where they are. Lines count too: twins stop where they change. */
function isSame(a: Proto, b: Proto): boolean {
  return (
    a.parameterCount === b.parameterCount &&
    a.isVararg === b.isVararg &&
    alike(a.code, b.code, (x, y) => x.opcode === y.opcode && x.Ax === y.Ax) &&
    alike(a.constants, b.constants, Object.is) &&
    alike(a.lines, b.lines, (x, y) => x - a.firstLine === y - b.firstLine) &&
    alike(a.locals, b.locals, (x, y) => x.name === y.name && x.start === y.start && x.end === y.end) &&
    alike(a.upvalues, b.upvalues, (x, y) => x.name === y.name) &&
    alike(a.children, b.children, isSameChild)
  );
}

function isSameChild(a: Proto, b: Proto): boolean {
  return (
    isSame(a, b) && alike(a.upvalues, b.upvalues, (x, y) => x.fromRegister === y.fromRegister && x.index === y.index)
  );
}

/** For the new functions in `scopes`, the earlier routines that can stand for them. */
export function findUnchanged(earlier: readonly Routine[], scopes: Map<Proto, Scope>): Map<Proto, Routine> {
  const routines = new Map(earlier.map((routine) => [routine.proto, routine]));
  const keyOf = (proto: Proto): string => `${pathOf(proto)} ${proto.code.length}`;
  const candidates = new Map<string, Proto[]>();
  for (const { proto } of earlier.slice(1))
    candidates.set(keyOf(proto), [...(candidates.get(keyOf(proto)) ?? []), proto]);

  const reused = new Map<Proto, Routine>();
  const take = (proto: Proto, old: Proto): void => {
    reused.set(proto, routines.get(old) as Routine);
    routines.delete(old);
    for (const [at, child] of proto.children.entries()) take(child, old.children[at]);
  };
  const isFree = (old: Proto): boolean => routines.has(old) && old.children.every(isFree);
  for (const [proto, { upvalues }] of scopes) {
    if (!proto.parent || reused.has(proto)) continue;
    const fits = (old: Proto): boolean =>
      isFree(old) &&
      isSame(old, proto) &&
      alike((routines.get(old) as Routine).scope.upvalues, upvalues, (x, y) => x.boxed === y.boxed);
    const old = candidates.get(keyOf(proto))?.find(fits);
    if (old) take(proto, old);
  }
  return reused;
}
