import type { State } from "fengari/src/*";

/** What each part counts as against the limit on memory. */
export const BYTES = { table: 300, entry: 200, string: 250, closure: 100, slot: 50, thread: 1000 };
/** Copying a string, beside a turn of a loop. */
const BYTES_PER_UNIT = 16;

/** Counts a string that has been copied into fengari. It may throw. */
export function countString(L: State | undefined, length: number): void {
  // The lexer makes some strings with no state.
  const meter = L?.l_G.meter;
  if (!meter) return;
  meter.memory.room -= BYTES.string + length;
  meter.spend(length / BYTES_PER_UNIT);
}
