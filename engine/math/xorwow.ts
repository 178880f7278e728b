// Marsaglia's xorwow, seeded and drawn from as Tiny does, so that generated worlds, noise and music match.

const COUNTER_STEP = 362437;
/** The first draws show the seed too plainly. */
const DISCARDED_DRAWS = 64;
const LARGEST_SEED = 2n ** 63n - 1n;
/** The most choices that one draw can settle. */
const ONE_DRAW_CHOICES = 2 ** 31;

/** Rounds toward zero into a signed 64-bit integer. NaN is 0, and whatever is beyond the range stops at its end. */
function toLong(seed: number): bigint {
  if (seed >= 2 ** 63) return LARGEST_SEED;
  return BigInt(Math.trunc(Math.max(seed, -(2 ** 63))) || 0);
}

export class Xorwow {
  /** Five words and a counter. A copy of them is a checkpoint. */
  readonly state = new Int32Array(6);

  constructor(seed: number | bigint) {
    this.reseed(seed);
  }

  reseed(seed: number | bigint): void {
    const long = typeof seed === "bigint" ? seed : toLong(seed);
    const low = Number(BigInt.asIntN(32, long));
    const high = Number(BigInt.asIntN(32, long >> 32n));
    this.state.set([low, high, 0, 0, ~low, (low << 10) ^ (high >>> 4)]);
    for (let i = 0; i < DISCARDED_DRAWS; i++) this.next();
  }

  /** 32 random bits, as a signed integer. */
  next(): number {
    const { state } = this;
    const oldest = state[0] ^ (state[0] >>> 2);
    const newest = state[4];
    state[0] = state[1];
    state[1] = state[2];
    state[2] = state[3];
    state[3] = newest;
    state[4] = newest ^ (newest << 4) ^ oldest ^ (oldest << 1);
    state[5] += COUNTER_STEP;
    return (state[4] + state[5]) | 0;
  }

  /** In [0, 1), with 24 bits from one draw. */
  unit(): number {
    return (this.next() >>> 8) / 2 ** 24;
  }

  /** In [0, 1), with 53 bits from two draws. */
  real(): number {
    return ((this.next() >>> 6) * 2 ** 27 + (this.next() >>> 5)) / 2 ** 53;
  }

  /** A whole number from 0 to `count` - 1, each as likely. `count` is whole and at least 1. */
  below(count: number): number {
    if (count > ONE_DRAW_CHOICES) return Math.floor(this.real() * count);
    // In two shifts, since a shift by 32 does nothing.
    if ((count & (count - 1)) === 0) return (this.next() >>> 1) >>> Math.clz32(count);
    for (;;) {
      const draw = this.next() >>> 1;
      const choice = draw % count;
      if (draw - choice + count <= ONE_DRAW_CHOICES) return choice;
    }
  }
}
