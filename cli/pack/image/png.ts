import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import type { Size } from "../../../engine/cartridge/image.ts";
import { MAX_IMAGE_SIDE } from "../../../engine/cartridge/limits.ts";
import { UserError } from "../../user-error.ts";

/** Red, green, blue and straight alpha: four bytes a pixel, row by row. */
export interface RgbaImage extends Size {
  rgba: Uint8Array;
}

const SIGNATURE = "\x89PNG\r\n\x1a\n";
/** Offsets in the file of the header's fields. */
const HEADER = { width: 16, height: 20, depth: 24, colorType: 25, end: 33 };
/** A chunk has a length and a name before its data, and a checksum after. */
const CHUNK = { name: 4, data: 8, overhead: 12 };
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/** Call this before making room for an image's pixels. */
export function checkImageSize({ width, height }: Size, file: string): void {
  if (width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE) return;
  throw new UserError(`${file} is ${width} x ${height} pixels; the limit is ${MAX_IMAGE_SIDE} x ${MAX_IMAGE_SIDE}.`);
}

function open(bytes: Uint8Array, file: string): { buffer: Buffer; size: Size; compressed: Buffer; end: number } {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString("latin1", 0, SIGNATURE.length) !== SIGNATURE) throw new UserError(`${file} is not a PNG image.`);
  const chunks = walkChunks(buffer, file);
  const size = { width: buffer.readUInt32BE(HEADER.width), height: buffer.readUInt32BE(HEADER.height) };
  checkImageSize(size, file);
  return { buffer, size, ...chunks };
}

/** Quick, since it decodes nothing. */
export function pngSize(bytes: Uint8Array, file: string): Size {
  return open(bytes, file).size;
}

export function decodePng(bytes: Uint8Array, file: string): RgbaImage {
  const { buffer, size, compressed, end } = open(bytes, file);
  try {
    checkPixelCount(compressed, size, buffer[HEADER.depth] * CHANNELS[buffer[HEADER.colorType]]);
    // Some editors keep data of their own after the image.
    return { ...size, rgba: PNG.sync.read(buffer.subarray(0, end)).data };
  } catch {
    throw new UserError(`${file} is a damaged PNG image.`);
  }
}

function walkChunks(buffer: Buffer, file: string): { compressed: Buffer; end: number } {
  const parts: Buffer[] = [];
  for (let at = HEADER.end; at + CHUNK.overhead <= buffer.length; ) {
    const length = buffer.readUInt32BE(at);
    const name = buffer.toString("latin1", at + CHUNK.name, at + CHUNK.data);
    if (name === "IDAT") parts.push(buffer.subarray(at + CHUNK.data, at + CHUNK.data + length));
    at += length + CHUNK.overhead;
    if (name === "IEND") return { compressed: Buffer.concat(parts), end: at };
  }
  throw new UserError(`${file} is cut short: the end of the PNG image is missing.`);
}

/** Where pixels are missing, pngjs fills the image with whatever was in memory. */
function checkPixelCount(compressed: Buffer, { width, height }: Size, bitsPerPixel: number): void {
  const least = height * (1 + Math.ceil((width * bitsPerPixel) / 8));
  // Interlacing adds rows, but never this much.
  const { length } = inflateSync(compressed, { maxOutputLength: 4 * least + 64 });
  if (width === 0 || length < least) throw new RangeError("Pixels are missing.");
}

export function encodeRgbaPng({ width, height, rgba }: RgbaImage): Uint8Array {
  return PNG.sync.write({ width, height, data: Buffer.from(rgba) } as PNG);
}
