import type { MeshPart } from "../../cartridge/model.ts";
import type { Rect } from "../camera/rect.ts";
import { magnitude } from "../camera/vector.ts";

/** Far more than a frame can draw, and still read and packed within seconds. */
export const MAX_TRIANGLES = 200_000;

/** A rectangle of a sprite sheet, laid over a mesh. */
export interface Skin {
  sheet: number;
  region: Rect;
  /** How many times it repeats across and down each face. */
  across: number;
  down: number;
}

export class Mesh {
  parts: readonly MeshPart[] = [];
  skin?: Skin;
  /** The middle and the size of the box around it. */
  readonly centre = new Float64Array(3);
  readonly size = new Float64Array(3);
  /** Of the ball around `centre` that holds it. */
  radius = 0;
  triangleCount = 0;

  constructor(parts: readonly MeshPart[]) {
    this.replace(parts);
  }

  countBytes(): number {
    const buffers = this.parts.flatMap(({ positions, corners, colors, uvs }) => [positions, corners, colors, uvs]);
    return buffers.reduce((sum, buffer) => sum + (buffer?.byteLength ?? 0), 0);
  }

  replace(parts: readonly MeshPart[]): void {
    this.parts = parts;
    this.triangleCount = parts.reduce((sum, part) => sum + part.colors.length, 0);
    for (let axis = 0; axis < 3; axis++) {
      let least = Number.POSITIVE_INFINITY;
      let most = Number.NEGATIVE_INFINITY;
      for (const { positions } of parts) {
        for (let at = axis; at < positions.length; at += 3) {
          least = Math.min(least, positions[at]);
          most = Math.max(most, positions[at]);
        }
      }
      this.size[axis] = least > most ? 0 : most - least;
      this.centre[axis] = least > most ? 0 : (most + least) / 2;
    }
    const [x, y, z] = this.centre;
    this.radius = 0;
    for (const { positions: p } of parts) {
      for (let at = 0; at < p.length; at += 3) {
        this.radius = Math.max(this.radius, magnitude(p[at] - x, p[at + 1] - y, p[at + 2] - z));
      }
    }
  }
}

/** Where a face's corners are in the texture unless it says: anticlockwise from the bottom left. */
const WHOLE_TEXTURE = [0, 1, 1, 1, 1, 0, 0, 0];

/** Gathers vertices and faces into a part. */
export class PartBuilder {
  private readonly positions: number[] = [];
  private readonly corners: number[] = [];
  private readonly colors: number[] = [];
  private readonly uvs: number[] = [];

  get triangleCount(): number {
    return this.colors.length;
  }

  /** Returns the vertex's number. */
  vertex(x: number, y: number, z: number): number {
    return this.positions.push(x, y, z) / 3 - 1;
  }

  /** A convex face. `uvs` has two numbers for each corner. */
  face(vertices: readonly number[], color: number, uvs: readonly number[] = WHOLE_TEXTURE): void {
    for (let last = 2; last < vertices.length; last++) {
      for (const corner of [0, last - 1, last]) {
        this.corners.push(vertices[corner]);
        this.uvs.push(uvs[2 * corner] ?? 0, uvs[2 * corner + 1] ?? 0);
      }
      this.colors.push(color);
    }
  }

  finish(twoSided: boolean): MeshPart {
    return {
      positions: new Float32Array(this.positions),
      corners: new Uint32Array(this.corners),
      colors: new Uint8Array(this.colors),
      uvs: new Float32Array(this.uvs),
      twoSided,
    };
  }
}
