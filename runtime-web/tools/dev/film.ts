import { type Picture, RGBA } from "../../../engine/capture/picture.ts";
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import type { Graphics } from "../../../engine/devices/draw/graphics.ts";

const KEPT_TICKS = 8 * TICKS_PER_SECOND;
/** A larger screen is filmed at a half or less of its size, which keeps the film within 250 MB. */
const MOST_PIXELS = 960 * 540;

/** The last eight seconds of the screen. Once it is full, each picture reuses the oldest one's memory. */
export class Film {
  /** One for each tick up to `lastTick`, oldest first. */
  private pictures: Picture[] = [];
  private lastTick = 0;

  /** The pictures that lead up to a tick. Those after it are of an attempt that a rewind or a restart has dropped. */
  upTo(tick: number): Picture[] {
    return tick > this.lastTick
      ? []
      : this.pictures.slice(0, Math.max(this.pictures.length - (this.lastTick - tick), 0));
  }

  add(tick: number, { shown: screen, display, palette }: Graphics): void {
    if (tick !== this.lastTick + 1) this.pictures = this.upTo(tick - 1);
    this.lastTick = tick;
    const step = Math.ceil(Math.sqrt((screen.width * screen.height) / MOST_PIXELS));
    const [width, height] = [Math.ceil(screen.width / step), Math.ceil(screen.height / step)];
    const [oldest] = this.pictures;
    if (oldest && (oldest.width !== width || oldest.height !== height)) this.pictures = [];
    const reused = this.pictures.length === KEPT_TICKS ? this.pictures.shift() : undefined;
    const pixels = reused?.pixels ?? new Uint8Array(width * height);
    if (step === 1) pixels.set(screen.pixels.subarray(0, pixels.length));
    else {
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) pixels[y * width + x] = screen.pixels[(y * screen.width + x) * step];
      }
    }
    this.pictures.push({ width, height, pixels, colors: display.colors.slice(0, palette.size * RGBA) });
  }
}
