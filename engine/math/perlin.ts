// Ken Perlin's "improved noise" of 2002, over a shuffle of one's own.
import type { Xorwow } from "./xorwow.ts";

const CELLS = 256;
const CELL_MASK = CELLS - 1;
/** By axis: the twelve edges of a cube, and four of them again to make sixteen. */
const GRADIENT_X = Float64Array.of(1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0);
const GRADIENT_Y = Float64Array.of(1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1);
const GRADIENT_Z = Float64Array.of(0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1);
const GRADIENT_MASK = GRADIENT_X.length - 1;

function fade(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

function mix(from: number, to: number, share: number): number {
  return from + share * (to - from);
}

function slope(hash: number, x: number, y: number, z: number): number {
  const which = hash & GRADIENT_MASK;
  return GRADIENT_X[which] * x + GRADIENT_Y[which] * y + GRADIENT_Z[which] * z;
}

export class PerlinNoise {
  /** The shuffle twice over, so that a sum of two entries needs no wrapping. */
  private readonly shuffle = new Uint8Array(2 * CELLS);

  constructor(source: Xorwow) {
    const { shuffle } = this;
    for (let i = 0; i < CELLS; i++) {
      const other = source.below(i + 1);
      shuffle[i] = shuffle[other];
      shuffle[other] = i;
    }
    shuffle.copyWithin(CELLS, 0, CELLS);
  }

  /** From about 0 to about 1, and 0.5 at whole coordinates. */
  at(pointX: number, pointY: number, pointZ: number): number {
    const { shuffle } = this;
    const cellX = Math.floor(pointX);
    const cellY = Math.floor(pointY);
    const cellZ = Math.floor(pointZ);
    const x = pointX - cellX;
    const y = pointY - cellY;
    const z = pointZ - cellZ;
    const left = shuffle[cellX & CELL_MASK] + (cellY & CELL_MASK);
    const right = shuffle[(cellX & CELL_MASK) + 1] + (cellY & CELL_MASK);
    const near = cellZ & CELL_MASK;
    const front = this.face(left, right, near, x, y, z);
    // Most games sample a plane.
    const signed = z === 0 ? front : mix(front, this.face(left, right, near + 1, x, y, z - 1), fade(z));
    return (signed + 1) / 2;
  }

  private face(left: number, right: number, depth: number, x: number, y: number, z: number): number {
    const { shuffle } = this;
    const across = fade(x);
    const top = mix(
      slope(shuffle[shuffle[left] + depth], x, y, z),
      slope(shuffle[shuffle[right] + depth], x - 1, y, z),
      across,
    );
    const bottom = mix(
      slope(shuffle[shuffle[left + 1] + depth], x, y - 1, z),
      slope(shuffle[shuffle[right + 1] + depth], x - 1, y - 1, z),
      across,
    );
    return mix(top, bottom, fade(y));
  }
}
