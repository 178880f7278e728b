// Aseprite files as pictures: each frame with its visible layers flattened, as the editor shows it.
import type { Size } from "../../engine/cartridge.ts";
import type { PackedAnimation } from "../../engine/draw/frame-set.ts";
import { MAX_IMAGE_SIDE } from "../../engine/limits.ts";
import { UserError } from "../user-error.ts";
import { blendPixel } from "./aseprite-blend.ts";
import {
  type AsepriteFile,
  type AsepriteFrame,
  type Cel,
  isAsepriteData,
  type Layer,
  parseAseprite,
  type Tag,
  TILE_BYTES,
} from "./aseprite-file.ts";
import type { RgbaImage } from "./png.ts";

/** Every frame of a file in one image, side by side, in as many rows as it takes. */
export interface AsepriteSheet {
  image: RgbaImage;
  frameSize: Size;
  /** The top left of each frame in `image`. */
  corners: { x: number; y: number }[];
  /** The whole file, named "", then each tag. */
  animations: PackedAnimation[];
}

export function isAsepritePath(path: string): boolean {
  return /\.(aseprite|ase)$/i.test(path);
}

/** The first frame: what stands for the file where one picture is wanted. */
export function decodeAseprite(bytes: Uint8Array, path: string): RgbaImage {
  return withFile(bytes, path, (file) => layOut(file, file.frames.slice(0, 1), path).image);
}

export function decodeAsepriteSheet(bytes: Uint8Array, path: string): AsepriteSheet {
  return withFile(bytes, path, (file) => {
    const whole = { name: "", from: 0, to: file.frames.length - 1, reverse: false, pingPong: false, repeats: 0 };
    const tags = [whole, ...file.tags.filter(({ name }) => name !== "")];
    return { ...layOut(file, file.frames, path), animations: tags.map((tag) => animationOf(tag, file.frames)) };
  });
}

function withFile<T>(bytes: Uint8Array, path: string, use: (file: AsepriteFile) => T): T {
  if (!isAsepriteData(bytes)) throw new UserError(`${path} is not an Aseprite file.`);
  try {
    return use(parseAseprite(bytes, path));
  } catch (thrown) {
    throw thrown instanceof UserError ? thrown : new UserError(`${path} is a damaged Aseprite file, or is cut short.`);
  }
}

function animationOf({ name, from, to, reverse, pingPong, repeats }: Tag, frames: AsepriteFrame[]): PackedAnimation {
  const out = frames.slice(from, to + 1).map(({ milliseconds }, i) => ({ frame: from + i, milliseconds }));
  if (reverse) out.reverse();
  const turns = pingPong && out.length > 1;
  const steps = turns ? [...out, ...out.slice(1, -1).reverse()] : out;
  if (repeats === 0) return { name, steps };
  // For ping-pong, Aseprite counts each way as one repeat, and shows the frame at a turn once.
  const stepCount = turns ? 1 + repeats * (out.length - 1) : repeats * out.length;
  const total = (some: typeof steps): number => some.reduce((sum, step) => sum + step.milliseconds, 0);
  const milliseconds =
    Math.floor(stepCount / steps.length) * total(steps) + total(steps.slice(0, stepCount % steps.length));
  return { name, steps, ending: { milliseconds, lastFrame: steps[(stepCount - 1) % steps.length].frame } };
}

function layOut(file: AsepriteFile, frames: AsepriteFrame[], path: string): Omit<AsepriteSheet, "animations"> {
  const columns = Math.min(frames.length, Math.floor(MAX_IMAGE_SIDE / file.width));
  const [width, height] = [columns * file.width, Math.ceil(frames.length / columns) * file.height];
  if (height > MAX_IMAGE_SIDE) {
    const content = `${frames.length} frames of ${file.width} x ${file.height} pixels`;
    throw new UserError(`${path} has ${content}, more than fit the limit of ${MAX_IMAGE_SIDE} x ${MAX_IMAGE_SIDE}.`);
  }
  const image = { width, height, rgba: new Uint8Array(width * height * 4) };
  const corners = frames.map((_, i) => ({ x: (i % columns) * file.width, y: Math.floor(i / columns) * file.height }));
  frames.forEach((frame, i) => {
    const backToFront = frame.cels.toSorted((a, b) => a.layer + a.zIndex - b.layer - b.zIndex || a.zIndex - b.zIndex);
    const origin = corners[i].y * width + corners[i].x;
    for (const cel of backToFront) if (file.layers[cel.layer].shown) paintCel(image, origin, file, frame, cel);
  });
  return { image, corners, frameSize: { width: file.width, height: file.height } };
}

/** A cel's pixels, wherever they are kept. */
interface Picture extends Size {
  data: Uint8Array;
  /** Which pixel of `data` is at a point of the cel, or -1 for none. */
  locate(x: number, y: number): number;
}

function paintCel(canvas: RgbaImage, origin: number, file: AsepriteFile, frame: AsepriteFrame, cel: Cel): void {
  const layer = file.layers[cel.layer];
  const { width, height, data, locate } = pictureOf(file, layer, cel);
  const pixel = new Uint8Array(4);
  for (let y = Math.max(cel.y, 0); y < Math.min(cel.y + height, file.height); y++) {
    for (let x = Math.max(cel.x, 0); x < Math.min(cel.x + width, file.width); x++) {
      const at = locate(x - cel.x, y - cel.y) * file.bytesPerPixel;
      if (at < 0) continue;
      if (file.bytesPerPixel === 4) for (let i = 0; i < 4; i++) pixel[i] = data[at + i];
      else if (file.bytesPerPixel === 2) for (let i = 0; i < 4; i++) pixel[i] = data[i < 3 ? at : at + 1];
      else if (data[at] === file.transparentIndex && !layer.background) continue;
      else for (let i = 0; i < 4; i++) pixel[i] = frame.palette[data[at] * 4 + i];
      blendPixel(canvas.rgba, (origin + y * canvas.width + x) * 4, pixel, cel.opacity * layer.opacity, layer.blendMode);
    }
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
