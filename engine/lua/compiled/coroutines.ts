// Coroutines on the compiled tier.

import { MAX_CALL_VALUES } from "../../cartridge/limits.ts";
import {
  type CoroutineStatus,
  cannotYield,
  coroutineParam,
  notACoroutine,
  resumeProblem,
} from "../binding/coroutines.ts";
import { callable } from "../binding/declare.ts";
import { callback } from "../binding/params.ts";
import { engineError } from "../errors.ts";
import type { Callable } from "../lua.ts";
import * as saved from "../schema.ts";
import type { LuaFunction, LuaThread, LuaValue } from "../values.ts";
import {
  type Callee,
  type Core,
  FEW_VALUES,
  type HeapFrame,
  ON_HEAP,
  PAUSE,
  PENDING,
  Thread,
  YIELD,
} from "./convention.ts";
import { drive, Stack } from "./heap.ts";
import { BYTES } from "./layout.ts";
import { throughNative } from "./operations.ts";
import { protect } from "./protect.ts";

export const STATE = Symbol("state");

export class CoroutineState extends Stack {
  /** See stamp.ts. */
  stamp = 0;
  /** While it runs, the coroutine that resumed it, and whether that could yield. */
  resumer: Coroutine | undefined = undefined;
  resumerYieldable = false;

  /** `body` is kept until the first resume. */
  constructor(
    public status: CoroutineStatus,
    public body: Callee | undefined,
  ) {
    super();
  }
}

export class Coroutine extends Thread {
  [STATE]: CoroutineState;

  constructor(status: CoroutineStatus, body?: Callee) {
    super();
    this[STATE] = new CoroutineState(status, body);
  }
}
Reflect.deleteProperty(Coroutine.prototype, "constructor");

export class Coroutines {
  readonly main = new Coroutine("running");
  current = this.main;

  /** The first value of the yield that is under way. */
  private yielded: LuaValue = undefined;

  /** How many values the resumes that are under way hold on JavaScript's stack, leaving out those that pass few. */
  private passed = 0;

  constructor(private readonly core: Core) {}

  private resumeWith(coroutine: Coroutine, values: LuaValue[]): LuaValue {
    if (values.length <= FEW_VALUES) return this.resume(coroutine, this.core.results(values));
    this.passed += values.length;
    try {
      if (this.passed > MAX_CALL_VALUES) throw engineError("stack overflow");
      return this.resume(coroutine, this.core.results(values));
    } finally {
      this.passed -= values.length;
    }
  }

  /** Runs a coroutine until it yields or ends. It is given values, and answers, as if by a call's results. */
  private resume(coroutine: Coroutine, first: LuaValue): LuaValue {
    const { core } = this;
    const state = coroutine[STATE];
    const problem = resumeProblem(state.status, core.nesting);
    if (problem) throw engineError(problem);
    if (state.stamp !== core.epoch) core.copy(coroutine);
    state.status = "running";
    state.resumer = this.current;
    state.resumerYieldable = core.yieldable;
    this.current[STATE].status = "normal";
    this.current = coroutine;
    core.yieldable = true;
    core.nesting++;
    return this.advance(state, first);
  }

  private advance(state: CoroutineState, first: LuaValue): LuaValue {
    const { core } = this;
    let result: LuaValue;
    try {
      result = drive(core, state, state.body === undefined ? first : this.start(state, first));
    } catch (thrown) {
      this.leave(state, "dead");
      throw throughNative(thrown);
    }
    if (result === PENDING && core.pending === PAUSE) {
      core.pending = this.waitOutPause(state);
      return PENDING;
    }
    this.leave(state, result === PENDING ? "suspended" : "dead");
    return result === PENDING ? this.yielded : result;
  }

  private start(state: CoroutineState, first: LuaValue): LuaValue {
    const body = state.body as Callee;
    state.body = undefined;
    return body(this.core.spreading(ON_HEAP, this.core.count), ...this.core.collect(first));
  }

  private leave(state: CoroutineState, status: CoroutineStatus): void {
    this.current = state.resumer as Coroutine;
    this.current[STATE].status = "running";
    state.resumer = undefined;
    state.status = status;
    this.core.yieldable = state.resumerYieldable;
    this.core.nesting--;
  }

  /** The debugger has paused the coroutine, so whoever resumed it must pause too, and drive it on afterwards. */
  private *waitOutPause(state: CoroutineState): HeapFrame {
    this.core.pending = PAUSE;
    yield;
    return this.advance(state, undefined);
  }

  primitives(): Record<string, Callee | Callable> {
    const { core } = this;
    const create = (body: LuaFunction): Coroutine => {
      const coroutine = new Coroutine("suspended", body as unknown as Callee);
      core.memory.room -= BYTES.frame;
      coroutine[STATE].stamp = core.epoch;
      return coroutine;
    };
    const asValue = (object: object): LuaThread => object as LuaThread;
    const wrap = core.closures("coroutine.wrap", saved.lua("thread"), (coroutine: () => Coroutine) => {
      const resume: Callee = (_, ...values) => this.resumeWith(coroutine(), values);
      return resume as unknown as LuaFunction;
    });
    return {
      "coroutine.create": callable([callback("body")], (body) => asValue(create(body))),
      "coroutine.wrap": callable([callback("body")], (body) => wrap(create(body))),
      "coroutine.resume": (_: number, coroutine?: LuaValue, ...values: LuaValue[]) => {
        if (!(coroutine instanceof Coroutine)) throw notACoroutine(coroutine, core);
        try {
          return protect(core, this.resumeWith(coroutine, values));
        } catch (thrown) {
          return core.pair(false, core.catch(thrown, asValue(coroutine)).value);
        }
      },
      "coroutine.yield": (_: number, ...values: LuaValue[]) => {
        if (!core.yieldable) throw cannotYield(this.current !== this.main);
        this.yielded = core.results(values);
        core.pending = YIELD;
        return PENDING;
      },
      "coroutine.status": callable([coroutineParam], (coroutine) => (coroutine as unknown as Coroutine)[STATE].status),
      "coroutine.running": callable([], () => core.pair(asValue(this.current), this.current === this.main)),
      "coroutine.isyieldable": callable([], () => core.yieldable),
    };
  }
}
