// The page's side of a comparison with Canvas 2D.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { decodeCartridge } from "../../../engine/cartridge/decode.ts";
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import type { Timing } from "../measure.ts";
import { timeFor, timeTicks } from "./ticks.ts";

/** Less than Mote gets, since there is no JIT to wait for. */
const CANVAS_MILLISECONDS = 200;
export const FULL_TURN = 2 * Math.PI;

/** A workload written again for Canvas 2D. It gives the function that does one tick, counted from 1. */
export type CanvasScene = (context: CanvasRenderingContext2D, cartridge: Cartridge) => (frame: number) => void;

export interface PageTimings {
  mote: Timing;
  canvas?: Timing;
}

/** On the CPU, as Mote is: a GPU canvas would only queue the work, and here the GPU is emulated. */
export function newContext(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingEnabled = false;
  return context;
}

export function clear(context: CanvasRenderingContext2D, color: string | CanvasPattern): void {
  context.fillStyle = color;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** An image of a cartridge, as a source for `drawImage`. */
export function canvasImage({ width, height, pixels }: IndexImage, colors: string[], mirrored = false): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pixels.forEach((index, at) => {
    if (index === 0) return;
    context.fillStyle = colors[index - 1];
    context.fillRect(mirrored ? width - 1 - (at % width) : at % width, Math.floor(at / width), 1, 1);
  });
  return canvas.transferToImageBitmap();
}

export function timeInPage(bytes: Uint8Array, scene: CanvasScene | undefined, milliseconds: number): PageTimings {
  const cartridge = decodeCartridge(bytes);
  const mote = timeTicks(cartridge, milliseconds);
  if (!scene) return { mote };
  const { width, height } = cartridge.manifest.resolution;
  const context = newContext(width, height);
  const draw = scene(context, cartridge);
  let frame = 0;
  const canvas = timeFor(CANVAS_MILLISECONDS, () => {
    draw(++frame);
    // A canvas puts its drawing off until someone looks.
    context.getImageData(0, 0, 1, 1);
  });
  return { mote, canvas };
}
