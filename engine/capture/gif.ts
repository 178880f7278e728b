// A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two. So the game's 60
// pictures a second are sampled at 50: the film then lasts exactly as long as the play did. A picture that does not
// change lengthens the one before, and pixels that do not change are left transparent.
import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";
import { TICKS_PER_SECOND } from "../cartridge/tick-rate.ts";
import { type Picture, RGBA } from "./picture.ts";

const FRAME_MILLISECONDS = 20;
/** The most that a frame's 16-bit delay holds. */
const LONGEST_MILLISECONDS = 655_000;
const MOST_COLORS = 256;
const LEAST_COLOR_BITS = 2;
const KEEP_EARLIER_FRAME = 1;

function isSame(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Takes one picture for each tick, all of one size. */
export class GifWriter {
  private readonly encoder = GIFEncoder();
  private ticks = 0;
  private frames = 0;
  private written?: Picture;
  private waiting?: { picture: Picture; milliseconds: number };

  add(picture: Picture): void {
    this.ticks++;
    const frames = Math.ceil((this.ticks * 1000) / TICKS_PER_SECOND / FRAME_MILLISECONDS);
    if (frames === this.frames) return;
    this.frames = frames;
    const { waiting } = this;
    const repeats =
      waiting && isSame(waiting.picture.pixels, picture.pixels) && isSame(waiting.picture.colors, picture.colors);
    if (repeats && waiting.milliseconds < LONGEST_MILLISECONDS) waiting.milliseconds += FRAME_MILLISECONDS;
    else {
      this.flush();
      this.waiting = { picture, milliseconds: FRAME_MILLISECONDS };
    }
  }

  /** The looping GIF's bytes. */
  finish(): Uint8Array {
    this.flush();
    this.encoder.finish();
    return this.encoder.bytes();
  }

  private flush(): void {
    if (!this.waiting) return;
    const { picture, milliseconds } = this.waiting;
    const { pixels, colors, width, height } = picture;
    // The first index after the palette, if there is room for one.
    const clear = colors.length / RGBA;
    const { written } = this;
    const earlier = written && clear < MOST_COLORS && isSame(written.colors, colors) ? written.pixels : undefined;
    const palette = Array.from({ length: Math.min(clear + 1, MOST_COLORS) }, (_, i) =>
      [0, 1, 2].map((channel) => colors[i * RGBA + channel] ?? 0),
    );
    const changes = earlier ? pixels.map((index, i) => (index === earlier[i] ? clear : index)) : pixels;
    this.encoder.writeFrame(changes, width, height, {
      palette,
      delay: milliseconds,
      transparent: earlier !== undefined,
      transparentIndex: clear,
      dispose: KEEP_EARLIER_FRAME,
      colorDepth: Math.max(LEAST_COLOR_BITS, Math.ceil(Math.log2(palette.length))),
    });
    this.written = picture;
    this.waiting = undefined;
  }
}
