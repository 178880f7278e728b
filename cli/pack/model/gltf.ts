import {
  type Accessor,
  Document,
  GLB_BUFFER,
  type GLTF,
  Logger,
  type Material,
  type Node,
  NodeIO,
  Primitive,
} from "@gltf-transform/core";
import { transformMat4 } from "gl-matrix/esm/vec3.js";
import * as z from "zod/mini";
import { MAX_CARTRIDGE_BYTES } from "../../../engine/cartridge/limits.ts";
import { MAX_TRIANGLES } from "../../../engine/devices/scene/mesh.ts";
import { cos, sin } from "../../../engine/math/deterministic.ts";
import { explaining, UserError } from "../../user-error.ts";
import { decodeText, type GameFiles, tooLarge } from "../files.ts";
import { checkJson, orElse, parseJson } from "../json.ts";
import { besideFile } from "../paths.ts";
import { checkTriangleCount, type Patch, WHITE } from "./patch.ts";

const GLB_MAGIC = "glTF";
const VERSION_OFFSET = 4;
const LENGTH_OFFSET = 8;
const JSON_LENGTH_OFFSET = 12;
const JSON_OFFSET = 20;
const CHUNK_HEADER = 8;
/** Needed for the right shading elsewhere, but flat colours do without them. */
const HARMLESS_EXTENSION = /^KHR_(?:materials_|lights_|techniques?_|texture_transform|mesh_quantization)/;
/** Of 12 bytes or so each. The library makes room for all that a file declares. */
const MOST_ELEMENTS = MAX_CARTRIDGE_BYTES / 12;

const versioned = z.object({ asset: z.object({ version: z.unknown() }) });
const resource = z.object({ uri: z.optional(z.string()), byteLength: orElse(z.number(), 0) });
/** What has to be known before the library reads the rest. */
const outline = z.object({
  extensionsRequired: orElse(z.array(z.string()), []),
  buffers: orElse(z.array(resource), []),
  images: orElse(z.array(resource), []),
  accessors: orElse(z.array(z.object({ count: z.number() })), []),
  nodes: orElse(z.array(z.object({ children: orElse(z.array(z.number()), []) })), []),
});

export function readGltf(files: GameFiles, path: string, bytes: Uint8Array): Promise<Patch[]> {
  const { text, binary } = unwrap(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), path);
  const json = parseJson(decodeText(text, path), path) as GLTF.IGLTF;
  const { asset } = checkJson(json, versioned, path);
  if (!String(asset.version).startsWith("2")) throw notVersionTwo(path);
  const { extensionsRequired, buffers, images, accessors, nodes } = checkJson(json, outline, path);
  const needed = extensionsRequired.find((name) => !HARMLESS_EXTENSION.test(name));
  if (needed) throw new UserError(`${path} needs ${needed}; export it without compression, with PNG or JPEG textures.`);
  for (const { count } of accessors) checkTriangleCount(count / 3, path);
  if (accessors.reduce((sum, { count }) => sum + count, 0) > MOST_ELEMENTS) throw tooLarge(`The data in ${path}`);
  checkTree(nodes, path);

  // Copies, since typed arrays cannot start at just any offset.
  const resources: Record<string, Uint8Array<ArrayBuffer>> = binary ? { [GLB_BUFFER]: new Uint8Array(binary) } : {};
  for (const { uri, byteLength } of [...buffers, ...images]) {
    if (uri === undefined || uri.startsWith("data:")) continue;
    const name = explaining(`${path} names a file wrongly`, () => decodeURIComponent(uri));
    resources[uri] = new Uint8Array(files.read(besideFile(path, name), path));
    if (resources[uri].length < byteLength) throw new UserError(`${name}, named by ${path}, is cut short.`);
  }
  const plain = { ...json, asset: { version: "2.0" }, extensionsUsed: [], extensionsRequired: [], animations: [] };
  return parse({ json: plain, resources }, json, path).catch((cause) => {
    // The library checks nothing, so its errors speak only of its own variables.
    throw cause instanceof UserError
      ? cause
      : new UserError(`${path} is a damaged glTF file: its parts do not fit together.`, { cause });
  });
}

function notVersionTwo(path: string): UserError {
  return new UserError(`${path} is in another version of glTF; export it as glTF 2.`);
}

