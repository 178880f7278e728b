// Wavefront OBJ. Normals, groups and smoothing make no difference to a flat-shaded mesh, and are passed over.
import earcut from "earcut";
import { OPAQUE } from "../../../../engine/devices/draw/palette.ts";
import { groupBy } from "../../../group-by.ts";
import { UserError } from "../../../user-error.ts";
import type { Omissions } from "../../omissions.ts";
import type { TrackedFiles } from "../../tracked-files.ts";
import { type Material, toLinear } from "../material.ts";
import { checkTriangleCount, type Patch } from "../patch.ts";
import { MaterialLibrary, UNPAINTED } from "./mtl.ts";
import { findBeside, type Statement, shown, statementsOf, warnMissing } from "./statements.ts";

/** Cutting up a face takes time with the square of its corners. */
const MAX_FACE_CORNERS = 10_000;
/** A colour follows x, y and z. A lone fourth number is a weight, which only curves use. */
const COLORED_VERTEX = 6;
const UNDRAWN: Record<string, string> = {
  p: "points and lines",
  l: "points and lines",
  curv: "curves and curved surfaces",
  surf: "curves and curved surfaces",
};

interface Face {
  statement: Statement;
  material?: string;
  /** How many vertices and texture coordinates come before it: a negative number counts back from there. */
  vertices: number;
  coordinates: number;
}

interface Corner {
  vertex: number[];
  uv?: number[];
}

export function readObj(files: TrackedFiles, path: string, bytes: Uint8Array, omissions: Omissions): Patch[] {
  const [vertices, coordinates]: number[][][] = [[], []];
  const faces: Face[] = [];
  const libraries: string[] = [];
  let material: string | undefined;
  let triangles = 0;
  for (const statement of statementsOf(bytes, path)) {
    const { keyword, words } = statement;
    if (keyword === "v") vertices.push(statement.numbers());
    else if (keyword === "vt") coordinates.push(statement.numbers());
    else if (keyword === "usemtl") material = words.join(" ");
    else if (keyword === "mtllib") libraries.push(statement.text());
    else if ((keyword === "f" || keyword === "fo") && words.length >= 3) {
      if (words.length > MAX_FACE_CORNERS) {
        throw new UserError(`${path} has a face with more corners than the limit of ${MAX_FACE_CORNERS}.`);
      }
      triangles += words.length - 2;
      checkTriangleCount(triangles, path);
      faces.push({ statement, material, vertices: vertices.length, coordinates: coordinates.length });
    } else if (Object.hasOwn(UNDRAWN, keyword)) omissions.add(UNDRAWN[keyword]);
  }
  const materialNamed = materialFinder(files, path, libraries, omissions);
  const colored = vertices.filter((vertex) => vertex.length >= COLORED_VERTEX);
  // Scanners write colours up to 255.
  const full = colored.some((vertex) => Math.max(...vertex.slice(3)) > 2) ? OPAQUE : 1;
  return [...groupBy(faces, (face) => face.material)].flatMap(([name, some]) => {
    const outlines = some.map((face) => cornersOf(face, vertices, coordinates));
    const painted = materialNamed(name);
    return [...groupBy(outlines, ([{ uv }]) => uv !== undefined)].map(([hasUvs, group]): Patch => {
      const corners = group.flatMap(triangulate);
      const colorOf = ({ vertex }: Corner): number[] =>
        vertex.length >= COLORED_VERTEX ? [3, 4, 5].map((k) => toLinear(vertex[k] / full)) : [1, 1, 1];
      return {
        positions: corners.flatMap(({ vertex: [x, y, z = 0] }) => [x, y, z]),
        // OBJ counts v from the bottom.
        uvs: () => (hasUvs ? corners.flatMap(({ uv }) => [uv?.[0] ?? 0, 1 - (uv?.[1] ?? 0)]) : undefined),
        cornerColors: colored.length > 0 ? corners.flatMap((corner) => [...colorOf(corner), 1]) : undefined,
        material: painted,
      };
    });
  });
}

function cornersOf(face: Face, vertices: number[][], coordinates: number[][]): Corner[] {
  const pick = (list: number[][], word: string | undefined, before: number): number[] | undefined =>
    list[Number(word) < 0 ? before + Number(word) : Number(word) - 1];
  return face.statement.words.map((word) => {
    const [place, coordinate] = word.split("/");
    const vertex = pick(vertices, place, face.vertices);
    if (!vertex) throw face.statement.error(`this face has a vertex that is missing, "${word}"`);
    return { vertex, uv: pick(coordinates, coordinate, face.coordinates) };
  });
}

/** A face may be concave. It is cut up as seen along the axis that shows the most of it. */
function triangulate(outline: Corner[]): Corner[] {
  if (outline.length === 3) return outline;
  const along = (corner: number, axis: number): number => outline[corner % outline.length].vertex[axis % 3] ?? 0;
  const areas = [0, 1, 2].map((axis) =>
    Math.abs(
      outline.reduce(
        (sum, _, at) => sum + along(at, axis) * along(at + 1, axis + 1) - along(at + 1, axis) * along(at, axis + 1),
        0,
      ),
    ),
  );
  const axis = areas.indexOf(Math.max(...areas));
  // A corner is not a number, which the packing of the patch reports.
  if (axis < 0) return outline.slice(2).flatMap((corner, at) => [outline[0], outline[at + 1], corner]);
  return earcut(outline.flatMap((_, at) => [along(at, axis), along(at, axis + 1)])).map((at) => outline[at]);
}

/** `statements` are the text of each `mtllib`: a name with spaces in it, or several names. */
function materialFinder(
  files: TrackedFiles,
  path: string,
  statements: string[],
  omissions: Omissions,
): (name?: string) => Material {
  const given = statements.flatMap((text) => (findBeside(files, path, text) ? [text] : text.split(/(?<=\.mtl"?) /i)));
  const paths = [...new Set(given)].map((name) => findBeside(files, path, name) ?? warnMissing(files, path, name));
  // As other programs do, for a file that names none.
  const namesake = path.replace(/obj$/i, "mtl");
  if (given.length === 0 && files.kind(namesake) === "file") paths.push(namesake);
  const libraries = paths.flatMap((each) => (each ? [new MaterialLibrary(files, each, path, omissions)] : []));
  const isExplained = paths.includes(undefined) || libraries.some((library) => library.isEmpty);
  return (name) => {
    if (name === undefined) return UNPAINTED;
    const material = libraries.reduce<Material | undefined>((found, each) => found ?? each.find(name), undefined);
    // Blender writes these for a face without a material.
    if (!material && !isExplained && !["", "None", "(null)"].includes(name)) {
      omissions.add("materials that no MTL file defines, so their faces are white", shown(name));
    }
    return material ?? UNPAINTED;
  };
}
