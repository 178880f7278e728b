// Image files as named frames, each trimmed to its visible pixels.

import type { FrameSet, PackedFrame } from "../../../engine/cartridge/frame-set.ts";
import type { IndexImage, Size } from "../../../engine/cartridge/image.ts";
import { groupBy } from "../../group-by.ts";
import { decodeAsepriteSheet, isAsepritePath } from "../aseprite/aseprite.ts";
import type { PackContext } from "../context.ts";
import { packImage, toIndexes } from "./image.ts";

/** The frames' rectangles are within `image`. */
export interface FramedImage extends Omit<FrameSet, "prefix"> {
  image: IndexImage;
}

/** A PNG is one frame, named "". An Aseprite file's frames are `#1`, `#2` and so on, as the editor numbers them. */
export function packFramedImage(context: PackContext, path: string, origin: string): FramedImage {
  const { files, settings } = context;
  return files.cached(["frames", path, settings.colors], () => {
    if (!isAsepritePath(path)) {
      const image = packImage(context, path, origin);
      return { image, frames: [trim("", image, 0, 0, image)], animations: [] };
    }
    const { image: rgba, frameSize, corners, animations } = decodeAsepriteSheet(files.read(path, origin), path);
    const image = toIndexes(context, rgba, path);
    const frames = corners.map(({ x, y }, i) => trim(`#${i + 1}`, image, x, y, frameSize));
    for (const [name, { length }] of groupBy([...animations, ...frames], ({ name }) => name)) {
      if (length > 1) files.warn(`${path} has several tags or frames named "${name}"; only the last can be played.`);
    }
    return { image, frames, animations };
  });
}

function trim(name: string, image: IndexImage, x: number, y: number, full: Size): PackedFrame {
  let [left, top, right, bottom] = [full.width, full.height, 0, 0];
  for (let row = 0; row < full.height; row++) {
    for (let column = 0; column < full.width; column++) {
      if (image.pixels[(y + row) * image.width + x + column] === 0) continue;
      left = Math.min(left, column);
      right = Math.max(right, column + 1);
      top = Math.min(top, row);
      bottom = row + 1;
    }
  }
  const [offsetX, offsetY] = [Math.min(left, right), Math.min(top, bottom)];
  const kept = { x: x + offsetX, y: y + offsetY, width: right - offsetX, height: bottom - offsetY };
  return { name, ...kept, offsetX, offsetY, fullWidth: full.width, fullHeight: full.height };
}
