// The debugger's engine. While it is attached, the game runs as twins, which ask here at each line whether to pause.
// A pause makes `Lua.enter` yield, so the page stays alive; detached, the game runs its plain functions again.

import type { CompiledLua, DebugHooks } from "../compiled/compiled.ts";
import { PAUSE, pcAt } from "../compiled/convention.ts";
import { catchers, type Stack } from "../compiled/heap.ts";
import { type ErrorReport, LuaError, ScriptExit } from "../errors.ts";
import type { Lua } from "../lua.ts";
import { toLuaString } from "../strings.ts";
import { isTruthy, type LuaValue } from "../values.ts";
import { conditionFault } from "./condition.ts";
import { activeStacks, type Call, DebugFrame, pausedFrames, type Snapshot } from "./frames.ts";

export interface Breakpoint {
  file: string;
  line: number;
  /** A Lua expression. The game pauses if it is true, and also if it fails. */
  condition?: string;
}

export interface Stop {
  reason: "breakpoint" | "step" | "error";
  /** The game's error, or that of a breakpoint's condition. */
  error?: ErrorReport;
}

export type StepKind = "in" | "over" | "out";

/** Pause once this stack is no deeper than this, or is no longer in use. */
interface StepGoal {
  stack?: Stack;
  depth: number;
}

export class Debugger implements DebugHooks {
  /** Whether to pause at an error that no `pcall` will catch. */
  stopOnError = true;
  /** Why the game last paused. */
  stop?: Stop;
  private readonly lua: CompiledLua;
  private breakpoints = new Map<string, Map<number, Breakpoint>>();
  private readonly conditionFaults = new WeakMap<Breakpoint, string | undefined>();
  private goal?: StepGoal;
  private readonly lastPcs = new WeakMap<Call, number>();
  private readonly shownErrors = new WeakSet<LuaError>();
  /** A failing game fails again at every tick, and could never be resumed. */
  private readonly failedLines = new Set<string>();
  private onStop?: () => void;

  /** The machine must be compiled and `live`. */
  constructor(lua: Lua) {
    this.lua = lua as CompiledLua;
  }

  /** `onStop` is called from inside the game, just before it pauses. */
  attach(onStop?: () => void): void {
    this.onStop = onStop;
    this.lua.debugger = this;
  }

  /** A paused game must still be resumed. */
  detach(): void {
    this.lua.debugger = undefined;
    this.goal = undefined;
  }

  setBreakpoints(breakpoints: readonly Breakpoint[]): void {
    this.breakpoints = new Map();
    for (const breakpoint of breakpoints) {
      const file = toLuaString(breakpoint.file);
      this.conditionFaults.set(breakpoint, conditionFault(this.lua, breakpoint.condition ?? ""));
      this.breakpoints.set(file, (this.breakpoints.get(file) ?? new Map()).set(breakpoint.line, breakpoint));
    }
  }

  /** Has an error stop the game again on lines where one already has. */
  forgetErrors(): void {
    this.failedLines.clear();
  }

  /** Pauses at the next line that runs. */
  pause(): void {
    this.goal = { depth: 0 };
  }

  /** Says where to pause next. Call it while the game is paused, and then resume the game. */
  step(kind: StepKind): void {
    const [stack] = activeStacks(this.lua);
    if (kind === "in") this.pause();
    else this.goal = { stack, depth: stack.frames.length - (kind === "out" ? 1 : 0) };
  }

  /** While the game is paused: its calls, innermost first. */
  frames(): DebugFrame[] {
    return pausedFrames(this.lua, this.stop?.reason !== "error");
  }

  /** While the game is paused: the results of an expression or statement, or what went wrong. */
  evaluate(frame: DebugFrame, source: string): { values: LuaValue[] } | { error: ErrorReport } {
    this.lua.watchdog.start();
    return this.attempt(frame, source);
  }

  private attempt(frame: DebugFrame, source: string): { values: LuaValue[] } | { error: ErrorReport } {
    try {
      return { values: frame.evaluate(source) };
    } catch (thrown) {
      if (thrown instanceof LuaError) return { error: this.lua.report(thrown) };
      // `tiny.exit` has chosen the next script, which starts once this tick has ended.
      if (thrown instanceof ScriptExit) return { values: [] };
      throw thrown;
    }
  }

  private hasReachedGoal({ stack, depth }: StepGoal): boolean {
    const stacks = activeStacks(this.lua);
    return !stack || !stacks.includes(stack) || (stacks[0] === stack && stack.frames.length <= depth);
  }

  private halt(stop: Stop): true {
    this.stop = stop;
    this.goal = undefined;
    this.lua.pending = PAUSE;
    this.onStop?.();
    return true;
  }

  reached(call: Call, snapshot: Snapshot): boolean {
    const { proto } = call[0];
    const [pc] = snapshot;
    const breakpoint = this.breakpoints.get(proto.file)?.get(proto.lines[pc]);
    const lastPc = this.lastPcs.get(call) ?? pc;
    this.lastPcs.set(call, pc);
    // A line with branches asks several times; only a jump back makes it a new visit.
    if (lastPc < pc && proto.lines[lastPc] === proto.lines[pc]) return false;
    if (this.goal && this.hasReachedGoal(this.goal)) return this.halt({ reason: "step" });
    if (!breakpoint) return false;
    if (!breakpoint.condition?.trim()) return this.halt({ reason: "breakpoint" });
    const fault = this.conditionFaults.get(breakpoint);
    if (fault) return this.halt({ reason: "breakpoint", error: { message: fault, traceback: [] } });
    const outcome = this.attempt(new DebugFrame(this.lua, call, snapshot), breakpoint.condition);
    if ("error" in outcome) return this.halt({ reason: "breakpoint", error: outcome.error });
    return isTruthy(outcome.values[0]) && this.halt({ reason: "breakpoint" });
  }

  failed([{ proto, scope }]: Call, thrown: unknown, site: number, slots: unknown[][]): Snapshot | undefined {
    if (!this.stopOnError || proto.hidden || !(thrown instanceof LuaError) || this.shownErrors.has(thrown))
      return undefined;
    const isCaught = activeStacks(this.lua).some(({ frames }) => frames.some((frame) => catchers.get(frame)));
    if (isCaught && !thrown.fatal) return undefined;
    this.shownErrors.add(thrown);
    const pc = pcAt(site);
    const line = `${proto.file}:${proto.lines[pc]}`;
    if (this.failedLines.has(line)) return undefined;
    this.failedLines.add(line);
    this.halt({ reason: "error", error: this.lua.report(thrown) });
    return [pc, ...scope.active[pc].map(({ register, boxed }) => slots[register][boxed ? 1 : 0])];
  }
}
