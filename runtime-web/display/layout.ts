// Where the picture goes. All of it is worked out in device pixels: a whole-number scale in CSS pixels is uneven on
// most phones and at 110% zoom.
import type { Scaling } from "../../engine/cartridge/cartridge.ts";
import type { Size } from "../../engine/cartridge/image.ts";

export interface Box extends Size {
  x: number;
  y: number;
}

/** Effects are shaded at no more than a 1080p screen's size, whatever the display: they cost by the pixel. */
const MAX_EFFECT_EDGE = 1920;
const MAX_EFFECT_PIXELS = 1920 * 1080;
/** Browsers lay out in 64ths of a pixel, so a room that fits exactly can measure a little short. */
const LAYOUT_SLACK = 0.1;

/** The picture's box in `room`, both in device pixels. `rise` is 0 to centre it, and 1 to put it at the top. */
export function placePicture(room: Size, resolution: Size, scaling: Scaling, rise = 0): Box {
  const most = Math.min(
    (room.width + LAYOUT_SLACK) / resolution.width,
    (room.height + LAYOUT_SLACK) / resolution.height,
  );
  // Shrinking beats cropping where even one to one is too large.
  const scale = scaling === "integer" && most >= 1 ? Math.floor(most) : most;
  const width = Math.max(1, Math.floor(resolution.width * scale));
  const height = Math.max(1, Math.floor(resolution.height * scale));
  return {
    x: Math.round((room.width - width) / 2),
    y: Math.round(((room.height - height) / 2) * (1 - rise)),
    width,
    height,
  };
}

/** The size of the canvas's buffer while an effect is on, for a picture shown at `shown` device pixels. */
export function effectBufferSize({ width, height }: Size): Size {
  const scale = Math.min(1, MAX_EFFECT_EDGE / Math.max(width, height), Math.sqrt(MAX_EFFECT_PIXELS / (width * height)));
  return { width: Math.max(1, Math.floor(width * scale)), height: Math.max(1, Math.floor(height * scale)) };
}
