// Whole numbers of any size in as few bytes as they need (LEB128), and runs of bytes after their length.

const MORE = 0x80;
/** Seven bytes hold 49 bits, which a double keeps exactly. */
const MOST_BYTES = 7;

export class ByteWriter {
  private readonly out: number[] = [];

  byte(value: number): this {
    this.out.push(value & 0xff);
    return this;
  }

  number(value: number): this {
    let rest = value;
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) this.out.push((rest % MORE) + MORE);
    this.out.push(rest);
    return this;
  }

  run(bytes: Uint8Array): this {
    this.number(bytes.length);
    for (const byte of bytes) this.out.push(byte);
    return this;
  }

  finish(): Uint8Array {
    return new Uint8Array(this.out);
  }
}

/** Each method throws a `RangeError` if the bytes end too soon. */
export class ByteReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  byte(): number {
    if (this.done) throw new RangeError("The bytes end too soon.");
    return this.bytes[this.at++];
  }

  number(): number {
    for (let value = 0, scale = 1, count = 0; count < MOST_BYTES; scale *= MORE, count++) {
      const byte = this.byte();
      value += (byte % MORE) * scale;
      if (byte < MORE) return value;
    }
    throw new RangeError("A number is too long.");
  }

  /** A copy, so that keeping it does not keep a socket's whole buffer. */
  run(): Uint8Array {
    const end = this.number() + this.at;
    if (end > this.bytes.length) throw new RangeError("The bytes end too soon.");
    const run = new Uint8Array(this.bytes.subarray(this.at, end));
    this.at = end;
    return run;
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at);
  }
}

export const NO_BYTES: Uint8Array = new Uint8Array(0);

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  if (parts.length <= 1) return parts[0] ?? NO_BYTES;
  const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
