// Pixels as runs of equal 32-bit words, which dithering does not break. A snapshot that is kept long is mostly its
// screen, and this takes a small part of deflate's time, so that neither keeping one nor a jump drops a frame.
import type { NumberArray } from "../schema.ts";
import type { Image } from "./image.ts";

const WORD_BYTES = 4;
/** Below this, there is little to gain. */
const FEWEST_BYTES = 1024;
const LONGEST_RUN = 255;
const IMAGE_BYTES = 500;

type PlainImage = new (target: NumberArray) => Image;

function wordsOf({ buffer, byteOffset, byteLength }: NumberArray): Int32Array | undefined {
  const fits = byteLength >= FEWEST_BYTES && byteOffset % WORD_BYTES === 0 && byteLength % WORD_BYTES === 0;
  return fits ? new Int32Array(buffer, byteOffset, byteLength / WORD_BYTES) : undefined;
}

export class RunsImage implements Image {
  /** An image of `target` when it holds `numbers`, unless that would take no less memory than they do. */
  static of(target: NumberArray, numbers: NumberArray, Plain: PlainImage): Image | undefined {
    const words = wordsOf(target) && wordsOf(numbers);
    if (!words) return undefined;
    const [values, lengths] = [new Int32Array(words.length), new Uint8Array(words.length)];
    let count = 0;
    for (let at = 0; at < words.length; count++) {
      const [start, word] = [at, words[at++]];
      while (at < words.length && words[at] === word && at - start < LONGEST_RUN) at++;
      values[count] = word;
      lengths[count] = at - start;
    }
    const image = new RunsImage(target, values.slice(0, count), lengths.slice(0, count), Plain);
    return image.bytes < numbers.byteLength ? image : undefined;
  }

  readonly stamp = -1;

  private constructor(
    readonly target: NumberArray,
    private readonly values: Int32Array,
    private readonly lengths: Uint8Array,
    private readonly Plain: PlainImage,
  ) {}

  get bytes(): number {
    return IMAGE_BYTES + this.values.byteLength + this.lengths.byteLength;
  }

  restore(): void {
    const { values, lengths } = this;
    const words = wordsOf(this.target) as Int32Array;
    for (let run = 0, at = 0; run < values.length; run++) {
      for (const end = at + lengths[run]; at < end; at++) words[at] = values[run];
    }
  }

  again(): Image {
    return RunsImage.of(this.target, this.target, this.Plain) ?? new this.Plain(this.target);
  }
}
