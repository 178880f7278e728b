import { getHeapStatistics } from "node:v8";
import { FULL_HEAP_SHARE } from "../engine/cartridge/limits.ts";

/** For `ConsoleHost`: whether this thread's heap is nearly full. */
export function isOutOfMemory(): boolean {
  const { total_heap_size, heap_size_limit } = getHeapStatistics();
  return total_heap_size > FULL_HEAP_SHARE * heap_size_limit;
}
