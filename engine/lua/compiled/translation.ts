// A chunk as JavaScript: the plain form of all its functions at once, and their other forms when first called for. It
// holds nothing of any one machine, so the consoles of one game can share it.
import type { Proto } from "../bytecode.ts";
import type { LuaValue } from "../values.ts";
import type { Callee, HeapFrame } from "./convention.ts";
import { flatCode, makerCode, type Resumable, resumableCode, trialCode, twinCode } from "./translate/functions.ts";
import { type Linkable, Unit } from "./translate/unit.ts";
import type { Scope } from "./translate/variables.ts";
import type { Surroundings } from "./translate/writer.ts";

/** Makes a closure from its upvalues: for each, its box or, if it has none, its value. */
export type Maker = (...upvalues: unknown[]) => Callee;
export type Trial = (depth: number, ...inputs: unknown[]) => LuaValue;
export type Twin = (...inputs: unknown[]) => HeapFrame;
export type Flat = (closure: Callee, ...inputs: unknown[]) => LuaValue;

/** All that the code depends on, besides the chunk. */
export type Target = Omit<Surroundings, "scopes" | "routine" | "maker">;

function written<T>(write: (unit: Unit) => string): Linkable<T> {
  const unit = new Unit();
  return unit.finish(write(unit));
}

/** The other forms of one function. */
export class Forms {
  private readonly known = new Map<string, unknown>();

  constructor(
    readonly proto: Proto,
    private readonly surroundings: Surroundings,
  ) {}

  get scope(): Scope {
    return this.surroundings.scopes.get(this.proto) as Scope;
  }

  /** Each number gives other text, since V8 gives the same text the same code. */
  copy(number: number): Linkable<Maker> {
    return written((unit) => `function /* ${number} */ ${makerCode(this.proto, unit, this.surroundings)}`);
  }

  trial(): { link: Linkable<Trial>; variables: string[] } {
    return this.once("trial", () => {
      const unit = new Unit();
      const { code, variables } = trialCode(this.proto, unit, this.surroundings);
      return { link: unit.finish<Trial>(code), variables };
    });
  }

  /** With `pc`, one that takes over from the trial there. */
  twin(pc?: number): Linkable<Twin> {
    return this.once(`twin ${pc}`, () => {
      const takeover = pc === undefined ? undefined : { pc, variables: this.trial().variables };
      return written((unit) => twinCode(this.proto, unit, this.surroundings, takeover));
    });
  }

  flat(): Linkable<Flat> {
    return this.once("flat", () => written((unit) => flatCode(this.proto, unit, this.surroundings)));
  }

  resumable(): Omit<Resumable, "code"> & { link: Linkable<Twin> } {
    return this.once("resumable", () => {
      const unit = new Unit();
      const { code, parameters, waits } = resumableCode(this.proto, unit, this.surroundings);
      return { link: unit.finish<Twin>(code), parameters, waits };
    });
  }

  private once<T>(name: string, make: () => T): T {
    if (!this.known.has(name)) this.known.set(name, make());
    return this.known.get(name) as T;
  }
}

/** Both lists go from the main function on, each before those inside it. */
export interface Translation {
  functions: Forms[];
  makers: Linkable<Maker[]>;
}

/** The functions that are `reused` have their code already, and get no maker. */
export function translate(
  scopes: Map<Proto, Scope>,
  target: Target,
  reused: ReadonlyMap<Proto, { make: Maker }> = new Map(),
): Translation {
  const protos = [...scopes.keys()];
  const positions = new Map(protos.map((proto, at) => [proto, at]));
  const forOtherForms: Surroundings = {
    ...target,
    scopes,
    routine: (proto, unit) => `${unit.link("routines", ({ routines }) => routines)}[${positions.get(proto)}]`,
    maker: (proto, unit) => unit.link(proto, ({ routines }) => routines[positions.get(proto) as number].make),
  };
  const surroundings: Surroundings = {
    ...forOtherForms,
    maker(proto, unit): string {
      const old = reused.get(proto);
      return old ? unit.refer(old.make) : `f${positions.get(proto)}`;
    },
  };
  const makers = written<Maker[]>((unit) => {
    const names = protos.map((proto, at) => {
      if (reused.has(proto)) return "";
      unit.declare(`function f${at}${makerCode(proto, unit, surroundings)}`);
      return `f${at}`;
    });
    return `[${names}]`;
  });
  return { functions: protos.map((proto) => new Forms(proto, forOtherForms)), makers };
}
