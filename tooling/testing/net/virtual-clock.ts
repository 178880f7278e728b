import type { Clock } from "../../../engine/net/link/platform.ts";

interface Timer {
  at: number;
  run?(): void;
}

/** A clock that moves only when it is told to. Timers for the same moment run in the order in which they were set. */
export class VirtualClock implements Clock {
  private time = 0;
  /** The soonest last. */
  private readonly timers: Timer[] = [];

  now(): number {
    return this.time;
  }

  after(milliseconds: number, run: () => void): () => void {
    const timer: Timer = { at: this.time + milliseconds, run };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    return () => {
      timer.run = undefined;
    };
  }

  advance(milliseconds: number): void {
    const end = this.time + milliseconds;
    for (let next = this.timers.at(-1); next && next.at <= end; next = this.timers.at(-1)) {
      this.timers.pop();
      this.time = next.at;
      next.run?.();
    }
    this.time = end;
  }
}
