// A hash of 53 bits that is the same in every JavaScript engine. It tells accidents apart, and is no defence against
// anyone who wants two inputs to agree. Its two lanes each take every word, with the steps of MurmurHash3.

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

  bytes(bytes: Uint8Array): this {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    let at = 0;
    for (; at + 4 <= bytes.length; at += 4) this.word(view.getInt32(at, true));
    for (; at < bytes.length; at++) this.word(bytes[at]);
    return this.word(bytes.length);
  }

  text(text: string): this {
    for (let at = 0; at < text.length; at++) this.word(text.charCodeAt(at));
    return this.word(text.length);
  }

  /** Plain data, with maps and typed arrays. A field that is undefined counts as absent, and a function as nothing. */
  data(data: unknown): this {
    if (ArrayBuffer.isView(data)) return this.bytes(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    if (typeof data === "function") return this;
    if (typeof data !== "object" || data === null) return this.text(`${data ?? null}`);
    const parts = Symbol.iterator in data ? [...(data as Iterable<unknown>)] : this.entries(data);
    for (const part of parts) this.data(part);
    return this.word(parts.length);
  }

  private word(word: number): this {
    this.low = mix(this.low, word, 0xcc9e2d51);
    this.high = mix(this.high, word, 0x9e3779b1);
    return this;
  }

  private entries(object: object): unknown[] {
    return Object.entries(object).filter(([key, value]) => value !== undefined && !this.ignored.includes(key));
  }
}
