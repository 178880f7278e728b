// The state of one function's translation: what its registers are called and what is known of their types.
//
// Names in generated code: `r0` is a register, `b0` the box of the local in it, `u0` an upvalue, `v` the varargs,
// `d` the depth, `p` the pc for tracebacks, `e` an error that leaves the block `E`, and `x` and `m` are
// scratch. The other capitals come from runtime.ts.

import { FIRST_CONSTANT, type Literal, type Proto } from "../../bytecode.ts";
import { boxKey } from "../convention.ts";
import { STAMP } from "../layout.ts";
import { UNTRIED } from "../trial.ts";
import { jumpInSwitch } from "./flow.ts";
import { literal, type Unit } from "./unit.ts";
import type { Scope, ScopedVariable, Variable } from "./variables.ts";
import { type Wait, WaitSites } from "./wait-sites.ts";

/** "object" is a table; "other" is nil or a boolean. */
export type Kind = "number" | "string" | "object" | "function" | "other";

export interface Operand {
  code: string;
  kind?: Kind;
  /** Set for a constant. */
  value?: Literal;
  /** Whether other functions can assign to it. */
  shared?: boolean;
  /** The box that it is in. */
  box?: string;
}

/** See convention.ts, trial.ts and recursion.ts. */
export type Form = "plain" | "trial" | "twin" | "flat";

/** What a translation needs to know of the kind of machine and of the chunk. */
export interface Surroundings {
  scopes: Map<Proto, Scope>;
  live: boolean;
  /** Whether twins leave records (frames.ts), and whether writes pass a barrier (stamp.ts). */
  inspectable: boolean;
  keepsStates: boolean;
  /** Whether `_ENV` is a table to begin with. */
  hasTableEnvironment: boolean;
  /** See trail.ts. */
  tracesCalls: boolean;
  /** The names of the functions that ask where they were called, without their libraries'. */
  locating: ReadonlySet<string>;
  /** The libraries' functions, each with which of its parameters drop a fraction. */
  originals: ReadonlyMap<string, readonly boolean[]>;
  /** Code for a function's `Routine`, and for what makes its closures. */
  routine(proto: Proto, unit: Unit): string;
  maker(proto: Proto, unit: Unit): string;
}

/** The values from a register up to the top: all results of a call, whose first is in that register, or the varargs. */
export interface OpenValues {
  register: number;
  source: "call" | "varargs";
}

function kindOf(value: Literal): Kind {
  if (typeof value === "number") return "number";
  return typeof value === "string" ? "string" : "other";
}

export function constant(value: Literal): Operand {
  return { code: literal(value), kind: kindOf(value), value };
}

/** Joins conditions, some of which may be known already. */
export function all(...conditions: string[]): string {
  if (conditions.includes("false")) return "false";
  return conditions.filter((condition) => condition !== "true").join(" && ") || "true";
}

export function either(...conditions: string[]): string {
  if (conditions.includes("true")) return "true";
  const open = conditions.filter((condition) => condition !== "false");
  return open.length > 1 ? `(${open.join(" || ")})` : (open[0] ?? "false");
}

export function is({ code, kind }: Operand, wanted: Kind): string {
  return kind === undefined ? `typeof ${code}==="${wanted}"` : `${kind === wanted}`;
}

export function choose(condition: string, then: string, otherwise: string): string {
  if (condition === "true") return then;
  return condition === "false" ? otherwise : `(${condition}?${then}:${otherwise})`;
}

export function truthy({ code, kind }: Operand): string {
  return kind && kind !== "other" ? "true" : `(${code}!==undefined&&${code}!==false)`;
}

export class Writer {
  pc = 0;
  /** Whether each call of the function counts as a turn for the watchdog. */
  countsAtStart = true;
  open: OpenValues | undefined;
  readonly scope: Scope;
  /** Extra JavaScript variables that the code uses. */
  readonly temporaries = new Set(["x", "m"]);
  readonly waitSites: WaitSites;
  /** The registers that have held the key of a `pairs` loop. */
  readonly loopKeys = new Set<string>();
  private kinds: (Kind | undefined)[] = [];
  private readonly fixedKinds = new Map<Variable, Kind | undefined>();

