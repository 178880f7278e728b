import { Xorwow } from "../../../engine/math/xorwow.ts";

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number): () => number {
  const stream = new Xorwow(seed);
  return () => stream.unit();
}
