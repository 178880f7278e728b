// Every call into a game goes through here. The guard turns what is thrown into a report, and holds work that the
// debugger has paused.

import { type ErrorReport, LuaError, ScriptExit } from "../lua/errors.ts";
import type { Lua, Task } from "../lua/lua.ts";
import * as saved from "../lua/schema.ts";
import type { ConsoleHost } from "./host.ts";

/** The kinds of work whose failures are counted apart. */
export type Work = "tick" | "frame" | "reload";

/** What has been reported is one screen's affair, since a frame can fail too. */
export const GUARD = saved.view(
  saved.fields<Guard>({
    lua: saved.fixed,
    host: saved.fixed,
    // A loaded state has none.
    error: saved.converted(
      saved.fixed,
      () => undefined,
      () => undefined,
    ),
    halted: saved.flag,
    failing: saved.set(saved.choice(["tick", "frame", "reload"])),
    held: saved.cache,
    paused: saved.cache,
  }),
);

export class Guard {
  /** The last error, until a reload clears it. */
  error?: ErrorReport;
  /** Set by the watchdog's error: going on would freeze the host again at every tick. */
  halted = false;
  private held?: Task;
  private readonly failing = new Set<Work>();

  constructor(
    private readonly lua: Lua,
    private readonly host: Pick<ConsoleHost, "error" | "recovered">,
  ) {}

  get paused(): boolean {
    return this.held !== undefined;
  }

  /** Runs a task to its end, or until it pauses. */
  run(task: Task): void {
    this.held = undefined;
    if (!task.next().done) this.held = task;
  }

  resume(): void {
    if (this.held) this.run(this.held);
  }

  /** Gives whether the task ran to its end, rather than failing or leaving by `tiny.exit`. */
  *attempt(work: Work, task: Task): Task<boolean> {
    try {
      yield* task;
      this.failing.delete(work);
      return true;
    } catch (thrown) {
      if (!(thrown instanceof ScriptExit)) this.fail(work, thrown);
      return false;
    }
  }

  /** A reload gives the game a new chance. */
  forgive(): void {
    this.failing.clear();
    this.halted = false;
    if (!this.error) return;
    this.error = undefined;
    this.host.recovered?.();
  }

  private fail(work: Work, thrown: unknown): void {
    const fatal = thrown instanceof LuaError && thrown.fatal;
    const isNews = fatal || !(this.failing.has("tick") || this.failing.has("frame"));
    this.failing.add(work);
    this.halted ||= fatal;
    if (!isNews) return;
    this.error = thrown instanceof LuaError ? this.lua.report(thrown) : internalError(thrown);
    this.host.error(this.error);
  }
}

/** A fault of Mote's own. Its stack is what a bug report needs. */
function internalError(thrown: unknown): ErrorReport {
  const stack = thrown instanceof Error ? (thrown.stack?.split("\n").slice(1) ?? []) : [];
  return { message: `internal error in Mote: ${thrown}`, traceback: stack.map((line) => line.trim()) };
}
