// Stops a call into Lua that takes too long. Reading the clock is slow, so running code only counts `budget` down,
// and the clock is read when that runs out.
import { engineError } from "./errors.ts";
import type { LuaOptions } from "./lua.ts";

/** Turns of a loop between two looks at the clock. */
const BUDGET = 20_000;
/**
 * The budget doubles from this. The JIT has to see it run out before it optimises a game: if not, it throws that work
 * away at the first look, and may leave a function slow for good. That is also why all code counts through `spend`.
 */
const FIRST_BUDGET = 16;
/** What a call to a native counts as, since it may take far longer than a turn of a loop. */
export const NATIVE_COST = 16;

export class Watchdog {
  private granted = FIRST_BUDGET;
  private budget = FIRST_BUDGET;
  private deadline = Number.POSITIVE_INFINITY;

  constructor(private readonly options: LuaOptions) {}

  /** The time allowed starts now. */
  start(): void {
    this.deadline = this.options.now() + this.options.timeoutSeconds * 1000;
  }

  /** Outside a call into Lua, the host may use natives for as long as it likes. */
  stop(): void {
    this.deadline = Number.POSITIVE_INFINITY;
  }

  spend(units: number): void {
    if (units < this.budget) this.budget -= units | 0;
    else this.check();
  }

  check(): void {
    this.granted = Math.min(2 * this.granted, BUDGET);
    this.budget = this.granted;
    if (this.options.now() <= this.deadline) return;
    const error = engineError(
      `the script ran for more than ${this.options.timeoutSeconds} s; is this an endless loop?`,
    );
    error.fatal = true;
    throw error;
  }
}
