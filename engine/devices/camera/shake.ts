import { cos, sin } from "../../math/deterministic.ts";

const SHAKE_SECONDS = 0.2;
/** Radians a second: slow enough to show at 60 Hz, and unrelated, so that the path is no straight line. */
const ACROSS_RATE = 97;
const UPWARD_RATE = 131;

/** A jolt that dies away. It is a function of time alone, so it is the same at any display rate. */
export class Shake {
  private size = 0;
  private since = 0;

  /** A small jolt does not cut a larger one short. */
  start(time: number, size: number): void {
    if (!(Number.isFinite(size) && size > this.reach(time))) return;
    this.size = size;
    this.since = time;
  }

  /** The most that either offset can be. */
  reach(time: number): number {
    const left = 1 - this.age(time) / SHAKE_SECONDS;
    return left > 0 ? this.size * left * left * left : 0;
  }

  x(time: number): number {
    const reach = this.reach(time);
    return reach === 0 ? 0 : reach * sin(this.age(time) * ACROSS_RATE);
  }

  y(time: number): number {
    const reach = this.reach(time);
    return reach === 0 ? 0 : reach * cos(this.age(time) * UPWARD_RATE);
  }

  /** A picture between two ticks is earlier than the tick that began the shake. */
  private age(time: number): number {
    return Math.max(time - this.since, 0);
  }
}
