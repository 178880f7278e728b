import { DISPLAY_ENTRIES } from "../../engine/devices/draw/display.ts";
import type { Picture, Presenter } from "./presenter.ts";

/** For browsers without WebGL 2: the same picture, without effects. */
export class CanvasPresenter implements Presenter {
  readonly hasEffects = false;
  private readonly context: CanvasRenderingContext2D;
  private image = new ImageData(1, 1);
  private colors = new Uint32Array(this.image.data.buffer);

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  }

  present({ screen: { width, height, pixels }, palette }: Picture): void {
    if (this.canvas.width !== width || this.canvas.height !== height || this.colors.length !== pixels.length) {
      Object.assign(this.canvas, { width, height });
      this.image = new ImageData(width, height);
      this.colors = new Uint32Array(this.image.data.buffer);
    }
    const { colors } = this;
    const entries = new Uint32Array(palette.buffer, palette.byteOffset, DISPLAY_ENTRIES);
    for (let i = 0; i < pixels.length; i++) colors[i] = entries[pixels[i]];
    this.context.putImageData(this.image, 0, 0);
  }

  destroy(): void {
    // Safari frees a canvas's memory only once it has no size.
    this.canvas.width = 0;
  }
}
