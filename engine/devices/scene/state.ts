// What the 3D pass remembers, described for snapshots.
import type { MeshPart } from "../../cartridge/model.ts";
import * as saved from "../../lua/schema.ts";
import { RECT, VECTOR } from "../camera/state.ts";
import type { Lighting } from "./lighting.ts";
import { MAX_TRIANGLES, Mesh, type Skin } from "./mesh.ts";
import type { Models } from "./models.ts";
import type { Scene } from "./scene.ts";
import type { Waves } from "./waves.ts";

const { number, fixed, cache } = saved;

const LIGHTING = saved.fields<Lighting>({
  direction: VECTOR,
  ambient: number,
  fogColor: saved.integer(0, 0xff),
  fogStart: number,
  fogEnd: number,
  groundHeight: number,
  groundUnevenness: number,
  seen: cache,
  slant: cache,
  perspective: cache,
});
const HOLLOW = saved.fields<Waves["hollow"]>({ x: number, z: number, radius: number, depth: number });
const WAVES = saved.fields<Waves>(
  { height: number, length: number, speed: number, hollow: HOLLOW, floor: cache, slope: cache },
  { check: (waves) => waves.length > 0 },
);

export const SCENE = saved.fields<Scene>(
  {
    graphics: fixed,
    cameras: fixed,
    lighting: LIGHTING,
    waves: WAVES,
    // These last for one picture.
    transforms: cache,
    rasteriser: cache,
    picture: cache,
    ramps: cache,
  },
  { restored: (scene) => scene.endPicture() },
);

/** A part that the game has built. Only a model's parts have textures of their own, or are unlit. */
const PART = saved.fields<MeshPart>(
  {
    positions: saved.numbers(Float32Array),
    corners: saved.numbers(Uint32Array),
    colors: saved.numbers(Uint8Array),
    uvs: saved.optional(saved.numbers(Float32Array)),
    twoSided: saved.flag,
    texture: cache,
    unlit: cache,
  },
  { make: () => ({}) as MeshPart },
);

function isWhole({ positions, corners, colors, uvs }: MeshPart): boolean {
  const sized = corners.length === 3 * colors.length && uvs?.length === 2 * corners.length;
  return sized && colors.length <= MAX_TRIANGLES && corners.every((corner) => 3 * corner + 2 < positions.length);
}

/** As bytes, a model's shape is only its path. */
interface Shape {
  model?: string;
  built: readonly MeshPart[];
}
const SHAPE = saved.fields<Shape>(
  { model: saved.optional(saved.text), built: saved.list(PART) },
  { make: () => ({ built: [] }) },
);

const SKIN = saved.fields<Skin>(
  { sheet: number, region: RECT, across: number, down: number },
  { make: () => ({}) as Skin, check: ({ region }) => region.width >= 1 && region.height >= 1 },
);

export function meshSchema(models: Models): saved.Schema {
  const toShape = (parts: readonly MeshPart[]): Shape => {
    const model = models.pathOf(parts);
    return { model, built: model === undefined ? parts : [] };
  };
  const fromShape = ({ model, built }: Shape): readonly MeshPart[] => {
    if (!built.every(isWhole)) throw new RangeError("a mesh's lists do not agree");
    return model === undefined ? built : models.partsOf(model);
  };
  return saved.fields<Mesh>(
    {
      parts: saved.converted(SHAPE, toShape, fromShape),
      skin: saved.optional(SKIN),
      centre: VECTOR,
      size: VECTOR,
      radius: number,
      triangleCount: saved.integer(0),
    },
    { make: () => new Mesh([]) },
  );
}

export function modelsSchema(mesh: saved.Schema): saved.Schema {
  return saved.fields<Models>({ packed: fixed, meshes: saved.map(saved.text, mesh) });
}
