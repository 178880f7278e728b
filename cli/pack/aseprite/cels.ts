// Flattens the cels of an Aseprite frame into one picture.
import type { Size } from "../../../engine/cartridge/image.ts";
import { blendPixel, COLOR_MODES, MODE_COUNT, times } from "./blend.ts";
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

/** The visible layers as RGBA: all of them, or those within one group. */
export function flattenFrame(file: AsepriteFile, frame: AsepriteFrame, group?: Layer): Uint8Array {
  const canvas = new Uint8Array(file.width * file.height * RGBA_BYTES);
  const groups = file.layers.flatMap(({ isolated }, layer) => (isolated ? [{ layer, zIndex: 0, cel: undefined }] : []));
  const backToFront = [...frame.cels.map((cel) => ({ layer: cel.layer, zIndex: cel.zIndex, cel })), ...groups].sort(
    (a, b) => a.layer + a.zIndex - b.layer - b.zIndex || a.zIndex - b.zIndex,
  );
  for (const { layer: index, cel } of backToFront) {
    const layer = file.layers[index];
    if (!layer.shown || layer.within !== group) continue;
    if (layer.blendMode >= MODE_COUNT) file.omissions.add("an unknown blend mode", layer.name);
    const mode = file.bytesPerPixel === GREY_BYTES && COLOR_MODES.includes(layer.blendMode) ? 0 : layer.blendMode;
    if (cel) paintCel(canvas, file, frame, cel, mode);
    else paintGroup(canvas, flattenFrame(file, frame, layer), layer.opacity, mode);
  }
  return canvas;
}

function paintGroup(canvas: Uint8Array, group: Uint8Array, opacity: number, mode: number): void {
  for (let at = 0; at < group.length; at += RGBA_BYTES) {
    if (group[at + ALPHA] > 0) blendPixel(canvas, at, group.subarray(at, at + RGBA_BYTES), opacity, mode);
  }
}

function paintCel(canvas: Uint8Array, file: AsepriteFile, frame: AsepriteFrame, cel: Cel, mode: number): void {
  const layer = file.layers[cel.layer];
  const picture = pictureOf(file, layer, cel);
  if (!picture) {
    file.omissions.add("a tileset kept in another file", layer.name);
    return;
  }
  const { width, height, data, locate } = picture;
  const pixel = new Uint8Array(RGBA_BYTES);
  const opacity = times(cel.opacity, layer.opacity);
  const hasClearIndex = file.bytesPerPixel === 1 && !layer.background;
  for (let y = Math.max(cel.y, 0); y < Math.min(cel.y + height, file.height); y++) {
    for (let x = Math.max(cel.x, 0); x < Math.min(cel.x + width, file.width); x++) {
      const at = locate(x - cel.x, y - cel.y) * file.bytesPerPixel;
      if (at < 0 || (hasClearIndex && data[at] === file.transparentIndex)) continue;
      readPixel(pixel, data, at, file.bytesPerPixel, frame.palette);
      blendPixel(canvas, (y * file.width + x) * RGBA_BYTES, pixel, opacity, mode);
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

function pictureOf(file: AsepriteFile, layer: Layer, cel: Cel): Picture | undefined {
  const data = cel.data();
  const masks = cel.tileMasks;
  if (!masks) return { width: cel.width, height: cel.height, data, locate: (x, y) => y * cel.width + x };
  const tileset = file.tilesets.get(layer.tileset ?? -1);
  if (!tileset) return undefined;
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
