// Stops a call into Lua that takes too long. Reading the clock is slow, so running code only counts `budget` down,
// and the clock is read when that runs out.
import { MAX_TIMEOUT_SECONDS, PAGE_TIMEOUT_SECONDS } from "../cartridge/limits.ts";
import { fatalError } from "./errors.ts";
import type { LuaOptions } from "./lua.ts";
import { measureSlowness } from "./slowness.ts";

/** Turns of a loop between two looks at the clock. */
const BUDGET = 20_000;
/**
 * The budget doubles from this. The JIT has to see it run out before it optimises a game: if not, it throws that work
 * away at the first look, and may leave a function slow for good. That is also why all code counts through `spend`
 * and `turn`.
 */
const FIRST_BUDGET = 16;
/** What a call to a native counts as, since it may take far longer than a turn of a loop. */
export const NATIVE_COST = 16;

/** Bytes that can be read with no word to the watchdog. */
export const SHORT_STRING = 256;

const HEAP_CHECK_MILLISECONDS = 10;

export interface Watched {
  readonly memory: { check(): void };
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
  private heapChecked = 0;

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
    if (this.began === Number.POSITIVE_INFINITY) return;
    this.checkTime();
    this.watched.memory.check();
  }

  checkTime(): void {
    const time = this.options.now();
    if (time - this.heapChecked > HEAP_CHECK_MILLISECONDS) {
      this.heapChecked = time;
      // A census misses some things, such as the locals of a deep recursion. This is all that is left before a crash.
      if (this.options.isOutOfMemory?.()) throw fatalError("not enough memory");
    }
    if (time - this.began > this.seconds * 1000 && this.mayExtend) this.extend();
    if (time - this.began > this.seconds * 1000) {
      throw fatalError(`the script ran for more than ${this.seconds} s; is this an endless loop?`);
    }
  }

  /** Allows as much work as a fast desktop does in a page's time, so that what runs there runs anywhere. */
  private extend(): void {
    this.mayExtend = false;
    const slowness = measureSlowness(() => this.options.now()) * this.watched.handicap();
    this.seconds = Math.max(this.seconds, Math.min(Math.ceil(PAGE_TIMEOUT_SECONDS * slowness), MAX_TIMEOUT_SECONDS));
  }
}
