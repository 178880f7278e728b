// A hash of 53 bits that is the same in every JavaScript engine. It tells accidents apart, and is no defence against
// anyone who wants two inputs to agree. Its two lanes each take every word, with the steps of MurmurHash3.
// Long arrays are first boiled down to four words, by cheaper steps.
import { bytesOf, wordsOf } from "./bytes.ts";

const DOUBLE = new DataView(new ArrayBuffer(8));
/** The words of a block, each of which goes to a lane of its own, so that the processor can take all at once. */
const BLOCK_WORDS = 4;

function stir(lane: number, word: number): number {
  const spread = Math.imul(lane ^ word, 0x9e3779b1);
  return spread ^ (spread >>> 15);
}

function mix(lane: number, word: number, factor: number): number {
  const spread = Math.imul(word, factor);
  const joined = lane ^ Math.imul((spread << 15) | (spread >>> 17), 0x1b873593);
  return (Math.imul((joined << 13) | (joined >>> 19), 5) + 0xe6546b64) | 0;
}

function avalanche(lane: number): number {
  const once = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export class Hash {
  private low = 1;
  private high = 2;

  /** `data` leaves out fields of these names. */
  constructor(private readonly ignored: readonly string[] = []) {}

  get value(): number {
    return (avalanche(this.high) >>> 11) * 2 ** 32 + avalanche(this.low);
  }

  /** Every processor that runs a browser is little-endian. */
  bytes(array: ArrayBufferView): this {
    const bytes = bytesOf(array);
    const words = wordsOf(bytes.byteOffset % 4 === 0 ? bytes : bytes.slice());
    let [a, b, c, d] = [1, 2, 3, 4];
    let at = 0;
    for (; at + BLOCK_WORDS <= words.length; at += BLOCK_WORDS) {
      a = stir(a, words[at]);
      b = stir(b, words[at + 1]);
      c = stir(c, words[at + 2]);
      d = stir(d, words[at + 3]);
    }
    for (at *= 4; at < bytes.length; at++) this.word(bytes[at]);
    return this.word(a).word(b).word(c).word(d).word(bytes.length);
  }

  /** All NaNs count as one. */
  double(value: number): this {
    if (Number.isNaN(value)) return this.word(-1).word(-1);
    DOUBLE.setFloat64(0, value, true);
    return this.word(DOUBLE.getInt32(0, true)).word(DOUBLE.getInt32(4, true));
  }

  text(text: string): this {
    const { length } = text;
    let at = 1;
    for (; at < length; at += 2) this.word((text.charCodeAt(at - 1) << 16) | text.charCodeAt(at));
    return this.word(at === length ? (text.charCodeAt(at - 1) << 16) ^ length : length);
  }

  /** Plain data, with maps and typed arrays. A field that is undefined counts as absent, and a function as nothing. */
  data(data: unknown): this {
    if (ArrayBuffer.isView(data)) return this.bytes(data);
    if (typeof data === "function") return this;
    if (typeof data !== "object" || data === null) return this.text(`${data ?? null}`);
    const parts = Symbol.iterator in data ? [...(data as Iterable<unknown>)] : this.entries(data);
    for (const part of parts) this.data(part);
    return this.word(parts.length);
  }

  word(word: number): this {
    this.low = mix(this.low, word, 0xcc9e2d51);
    this.high = mix(this.high, word, 0x9e3779b1);
    return this;
  }

  private entries(object: object): unknown[] {
    return Object.entries(object).filter(([key, value]) => value !== undefined && !this.ignored.includes(key));
  }
}
