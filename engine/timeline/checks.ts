// Tells whether a replay shows what was played, by a hash of the picture and the log a few times a second. A hash of
// the whole state would cost a walk of the heap, and would differ after any edit at all.
import * as saved from "../lua/schema.ts";
import { Hash } from "../math/hash.ts";

/** It is part of a recording's format. */
const TICKS_PER_CHECK = 10;

export const CHECKS = saved.fields<object>({ log: saved.fixed }, { partial: true });

/** How many there are of the ticks before this one. */
export function checksBefore(tick: number): number {
  return Math.max(Math.ceil(tick / TICKS_PER_CHECK) - 1, 0);
}

export function differenceWarning(tick: number): string {
  return `By tick ${tick}, the replay differs from what was played.`;
}

export class Checks {
  /** The first tick at which a hash was not the recording's. */
  differsAt?: number;
  /** Of the lines since the last check, unless some were missed. */
  private log: number | undefined = 0;

  /** With `rewrites`, `hashes` are brought into line with the run as it goes. */
  constructor(
    private readonly hashes: number[],
    private readonly rewrites: boolean,
    private readonly onDifference?: (tick: number) => void,
  ) {}

  hear(line: string): void {
    if (this.log !== undefined) this.log = new Hash().text(`${this.log} ${line}`).value;
  }

  /** For a run that goes on from a loaded state. */
  missLines(): void {
    this.log = undefined;
  }

  /** Call it once for each tick, after its draws. */
  check(tick: number, pixels: Uint8Array): void {
    if (tick === 0 || tick % TICKS_PER_CHECK !== 0) return;
    const { hashes, log } = this;
    const at = tick / TICKS_PER_CHECK - 1;
    this.log = 0;
    if (log === undefined || !(this.rewrites || at < hashes.length)) return;
    const hash = new Hash().text(`${log}`).bytes(pixels).value % 2 ** 32;
    if (at < hashes.length && hashes[at] !== hash && this.differsAt === undefined) {
      this.differsAt = tick;
      this.onDifference?.(tick);
    }
    if (this.rewrites) hashes[at] = hash;
  }
}
