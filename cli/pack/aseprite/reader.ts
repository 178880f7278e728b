// Reads the fields of an Aseprite file one after another. The methods are named as its specification names the types.

/** Little-endian. It throws a RangeError past its end. */
export class Reader {
  private at = 0;

  constructor(private readonly buffer: Buffer) {}

  bytes(count = this.buffer.length - this.at): Buffer {
    if (count < 0 || this.at + count > this.buffer.length) throw new RangeError("past the end");
    this.at += count;
    return this.buffer.subarray(this.at - count, this.at);
  }
  skip(count: number): this {
    this.bytes(count);
    return this;
  }
  byte(): number {
    return this.bytes(1)[0];
  }
  word(): number {
    return this.bytes(2).readUInt16LE();
  }
  short(): number {
    return this.bytes(2).readInt16LE();
  }
  long(): number {
    return this.bytes(4).readUInt32LE();
  }
  string(): Buffer {
    return this.bytes(this.word());
  }
  /** A frame or a chunk, which starts with its whole size. */
  block(): Reader {
    return new Reader(this.bytes(this.long() - Uint32Array.BYTES_PER_ELEMENT));
  }
}
