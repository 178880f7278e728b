// Aseprite files as pictures: each frame with its visible layers flattened, as the editor shows it.

import type { PackedAnimation } from "../../../engine/cartridge/frame-set.ts";
import type { Size } from "../../../engine/cartridge/image.ts";
import { MAX_IMAGE_SIDE } from "../../../engine/cartridge/limits.ts";
import { UserError } from "../../user-error.ts";
import type { RgbaImage } from "../image/png.ts";
import { flattenFrame } from "./cels.ts";
import { type AsepriteFile, type AsepriteFrame, isAsepriteData, parseAseprite, type Tag } from "./file.ts";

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
  const rgba = new Uint8Array(width * height * 4);
  const corners = frames.map((_, i) => ({ x: (i % columns) * file.width, y: Math.floor(i / columns) * file.height }));
  for (const [i, { x, y }] of corners.entries()) {
    const flat = flattenFrame(file, frames[i]);
    const rowBytes = file.width * 4;
    for (let row = 0; row < file.height; row++) {
      rgba.set(flat.subarray(row * rowBytes, (row + 1) * rowBytes), ((y + row) * width + x) * 4);
    }
  }
  const image = { width, height, rgba, warnings: file.omissions.warnings(path) };
  return { image, corners, frameSize: { width: file.width, height: file.height } };
}
