// What the readers of model files give, and its conversion to the cartridge's compact form.
import { isDeepStrictEqual } from "node:util";
import { MAX_COORDINATE } from "../../../engine/cartridge/limits.ts";
import type { MeshPart } from "../../../engine/cartridge/model.ts";
import type { Palette } from "../../../engine/devices/draw/palette.ts";
import { MAX_TRIANGLES } from "../../../engine/devices/scene/mesh.ts";
import { groupBy } from "../../group-by.ts";
import { UserError } from "../../user-error.ts";
import type { Omissions } from "../omissions.ts";
import { bakeTexture, type Color, flatColor, type Mapping, type Material, toByte } from "./material.ts";
import { applyWrap, type Triangle } from "./wrapping.ts";

/** Each tint that vertex colours give a texture takes a copy of it. */
const MOST_TINTS = 8;
const NO_TINT: Color = [1, 1, 1, 1];

/** Triangles of one material. Each list has an entry for every corner. */
export interface Patch {
  positions: ArrayLike<number>;
  /** A set of texture coordinates, from the top left. */
  uvs(set: number): ArrayLike<number> | undefined;
  /** Red, green, blue and alpha, in linear light. */
  cornerColors?: ArrayLike<number>;
  material: Material;
}

interface Face {
  corners: Triangle;
  /** Of its corners, and their average. */
  tints: Color[];
  tint: Color;
}

/** Faces that can share a part. `mapping` is there if the material has textures and they have coordinates. */
interface Surface {
  faces: Face[];
  material: Material;
  hasUvs: boolean;
  mapping?: Mapping;
}

export function checkTriangleCount(count: number, file: string): void {
  if (count > MAX_TRIANGLES) throw new UserError(`${file} has more triangles than the limit of ${MAX_TRIANGLES}.`);
}

function average(colors: readonly Color[]): Color {
  return NO_TINT.map((_, k) => colors.reduce((sum, color) => sum + color[k], 0) / colors.length);
}

/** True too of a lamp, whose own light outshines what falls on it, unless it glows only in patches of its texture. */
function isUnlit({ unlit, glow, color, glowTexture, texture }: Material): boolean {
  const brightest = Math.max(...glow);
  const patchy = glowTexture && texture && glowTexture.name !== texture.name;
  return unlit || (brightest > 0 && brightest >= Math.max(...color) && !patchy);
}

/** Joins the corners that share a place, and takes colours and textures into the palette. */
export class PatchPacker {
  constructor(
    private readonly palette: Palette,
    private readonly file: string,
    private readonly omissions: Omissions,
  ) {}

  /** Patches with the same textures become one part, so that the cartridge holds those once. */
  pack(patches: readonly Patch[]): MeshPart[] {
    const surfaces = patches.map((patch) => this.surfaceOf(patch)).filter(({ faces }) => faces.length > 0);
    const groups = groupBy(surfaces, (surface) => (surface.mapping ? JSON.stringify(surface.material) : surface));
    const parts = [...groups.values()].flatMap((group) => {
      const surface = { ...group[0], faces: group.flatMap(({ faces }) => faces) };
      return surface.mapping ? this.texturedParts(surface, surface.mapping) : [this.flatPart(surface)];
    });
    checkTriangleCount(
      parts.reduce((sum, { colors }) => sum + colors.length, 0),
      this.file,
    );
    return parts;
  }

  private surfaceOf({ positions, uvs: uvsOf, cornerColors, material: given }: Patch): Surface {
    const wanted = (given.texture ?? given.glowTexture ?? given.opacityTexture)?.mapping;
    const uvs = uvsOf(wanted?.set ?? 0);
    const mapping = uvs && wanted;
    if (wanted && !uvs) this.omissions.add("textures on faces without texture coordinates");
    const material = this.withMapping(given, mapping);
    const [a, b, c, d, e, f] = mapping?.transform ?? [1, 0, 0, 0, 1, 0];
    const finite = (value: number | undefined, fallback: number): number =>
      value !== undefined && Number.isFinite(value) ? value : fallback;
    const faces = Array.from({ length: positions.length / 9 }, (_, face): Face => {
      const numbers = [3 * face, 3 * face + 1, 3 * face + 2];
      const corners = numbers.map((n) => {
        const [u, v] = [finite(uvs?.[2 * n], 0), finite(uvs?.[2 * n + 1], 0)];
        return [positions[3 * n], positions[3 * n + 1], positions[3 * n + 2], a * u + b * v + c, d * u + e * v + f];
      });
      const tints = cornerColors ? numbers.map((n) => NO_TINT.map((_, k) => finite(cornerColors[4 * n + k], 1))) : [];
      return { corners, tints, tint: cornerColors ? average(tints) : NO_TINT };
    });
    return { faces: faces.filter(({ tint }) => this.isSeen(material, tint)), material, hasUvs: !!uvs, mapping };
  }

