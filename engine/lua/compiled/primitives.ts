// `pcall` and coroutines on the compiled tier.
import { type CoroutineStatus, cannotYield, coroutineParam, notACoroutine, resumeProblem } from "../coroutines.ts";
import { callable } from "../declare.ts";
import { engineError } from "../errors.ts";
import type { Callable } from "../lua.ts";
import { callback } from "../params.ts";
import { catchable } from "../traceback.ts";
import type { LuaFunction, LuaThread, LuaValue } from "../values.ts";
import {
  type Callee,
  type Core,
  FRAME_OVERHEAD,
  type HeapFrame,
  ON_HEAP,
  PAUSE,
  PENDING,
  Thread,
  YIELD,
} from "./convention.ts";
import { catchers, drive, Stack } from "./heap.ts";
import { asCallee, throughNative } from "./operations.ts";

export const STATE = Symbol("state");

export interface CoroutineState {
  status: CoroutineStatus;
  /** Until it is first resumed. */
  body: Callee | undefined;
  stack: Stack;
  /** While it runs, the coroutine that resumed it. */
  resumer?: Coroutine;
  /** The first value of its last yield. */
  yielded: LuaValue;
}

export class Coroutine extends Thread {
  [STATE]: CoroutineState;

  constructor(status: CoroutineStatus, body?: Callee) {
    super();
    this[STATE] = { status, body, stack: new Stack(), resumer: undefined, yielded: undefined };
  }
}
Reflect.deleteProperty(Coroutine.prototype, "constructor");

/** Puts `true` in front of the results of the call that has just returned `first`. */
function succeeded(core: Core, first: LuaValue): LuaValue {
  const { more } = core;
  if (core.count >= more.length) more.push(undefined);
  for (let i = core.count++; i > 1; i--) more[i] = more[i - 1];
  more[1] = first;
  return true;
}

function failed(core: Core, thrown: unknown): LuaValue {
  return core.pair(false, catchable(thrown).value);
}

function* guard(core: Core, callee: Core["pending"]): HeapFrame {
  try {
    core.pending = callee;
    return succeeded(core, yield);
  } catch (thrown) {
    return failed(core, thrown);
  }
}

function protect(core: Core, result: LuaValue): LuaValue {
  if (result !== PENDING) return succeeded(core, result);
  const frame = guard(core, core.pending);
  catchers.add(frame);
  core.pending = frame;
  return PENDING;
}

export class Coroutines {
  private readonly main = new Coroutine("running");
  current = this.main;

  constructor(private readonly core: Core) {}

  /** Runs a coroutine until it yields or ends, and answers like a call. */
  private resume(coroutine: Coroutine, values: LuaValue[]): LuaValue {
    const { core, current: outer } = this;
    const state = coroutine[STATE];
    const problem = resumeProblem(state.status, core.nesting);
    if (problem) throw engineError(problem);
    const { yieldable } = core;
    const { body } = state;
    outer[STATE].status = "normal";
    state.status = "running";
    state.body = undefined;
    state.resumer = outer;
    this.current = coroutine;
    core.yieldable = true;
    core.nesting++;
    let result: LuaValue;
    try {
      result = drive(core, state.stack, body ? body(ON_HEAP, ...values) : core.results(values));
    } catch (thrown) {
      this.leave(state, yieldable, "dead");
      throw throughNative(thrown);
    }
    if (result === PENDING && core.pending === PAUSE) return this.pauseInside(state, yieldable);
    return this.finish(result, state, yieldable);
  }

  private finish(result: LuaValue, state: CoroutineState, yieldable: boolean): LuaValue {
    this.leave(state, yieldable, result === PENDING ? "suspended" : "dead");
    return result === PENDING ? state.yielded : result;
  }

  private leave(state: CoroutineState, yieldable: boolean, status: CoroutineStatus): void {
    const outer = state.resumer as Coroutine;
    state.resumer = undefined;
    state.status = status;
    outer[STATE].status = "running";
    this.current = outer;
    this.core.yieldable = yieldable;
    this.core.nesting--;
  }

  /** The debugger has paused the coroutine, so whoever resumed it must pause too, and drive it on afterwards. */
  private pauseInside(state: CoroutineState, yieldable: boolean): LuaValue {
    this.core.pending = this.waitOutPauses(state, yieldable);
    return PENDING;
  }

  private *waitOutPauses(state: CoroutineState, yieldable: boolean): HeapFrame {
    const { core } = this;
    let result: LuaValue;
    try {
      do {
        core.pending = PAUSE;
        yield;
        result = drive(core, state.stack, undefined);
      } while (result === PENDING && core.pending === PAUSE);
    } catch (thrown) {
      this.leave(state, yieldable, "dead");
      throw throughNative(thrown);
    }
    return this.finish(result, state, yieldable);
  }

  primitives(): Record<string, Callee | Callable> {
    const { core } = this;
    const create = (body: LuaFunction): Coroutine => new Coroutine("suspended", body as unknown as Callee);
    const asValue = (object: object): LuaThread => object as LuaThread;
    return {
      pcall: (depth: number, callee?: LuaValue, ...values: LuaValue[]) => {
        try {
          return protect(core, asCallee(core, callee)(depth + FRAME_OVERHEAD, ...values));
        } catch (thrown) {
          return failed(core, throughNative(thrown));
        }
      },
      "coroutine.create": callable([callback("body")], (body) => asValue(create(body))),
      "coroutine.wrap": callable([callback("body")], (body) => {
        const coroutine = create(body);
        return asValue((_: number, ...values: LuaValue[]) => this.resume(coroutine, values));
      }),
      "coroutine.resume": (_: number, coroutine?: LuaValue, ...values: LuaValue[]) => {
        if (!(coroutine instanceof Coroutine)) throw notACoroutine(coroutine, core);
        try {
          return protect(core, this.resume(coroutine, values));
        } catch (thrown) {
          return failed(core, thrown);
        }
      },
      "coroutine.yield": (_: number, ...values: LuaValue[]) => {
        if (!core.yieldable) throw cannotYield(this.current !== this.main);
        this.current[STATE].yielded = core.results(values);
        core.pending = YIELD;
        return PENDING;
      },
      "coroutine.status": callable([coroutineParam], (coroutine) => (coroutine as unknown as Coroutine)[STATE].status),
      "coroutine.running": callable([], () => core.pair(asValue(this.current), this.current === this.main)),
      "coroutine.isyieldable": callable([], () => core.yieldable),
    };
  }
}
