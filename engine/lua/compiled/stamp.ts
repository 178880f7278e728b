// The write barrier, which is compiled in only where states are kept.
//
// Each save begins a new epoch. A table, a box or a coroutine is stamped with the epoch in which it was made or last
// copied, and whatever changes one checks that stamp first. So a snapshot costs a copy of what is written after it,
// and nothing for the rest of the heap.
import type { Core } from "./convention.ts";
import { STAMP, type Stamped } from "./layout.ts";

/** Call it before changing a table or a box. Generated code does the same through `Writer.barrier`. */
export function touch(core: Core, object: object): void {
  if (core.keepsStates && (object as Stamped)[STAMP] !== core.epoch) core.copy(object);
}
