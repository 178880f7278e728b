import { SAMPLE_RATE } from "../../cartridge/sound/piece.ts";
import { clamp } from "../../math/clamp.ts";

const HEADER_BYTES = 44;
const SAMPLE_BYTES = 2;
const FORMAT_CHUNK_BYTES = 16;
/** The mark and the length that open the file, which that length does not count. */
const RIFF_PREFIX_BYTES = 8;
const PCM = 1;
const FULL_SCALE = 32_767;

export function toSixteenBits(sample: number): number {
  return Math.round(FULL_SCALE * clamp(sample, -1, 1));
}

/** A 16-bit WAV file. With two channels, `samples` takes them in turn. */
export function encodeWav(samples: Int16Array, channels: number): Uint8Array {
  const bytes = new Uint8Array(HEADER_BYTES + samples.byteLength);
  const view = new DataView(bytes.buffer);
  let at = 0;
  const text = (letters: string): void => {
    for (const letter of letters) view.setUint8(at++, letter.charCodeAt(0));
  };
  const number = (value: number, size: number): void => {
    for (let byte = 0; byte < size; byte++) view.setUint8(at++, value >>> (8 * byte));
  };
  text("RIFF");
  number(bytes.length - RIFF_PREFIX_BYTES, 4);
  text("WAVEfmt ");
  number(FORMAT_CHUNK_BYTES, 4);
  number(PCM, 2);
  number(channels, 2);
  number(SAMPLE_RATE, 4);
  number(SAMPLE_RATE * channels * SAMPLE_BYTES, 4);
  number(channels * SAMPLE_BYTES, 2);
  number(8 * SAMPLE_BYTES, 2);
  text("data");
  number(samples.byteLength, 4);
  for (let i = 0; i < samples.length; i++) view.setInt16(at + i * SAMPLE_BYTES, samples[i], true);
  return bytes;
}
