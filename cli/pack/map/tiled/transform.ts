// The console only mirrors a tile. One that Tiled turns or stretches is made into a picture of its own here.
import type { IndexImage, Size } from "../../../../engine/cartridge/image.ts";
import { FLIP_X, FLIP_Y } from "../../../../engine/cartridge/levels.ts";
import { cos, sin } from "../../../../engine/math/deterministic.ts";
import { type Area, areaAround } from "./geometry.ts";

/** Less than this is rounding, as in the cosine of a right angle. */
const TINY = 1e-6;

/** In this order: a swap of x and y, the flips, a stretch to the size, and a turn clockwise about the middle. */
export interface Transform extends Size {
  transposed: boolean;
  flips: number;
  degrees: number;
}

export function turned(x: number, y: number, degrees: number): [number, number] {
  const angle = (degrees * Math.PI) / 180;
  return [x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)];
}

export function transformedSize({ width, height, degrees }: Transform): Size {
  const corners = [0, width].flatMap((x) => [0, height].map((y) => turned(x, y, degrees)));
  const box = areaAround(corners.map(([x, y]) => ({ x, y, width: 0, height: 0 })));
  return { width: Math.ceil(box.width - TINY), height: Math.ceil(box.height - TINY) };
}

export function transformed(image: IndexImage, part: Area, transform: Transform): IndexImage {
  const { width, height } = transformedSize(transform);
  const { transposed, flips } = transform;
  const [cosine, sine] = turned(1, 0, -transform.degrees);
  const pixels = new Uint8Array(width * height);
  for (let at = 0; at < pixels.length; at++) {
    const [x, y] = [(at % width) + 0.5 - width / 2, Math.floor(at / width) + 0.5 - height / 2];
    const across = 0.5 + ((x * cosine - y * sine) / transform.width) * (flips & FLIP_X ? -1 : 1);
    const down = 0.5 + ((x * sine + y * cosine) / transform.height) * (flips & FLIP_Y ? -1 : 1);
    if (across < 0 || across >= 1 || down < 0 || down >= 1) continue;
    const column = part.x + Math.floor((transposed ? down : across) * part.width);
    const row = part.y + Math.floor((transposed ? across : down) * part.height);
    if (column < image.width && row < image.height) pixels[at] = image.pixels[row * image.width + column];
  }
  return { width, height, pixels };
}
