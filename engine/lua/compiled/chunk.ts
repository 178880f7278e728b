// Links a chunk's translation to a machine.

import type { Proto } from "../bytecode.ts";
import type { LuaValue } from "../values.ts";
import { boxKey, type Callee } from "./convention.ts";
import { FIRST_SLOT, type FrameSource, type WaitSite } from "./frames.ts";
import type { Links } from "./translate/unit.ts";
import type { Scope } from "./translate/variables.ts";
import type { Flat, Forms, Maker, Translation, Trial, Twin } from "./translation.ts";
import { REVEAL, type Tried } from "./trial.ts";

/** One compiled function, of which there may be many closures. */
export interface Routine extends Tried, FrameSource {
  proto: Proto;
  chunk: Chunk;
  /** Its place among the chunk's routines. */
  position: number;
  scope: Scope;
  make: Maker;
  /** The same, from code that is compiled anew, and so shares nothing that the JIT learns. */
  makeAfresh(): Maker;
  trial: Trial;
  twin: Twin;
  flat: Flat;
}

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

function waitSitesOf(forms: Forms, links: Links): Map<number, WaitSite> {
  const { link, parameters, waits } = forms.resumable();
  const resumable = link(links);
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

function newRoutine(forms: Forms, chunk: Chunk, make: Maker, links: Links): Routine {
  const { proto, scope } = forms;
  let copies = 0;
  // A recursive function may give up in many calls at once.
  const takeovers: Twin[] = [];
  let waitSites: Map<number, WaitSite> | undefined;
  const routine: Routine = {
    proto,
    chunk,
    position: 0,
    scope,
    make,
    makeAfresh: () => forms.copy(++copies)(links),
    waits: false,
    trial: (...inputs) => {
      if (inputs[0] === REVEAL) return [routine, ...inputs.slice(1, 1 + proto.upvalues.length)] as unknown as LuaValue;
      routine.trial = forms.trial().link(links);
      return routine.trial(...inputs);
    },
    twin: (...inputs) => {
      routine.twin = forms.twin()(links);
      return routine.twin(...inputs);
    },
    flat: (...inputs) => {
      routine.flat = forms.flat()(links);
      return routine.flat(...inputs);
    },
    twinFrom: (pc) => {
      takeovers[pc] ??= forms.twin(pc)(links);
      return takeovers[pc];
    },
    waitSite: (key) => {
      waitSites ??= waitSitesOf(forms, links);
      return waitSites.get(key);
    },
  };
  return routine;
}

export function linkChunk(
  translation: Translation,
  machine: Omit<Links, "routines">,
  { source, hasTableEnvironment }: Pick<Chunk, "source" | "hasTableEnvironment">,
  reused?: ReadonlyMap<Proto, Routine>,
): Chunk {
  const routines: Routine[] = [];
  const links = { ...machine, routines };
  const makers = translation.makers(links);
  const instantiate = (environment: LuaValue): Callee => {
    const { boxed } = routines[0].scope.upvalues[0];
    return makers[0](boxed ? { [boxKey("_ENV")]: environment } : environment);
  };
  const chunk: Chunk = { routines, source, hasTableEnvironment, instantiate };
  for (const [position, forms] of translation.functions.entries()) {
    const { proto, scope } = forms;
    const routine = reused?.get(proto) ?? newRoutine(forms, chunk, makers[position], links);
    // One that is taken over may have moved to other lines.
    routines.push(Object.assign(routine, { proto, chunk, position, scope }));
  }
  return chunk;
}
