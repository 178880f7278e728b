// Flattens the cels of an Aseprite frame into one picture.
import type { Size } from "../../../engine/cartridge/image.ts";
import type { RgbaImage } from "../image/png.ts";
import { blendPixel } from "./blend.ts";
import { type AsepriteFile, type AsepriteFrame, type Cel, type Layer, TILE_BYTES } from "./file.ts";

const RGBA_BYTES = 4;
const GREY_BYTES = 2;
const ALPHA = 3;

/** A cel's pixels, wherever they are kept. */
interface Picture extends Size {
  data: Uint8Array;
  /** Which pixel of `data` is at a point of the cel, or -1 for none. */
  locate(x: number, y: number): number;
}

/** Paints the visible layers, with the frame's top left at the pixel `origin` of `canvas`. */
export function paintFrame(canvas: RgbaImage, origin: number, file: AsepriteFile, frame: AsepriteFrame): void {
  const backToFront = frame.cels.toSorted((a, b) => a.layer + a.zIndex - b.layer - b.zIndex || a.zIndex - b.zIndex);
  for (const cel of backToFront) if (file.layers[cel.layer].shown) paintCel(canvas, origin, file, frame, cel);
}

function paintCel(canvas: RgbaImage, origin: number, file: AsepriteFile, frame: AsepriteFrame, cel: Cel): void {
  const layer = file.layers[cel.layer];
  const { width, height, data, locate } = pictureOf(file, layer, cel);
  const pixel = new Uint8Array(RGBA_BYTES);
  const hasClearIndex = file.bytesPerPixel === 1 && !layer.background;
  for (let y = Math.max(cel.y, 0); y < Math.min(cel.y + height, file.height); y++) {
    for (let x = Math.max(cel.x, 0); x < Math.min(cel.x + width, file.width); x++) {
      const at = locate(x - cel.x, y - cel.y) * file.bytesPerPixel;
      if (at < 0 || (hasClearIndex && data[at] === file.transparentIndex)) continue;
      readPixel(pixel, data, at, file.bytesPerPixel, frame.palette);
      const target = (origin + y * canvas.width + x) * RGBA_BYTES;
      blendPixel(canvas.rgba, target, pixel, cel.opacity * layer.opacity, layer.blendMode);
    }
  }
}

/** Fills `rgba` from the pixel at byte `at` of `data`, in any colour depth. */
function readPixel(rgba: Uint8Array, data: Uint8Array, at: number, bytesPerPixel: number, palette: Uint8Array): void {
  for (let channel = 0; channel < RGBA_BYTES; channel++) {
    if (bytesPerPixel === RGBA_BYTES) rgba[channel] = data[at + channel];
    else if (bytesPerPixel === GREY_BYTES) rgba[channel] = data[channel === ALPHA ? at + 1 : at];
    else rgba[channel] = palette[data[at] * RGBA_BYTES + channel];
  }
}

function pictureOf(file: AsepriteFile, layer: Layer, cel: Cel): Picture {
  const data = cel.data();
  const masks = cel.tileMasks;
  if (!masks) return { width: cel.width, height: cel.height, data, locate: (x, y) => y * cel.width + x };
  const tileset = file.tilesets.get(layer.tileset ?? -1);
  if (!tileset) throw new RangeError("no tileset");
  const { width, height, count } = tileset;
  const tiles = new DataView(data.buffer, data.byteOffset, data.length);
  const locate = (x: number, y: number): number => {
    const tile = tiles.getUint32((Math.floor(y / height) * cel.width + Math.floor(x / width)) * TILE_BYTES, true);
    const across = tile & masks.flipX ? width - 1 - (x % width) : x % width;
    const down = tile & masks.flipY ? height - 1 - (y % height) : y % height;
    const [u, v] = tile & masks.transpose ? [down, across] : [across, down];
    const number = (tile & masks.number) >>> 0;
    return number < count && u < width && v < height ? (number * height + v) * width + u : -1;
  };
  return { width: cel.width * width, height: cel.height * height, data: tileset.data(), locate };
}
