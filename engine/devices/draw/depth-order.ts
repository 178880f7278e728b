// A stable sort of numbers that allocates nothing once it has grown: a radix sort on their bits as 32-bit floats.

const DIGIT_BITS = 8;
const DIGITS = 1 << DIGIT_BITS;
const KEY_BITS = 32;
const SIGN = 1 << 31;
const FIRST_CAPACITY = 256;

export class DepthOrder {
  count = 0;
  private keys = new Int32Array(FIRST_CAPACITY);
  private order = new Int32Array(FIRST_CAPACITY);
  private spare = new Int32Array(FIRST_CAPACITY);
  private readonly starts = new Int32Array(DIGITS);
  private readonly float = new Float32Array(1);
  private readonly floatBits = new Int32Array(this.float.buffer);

  /** Gives the entry's number, counted from 0. NaN counts as 0. */
  add(depth: number): number {
    if (this.count === this.keys.length) this.grow();
    this.float[0] = depth || 0;
    const bits = this.floatBits[0];
    // After this, the keys compare as unsigned integers in the order of the floats.
    this.keys[this.count] = bits < 0 ? ~bits : bits ^ SIGN;
    return this.count++;
  }

  /** The entries' numbers from the least depth to the greatest, in the first `count` places of a reused array. */
  sort(): Int32Array {
    const { keys, count } = this;
    let differing = 0;
    for (let i = 0; i < count; i++) {
      this.order[i] = i;
      differing |= keys[i] ^ keys[0];
    }
    for (let shift = 0; shift < KEY_BITS; shift += DIGIT_BITS) {
      if (((differing >> shift) & (DIGITS - 1)) !== 0) this.sortByDigit(shift);
    }
    return this.order;
  }

  private sortByDigit(shift: number): void {
    const { keys, count, order, spare, starts } = this;
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[(keys[i] >> shift) & (DIGITS - 1)]++;
    for (let digit = 0, start = 0; digit < DIGITS; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start += size;
    }
    for (let i = 0; i < count; i++) spare[starts[(keys[order[i]] >> shift) & (DIGITS - 1)]++] = order[i];
    this.order = spare;
    this.spare = order;
  }

  private grow(): void {
    const keys = new Int32Array(this.count * 2);
    keys.set(this.keys);
    this.keys = keys;
    this.order = new Int32Array(keys.length);
    this.spare = new Int32Array(keys.length);
  }
}
