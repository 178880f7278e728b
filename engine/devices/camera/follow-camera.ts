import type { Size } from "../../cartridge/image.ts";
import { clamp } from "../../math/clamp.ts";
import type { Correction } from "../device.ts";
import { EYE_RATE, Follower } from "./follower.ts";
import type { Rect } from "./rect.ts";
import { Shake } from "./shake.ts";

/** The 2D camera of one pane. */
export class FollowCamera {
  /** The world pixel at the pane's top left corner, shake included. */
  left = 0;
  top = 0;
  readonly shake = new Shake();
  private readonly follower = new Follower(EYE_RATE);
  private steadyLeft = 0;
  private steadyTop = 0;

  cut(): void {
    this.follower.cut();
  }

  beginCorrection(): Correction[] {
    const { left, top, steadyLeft, steadyTop } = this;
    return [
      this.follower.beginCorrection(),
      { replayed: () => Object.assign(this, { left, top, steadyLeft, steadyTop }) },
    ];
  }

  /** Eases toward having (x, y) in the middle of the pane, as far as `bounds` allow. */
  follow(time: number, x: number, y: number, pane: Size, bounds?: Rect): void {
    if (!Number.isFinite(x + y)) return;
    let left = x - (pane.width >> 1);
    let top = y - (pane.height >> 1);
    if (bounds) {
      left = confine(left, bounds.x, bounds.width - pane.width);
      top = confine(top, bounds.y, bounds.height - pane.height);
    }
    this.follower.step(time, left, top, 0);
    this.steadyLeft = this.wholePixel(0, left, this.steadyLeft);
    this.steadyTop = this.wholePixel(1, top, this.steadyTop);
    if (bounds) {
      this.steadyLeft = Math.floor(confine(this.steadyLeft, bounds.x, bounds.width - pane.width));
      this.steadyTop = Math.floor(confine(this.steadyTop, bounds.y, bounds.height - pane.height));
    }
    this.left = this.steadyLeft + Math.round(this.shake.x(time));
    this.top = this.steadyTop + Math.round(this.shake.y(time));
  }

  /**
   * Rounding the camera and the hero apart makes the hero flicker between two screen pixels at a steady speed, so the
   * lag is rounded instead. While the lag changes, that could step the world backwards, which `previous` rules out.
   */
  private wholePixel(axis: number, goal: number, previous: number): number {
    const lag = goal - this.follower.position[axis];
    const pixel = Math.floor(goal) - Math.round(lag);
    if (this.follower.jumped || lag === 0) return pixel;
    if (Math.abs(lag) < 0.5 && Math.abs(pixel - previous) <= 1) return pixel;
    return lag > 0 ? Math.max(pixel, previous) : Math.min(pixel, previous);
  }
}

/** `slack` is how far the pane can travel. A level smaller than the pane is centred. */
function confine(edge: number, start: number, slack: number): number {
  return slack < 0 ? start + slack / 2 : clamp(edge, start, start + slack);
}