  constructor(
    readonly proto: Proto,
    readonly unit: Unit,
    readonly surroundings: Surroundings,
    readonly form: Form,
    /** For a twin that takes over from a trial: the instruction that it starts inside. */
    readonly entry?: number,
  ) {
    this.scope = surroundings.scopes.get(proto) as Scope;
    this.waitSites = new WaitSites(proto, this.scope);
  }

  temporary(name: string): string {
    this.temporaries.add(name);
    return name;
  }

  /** Code can be reached from elsewhere here, so nothing is known of the registers. */
  forgetKinds(): void {
    this.kinds = [];
  }

  /** The same, even for locals that the code never assigns. */
  forgetAllKinds(): void {
    this.forgetKinds();
    this.fixedKinds.clear();
  }

  /** Notes a type that an instruction has checked or made. */
  learn(register: number, kind: Kind | undefined): void {
    this.kinds[register] = kind;
  }

  /** Keeps the type that a local starts with, if it is never assigned. */
  fixKind(local: ScopedVariable): void {
    if (!local.assigned) this.fixedKinds.set(local, this.kinds[local.register]);
  }

  register(register: number): Operand {
    const local = this.scope.active[this.pc][register];
    if (local?.boxed) return { code: `b${register}.${boxKey(local.name)}`, shared: true, box: `b${register}` };
    return { code: `r${register}`, kind: this.kinds[register] ?? (local && this.fixedKinds.get(local)) };
  }

  /** A register or a constant. */
  operand(operand: number): Operand {
    return operand < FIRST_CONSTANT ? this.register(operand) : constant(this.proto.constants[operand - FIRST_CONSTANT]);
  }

  upvalue(index: number): Operand {
    const variable = this.scope.upvalues[index];
    if (variable.boxed) return { code: `u${index}.${boxKey(variable.name)}`, shared: true, box: `u${index}` };
    const isChunkEnvironment = !("register" in variable) && this.surroundings.hasTableEnvironment;
    return { code: `u${index}`, kind: isChunkEnvironment ? "object" : undefined };
  }

  range(first: number, count: number): Operand[] {
    return Array.from({ length: count }, (_, offset) => this.register(first + offset));
  }

  /** The statement that stores a value in a register. */
  assign(register: number, code: string, kind?: Kind): string {
    this.learn(register, kind);
    return this.write(this.register(register), code);
  }

  /** The statement that stores a value in a register or an upvalue. */
  write({ code: target, box }: Operand, code: string): string {
    if (!box || !this.surroundings.keepsStates) return `${target}=${code};`;
    // The value comes first, since a state may be saved while the function waits for it.
    return `{const value=${code};${this.barrier(box)}${target}=value}`;
  }

  /** The statement that must come before each write to a table or a box. It is empty unless states are kept. */
  barrier(object: string): string {
    return this.surroundings.keepsStates ? `if(${object}.${STAMP}!==S.epoch)p=${this.pc},S.copy(${object});` : "";
  }

  /** The values from a register up to the open ones, as the inside of an array. */
  spread(first: number): string {
    const { register, source } = this.open as OpenValues;
    const fixed = this.range(first, register - first).map(({ code }) => code);
    return [...fixed, source === "call" ? `...S.collect(r${register})` : "...v"].join();
  }

  /** The same values as a new array. */
  openArray(first: number): string {
    const { register, source } = this.open as OpenValues;
    if (register === first) return source === "call" ? `S.collect(r${first})` : "v.slice()";
    const spread = `[${this.spread(first)}]`;
    return source === "call" ? `(S.count === 1 ? [${this.upToOpen(first)}] : ${spread})` : spread;
  }

  /** The registers from one up to that of an open call's first result. */
  upToOpen(first: number): string[] {
    return this.range(first, (this.open as OpenValues).register - first + 1).map(({ code }) => code);
  }

  /** The statements that give a local its box. Under `live`, a code swap is told of a file's own. */
  box(local: ScopedVariable, value: string): string {
    const name = this.temporary(`b${local.register}`);
    const isWatched = this.surroundings.live && !this.proto.parent;
    const stamp = this.surroundings.keepsStates ? `,${STAMP}:S.epoch` : "";
    return `${name}={${boxKey(local.name)}:${value}${stamp}};${isWatched ? `S.onTopLevelBox?.(${this.unit.refer(local)},${name});` : ""}`;
  }

