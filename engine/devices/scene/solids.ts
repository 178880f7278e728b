// The built-in meshes. Each is centred on the origin.
import { cos, sin } from "../../math/deterministic.ts";
import { Mesh, PartBuilder } from "./mesh.ts";

/** Bits 0, 1 and 2 of a vertex's number say whether it is on the +x, +y and +z side. */
const BOX_FACES = [
  [4, 5, 7, 6],
  [1, 0, 2, 3],
  [5, 1, 3, 7],
  [0, 4, 6, 2],
  [6, 7, 3, 2],
  [0, 1, 5, 4],
];

/** A circle around the y axis. */
type Ring = readonly [radius: number, y: number];

export function box(width: number, height: number, depth: number, color: number): Mesh {
  const part = new PartBuilder();
  for (let i = 0; i < 8; i++)
    part.vertex(((i & 1) - 0.5) * width, (((i >> 1) & 1) - 0.5) * height, ((i >> 2) - 0.5) * depth);
  for (const face of BOX_FACES) part.face(face, color);
  return new Mesh([part.finish(false)]);
}

export function plane(width: number, depth: number, color: number): Mesh {
  const part = new PartBuilder();
  const corner = (x: number, z: number): number => part.vertex((x * width) / 2, 0, (z * depth) / 2);
  part.face([corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)], color);
  return new Mesh([part.finish(true)]);
}

export function sphere(radius: number, color: number, sides: number): Mesh {
  const bands = Math.max(sides >> 1, 2);
  const rings = Array.from({ length: bands + 1 }, (_, band): Ring => {
    const angle = (Math.PI * band) / bands;
    return [band === bands ? 0 : radius * sin(angle), -radius * cos(angle)];
  });
  return lathe(rings, color, sides);
}

/** A cylinder, or a cone when `topRadius` is 0. */
export function column(radius: number, topRadius: number, height: number, color: number, sides: number): Mesh {
  const bottom: Ring = [radius, -height / 2];
  const top: Ring = [topRadius, height / 2];
  return lathe([bottom, top], color, sides);
}

/** Joins rings from the bottom up, and closes both ends. The texture goes once around, with its middle at the front. */
function lathe(rings: readonly Ring[], color: number, sides: number): Mesh {
  const part = new PartBuilder();
  const angles = Array.from({ length: sides }, (_, side) => 2 * Math.PI * (side / sides - 0.5));
  const loops = rings.map(([radius, y]) =>
    radius === 0 ? [part.vertex(0, y, 0)] : angles.map((a) => part.vertex(radius * sin(a), y, radius * cos(a))),
  );
  const bands = rings.length - 1;
  for (let band = 0; band < bands; band++) {
    for (let side = 0; side < sides; side++) {
      const corners = [[band, side]];
      if (loops[band].length > 1) corners.push([band, side + 1]);
      corners.push([band + 1, side + 1]);
      if (loops[band + 1].length > 1) corners.push([band + 1, side]);
      const vertices = corners.map(([ring, around]) => loops[ring][around % loops[ring].length]);
      part.face(
        vertices,
        color,
        corners.flatMap(([ring, around]) => [around / sides, 1 - ring / bands]),
      );
    }
  }
  const lid = angles.flatMap((angle) => [(1 + sin(angle)) / 2, (1 + cos(angle)) / 2]);
  part.face(loops[0].toReversed(), color, lid);
  part.face(loops[bands], color, lid);
  return new Mesh([part.finish(false)]);
}
