import type { IndexImage } from "./image.ts";

/** Triangles that share a texture and a number of sides. Seen from the front, their corners go anticlockwise. */
export interface MeshPart {
  /** x, y and z of each vertex. */
  positions: Float32Array;
  /** Three vertices for each triangle. */
  corners: Uint32Array;
  /** A palette index for each triangle. */
  colors: Uint8Array;
  /** u and v for each corner: (0, 0) is the top left of the texture, and (1, 1) its bottom right. */
  uvs?: Float32Array;
  texture?: IndexImage;
  twoSided: boolean;
  /** Whether it keeps its colours whatever the light. */
  unlit?: boolean;
}

export interface PackedModel {
  name: string;
  parts: MeshPart[];
}
