import type { Effects } from "../../engine/cartridge/effects.ts";
import type { IndexImage, Size } from "../../engine/cartridge/image.ts";

export const NO_EFFECTS: Readonly<Effects> = { crt: 0, bloom: 0 };

/** What there is to show. */
export interface Picture {
  screen: IndexImage;
  /** Red, green, blue and alpha bytes for each of the 256 indexes. */
  palette: Uint8Array;
  effects: Effects;
}

/** Turns pictures into the pixels of a canvas, whose buffer it sizes. */
export interface Presenter {
  readonly hasEffects: boolean;
  /** `shown` is the canvas's size on the display, in device pixels. */
  present(picture: Picture, shown: Size): void;
  destroy(): void;
}
