import { posix } from "node:path";
import earcut from "earcut";
import { type MaterialInfo, MTLLoader } from "three/addons/loaders/MTLLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { SRGBToLinear } from "three/src/math/ColorManagement.js";
import { groupBy } from "../../group-by.ts";
import { UserError } from "../../user-error.ts";
import { notText } from "../files.ts";
import { besideFile, portablePath } from "../paths.ts";
import type { TrackedFiles } from "../tracked-files.ts";
import { checkTriangleCount, type Patch, type Texture, WHITE } from "./patch.ts";

/** The rest (normals, groups, lines, points and curves) makes no difference to a flat-shaded mesh. */
const USED_LINE = /^(?:v|vt|f|usemtl|mtllib) /;
/** Options such as `-s 1 1 1` or `-clamp on` come before a texture's path. */
const TEXTURE_OPTIONS = /^(?:-\w+(?: (?:[-+.\d]+|on|off)(?= ))* )*/;
/** Some exporters name a material `Material #25`, so a digit after the mark makes it no comment. */
const COMMENT = /(?:^#| #(?!\d)).*/;
/** Cutting up a face takes time with the square of its corners. */
const MAX_FACE_CORNERS = 10_000;

export function readObj(files: TrackedFiles, path: string, bytes: Uint8Array): Patch[] {
  if (bytes.subarray(0, -1).includes(0)) throw notText(path);
  const lines = linesOf(bytes).filter((line) => USED_LINE.test(line));
  const faceSizes = lines.filter((line) => line[0] === "f").map((line) => line.split(" ").length - 1);
  const triangleCount = faceSizes.reduce((sum, size) => sum + Math.max(size - 2, 0), 0);
  checkTriangleCount(triangleCount, path);
  if (faceSizes.some((size) => size > MAX_FACE_CORNERS)) {
    throw new UserError(`${path} has a face with more corners than the limit of ${MAX_FACE_CORNERS}.`);
  }
  if (faceSizes.every((size) => size < 3)) return [];
  // The library would leave out the faces that come before the first `usemtl`.
  const { children, materialLibraries } = new OBJLoader().parse(["usemtl \0", ...lines].join("\n"));
  const [{ geometry, material }] = children;
  const { position, uv, color } = geometry.attributes;
  const positions = position?.array ?? new Float32Array(0);
  const order = cornerOrder(positions, faceSizes);
  const materials = readMaterials(files, path, materialLibraries);
  const groups = geometry.groups.length > 0 ? geometry.groups : [{ start: 0, count: order.length, materialIndex: 0 }];
  const names = [material].flat().map(({ name }) => name);
  return [...groupBy(groups, ({ materialIndex }) => names[materialIndex])].map(([name, runs]) => {
    const corners = runs.flatMap(({ start, count }) => order.slice(start, start + count));
    const triples = (values: Float32Array): number[] =>
      corners.flatMap((at) => [...values.subarray(3 * at, 3 * at + 3)]);
    const { info, from } = materials.get(name) ?? {};
    const texture = uv && from && info?.map_kd ? readTexture(files, from, info.map_kd) : undefined;
    return {
      positions: triples(positions),
      // OBJ counts v from the bottom.
      uvs: uv && corners.flatMap((at) => [uv.array[2 * at], 1 - uv.array[2 * at + 1]]),
      cornerColors: color?.array.length === positions.length ? triples(color.array) : undefined,
      // Beside a texture, exporters write a Kd that their own viewers ignore.
      color: texture || !info?.kd ? WHITE : info.kd.map(SRGBToLinear),
      texture,
      // OBJ does not say which side is the front, and many files mix the two.
      twoSided: true,
    };
  });
}

/** With comments, continued lines and uneven spaces tidied away. */
function linesOf(bytes: Uint8Array): string[] {
  const lines = new TextDecoder()
    .decode(bytes)
    .replace(/\\\r?\n/g, " ")
    .split(/[\r\n]/);
  return lines.map((line) => line.replace(/\s+/g, " ").replace(COMMENT, "").trim());
}

/** The library cuts each face into a fan, which is wrong for a concave one. This lists the fans' corners anew. */
function cornerOrder(positions: Float32Array, faceSizes: readonly number[]): number[] {
  const order: number[] = [];
  for (const size of faceSizes) {
    const first = order.length;
    const count = 3 * (size - 2);
    // The fan's first triangle holds three corners of the face, and each later one ends in a new corner.
    const outline = Array.from({ length: size }, (_, at) => first + (at < 2 ? at : 3 * at - 4));
    const cut = size > 3 ? earcut(flatten(positions, outline)) : [0, 1, 2];
    // Where the cut needs fewer triangles, empty ones keep the materials' ranges right.
    for (let at = 0; at < count; at++) order.push(outline[cut[at] ?? 0]);
  }
  return order;
}

/** The outline as seen along the axis that shows the most of it. */
function flatten(positions: Float32Array, outline: readonly number[]): number[] {
  const along = (corner: number, axis: number): number => positions[3 * outline[corner % outline.length] + (axis % 3)];
  const areas = [0, 1, 2].map((axis) =>
    Math.abs(
      outline.reduce(
        (sum, _, at) => sum + along(at, axis) * along(at + 1, axis + 1) - along(at + 1, axis) * along(at, axis + 1),
        0,
      ),
    ),
  );
  const axis = Math.max(areas.indexOf(Math.max(...areas)), 0);
  return outline.flatMap((_, at) => [along(at, axis), along(at, axis + 1)]);
}

function readMaterials(
  files: TrackedFiles,
  path: string,
  libraries: string[],
): Map<string, { info: MaterialInfo; from: string }> {
  const entries = [...new Set(libraries)].flatMap((library) => {
    const from = findBeside(files, path, library);
    if (!from) return [];
    const { materialsInfo } = new MTLLoader().parse(linesOf(files.read(from, path)).join("\n"), "");
    if (Object.keys(materialsInfo).length === 0)
      files.warn(`${from}, named by ${path}, holds no material, so its colours are missing.`);
    return Object.entries(materialsInfo).map(([name, info]) => [name, { info, from }] as const);
  });
  return new Map(entries);
}

function readTexture(files: TrackedFiles, from: string, value: string): Texture | undefined {
  const name = findBeside(files, from, value.replace(TEXTURE_OPTIONS, ""));
  return name === undefined ? undefined : { name, bytes: files.read(name, from), cutOut: true };
}

/** Exporters often write a path of the artist's own disk, so the bare name is tried too. A shape needs neither file. */
function findBeside(files: TrackedFiles, from: string, given: string): string | undefined {
  const candidates = [given, posix.basename(portablePath(given))].map((name) => besideFile(from, name));
  const found = candidates.find((candidate) => files.kind(candidate) === "file");
  if (!found)
    files.warn(`${from} names ${given}, which is not there under that exact name, so its colours are missing.`);
  return found;
}
