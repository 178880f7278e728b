// Stops a call into Lua that takes too long. Reading the clock is slow, so running code only counts `budget` down,
// and the clock is read when that runs out.
import { MAX_TIMEOUT_SECONDS, PAGE_TIMEOUT_SECONDS } from "../cartridge/limits.ts";
import { engineError } from "./errors.ts";
import type { LuaOptions } from "./lua.ts";
import { measureSlowness } from "./slowness.ts";

/** Turns of a loop between two looks at the clock. */
const BUDGET = 20_000;
/**
 * The budget doubles from this. The JIT has to see it run out before it optimises a game: if not, it throws that work
 * away at the first look, and may leave a function slow for good. That is also why all code counts through `spend` and `turn`.
 */
const FIRST_BUDGET = 16;
/** What a call to a native counts as, since it may take far longer than a turn of a loop. */
export const NATIVE_COST = 16;

/** Bytes that can be read with no word to the watchdog. */
export const SHORT_STRING = 256;

export interface Watched {
  /** How many times as long as compiled code the call under way should be allowed. */
  handicap(): number;
}

export class Watchdog {
  private granted = FIRST_BUDGET;
  private budget = FIRST_BUDGET;
  /** Infinite outside a call into Lua, where the host may use natives for as long as it likes. */
  private began = Number.POSITIVE_INFINITY;
  private seconds = 0;
  private mayExtend = false;

  constructor(
    private readonly options: LuaOptions,
    private readonly watched: Watched,
  ) {}

  /** The time allowed starts now. */
  start(): void {
    this.began = this.options.now();
    this.seconds = this.options.timeoutSeconds;
    this.mayExtend = this.options.adaptsTimeout ?? false;
  }

  stop(): void {
    this.began = Number.POSITIVE_INFINITY;
  }

  spend(units: number): void {
    if (units < this.budget) this.budget -= units | 0;
    else this.check();
  }

  /** `spend(1)`, in so few bytes that the JIT always inlines it. */
  readonly turn = (): void => {
    if (!--this.budget) this.check();
  };

  check(): void {
    this.granted = Math.min(2 * this.granted, BUDGET);
    this.budget = this.granted;
    if (!this.isLate()) return;
    if (this.mayExtend) {
      this.extend();
      if (!this.isLate()) return;
    }
    const error = engineError(`the script ran for more than ${this.seconds} s; is this an endless loop?`);
    error.fatal = true;
    throw error;
  }

  private isLate(): boolean {
    return this.options.now() - this.began > this.seconds * 1000;
  }

  /** Allows as much work as a fast desktop does in a page's time, so that what runs there runs anywhere. */
  private extend(): void {
    this.mayExtend = false;
    const slowness = measureSlowness(() => this.options.now()) * this.watched.handicap();
    this.seconds = Math.max(this.seconds, Math.min(Math.ceil(PAGE_TIMEOUT_SECONDS * slowness), MAX_TIMEOUT_SECONDS));
  }
}
