import { PNG } from "pngjs";
import type { Size } from "../../engine/cartridge.ts";
import { MAX_IMAGE_SIDE } from "../../engine/limits.ts";
import { UserError } from "../user-error.ts";

/** Red, green, blue and straight alpha: four bytes a pixel, row by row. */
export interface RgbaImage extends Size {
  rgba: Uint8Array;
}

const SIGNATURE = "\x89PNG\r\n\x1a\n";
const WIDTH_OFFSET = 16;
const HEIGHT_OFFSET = 20;
/** The last chunk, with its checksum. */
const END = Buffer.from("IEND\xae\x42\x60\x82", "latin1");

/** Call this before making room for an image's pixels. */
export function checkImageSize({ width, height }: Size, file: string): void {
  if (width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE) return;
  throw new UserError(`${file} is ${width} x ${height} pixels; the limit is ${MAX_IMAGE_SIDE} x ${MAX_IMAGE_SIDE}.`);
}

export function decodePng(bytes: Uint8Array, file: string): RgbaImage {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) throw new UserError(`${file} is not a PNG image.`);
  const end = buffer.indexOf(END);
  if (end < HEIGHT_OFFSET) throw new UserError(`${file} is cut short: the end of the PNG image is missing.`);
  checkImageSize({ width: buffer.readUInt32BE(WIDTH_OFFSET), height: buffer.readUInt32BE(HEIGHT_OFFSET) }, file);
  try {
    // Some editors keep data of their own after the image.
    const { width, height, data } = PNG.sync.read(buffer.subarray(0, end + END.length));
    return { width, height, rgba: data };
  } catch {
    throw new UserError(`${file} is a damaged PNG image.`);
  }
}

export function encodeRgbaPng({ width, height, rgba }: RgbaImage): Uint8Array {
  return PNG.sync.write({ width, height, data: Buffer.from(rgba) } as PNG);
}
