// One sound in every format: 0.4 seconds at half of full scale, 440 Hz on the left and 660 Hz on the right, with tags
// that mark a loop from 0.1 to 0.3 seconds. The files here were encoded from it by oggenc, opusenc, lame and flac.
import { readFileSync } from "node:fs";
import { SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { encodeWav, toSixteenBits } from "../../../engine/devices/sound/wav.ts";

export const TONE_SECONDS = 0.4;

export function sine(hertz: number, seconds: number, rate = SAMPLE_RATE): Float32Array {
  return new Float32Array(Math.round(seconds * rate)).map((_, i) => 0.5 * Math.sin((2 * Math.PI * hertz * i) / rate));
}

/** A 16-bit WAV file of these channels. */
export function wavOf(channels: Float32Array[], rate = SAMPLE_RATE): Buffer {
  const count = channels.length;
  const values = new Int16Array(channels[0].length * count).map((_, i) =>
    toSixteenBits(channels[i % count][Math.floor(i / count)]),
  );
  const wav = Buffer.from(encodeWav(values, count));
  wav.writeUInt32LE(rate, 24);
  wav.writeUInt32LE(rate * count * 2, 28);
  return wav;
}

/** Adds a `smpl` chunk with one loop, whose `last` frame is played. */
export function withSamplerLoop(wav: Buffer, start: number, last: number): Buffer {
  const chunk = Buffer.alloc(68);
  chunk.write("smpl");
  for (const [offset, value] of [
    [4, 60],
    [36, 1],
    [52, start],
    [56, last],
  ])
    chunk.writeUInt32LE(value, offset);
  const whole = Buffer.concat([wav, chunk]);
  whole.writeUInt32LE(whole.length - 8, 4);
  return whole;
}

export const TONES: Record<string, Buffer> = {
  "tone.wav": withSamplerLoop(wavOf([sine(440, TONE_SECONDS), sine(660, TONE_SECONDS)]), 4410, 13_229),
  ...Object.fromEntries(
    ["ogg", "opus", "mp3", "flac"].map((kind) => [
      `tone.${kind}`,
      readFileSync(new URL(`tone.${kind}`, import.meta.url)),
    ]),
  ),
};
