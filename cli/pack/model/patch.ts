// What the readers of model files give, and its conversion to the cartridge's compact form.
import { decode as decodeJpeg } from "jpeg-js";
import { LinearToSRGB, SRGBToLinear } from "three/src/math/ColorManagement.js";
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { MAX_COORDINATE, MAX_IMAGE_SIDE } from "../../../engine/cartridge/limits.ts";
import type { MeshPart } from "../../../engine/cartridge/model.ts";
import { OPAQUE, type Palette } from "../../../engine/devices/draw/palette.ts";
import { MAX_TRIANGLES } from "../../../engine/devices/scene/mesh.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import { groupBy } from "../../group-by.ts";
import { explaining, UserError } from "../../user-error.ts";
import { decodePng, type RgbaImage } from "../image/png.ts";

/** Larger textures are scaled down: on a console's screen their detail would only shimmer. */
const TEXTURE_SIDE = 512;
const JPEG_START = 0xff;
/** The colour of a material that has none. */
export const WHITE: readonly number[] = [1, 1, 1];

export interface Texture {
  /** What an error calls it. No two of a model's images have the same one. */
  name: string;
  bytes: Uint8Array;
  /** Whether its alpha makes holes. */
  cutOut: boolean;
}

/** Triangles of one material. Each list has an entry for every corner, and colours are in linear light. */
export interface Patch {
  positions: ArrayLike<number>;
  uvs?: ArrayLike<number>;
  cornerColors?: ArrayLike<number>;
  color: readonly number[];
  texture?: Texture;
  twoSided: boolean;
}

export function checkTriangleCount(count: number, file: string): void {
  if (count > MAX_TRIANGLES) throw new UserError(`${file} has more triangles than the limit of ${MAX_TRIANGLES}.`);
}

/** Joins the corners that share a place, and takes colours and textures into the palette. */
export class PatchPacker {
  constructor(
    private readonly palette: Palette,
    private readonly file: string,
  ) {}

  /** Patches with the same texture become one part, so that the cartridge holds that texture once. */
  pack(patches: readonly Patch[]): MeshPart[] {
    const groups = groupBy(patches, (patch) => {
      const { uvs, texture, color, twoSided } = patch;
      return uvs && texture ? JSON.stringify([texture.name, texture.cutOut, color, twoSided]) : patch;
    });
    return [...groups.values()].map((group) => this.packPart(group.length === 1 ? group[0] : joinTextured(group)));
  }

  private packPart(patch: Patch): MeshPart {
    const { texture, uvs, twoSided } = patch;
    const colors = Uint8Array.from({ length: patch.positions.length / 9 }, (_, at) => this.colorOf(patch, at));
    const part = { ...this.weld(patch.positions), colors, twoSided };
    if (!uvs) return part;
    const finiteUvs = Float32Array.from(uvs, (value) => (Number.isFinite(value) ? value : 0));
    return { ...part, uvs: finiteUvs, ...(texture && { texture: this.convert(texture, patch.color) }) };
  }

  private weld(all: ArrayLike<number>): Pick<MeshPart, "positions" | "corners"> {
    const numbers = new Map<string, number>();
    const positions: number[] = [];
    const corners = Uint32Array.from({ length: all.length / 3 }, (_, corner) => {
      const place = [all[3 * corner], all[3 * corner + 1], all[3 * corner + 2]];
      if (!place.every((value) => Math.abs(value) <= MAX_COORDINATE)) {
        throw new UserError(`${this.file} has a face with a vertex that is missing, too far out or not a number.`);
      }
      const key = place.join();
      if (!numbers.has(key)) {
        numbers.set(key, numbers.size);
        positions.push(...place);
      }
      return numbers.get(key) as number;
    });
    return { positions: new Float32Array(positions), corners };
  }

  private colorOf({ color, cornerColors }: Patch, triangle: number): number {
    const [red, green, blue] = [0, 1, 2].map((channel) => {
      const at = 9 * triangle + channel;
      const tint = cornerColors ? (cornerColors[at] + cornerColors[at + 3] + cornerColors[at + 6]) / 3 : 1;
      return toByte(color[channel] * (Number.isNaN(tint) ? 1 : tint));
    });
    return this.palette.nearest(red, green, blue, OPAQUE);
  }

  private convert(texture: Texture, tint: readonly number[]): IndexImage {
    const source = decodeTexture(texture);
    const width = Math.min(source.width, TEXTURE_SIDE);
    const height = Math.min(source.height, TEXTURE_SIDE);
    const [reds, greens, blues] = [0, 1, 2].map((channel) =>
      Array.from({ length: OPAQUE + 1 }, (_, byte) => toByte(SRGBToLinear(byte / OPAQUE) * tint[channel])),
    );
    const pixels = Uint8Array.from({ length: width * height }, (_, pixel) => {
      const x = Math.floor((((pixel % width) + 0.5) * source.width) / width);
      const y = Math.floor(((Math.floor(pixel / width) + 0.5) * source.height) / height);
      const at = 4 * (y * source.width + x);
      const { rgba } = source;
      if (texture.cutOut && rgba[at + 3] < OPAQUE / 2) return 0;
      return this.palette.nearest(reds[rgba[at]], greens[rgba[at + 1]], blues[rgba[at + 2]], OPAQUE);
    });
    return { width, height, pixels };
  }
}

function joinTextured(patches: readonly Patch[]): Patch {
  const positions = patches.flatMap((patch) => Array.from(patch.positions));
  const uvs = patches.flatMap((patch) => Array.from(patch.uvs ?? []));
  return { ...patches[0], positions, uvs, cornerColors: undefined };
}

function toByte(linear: number): number {
  return Math.round(LinearToSRGB(clamp(linear, 0, 1)) * OPAQUE) || 0;
}

function decodeTexture({ bytes, name }: Texture): RgbaImage {
  if (bytes[0] !== JPEG_START) return decodePng(bytes, name);
  const limits = { useTArray: true, maxResolutionInMP: MAX_IMAGE_SIDE ** 2 / 1e6 } as const;
  const { width, height, data } = explaining(`${name} is a damaged JPEG image`, () => decodeJpeg(bytes, limits));
  return { width, height, rgba: data };
}
