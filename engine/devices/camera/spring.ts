import { exp } from "../../math/deterministic.ts";

/** Per second. A critically damped spring has 5% left when (1 + rt) exp(-rt) is 0.05: at rt = 4.744, so after 190 ms. */
const RATE = 4.744 / 0.19;

/** An error that dies away without overshooting. It is solved exactly, so it is the same at any frame rate. */
export class Spring {
  private offset = 0;
  private velocity = 0;
  private since = 0;

  at(time: number): number {
    const elapsed = Math.max(0, time - this.since);
    return (this.offset + (this.velocity + RATE * this.offset) * elapsed) * exp(-RATE * elapsed);
  }

  /** Adds to the error, and keeps the speed at which it is being made up. */
  push(time: number, error: number): void {
    const elapsed = Math.max(0, time - this.since);
    const velocity = (this.velocity - RATE * (this.velocity + RATE * this.offset) * elapsed) * exp(-RATE * elapsed);
    this.offset = this.at(time) + error;
    this.velocity = velocity;
    this.since = time;
  }
}
