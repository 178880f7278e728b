// Tokens as bytes. Each is a byte for its type, and then whole numbers in groups of 7 bits, or raw little-endian bytes.
// A string is spelled once and then cited by its number.
import { inMegabytes, MAX_STATE_BYTES } from "../../cartridge/limits.ts";
import { bytesToLuaString } from "../strings.ts";
import { damaged, StateError, TAGS, type Token } from "./tokens.ts";

enum Type {
  Nil,
  False,
  True,
  Positive,
  Negative,
  Double,
  String,
  CitedString,
  Numbers,
  FirstTag,
}
/** The bytes from this one up are the whole numbers from 0. */
const FIRST_SMALL = 32;
const SMALL_COUNT = 256 - FIRST_SMALL;
const LARGEST_WHOLE = 2 ** 31 - 1;
/** What a token may take in memory once it is loaded, on average over the smallest table, closure or variable. */
const TOKEN_BYTES = 24;
/** The one NaN that is written: processors differ in the ones that they make. */
const NAN_BITS = 0x7ff8_0000_0000_0000n;

function tooLarge(): StateError {
  return new StateError(`the state is too large (the limit is ${inMegabytes(MAX_STATE_BYTES)} in memory)`);
}

class ByteWriter {
  bytes = new Uint8Array(1 << 14);
  length = 0;
  private view = new DataView(this.bytes.buffer);
  private readonly strings = new Map<string, number>();

  write(token: Token): void {
    if (typeof token === "number") this.number(token);
    else if (typeof token === "string") this.string(token);
    else if (typeof token === "symbol") this.byte(Type.FirstTag + TAGS.indexOf(token));
    else if (typeof token === "object") this.numbers(token);
    else this.byte(token === undefined ? Type.Nil : token ? Type.True : Type.False);
  }

  private reserve(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.bytes.length) {
      const { bytes } = this;
      this.bytes = new Uint8Array(2 * this.length);
      this.bytes.set(bytes);
      this.view = new DataView(this.bytes.buffer);
    }
    return at;
  }

  private byte(value: number): void {
    const at = this.reserve(1);
    this.bytes[at] = value;
  }

  private whole(type: Type, value: number): void {
    this.byte(type);
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.byte(rest | 0x80);
    this.byte(rest);
  }

  private number(value: number): void {
    if (Object.is(value | 0, value) && value >= -LARGEST_WHOLE) {
      if (value >= 0 && value < SMALL_COUNT) this.byte(FIRST_SMALL + value);
      else this.whole(value < 0 ? Type.Negative : Type.Positive, Math.abs(value));
      return;
    }
    this.byte(Type.Double);
    const at = this.reserve(8);
    if (Number.isNaN(value)) this.view.setBigUint64(at, NAN_BITS, true);
    else this.view.setFloat64(at, value, true);
  }

  private string(text: string): void {
    const cited = this.strings.get(text);
    if (cited !== undefined) {
      this.whole(Type.CitedString, cited);
      return;
    }
    this.strings.set(text, this.strings.size);
    this.whole(Type.String, text.length);
    const at = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) this.bytes[at + i] = text.charCodeAt(i);
  }

  private numbers(array: Token & object): void {
    this.whole(Type.Numbers, array.byteLength);
    const at = this.reserve(array.byteLength);
    this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    if (!(array instanceof Float64Array || array instanceof Float32Array)) return;
    // All ones is a NaN of either width.
    const size = array.BYTES_PER_ELEMENT;
    for (let i = 0; i < array.length; i++) {
      if (Number.isNaN(array[i])) this.bytes.fill(0xff, at + i * size, at + (i + 1) * size);
    }
  }
}

export function tokensToBytes(tokens: readonly Token[]): Uint8Array {
  const writer = new ByteWriter();
  for (const token of tokens) writer.write(token);
  return writer.bytes.subarray(0, writer.length);
}

/** Throws if `TokenReader` would refuse so much. */
export function checkSize(tokens: readonly Token[], bytes: Uint8Array): void {
  if (bytes.length + tokens.length * TOKEN_BYTES > MAX_STATE_BYTES) throw tooLarge();
}

/** Reads tokens from untrusted bytes, and counts the memory that they stand for. An array comes as its bytes. */
export class TokenReader {
  private at = 0;
  private room = MAX_STATE_BYTES;
  private readonly view: DataView;
  private readonly strings: string[] = [];

  /** `spend` tells a watchdog of the work, since little memory can take long to fill: keys may be chosen to collide. */
  constructor(
    private readonly bytes: Uint8Array,
    readonly spend: (units: number) => void = () => {},
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.charge(bytes.length);
  }

  get finished(): boolean {
    return this.at === this.bytes.length;
  }

  /** For what takes more memory than its tokens suggest. */
  charge(bytes: number): void {
    this.room -= bytes;
    if (this.room < 0) throw tooLarge();
    this.spend(bytes);
  }

  /** Whether the next token is `tag`, in which case it is taken. */
  skip(tag: symbol): boolean {
    const found = this.bytes[this.at] === Type.FirstTag + TAGS.indexOf(tag);
    if (found) this.at++;
    return found;
  }

  next(): Token {
    this.charge(TOKEN_BYTES);
    const type = this.bytes[this.take(1)];
    if (type >= FIRST_SMALL) return type - FIRST_SMALL;
    switch (type) {
      case Type.Nil:
        return undefined;
      case Type.False:
      case Type.True:
        return type === Type.True;
      case Type.Positive:
        return this.whole();
      case Type.Negative:
        return 0 - this.whole();
      case Type.Double:
        return this.view.getFloat64(this.take(8), true);
      case Type.String:
        this.strings.push(bytesToLuaString(this.run()));
        return this.strings.at(-1);
      case Type.CitedString:
        return this.strings[this.whole()] ?? damaged("it cites a string that it lacks");
      case Type.Numbers:
        return this.run();
      default:
        return TAGS[type - Type.FirstTag] ?? damaged("it has an unknown type");
    }
  }

  integer(least: number, most: number): number {
    const token = this.next();
    const fits = Number.isInteger(token) && (token as number) >= least && (token as number) <= most;
    return fits ? (token as number) : damaged("a whole number is out of range");
  }

  flag(): boolean {
    const token = this.next();
    return typeof token === "boolean" ? token : damaged("true or false is missing");
  }

  string(): string {
    const token = this.next();
    return typeof token === "string" ? token : damaged("a string is missing");
  }

  /** One of some things, by its position. */
  among<T>(things: readonly T[]): T {
    return things[this.integer(0, things.length - 1)];
  }

  private take(count: number): number {
    if (count > this.bytes.length - this.at) damaged("it ends too soon");
    this.at += count;
    return this.at - count;
  }

  private whole(): number {
    let value = 0;
    for (let scale = 1; scale <= LARGEST_WHOLE; scale *= 0x80) {
      const byte = this.bytes[this.take(1)];
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    return damaged("a number is too long");
  }

  private run(): Uint8Array {
    const length = this.whole();
    this.spend(length);
    const at = this.take(length);
    return this.bytes.subarray(at, at + length);
  }
}
