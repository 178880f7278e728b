import { cos, sin } from "../../math/deterministic.ts";

/** Three trains of waves that cross. Lengths and heights are shares of the whole; unrelated, so that no tiling shows. */
export const TRAINS = [
  { x: 0.94, z: 0.34, length: 1, height: 0.5, pace: 1 },
  { x: -0.42, z: 0.91, length: 0.71, height: 0.3, pace: 0.84 },
  { x: 0.53, z: -0.85, length: 0.43, height: 0.2, pace: 0.66 },
] as const;

/** A round dip, such as a whirlpool's. */
class Hollow {
  x = 0;
  z = 0;
  radius = 1;
  depth = 0;

  set(x: number, z: number, radius: number, depth: number): void {
    this.x = x;
    this.z = z;
    this.radius = radius;
    this.depth = depth;
  }

  /** 1 in the middle, and 0 from the rim outward. */
  inwardness(x: number, z: number): number {
    const inward = 1 - ((x - this.x) * (x - this.x) + (z - this.z) * (z - this.z)) / (this.radius * this.radius);
    return Math.max(inward, 0) || 0;
  }

  heightAt(x: number, z: number): number {
    const inward = this.inwardness(x, z);
    return -this.depth * inward * inward * inward;
  }

  /** The slope for each unit of distance from the middle. */
  steepnessAt(x: number, z: number): number {
    const inward = this.inwardness(x, z);
    return (6 * this.depth * inward * inward) / (this.radius * this.radius);
  }
}

/** The water's surface, around y = 0, as a function of place and time. */
export class Waves {
  /** The highest that a crest can be. */
  height = 0.5;
  length = 16;
  /** Units a second. */
  speed = 4;
  readonly hollow = new Hollow();
  private readonly slope = new Float64Array(2);

  set(height: number, length = this.length, speed = this.speed): void {
    this.height = height;
    this.length = length;
    this.speed = speed;
  }

  /** The surface is never lower. */
  get floor(): number {
    return -this.height - this.hollow.depth;
  }

  /** Radians for each unit along a train's way. */
  frequency(train: number): number {
    return (2 * Math.PI) / (this.length * TRAINS[train].length);
  }

  phase(train: number, x: number, z: number, time: number): number {
    const way = TRAINS[train];
    return this.frequency(train) * (way.x * x + way.z * z - way.pace * this.speed * time);
  }

  heightAt(x: number, z: number, time: number): number {
    let height = this.hollow.heightAt(x, z);
    for (let train = 0; train < TRAINS.length; train++) {
      height += this.height * TRAINS[train].height * sin(this.phase(train, x, z, time));
    }
    return height;
  }

  /** The rise for each unit along x and along z. It is valid until the next call. */
  slopeAt(x: number, z: number, time: number): Float64Array {
    const { slope, hollow } = this;
    slope[0] = hollow.steepnessAt(x, z) * (x - hollow.x);
    slope[1] = hollow.steepnessAt(x, z) * (z - hollow.z);
    for (let train = 0; train < TRAINS.length; train++) {
      const way = TRAINS[train];
      const rise = this.height * way.height * this.frequency(train) * cos(this.phase(train, x, z, time));
      slope[0] += rise * way.x;
      slope[1] += rise * way.z;
    }
    return slope;
  }
}
