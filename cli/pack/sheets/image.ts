// Images, from their files to palette indexes.
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { OPAQUE, Palette } from "../../../engine/devices/draw/palette.ts";
import { decodeAseprite, isAsepritePath } from "../aseprite/aseprite.ts";
import type { PackContext } from "../context.ts";
import type { GameFiles } from "../files.ts";
import { hexColor } from "../image/palettes.ts";
import { decodePng, type RgbaImage } from "../image/png.ts";

const COLORS_NAMED_IN_WARNING = 12;
/** A photograph has more colours than a Map can hold; pixel art has far fewer than this. */
const COLORS_REMEMBERED = 2 ** 18;

export interface Conversion {
  /** No warning for colours outside the palette. */
  anyColors?: boolean;
}

export function isImagePath(path: string): boolean {
  return /\.png$/i.test(path) || isAsepritePath(path);
}

export function readImage(files: GameFiles, path: string, origin?: string): RgbaImage {
  return decodeImage(files.read(path, origin), path);
}

export function decodeImage(bytes: Uint8Array, file: string): RgbaImage {
  return isAsepritePath(file) ? decodeAseprite(bytes, file) : decodePng(bytes, file);
}

export function packImage(context: PackContext, path: string, origin: string, options: Conversion = {}): IndexImage {
  const { files, settings } = context;
  return files.cached(["image", path, settings.colors, options], () =>
    toIndexes(context, readImage(files, path, origin), path, options),
  );
}

/** Gives each pixel its nearest colour, with warnings for whatever then looks different. */
export function toIndexes(context: PackContext, image: RgbaImage, file: string, options: Conversion = {}): IndexImage {
  const { width, height, rgba } = image;
  const palette = new Palette(context.settings.colors);
  const pixels = new Uint8Array(width * height);
  const words = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const known = new Map<number, number>();
  const strangers = new Set<number>();
  let translucent = false;
  const convert = (word: number): number => {
    const [rgb, alpha] = [word >>> 8, word & OPAQUE];
    const index = palette.nearest(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff, alpha);
    translucent ||= alpha > 0 && alpha < OPAQUE;
    if (known.size < COLORS_REMEMBERED) {
      known.set(word, index);
      if (index !== 0 && palette.rgb[index] !== rgb) strangers.add(rgb);
    }
    return index;
  };
  for (let at = 0, lastWord = 0, lastIndex = 0; at < pixels.length; at++) {
    const word = words.getInt32(at * 4);
    if (word !== lastWord) lastIndex = known.get(word) ?? convert(word);
    lastWord = word;
    pixels[at] = lastIndex;
  }
  context.files.warn(...(image.warnings ?? []));
  if (translucent) context.files.warn(`${file} has half-transparent pixels, each drawn solid or not at all.`);
  if (strangers.size > 0 && !options.anyColors) context.files.warn(strangersWarning(file, [...strangers]));
  return { width, height, pixels };
}

function strangersWarning(file: string, colors: number[]): string {
  const named = colors.slice(0, COLORS_NAMED_IN_WARNING).map(hexColor).join(", ");
  const more = colors.length > COLORS_NAMED_IN_WARNING ? " and more" : "";
  return `${file} has colours outside the palette, each drawn as the nearest one in it: ${named}${more}.`;
}
