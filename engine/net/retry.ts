import type { Clock } from "./link/platform.ts";

const FIRST_MILLISECONDS = 200;
const LONGEST_MILLISECONDS = 3000;

/** Tries something again, waiting twice as long after each failure. */
export class Retry {
  private wait = FIRST_MILLISECONDS;
  private cancelTimer?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly attempt: () => void,
  ) {}

  later(): void {
    this.cancel();
    this.cancelTimer = this.clock.after(this.wait, this.attempt);
    this.wait = Math.min(this.wait * 2, LONGEST_MILLISECONDS);
  }

  succeeded(): void {
    this.wait = FIRST_MILLISECONDS;
  }

  cancel(): void {
    this.cancelTimer?.();
  }
}
