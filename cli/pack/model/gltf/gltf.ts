// A glTF 2 file's meshes as they stand at rest: morphed by their starting weights, and placed by their nodes or joints.
import { determinant } from "gl-matrix/esm/mat4.js";
import { transformMat4 } from "gl-matrix/esm/vec3.js";
import * as z from "zod/mini";
import { UserError } from "../../../user-error.ts";
import type { GameFiles } from "../../files.ts";
import { checkJson, orElse } from "../../json.ts";
import type { Omissions } from "../../omissions.ts";
import { checkTriangleCount, type Patch } from "../patch.ts";
import { type Accessor, Asset, index, maybeIndex } from "./asset.ts";
import { Materials } from "./materials.ts";
import { MATRIX_SIZE, type Matrix, Nodes } from "./nodes.ts";

const Mode = { triangles: 4, strip: 5, fan: 6 };
const JOINTS_PER_SET = 4;
/** Extensions that are followed, that have a fallback, or that materials report when they meet them. */
const QUIET_EXTENSION =
  /^(KHR_(materials_(?!variants)|texture_|mesh_quantization|node_|xmp|draco|meshopt)|EXT_(texture_|mesh_gpu|meshopt)|MSFT_texture)/;
/** Even where a file requires one of these, its shapes can be read without. */
const DISPENSABLE_EXTENSION =
  /^(KHR_(materials_|texture_|mesh_quantization|node_|xmp|lights_|techniques?_|animation_|audio|interactivity)|EXT_(texture_|mesh_gpu|lights_)|MSFT_texture)/;

const names = orElse(z.array(z.string()), []);
const outline = z.object({ extensionsUsed: names, extensionsRequired: names, scene: orElse(index, 0) });
const attributes = z.record(z.string(), index);
const primitiveSchema = z.object({
  attributes,
  indices: maybeIndex,
  material: maybeIndex,
  mode: orElse(index, Mode.triangles),
  targets: orElse(z.array(attributes), []),
});
const meshSchema = z.object({ primitives: z.array(primitiveSchema), weights: orElse(z.array(z.number()), []) });

type Primitive = z.infer<typeof primitiveSchema>;
type Attributes = (name: string) => Accessor | undefined;

export function readGltf(files: GameFiles, path: string, bytes: Uint8Array, omissions: Omissions): Patch[] {
  const asset = new Asset(files, path, bytes);
  const { extensionsUsed, extensionsRequired, scene } = checkJson(asset.json, outline, path);
  const needed = extensionsRequired.find((name) => !DISPENSABLE_EXTENSION.test(name));
  if (needed) throw new UserError(`${path} needs ${needed}; export it without compression or other extensions.`);
  for (const name of extensionsUsed) if (!QUIET_EXTENSION.test(name)) omissions.add(name);
  if (asset.count("animations") > 0) omissions.add("animations");
  const nodes = new Nodes(asset);
  const materials = new Materials(asset, omissions);
  let triangles = 0;
  return nodes.visible(scene).flatMap((node) => {
    if (node.mesh === undefined) return [];
    const { primitives, weights } = asset.item("meshes", node.mesh, meshSchema);
    const joints = node.skin === undefined ? undefined : nodes.jointMatrices(node.skin);
    const placements = nodes.placements(node);
    return primitives.flatMap((primitive) => {
      if (primitive.mode < Mode.triangles) omissions.add("points and lines");
      const corners = cornersOf(asset, primitive);
      triangles += (corners.length / 3) * placements.length;
      checkTriangleCount(triangles, path);
      if (corners.length === 0) return [];
      const attribute: Attributes = (name) => morphed(asset, primitive, name, node.weights ?? weights);
      const skinned = joints && skinning(attribute, joints);
      const material = materials.at(primitive.material);
      return placements.map((matrix) => ({ ...shapeOf(corners, attribute, skinned ?? (() => matrix)), material }));
    });
  });
}

/** Three vertex numbers for each triangle. Points and lines have none. */
function cornersOf(asset: Asset, { attributes, indices, mode }: Primitive): number[] {
  if (attributes.POSITION === undefined || !Object.values(Mode).includes(mode)) return [];
  const { values, width } = asset.accessor(attributes.POSITION);
  const listed = indices === undefined ? [...Array(values.length / width).keys()] : asset.accessor(indices).values;
  const corners: number[] = [];
  for (let last = 2; last < listed.length; last += mode === Mode.triangles ? 3 : 1) {
    const triangle = [listed[mode === Mode.fan ? 0 : last - 2], listed[last - 1], listed[last]];
    corners.push(...(mode === Mode.strip && last % 2 === 1 ? triangle.reverse() : triangle));
  }
  return corners;
}

function morphed(asset: Asset, primitive: Primitive, name: string, weights: number[]): Accessor | undefined {
  if (primitive.attributes[name] === undefined) return undefined;
  return primitive.targets.reduce((shape, target, n) => {
    if (!weights[n] || target[name] === undefined) return shape;
    const { values, width } = asset.accessor(target[name]);
    const shift = (at: number): number =>
      at % shape.width < width ? values[Math.floor(at / shape.width) * width + (at % shape.width)] : 0;
    return { width: shape.width, values: shape.values.map((value, at) => value + weights[n] * shift(at)) };
  }, asset.accessor(primitive.attributes[name]));
}

/** What places each vertex of a skinned mesh. Its own node has no say. */
function skinning(attribute: Attributes, joints: Matrix[]): ((vertex: number) => Matrix) | undefined {
  const sets: Float64Array[][] = [];
  for (;;) {
    const [bones, weights] = [attribute(`JOINTS_${sets.length}`), attribute(`WEIGHTS_${sets.length}`)];
    if (!bones || !weights) break;
    sets.push([bones.values, weights.values]);
  }
  if (sets.length === 0 || joints.length === 0) return undefined;
  // Weights that do not add up to 1 scale the whole matrix, which a point's division by w undoes.
  return (vertex) => {
    const blend = new Float64Array(MATRIX_SIZE);
    for (const [bones, weights] of sets) {
      for (let at = vertex * JOINTS_PER_SET; at < (vertex + 1) * JOINTS_PER_SET; at++) {
        const joint = joints[bones[at]];
        for (let k = 0; joint && k < MATRIX_SIZE; k++) blend[k] += weights[at] * joint[k];
      }
    }
    return blend[MATRIX_SIZE - 1] === 0 ? joints[0] : blend;
  };
}

function shapeOf(
  given: number[],
  attribute: Attributes,
  matrixOf: (vertex: number) => Matrix,
): Omit<Patch, "material"> {
  // A mirror turns a triangle's corners the other way round.
  const corners = given.slice();
  for (let at = 0; at < corners.length; at += 3) {
    if (determinant(matrixOf(given[at])) < 0) [corners[at], corners[at + 2]] = [given[at + 2], given[at]];
  }
  const gather = (name: string, wanted: number): Float64Array | undefined => {
    const { values, width = 0 } = attribute(name) ?? {};
    const valueAt = (corner: number, k: number): number => (values && k < width ? values[corner * width + k] : 1);
    return (
      values &&
      new Float64Array(corners.length * wanted).map((_, at) => valueAt(corners[(at / wanted) | 0], at % wanted))
    );
  };
  const positions = gather("POSITION", 3) as Float64Array;
  for (const [n, vertex] of corners.entries()) {
    const point = positions.subarray(3 * n, 3 * n + 3);
    transformMat4(point, point, matrixOf(vertex));
  }
  return { positions, uvs: (set) => gather(`TEXCOORD_${set}`, 2), cornerColors: gather("COLOR_0", 4) };
}
