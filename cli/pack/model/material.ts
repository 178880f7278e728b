// How a model's surfaces look, whichever format they come from. Colours are in linear light.
import { decode as decodeJpeg } from "jpeg-js";
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { MAX_IMAGE_SIDE } from "../../../engine/cartridge/limits.ts";
import { OPAQUE, type Palette } from "../../../engine/devices/draw/palette.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import { explaining } from "../../user-error.ts";
import type { RgbaImage } from "../image/png.ts";
import type { Omissions } from "../omissions.ts";
import { decodeImage } from "../sheets/image.ts";

/** Larger textures are scaled down: on a console's screen their detail would only shimmer. */
const TEXTURE_SIDE = 512;
const JPEG_SIGNATURE = /^ffd8/;
/** In hexadecimal: GIF, BMP, DDS, WebP, KTX and AVIF. TGA has no signature, and goes by its name. */
const UNREAD_SIGNATURES = /^(474946|424d|444453|52494646|ab4b5458|.{8}66747970)/;
const UNREAD_NAMES = /\.(tga|tiff?|psd|exr|hdr)$/i;
/** Where sRGB's curve goes from a straight line to a power, and the constants of each. */
const SRGB = { knee: 0.04045, slope: 12.92, offset: 0.055, power: 2.4 };

export type Color = readonly number[];
export type Wrap = "repeat" | "mirror" | "clamp";

/** How a texture is laid on a mesh. */
export interface Mapping {
  /** Which of the mesh's sets of coordinates. */
  set: number;
  /** Takes (u, v) to (a u + b v + c, d u + e v + f), from the top left of the image. */
  transform: readonly number[];
  /** Across, then down. */
  wrap: readonly Wrap[];
}

export interface Texture {
  /** What a message calls it. No two of a model's images have the same one. */
  name: string;
  image: () => RgbaImage;
  mapping: Mapping;
}

export interface Material {
  color: Color;
  texture?: Texture;
  /** Light of its own, which adds to the colour. */
  glow: Color;
  glowTexture?: Texture;
  opacity: number;
  /** Its `channel` multiplies the opacity. Without one, it is the alpha if that varies, or else the grey. */
  opacityTexture?: Texture & { channel?: number };
  /** What has less opacity than this is a hole. Without it, the file wants what is behind to show through. */
  cutoff?: number;
  twoSided: boolean;
  unlit: boolean;
}

export const PLAIN: Material = { color: [1, 1, 1], glow: [0, 0, 0], opacity: 1, twoSided: false, unlit: false };

export function toLinear(channel: number): number {
  return channel <= SRGB.knee ? channel / SRGB.slope : ((channel + SRGB.offset) / (1 + SRGB.offset)) ** SRGB.power;
}

export function toByte(linear: number): number {
  const value = clamp(linear, 0, 1);
  const curved = (1 + SRGB.offset) * value ** (1 / SRGB.power) - SRGB.offset;
  return Math.round((value <= SRGB.knee / SRGB.slope ? value * SRGB.slope : curved) * OPAQUE) || 0;
}

const LINEAR_BYTES = Float64Array.from({ length: OPAQUE + 1 }, (_, byte) => toLinear(byte / OPAQUE));

/** Nothing, for an image in a format that Mote does not read. */
export function textureOf(
  name: string,
  bytes: Uint8Array,
  mapping: Mapping,
  omissions: Omissions,
): Texture | undefined {
  const signature = Buffer.from(bytes.subarray(0, 8)).toString("hex");
  if (UNREAD_SIGNATURES.test(signature) || UNREAD_NAMES.test(name)) {
    omissions.add("textures that are not PNG or JPEG", name);
    return undefined;
  }
  let image: RgbaImage | undefined;
  const decode = (): RgbaImage => (JPEG_SIGNATURE.test(signature) ? readJpeg(bytes, name) : decodeImage(bytes, name));
  return { name, mapping, image: () => (image ??= decode()) };
}

function readJpeg(bytes: Uint8Array, name: string): RgbaImage {
  const limits = { useTArray: true, maxResolutionInMP: MAX_IMAGE_SIDE ** 2 / 1e6 } as const;
  const { width, height, data } = explaining(`${name} is a damaged JPEG image`, () => decodeJpeg(bytes, limits));
  return { width, height, rgba: data };
}

/** The palette index of a face without a texture. `tint` is from its vertices. */
export function flatColor({ color, glow }: Material, tint: Color, palette: Palette): number {
  const [red, green, blue] = [0, 1, 2].map((k) => toByte(color[k] * tint[k] + glow[k]));
  return palette.nearest(red, green, blue, OPAQUE);
}

/** All of a material's textures as one, which must share a mapping. `tint` is red, green, blue and alpha. */
export function bakeTexture(material: Material, tint: Color, palette: Palette, omissions: Omissions): IndexImage {
  const { color, texture, glow, glowTexture, opacityTexture, cutoff } = material;
  const used = [texture, glowTexture, opacityTexture].filter((each) => each !== undefined);
  const [width, height] = (["width", "height"] as const).map((side) => {
    const most = Math.max(...used.map((each) => each.image()[side]));
    if (most > TEXTURE_SIDE) omissions.add(`detail beyond ${TEXTURE_SIDE} pixels a side in textures`);
    return Math.min(most, TEXTURE_SIDE);
  });
  const [base, light, mask] = [texture, glowTexture, opacityTexture].map((each) => resized(each, width, height));
  const maskChannel = opacityTexture?.channel ?? (mask.some((byte, at) => at % 4 === 3 && byte < OPAQUE) ? 3 : 0);
  const lit = (at: number, k: number): number =>
    toByte(LINEAR_BYTES[base[at + k]] * color[k] * tint[k] + LINEAR_BYTES[light[at + k]] * glow[k]);
  const pixels = new Uint8Array(width * height);
  const known = new Map<number, number>();
  const rgbAt = (rgba: Uint8Array, at: number): number => (rgba[at] << 16) | (rgba[at + 1] << 8) | rgba[at + 2];
  for (let at = 0; at < base.length; at += 4) {
    const alpha = (base[at + 3] * mask[at + maskChannel]) / OPAQUE ** 2;
    if (cutoff === undefined && alpha > 0 && alpha < 1) omissions.add("half-transparency");
    if (cutoff === undefined ? alpha < 0.5 : alpha * material.opacity * tint[3] < cutoff) continue;
    const key = rgbAt(base, at) * 2 ** 24 + rgbAt(light, at);
    pixels[at / 4] = known.get(key) ?? palette.nearest(lit(at, 0), lit(at, 1), lit(at, 2), OPAQUE);
    known.set(key, pixels[at / 4]);
  }
  return { width, height, pixels };
}

/** RGBA; solid white for no texture. */
function resized(texture: Texture | undefined, width: number, height: number): Uint8Array {
  const rgba = new Uint8Array(width * height * 4).fill(OPAQUE);
  const source = texture?.image();
  for (let pixel = 0; source && pixel < width * height; pixel++) {
    const x = Math.floor((((pixel % width) + 0.5) * source.width) / width);
    const y = Math.floor(((Math.floor(pixel / width) + 0.5) * source.height) / height);
    for (let k = 0; k < 4; k++) rgba[4 * pixel + k] = source.rgba[4 * (y * source.width + x) + k];
  }
  return rgba;
}