  /** The statements that box the locals which come into scope between two instructions. */
  declare(from: number, to: number): string {
    const before = this.scope.active[from] ?? [];
    let code = "";
    for (const local of this.scope.active[to] ?? []) {
      const { register, boxed, definedAt } = local;
      if (boxed && before[register] !== local && definedAt === undefined) code += this.box(local, `r${register}`);
    }
    return code;
  }

  /** Each local or its box. */
  localsInScope(): string[] {
    return this.scope.active[this.pc].map(({ register, boxed }) => `${boxed ? "b" : "r"}${register}`);
  }

  /** For the debugger: the pc, then the locals. */
  snapshot(): string {
    return `[${[this.pc, ...this.localsInScope()]}]`;
  }

  /**
   * The depth to pass to a metamethod that may change the operands that led to it:
   *
   *   __index = function(t, key) t[key] = 1  coroutine.yield()  return 2 end
   *
   * When that yields under a trial, the twin that takes over repeats the instruction, and would now find `t[key]` and
   * never wait for the answer. So a trial passes a depth at which the metamethod does not start until the twin waits.
   */
  get guardedDepth(): string {
    return this.form === "trial" ? `${UNTRIED}` : "d";
  }

  /** Code for the function's place in the trail, if it keeps one. */
  get place(): string | undefined {
    if (this.proto.hidden || !this.surroundings.tracesCalls) return undefined;
    return this.form === "twin" ? "S.trail.twin" : "place";
  }

  /** A call, during which the function is in the trail. A twin leaves it again, since it may be about to wait. */
  traced(call: string, site: number): string {
    const { place } = this;
    if (!place) return call;
    const enter = `S.trail.at(${place}, ${this.surroundings.routine(this.proto, this.unit)}, ${site})`;
    return this.form === "twin" ? `(${enter}, x = ${call}, S.trail.length = ${place}, x)` : `(${enter}, ${call})`;
  }

  /** The expression with which a twin waits. Under `live` it tells the debugger where. */
  yielding(): string {
    return this.surroundings.live ? `yield[C,${this.snapshot()}]` : "yield";
  }

  /** The statement that returns a value, once `count` and `more` have been set. */
  returning(value: string): string {
    if (this.form !== "flat") return `return ${value};`;
    return `{ x = ${value || "undefined"}; if (returns.length === 0) return x; ${jumpInSwitch("returns.pop()")} }`;
  }

  private wait(part: number): Wait {
    return this.waitSites.add(this.pc, part, {
      register: (at) => this.register(at).kind ?? "value",
      upvalue: (at) => this.upvalue(at).kind ?? "value",
    });
  }

  /** Those that the code needs after the call that it is making. */
  liveVariables(): string[] {
    return this.wait(0).slots.map(({ code }) => code);
  }

  /** Code that leaves the record from which this frame can be made again. */
  private record(part: number): string {
    const { key, slots } = this.wait(part);
    return `S.record=[${[this.surroundings.routine(this.proto, this.unit), key, ...slots.map(({ code }) => code)]}]`;
  }

  /**
   * Code for a call that may run Lua. A twin waits for the answer if it has to. What follows the wait must be what
   * `resumption` in body.ts says. An instruction that may wait more than once gives each wait its own `part`.
   */
  waitFor(untraced: string, part = 0): string {
    const call = this.traced(untraced, this.pc);
    if (this.form === "plain") return `(p=${this.pc},${call})`;
    if (this.form === "trial") return `(p=${this.pc},settled(${call}))`;
    if (this.form === "flat") return `(p=${this.pc},finished(S,${call}))`;
    const answer =
      this.pc === this.entry ? `awaited===undefined?${call}:(S.pending=awaited,awaited=undefined,P)` : call;
    const wait =
      this.surroundings.inspectable || this.place ? `(${this.record(part)},${this.yielding()})` : this.yielding();
    return `(p=${this.pc},(x=${answer})===P?${wait}:x)`;
  }
}