  /** A part has one set of coordinates, so it keeps the textures that are laid on by `mapping`. */
  private withMapping(given: Material, mapping: Mapping | undefined): Material {
    const material = { ...given };
    for (const key of ["texture", "glowTexture", "opacityTexture"] as const) {
      const texture = given[key];
      if (!texture || isDeepStrictEqual(texture.mapping, mapping)) continue;
      if (mapping) this.omissions.add("a second texture that is laid on in another way", texture.name);
      material[key] = undefined;
      if (key === "glowTexture") material.glow = [0, 0, 0];
    }
    return material;
  }

  private isSeen({ opacity, cutoff }: Material, tint: Color): boolean {
    const alpha = opacity * tint[3];
    if (cutoff !== undefined) return alpha >= cutoff;
    if (alpha > 0 && alpha < 1) this.omissions.add("half-transparency");
    return alpha > 0;
  }

  private flatPart({ faces, material, hasUvs }: Surface): MeshPart {
    const plain = flatColor(material, NO_TINT, this.palette);
    const colors = Uint8Array.from(faces, ({ tint, tints }) => {
      if (tint === NO_TINT) return plain;
      const color = flatColor(material, tint, this.palette);
      if (tints.some((corner) => flatColor(material, corner, this.palette) !== color)) this.noteBlend();
      return color;
    });
    const triangles = faces.map(({ corners }) => corners);
    return this.partOf(triangles, colors, material, hasUvs);
  }

  private texturedParts({ faces, material }: Surface, { wrap }: Mapping): MeshPart[] {
    const keyOf = (tint: Color): string => (tint === NO_TINT ? "" : tint.map(toByte).join());
    if (faces.some(({ tint, tints }) => tints.some((corner) => keyOf(corner) !== keyOf(tint)))) this.noteBlend();
    let groups = [...groupBy(faces, ({ tint }) => keyOf(tint)).values()];
    if (groups.length > MOST_TINTS) {
      this.omissions.add(`more than ${MOST_TINTS} vertex colours under one texture, which gets their average`);
      groups = [faces];
    }
    return groups.map((group) => {
      const tint = average(group.map((face) => face.tint));
      const baked = bakeTexture(material, tint, this.palette, this.omissions);
      const { triangles, texture } = applyWrap(
        { triangles: group.map(({ corners }) => corners), texture: baked },
        wrap,
      );
      const colors = new Uint8Array(triangles.length).fill(flatColor(material, tint, this.palette));
      return { ...this.partOf(triangles, colors, material, true), texture };
    });
  }

  private noteBlend(): void {
    this.omissions.add("vertex colours that blend across a face, which gets their average");
  }

  private partOf(triangles: Triangle[], colors: Uint8Array, material: Material, hasUvs: boolean): MeshPart {
    const all = triangles.flat();
    const numbers = new Map<string, number>();
    const positions: number[] = [];
    const corners = Uint32Array.from(all, ([x, y, z]) => {
      if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_COORDINATE)) {
        throw new UserError(`${this.file} has a face with a vertex that is missing, too far out or not a number.`);
      }
      const key = `${x} ${y} ${z}`;
      if (!numbers.has(key)) {
        numbers.set(key, numbers.size);
        positions.push(x, y, z);
      }
      return numbers.get(key) as number;
    });
    return {
      positions: new Float32Array(positions),
      corners,
      colors,
      twoSided: material.twoSided,
      ...(isUnlit(material) && { unlit: true }),
      ...(hasUvs && { uvs: new Float32Array(all.flatMap(([, , , u, v]) => [u, v])) }),
    };
  }
}
