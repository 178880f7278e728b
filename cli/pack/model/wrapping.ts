// The rasteriser only repeats a texture. A mirrored one is doubled so that it repeats, and a clamped one has its
// triangles cut where they leave it.
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import type { Wrap } from "./material.ts";

/** x, y, z, u and v. */
export type Corner = number[];
export type Triangle = Corner[];

const U = 3;
/** Exporters leave coordinates this far out by rounding. */
const TOLERANCE = 1e-4;

export interface Textured {
  triangles: Triangle[];
  texture: IndexImage;
}

export function applyWrap(textured: Textured, wrap: readonly Wrap[]): Textured {
  return wrap.reduce(wrapAlong, textured);
}

function wrapAlong({ triangles, texture }: Textured, wrap: Wrap, axis: number): Textured {
  const at = U + axis;
  const leaves = (triangle: Triangle): boolean =>
    triangle.some((corner) => Math.abs(corner[at] - 0.5) > 0.5 + TOLERANCE);
  const moved = (triangle: Triangle, move: (value: number) => number): Triangle =>
    triangle.map((corner) => corner.with(at, move(corner[at])));
  if (wrap === "repeat" || !triangles.some(leaves)) return { triangles, texture };
  if (wrap === "mirror") {
    return { triangles: triangles.map((each) => moved(each, (value) => value / 2)), texture: doubled(texture, axis) };
  }
  // The middles of the first and last texels: at the very edge, rounding could reach the other side.
  const low = 0.5 / (axis === 0 ? texture.width : texture.height);
  const high = 1 - low;
  const clamped = triangles.flatMap((triangle) => {
    if (!leaves(triangle)) return [triangle];
    const [before, rest] = split(triangle, at, low);
    return [before, ...split(rest, at, high)]
      .flatMap(fan)
      .map((each) => moved(each, (value) => clamp(value, low, high)));
  });
  return { triangles: clamped, texture };
}

/** The image and its reflection, side by side or one above the other. */
function doubled({ width, height, pixels }: IndexImage, axis: number): IndexImage {
  const size = axis === 0 ? { width: 2 * width, height } : { width, height: 2 * height };
  const fold = (place: number, length: number): number => (place < length ? place : 2 * length - 1 - place);
  const both = new Uint8Array(2 * pixels.length).map(
    (_, at) => pixels[fold(Math.floor(at / size.width), height) * width + fold(at % size.width, width)],
  );
  return { ...size, pixels: both };
}

/** The parts of a convex polygon below and above `limit` in the number at `at`. */
function split(polygon: Corner[], at: number, limit: number): Corner[][] {
  const [below, above]: Corner[][] = [[], []];
  for (const [index, corner] of polygon.entries()) {
    const next = polygon[(index + 1) % polygon.length];
    (corner[at] < limit ? below : above).push(corner);
    if (corner[at] < limit === next[at] < limit) continue;
    // From the lower end, so that two triangles cut the edge that they share at the very same point.
    const [from, to] = corner[at] < limit ? [corner, next] : [next, corner];
    const share = (limit - from[at]) / (to[at] - from[at]);
    const crossing = from.map((value, k) => value + (to[k] - value) * share);
    below.push(crossing);
    above.push(crossing);
  }
  return [below, above];
}

function fan(polygon: Corner[]): Triangle[] {
  return polygon.slice(2).map((corner, index) => [polygon[0], polygon[index + 1], corner]);
}
