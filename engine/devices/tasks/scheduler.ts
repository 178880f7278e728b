import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import type { Task } from "../../lua/lua.ts";
import * as saved from "../../lua/schema.ts";
import type { LuaFunction } from "../../lua/values.ts";
import type { Context } from "../device.ts";

/** A routine or a tween: a Lua function that is called at each tick from `wake` on, until it is done. */
export interface Job {
  step?: LuaFunction;
  wake: number;
  done: boolean;
}

export const JOB = saved.fields<Job>(
  { step: saved.optional(saved.lua("function")), wake: saved.number, done: saved.flag },
  { make: () => ({ step: undefined, wake: 0, done: false }) },
);
export const SCHEDULER = saved.fields<Scheduler>({ context: saved.fixed, jobs: saved.list(JOB), isEmpty: saved.cache });

/** The nearest whole number of ticks, and at least one. */
export function ticksIn(seconds: number): number {
  return Math.max(1, Math.round(seconds * TICKS_PER_SECOND) || 0);
}

/** Runs jobs in the order in which they were added. */
export class Scheduler {
  private jobs: Job[] = [];

  constructor(private readonly context: Context) {}

  /** A job that first runs at the next tick. A file's top level that runs again after a save starts no second one. */
  create(): Job {
    return { step: undefined, wake: this.context.ticks + 1, done: this.context.phase === "rerun" };
  }

  add(job: Job, step: LuaFunction): void {
    job.step = step;
    if (!job.done) this.jobs.push(job);
  }

  clear(): void {
    for (const job of this.jobs) job.done = true;
    this.jobs = [];
  }

  get isEmpty(): boolean {
    return this.jobs.length === 0;
  }

  *run(): Task {
    const { lua, ticks } = this.context;
    for (const job of this.jobs) {
      if (job.done || job.wake > ticks) continue;
      try {
        yield* lua.enter(job.step);
      } catch (thrown) {
        job.done = true;
        throw thrown;
      }
    }
    this.jobs = this.jobs.filter((job) => !job.done);
  }
}
