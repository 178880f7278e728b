// Compiles a chunk: the plain form of all its functions at once, and their other forms when first called for.

import type { Proto } from "../bytecode.ts";
import type { LuaValue } from "../values.ts";
import type { Callee, HeapFrame } from "./convention.ts";
import { boxKey } from "./convention.ts";
import { FIRST_SLOT, type FrameSource, type WaitSite } from "./frames.ts";
import { flatCode, makerCode, resumableCode, trialCode, twinCode } from "./translate/functions.ts";
import { Unit } from "./translate/unit.ts";
import { analyse, type Scope } from "./translate/variables.ts";
import type { Surroundings } from "./translate/writer.ts";
import { REVEAL, type Tried } from "./trial.ts";

/** One compiled function, of which there may be many closures. */
export interface Routine extends Tried, FrameSource {
  proto: Proto;
  chunk: Chunk;
  /** Its place among the chunk's routines. */
  position: number;
  scope: Scope;
  /** Makes a closure from its upvalues: for each, its box or, if it has none, its value. */
  make(...upvalues: unknown[]): Callee;
  /** The same, from code that is compiled anew, and so shares nothing that the JIT learns. */
  makeAfresh(): Routine["make"];
  trial(depth: number, ...inputs: unknown[]): LuaValue;
  twin(...inputs: unknown[]): HeapFrame;
  flat(closure: Callee, ...inputs: unknown[]): LuaValue;
}

export type Facilities = Pick<
  Surroundings,
  | "live"
  | "inspectable"
  | "keepsStates"
  | "tracesCalls"
  | "locates"
  | "original"
  | "params"
  | "nextItem"
  | "shape"
  | "row"
> & {
  runtime: Record<string, unknown>;
};

/** A compiled chunk. Its routines are listed from the main one on, each before those inside it. */
export interface Chunk {
  routines: Routine[];
  source: string;
  hasTableEnvironment: boolean;
  instantiate(environment: LuaValue): Callee;
}

export interface ChunkOptions {
  /** Whether the chunk will only be given a table as its `_ENV`. */
  hasTableEnvironment: boolean;
  /** Finds routines of an earlier version that have the same code. They are taken over, and not compiled again. */
  reuse?(scopes: Map<Proto, Scope>): Map<Proto, Routine>;
}

function waitSitesOf(proto: Proto, surroundings: Surroundings, unit: Unit): Map<number, WaitSite> {
  const { code, parameters, waits } = resumableCode(proto, unit, surroundings);
  const resumable = unit.evaluate<Routine["twin"]>(code);
  return new Map(
    waits.map(({ key, entry, slots }): [number, WaitSite] => {
      const positions = slots.map((slot) => parameters.indexOf(slot.code));
      const start: WaitSite["start"] = (_, record) => {
        const values: unknown[] = [entry];
        for (const [at, position] of positions.entries()) values[position] = record[FIRST_SLOT + at];
        return resumable(...values);
      };
      return [key, { slots, start }];
    }),
  );
}

function newRoutine(
  proto: Proto,
  chunk: Chunk,
  make: Routine["make"],
  surroundings: Surroundings,
  { runtime }: Facilities,
): Routine {
  const compile = <T>(write: (unit: Unit) => string): T => {
    const unit = new Unit(runtime);
    return unit.evaluate(write(unit));
  };
  let variables: string[] = [];
  let copies = 0;
  // A recursive function may give up in many calls at once.
  const takeovers: ReturnType<Tried["twinFrom"]>[] = [];
  let waitSites: Map<number, WaitSite> | undefined;
  const routine: Routine = {
    proto,
    chunk,
    position: 0,
    scope: surroundings.scopes.get(proto) as Scope,
    make,
    // V8 gives the same source the same code.
    makeAfresh: () => compile((unit) => `function /* ${++copies} */ ${makerCode(proto, unit, surroundings)}`),
    waits: false,
    trial: (...inputs) => {
      if (inputs[0] === REVEAL) return [routine, ...inputs.slice(1, 1 + proto.upvalues.length)] as unknown as LuaValue;
      routine.trial = compile((unit) => {
        const trial = trialCode(proto, unit, surroundings);
        variables = trial.variables;
        return trial.code;
      });
      return routine.trial(...inputs);
    },
    twin: (...inputs) => {
      routine.twin = compile((unit) => twinCode(proto, unit, surroundings));
      return routine.twin(...inputs);
    },
    flat: (...inputs) => {
      routine.flat = compile((unit) => flatCode(proto, unit, surroundings));
      return routine.flat(...inputs);
    },
    twinFrom: (pc) => {
      takeovers[pc] ??= compile((unit) => twinCode(proto, unit, surroundings, { pc, variables }));
      return takeovers[pc];
    },
    waitSite: (key) => {
      waitSites ??= waitSitesOf(proto, surroundings, new Unit(runtime));
      return waitSites.get(key);
    },
  };
  return routine;
}

export function compileChunk(
  main: Proto,
  source: string,
  { hasTableEnvironment, reuse }: ChunkOptions,
  facilities: Facilities,
): Chunk {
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

  const instantiate = (environment: LuaValue): Callee => {
    const { boxed } = routines[0].scope.upvalues[0];
    return makers[0](boxed ? { [boxKey("_ENV")]: environment } : environment);
  };
  const chunk: Chunk = { routines, source, hasTableEnvironment, instantiate };

  for (const [at, proto] of protos.entries()) {
    const routine =
      reused.get(proto) ?? newRoutine(proto, chunk, makers[at], { ...surroundings, maker: madeBy }, facilities);
    // One that is taken over may have moved to other lines.
    routines.push(Object.assign(routine, { proto, chunk, position: at, scope: scopes.get(proto) }));
  }
  return chunk;
}