/** The library's own way into a GLB file refuses textures kept beside it, which asset packs often do. */
function unwrap(bytes: Buffer, path: string): { text: Uint8Array; binary?: Uint8Array } {
  if (bytes.toString("latin1", 0, GLB_MAGIC.length) !== GLB_MAGIC) return { text: bytes };
  if (bytes[VERSION_OFFSET] === 1) throw notVersionTwo(path);
  if (bytes.length < JSON_OFFSET || bytes.readUInt32LE(LENGTH_OFFSET) > bytes.length) {
    throw new UserError(`${path} is cut short: the end of the GLB file is missing.`);
  }
  const end = JSON_OFFSET + bytes.readUInt32LE(JSON_LENGTH_OFFSET);
  return { text: bytes.subarray(JSON_OFFSET, end), binary: bytes.subarray(end + CHUNK_HEADER) };
}

/** The library would follow a circle of nodes for ever. */
function checkTree(nodes: readonly { children: number[] }[], path: string): void {
  const children = nodes.flatMap((node) => node.children);
  const distinct = new Set(children);
  const reached = new Set([...nodes.keys()].filter((node) => !distinct.has(node)));
  for (const node of reached) for (const child of nodes[node]?.children ?? []) reached.add(child);
  if (reached.size !== nodes.length || distinct.size !== children.length || nodes.length > MAX_TRIANGLES) {
    throw new UserError(`${path} is a damaged glTF file: its nodes do not form a tree.`);
  }
}

async function parse(source: Parameters<NodeIO["readJSON"]>[0], json: GLTF.IGLTF, path: string): Promise<Patch[]> {
  const root = (await new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).readJSON(source)).getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const nodes: Node[] = scene ? [] : root.listNodes();
  scene?.traverse((node) => nodes.push(node));
  const materials: (Material | null)[] = root.listMaterials();
  let triangles = 0;
  return nodes.flatMap((node) =>
    (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const corners = cornersOf(primitive, isMirrored(node));
      triangles += corners.length / 3;
      checkTriangleCount(triangles, path);
      const declared = json.materials?.[materials.indexOf(primitive.getMaterial())];
      const moved = declared?.pbrMetallicRoughness?.baseColorTexture?.extensions?.KHR_texture_transform;
      return corners.length === 0 ? [] : [toPatch(node, primitive, corners, moved ?? {}, path)];
    }),
  );
}

function isMirrored(node: Node | null): boolean {
  if (node === null) return false;
  const [x, y, z] = node.getScale();
  const flips = x * y * z < 0;
  return flips !== isMirrored(node.getParentNode());
}

/** Three vertex numbers for each triangle. Points and lines have none. */
function cornersOf(primitive: Primitive, mirrored: boolean): number[] {
  const vertexCount = primitive.getAttribute("POSITION")?.getCount() ?? 0;
  const listed = Array.from<number>(primitive.getIndices()?.getArray() ?? Array(vertexCount).keys());
  const mode = primitive.getMode();
  const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
  if (vertexCount === 0 || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return [];
  const corners: number[] = [];
  for (let last = 2; last < listed.length; last += mode === TRIANGLES ? 3 : 1) {
    const triangle = [listed[mode === TRIANGLE_FAN ? 0 : last - 2], listed[last - 1], listed[last]];
    const woundBackwards = mode === TRIANGLE_STRIP && last % 2 === 1;
    if (woundBackwards !== mirrored) triangle.reverse();
    corners.push(...triangle);
  }
  return corners;
}

interface TextureTransform {
  offset?: number[];
  scale?: number[];
  rotation?: number;
}

function toPatch(node: Node, primitive: Primitive, corners: number[], moved: TextureTransform, path: string): Patch {
  const material = primitive.getMaterial();
  const image = material?.getBaseColorTexture();
  const bytes = image?.getImage();
  const gather = (name: string, convert: (values: number[]) => ArrayLike<number>): number[] | undefined => {
    const accessor: Accessor | null = primitive.getAttribute(name);
    return accessor ? corners.flatMap((vertex) => Array.from(convert(accessor.getElement(vertex, [])))) : undefined;
  };
  const textures = Document.fromGraph(node.getGraph())?.getRoot().listTextures() ?? [];
  const matrix = node.getWorldMatrix();
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = moved;
  const [sine, cosine] = [sin(rotation), cos(rotation)];
  return {
    positions: gather("POSITION", (point) => transformMat4(new Float64Array(3), point, matrix)) ?? [],
    uvs: gather(`TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord() ?? 0}`, ([u, v]) => [
      offset[0] + cosine * scale[0] * u + sine * scale[1] * v,
      offset[1] - sine * scale[0] * u + cosine * scale[1] * v,
    ]),
    cornerColors: gather("COLOR_0", (color) => color.slice(0, 3)),
    color: material?.getBaseColorFactor() ?? WHITE,
    texture:
      image && bytes
        ? { name: `Image ${textures.indexOf(image)} of ${path}`, bytes, cutOut: material?.getAlphaMode() !== "OPAQUE" }
        : undefined,
    twoSided: material?.getDoubleSided() ?? false,
  };
}
