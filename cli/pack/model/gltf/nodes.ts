// Where a glTF file's nodes are, and which of them are seen.
import { fromRotationTranslationScale, identity, multiply } from "gl-matrix/esm/mat4.js";
import * as z from "zod/mini";
import { orElse } from "../../json.ts";
import { type Asset, index, maybeIndex, vector } from "./asset.ts";

export type Matrix = Float64Array;
export const MATRIX_SIZE = 16;

const instancing = z.object({
  attributes: z.object({ TRANSLATION: maybeIndex, ROTATION: maybeIndex, SCALE: maybeIndex }),
});
const nodeSchema = z.object({
  children: orElse(z.array(index), []),
  matrix: z.nullish(vector(MATRIX_SIZE)),
  translation: orElse(vector(3), [0, 0, 0]),
  rotation: orElse(vector(4), [0, 0, 0, 1]),
  scale: orElse(vector(3), [1, 1, 1]),
  mesh: maybeIndex,
  skin: maybeIndex,
  weights: z.nullish(z.array(z.number())),
  extensions: z.nullish(
    z.object({
      EXT_mesh_gpu_instancing: z.nullish(instancing),
      KHR_node_visibility: z.nullish(z.object({ visible: orElse(z.boolean(), true) })),
    }),
  ),
});
const sceneSchema = z.object({ nodes: orElse(z.array(index), []) });
const skinSchema = z.object({ joints: z.array(index), inverseBindMatrices: maybeIndex });

export type Node = z.infer<typeof nodeSchema> & { world: Matrix };

function newMatrix(): Matrix {
  return identity(new Float64Array(MATRIX_SIZE));
}

export class Nodes {
  private readonly nodes: Node[];
  private readonly roots: number[];

  constructor(private readonly asset: Asset) {
    const nodes = Array.from({ length: asset.count("nodes") }, (_, number) => {
      const node = asset.item("nodes", number, nodeSchema);
      const { matrix, rotation, translation, scale } = node;
      const own = matrix ?? fromRotationTranslationScale(newMatrix(), rotation, translation, scale);
      return { ...node, world: Float64Array.from(own) };
    });
    const children = nodes.flatMap((node) => node.children);
    const distinct = new Set(children);
    this.nodes = nodes;
    this.roots = [...nodes.keys()].filter((number) => !distinct.has(number));
    const reached = new Set(this.roots);
    for (const parent of reached) {
      for (const child of nodes[parent].children) {
        reached.add(child);
        multiply(this.at(child).world, nodes[parent].world, nodes[child].world);
      }
    }
    if (reached.size !== nodes.length || distinct.size !== children.length) {
      throw asset.damaged("its nodes do not form a tree");
    }
  }

  /** Those of the scene that the file opens with, or else all. */
  visible(scene: number): Node[] {
    const { asset } = this;
    const roots = asset.count("scenes") > 0 ? asset.item("scenes", scene, sceneSchema).nodes : this.roots;
    const seen = new Set<Node>();
    for (const waiting = roots.toReversed(); waiting.length > 0; ) {
      const node = this.at(waiting.pop() as number);
      if (seen.has(node) || node.extensions?.KHR_node_visibility?.visible === false) continue;
      seen.add(node);
      for (const child of node.children.toReversed()) waiting.push(child);
    }
    return [...seen];
  }

  /** Where the node's mesh is drawn: once, unless it has instances. */
  placements({ world, extensions }: Node): Matrix[] {
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const lists = [ROTATION, TRANSLATION, SCALE].map((each) => (each === undefined ? each : this.asset.accessor(each)));
    const any = lists.find((list) => list);
    if (!any) return [world];
    return Array.from({ length: any.values.length / any.width }, (_, n) => {
      const [rotation = [0, 0, 0, 1], translation = [0, 0, 0], scale = [1, 1, 1]] = lists.map((list) =>
        list?.values.subarray(n * list.width, (n + 1) * list.width),
      );
      return multiply(newMatrix(), world, fromRotationTranslationScale(newMatrix(), rotation, translation, scale));
    });
  }

  /** For each joint of a skin, what takes a vertex that is bound to it into the world. */
  jointMatrices(skin: number): Matrix[] {
    const { joints, inverseBindMatrices } = this.asset.item("skins", skin, skinSchema);
    const binds = inverseBindMatrices === undefined ? undefined : this.asset.accessor(inverseBindMatrices).values;
    return joints.map((joint, n) => {
      const bind = binds?.subarray(n * MATRIX_SIZE, (n + 1) * MATRIX_SIZE) ?? newMatrix();
      return multiply(newMatrix(), this.at(joint).world, bind);
    });
  }

  private at(number: number): Node {
    if (number < this.nodes.length) return this.nodes[number];
    throw this.asset.damaged(`it refers to "nodes[${number}]", which is not there`);
  }
}
