import { Sheet } from "./sheet.ts";

function sameWords({ words: a }: Sheet, { words: b }: Sheet): boolean {
  const { byteLength } = a;
  let at = 0;
  for (; at + 4 <= byteLength; at += 4) if (a.getInt32(at, true) !== b.getInt32(at, true)) return false;
  for (; at < byteLength; at++) if (a.getUint8(at) !== b.getUint8(at)) return false;
  return true;
}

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
    if (sameWords(ofTicks, this.seen)) return;
    this.seen.pixels.set(ofTicks.pixels);
    this.screen.pixels.set(ofTicks.pixels);
  }
}
