// `cells[x .. "," .. y]` is how many games keep a grid. A string that is made afresh has to be flattened, hashed and
// looked up among all names before it can be a key, which takes far longer than the read. So the results of such
// joins are remembered, and the same string comes back, with all that done.
const FIRST_SIZE = 1024;
const MAX_SIZE = 65_536;
/** The two numbers, the separator and the result. */
const SLOTS = 4;
const MAX_SEPARATOR = 8;
/** Odd, and far from any width that a grid may have. */
const ROW_STEP = 0x9e3779b1 | 0;

export class JoinedKeys {
  private slots: unknown[] = [];
  private size = 0;
  private misses = 0;

  /** Undefined unless both numbers are whole and the separator is short. */
  join(a: number, separator: string, b: number): string | undefined {
    if ((a | 0) !== a || (b | 0) !== b) return undefined;
    const at = (((Math.imul(a, ROW_STEP) >>> 16) + b) & (this.size - 1)) * SLOTS;
    const { slots } = this;
    if (this.size > 0 && slots[at] === a && slots[at + 1] === b && slots[at + 2] === separator)
      return slots[at + 3] as string;
    return separator.length > MAX_SEPARATOR ? undefined : this.add(at, a, separator, b);
  }

  private add(at: number, a: number, separator: string, b: number): string {
    const text = a + separator + b;
    if (++this.misses > this.size && this.size < MAX_SIZE) this.grow();
    else {
      const { slots } = this;
      slots[at] = a;
      slots[at + 1] = b;
      slots[at + 2] = separator;
      slots[at + 3] = text;
    }
    return text;
  }

  private grow(): void {
    this.size = this.size === 0 ? FIRST_SIZE : this.size * 4;
    this.misses = 0;
    // Each slot starts with its own type, so that comparing it stays fast.
    this.slots = new Array<unknown>(this.size * SLOTS).fill("");
    for (let at = 0; at < this.slots.length; at += SLOTS) this.slots.fill(0.5, at, at + 2);
  }
}
