// Compiles a chunk: the plain form of all its functions at once, and each twin when it is first called for.
import type { Proto } from "../bytecode.ts";
import type { LuaValue } from "../values.ts";
import type { Callee, HeapFrame } from "./convention.ts";
import { makerCode, twinCode } from "./translate/functions.ts";
import { Unit } from "./translate/unit.ts";
import { analyse, type Scope } from "./translate/variables.ts";
import type { Surroundings } from "./translate/writer.ts";

/** One compiled function, of which there may be many closures. */
export interface Routine {
  proto: Proto;
  scope: Scope;
  /** Makes a closure from its upvalues: for each, its box or, if it has none, its value. */
  make(...upvalues: unknown[]): Callee;
  twin(...values: unknown[]): HeapFrame;
}

export type Facilities = Pick<Surroundings, "live" | "original" | "nextItem" | "shape"> & {
  runtime: Record<string, unknown>;
};

/** A compiled chunk. Its routines are listed from the main one on, each before those inside it. */
export interface Chunk {
  routines: Routine[];
  instantiate(environment: LuaValue): Callee;
}

export interface ChunkOptions {
  /** Whether the chunk will only be given a table as its `_ENV`. */
  hasTableEnvironment: boolean;
  /** Finds routines of an earlier version that have the same code. They are taken over, and not compiled again. */
  reuse?(scopes: Map<Proto, Scope>): Map<Proto, Routine>;
}

export function compileChunk(main: Proto, { hasTableEnvironment, reuse }: ChunkOptions, facilities: Facilities): Chunk {
  const scopes = analyse(main, facilities.live && !main.hidden);
  const reused = reuse?.(scopes) ?? new Map<Proto, Routine>();
  const protos = [...scopes.keys()];
  const positions = new Map(protos.map((proto, at) => [proto, at]));
  const routines: Routine[] = [];
  const madeBy = (proto: Proto, unit: Unit): string =>
    unit.refer((reused.get(proto) ?? routines[positions.get(proto) as number]).make);
  const surroundings: Surroundings = {
    ...facilities,
    scopes,
    hasTableEnvironment,
    routine: (proto, unit) => `${unit.refer(routines)}[${positions.get(proto)}]`,
    maker: (proto, unit) => (reused.has(proto) ? madeBy(proto, unit) : `f${positions.get(proto)}`),
  };

  const unit = new Unit(facilities.runtime);
  const names = protos.map((proto, at) => {
    if (reused.has(proto)) return "";
    unit.declare(`function f${at}${makerCode(proto, unit, surroundings)}`);
    return `f${at}`;
  });
  const makers = unit.evaluate<Routine["make"][]>(`[${names}]`);

  for (const [at, proto] of protos.entries()) {
    const routine: Routine = reused.get(proto) ?? {
      proto,
      scope: scopes.get(proto) as Scope,
      make: makers[at],
      twin: (...values) => {
        const twinUnit = new Unit(facilities.runtime);
        routine.twin = twinUnit.evaluate(twinCode(proto, twinUnit, { ...surroundings, maker: madeBy }));
        return routine.twin(...values);
      },
    };
    // One that is taken over may have moved to other lines.
    routines.push(Object.assign(routine, { proto, scope: scopes.get(proto) }));
  }
  const { boxed } = routines[0].scope.upvalues[0];
  return { routines, instantiate: (environment) => makers[0](boxed ? { $_ENV: environment } : environment) };
}
