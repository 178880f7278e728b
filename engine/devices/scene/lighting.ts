import { normalize } from "gl-matrix/esm/vec3.js";
import { magnitude, setVector } from "../camera/vector.ts";
import type { View } from "../camera/view.ts";
import { LAST_LEVEL } from "./ramps.ts";
import { X, Y, Z } from "./vertices.ts";

export const DEFAULT_LIGHT = [0.5, -1, -0.35] as const;
export const DEFAULT_AMBIENT = 0.35;
/** Light wraps round past a right angle, so that a box's two unlit sides can be told apart. */
const EDGE_ON_LIGHT = 0.42;
/** Faces within about 30 degrees of the light show their own colour, with no dither. */
const LIGHT_GAIN = 0.68;
/** Levels snap to half steps: a face is one colour or a checkerboard, which is calmer than sparse dots. */
const HALF_STEP = 8;

/** The sun, the fog and the shadows, as the game set them. */
export class Lighting {
  /** The way that the light travels, in the world. */
  readonly direction = normalize(new Float64Array(3), DEFAULT_LIGHT);
  ambient = DEFAULT_AMBIENT;
  fogColor = 0;
  fogStart = Number.POSITIVE_INFINITY;
  fogEnd = Number.POSITIVE_INFINITY;
  /** The height of the ground that shadows fall on, or NaN for no shadows. */
  groundHeight = Number.NaN;
  /** How far above or below that height the ground may be. */
  groundUnevenness = 0;
  /** `direction` in view space. */
  readonly seen = new Float64Array(3);
  /** `seen`, scaled to rise by one unit. */
  readonly slant = new Float64Array(3);
  private perspective = true;

  shine(x: number, y: number, z: number, ambient: number): void {
    normalize(this.direction, setVector(this.direction, x, y, z));
    this.ambient = ambient > 0 ? Math.min(ambient, 1) : 0;
  }

  setFog(color: number, start: number, end: number): void {
    this.fogColor = color;
    this.fogStart = start;
    this.fogEnd = Math.max(end, start);
  }

  setGround(height: number, unevenness: number): void {
    this.groundHeight = height;
    this.groundUnevenness = unevenness;
  }

  face({ matrix, perspective }: View): void {
    const { direction, seen } = this;
    for (let axis = 0; axis < 3; axis++) {
      seen[axis] = matrix[axis] * direction[0] + matrix[axis + 4] * direction[1] + matrix[axis + 8] * direction[2];
      this.slant[axis] = seen[axis] / direction[1];
    }
    this.perspective = perspective;
  }

  /** How dark the visible side of a triangle is, as a level of a ramp. `a`, `b` and `c` are offsets of vertices. */
  shadeOf(data: Float64Array, a: number, b: number, c: number): number {
    const { seen } = this;
    const x = data[a + X];
    const y = data[a + Y];
    const z = data[a + Z];
    const bx = data[b + X] - x;
    const by = data[b + Y] - y;
    const bz = data[b + Z] - z;
    const cx = data[c + X] - x;
    const cy = data[c + Y] - y;
    const cz = data[c + Z] - z;
    const nx = by * cz - bz * cy;
    const ny = bz * cx - bx * cz;
    const nz = bx * cy - by * cx;
    const along = (nx * seen[0] + ny * seen[1] + nz * seen[2]) / magnitude(nx, ny, nz);
    const pointsAway = (this.perspective ? nx * x + ny * y + nz * z : nz) > 0;
    const darkness = 1 - EDGE_ON_LIGHT - LIGHT_GAIN * (pointsAway ? along : -along);
    if (!(darkness > 0)) return 0;
    return ((Math.min(darkness, 1) * (1 - this.ambient) * (LAST_LEVEL / HALF_STEP) + 0.5) | 0) * HALF_STEP;
  }

  /** The level of a shadow at a distance ahead. It fades as the fog thickens. */
  shadowShade(distance: number): number {
    const fog = distance > this.fogStart ? Math.min((distance - this.fogStart) / (this.fogEnd - this.fogStart), 1) : 0;
    return (
      Math.round((1 - EDGE_ON_LIGHT) * (1 - this.ambient) * (1 - fog) * (LAST_LEVEL / (2 * HALF_STEP))) * 2 * HALF_STEP
    );
  }
}
