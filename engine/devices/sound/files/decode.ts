// Turns a sound file into samples, a little at a time, so that music can start before its end has been decoded. The
// packer and the page's worker both go through here, and so agree on a file's length to the frame.
import { toSixteenBits } from "../wav.ts";

export interface Decoded {
  channelData: Float32Array[];
  sampleRate: number;
}

/** What the decoding libraries have in common. */
export interface Decoder {
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Decoded | Promise<Decoded>;
  free(): void;
}

export type OpenDecoder = () => Decoder | Promise<Decoder>;

/** About two seconds of compressed music. */
const SLICE_BYTES = 32_768;

/** Gives each stretch of the sound in turn. None is empty. */
export async function* decodeFile(open: OpenDecoder, bytes: Uint8Array): AsyncGenerator<Decoded> {
  const decoder = await open();
  try {
    for (let at = 0; at < bytes.length + SLICE_BYTES; at += SLICE_BYTES) {
      // A copy, since a library takes `slice` to copy, which that of Node's buffers does not.
      const slice = new Uint8Array(bytes.subarray(at, at + SLICE_BYTES));
      const decoded = await (slice.length > 0 ? decoder.decode(slice) : decoder.flush?.());
      if (decoded?.channelData[0]?.length) yield decoded;
    }
  } finally {
    decoder.free();
  }
}

/** The channels' samples in turn, in 16 bits, which takes half of the memory. */
export function interleave(channels: readonly Float32Array[]): Int16Array {
  const values = new Int16Array(channels[0].length * channels.length);
  for (const [first, samples] of channels.entries()) {
    for (let i = 0; i < samples.length; i++) values[first + i * channels.length] = toSixteenBits(samples[i]);
  }
  return values;
}
