// What is done with a state's tokens as they are written: they are listed, compared or hashed.
import { sameBits } from "../../math/bytes.ts";
import { Hash } from "../../math/hash.ts";
import type { NumberArray } from "../schema.ts";
import { isSame } from "./image.ts";
import { copyOf } from "./state-images.ts";
import { TAGS, type Token } from "./tokens.ts";

export interface Sink {
  put(token: Token): void;
  /** The array is a device's own, and will change. */
  numbers(array: NumberArray): void;
}

export class TokenList implements Sink {
  readonly tokens: Token[] = [];

  put(token: Token): void {
    this.tokens.push(token);
  }

  numbers(array: NumberArray): void {
    this.tokens.push(copyOf(array));
  }
}

/** Thrown for a token that is not the expected one, or for a number at `index` in one. */
export class Unexpected {
  constructor(
    readonly here: Token,
    readonly there: Token,
    readonly index?: number,
  ) {}
}

export class Comparer implements Sink {
  private count = 0;

  constructor(private readonly expected: readonly Token[]) {}

  put(token: Token): void {
    const there = this.expected[this.count++];
    if (!isSame(token, there)) throw new Unexpected(token, there);
  }

  numbers(here: NumberArray): void {
    const there = this.expected[this.count++];
    if (!ArrayBuffer.isView(there)) throw new Unexpected(here, there);
    if (here instanceof Uint8Array && sameBits(here, there)) return;
    for (let at = 0; at < Math.max(here.length, there.length); at++) {
      if (!isSame(here[at], there[at])) throw new Unexpected(here[at], there[at], at);
    }
  }
}

/** What the hash takes before a token of each type, other than a small whole number, which stands for itself. */
enum Mark {
  Nil = -0x4000_0000,
  False,
  True,
  Number,
  String,
  FirstTag,
}

export class Digest implements Sink {
  readonly hash = new Hash();

  put(token: Token): void {
    const { hash } = this;
    if (typeof token === "number") this.number(token);
    else if (typeof token === "string") hash.word(Mark.String).text(token);
    else if (typeof token === "symbol") hash.word(Mark.FirstTag + TAGS.indexOf(token));
    else hash.word(token === undefined ? Mark.Nil : token ? Mark.True : Mark.False);
  }

  numbers(array: NumberArray): void {
    // Processors differ in the NaNs that they make.
    if (array instanceof Float64Array || array instanceof Float32Array) {
      for (let at = 0; at < array.length; at++) this.number(array[at]);
      this.hash.word(array.length);
    } else this.hash.bytes(array);
  }

  private number(value: number): void {
    if (value > 0 && (value | 0) === value) this.hash.word(value);
    else this.hash.word(Mark.Number).double(value);
  }
}
