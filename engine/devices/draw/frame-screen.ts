import { sameBits } from "../../math/bytes.ts";
import { Sheet } from "./sheet.ts";

/** In a match, `_draw(alpha)` has a screen of its own, so that a tick cannot read what one player was shown. */
export class FrameScreen {
  screen: Sheet;
  stencil: Sheet;
  /** The ticks' screen, as the last frame found it. */
  private readonly seen: Sheet;

  constructor({ width, height }: Sheet) {
    [this.screen, this.stencil, this.seen] = [1, 2, 3].map(() => Sheet.blank(width, height));
  }

  /** Whatever ticks have drawn is shown too. */
  follow(ofTicks: Sheet): void {
    if (sameBits(ofTicks.pixels, this.seen.pixels)) return;
    this.seen.pixels.set(ofTicks.pixels);
    this.screen.pixels.set(ofTicks.pixels);
  }
}
