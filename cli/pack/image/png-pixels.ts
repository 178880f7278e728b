// From a PNG's compressed rows to RGBA. fast-png undoes the filters, but misreads interlaced images of under 8 bits and
// some transparency. So it is given each pass as a plain image, and its samples are given their meaning here.
import { deflateSync, inflateSync } from "node:zlib";
import { decode } from "fast-png";
import type { Size } from "../../../engine/cartridge/image.ts";
import { OPAQUE } from "../../../engine/devices/draw/palette.ts";

export const SIGNATURE = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

const ColorType = { grey: 0, rgb: 2, indexed: 3, greyAlpha: 4, rgba: 6 };
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Each pass of interlacing: its first column and row, then its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export interface PngData extends Size {
  depth: number;
  colorType: number;
  interlaced: boolean;
  compressed: Buffer;
  palette?: Buffer;
  transparency?: Buffer;
}

/** Throws if the data is damaged or pixels are missing. */
export function pngPixels(png: PngData): Uint8Array {
  const { width, height, depth, colorType } = png;
  const channels = CHANNELS[colorType];
  if (!channels || width * height === 0) throw new RangeError("A bad header.");
  const rowBytes = (pixels: number): number => Math.ceil((pixels * channels * depth) / 8);
  // Interlacing adds rows, but never this much.
  let rows = inflateSync(png.compressed, { maxOutputLength: 4 * height * (1 + rowBytes(width)) + 64 });
  const rgba = new Uint8Array(width * height * 4);
  for (const [left, top, across, down] of png.interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    const pass = { width: Math.ceil((width - left) / across), height: Math.ceil((height - top) / down) };
    if (pass.width <= 0 || pass.height <= 0) continue;
    const length = pass.height * (1 + rowBytes(pass.width));
    if (rows.length < length) throw new RangeError("Pixels are missing.");
    const { data } = decode(plainPng({ ...png, ...pass }, rows.subarray(0, length)));
    rows = rows.subarray(length);
    if (!png.interlaced && colorType === ColorType.rgba && depth === 8) return new Uint8Array(data);
    const stride = data.length / pass.height;
    for (let y = 0; y < pass.height; y++) {
      const row = data.subarray(y * stride, (y + 1) * stride);
      expandRow(png, row, pass.width, rgba.subarray(4 * ((top + y * down) * width + left)), 4 * across);
    }
  }
  return rgba;
}

/** A PNG of filtered `rows` and nothing else. Its checksums are left empty, since the library does not look. */
function plainPng({ width, height, depth, colorType }: PngData, rows: Buffer): Buffer {
  const word = (value: number): Buffer => Buffer.of(value >> 24, value >> 16, value >> 8, value);
  const chunk = (name: string, data: Buffer): Buffer[] => [word(data.length), Buffer.from(name), data, word(0)];
  return Buffer.concat([
    SIGNATURE,
    ...chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.of(depth, colorType, 0, 0, 0)])),
    ...chunk("IDAT", deflateSync(rows, { level: 0 })),
    ...chunk("IEND", Buffer.of()),
  ]);
}

/** Writes a pixel at every `step` bytes of `out`. */
function expandRow(png: PngData, row: ArrayLike<number>, count: number, out: Uint8Array, step: number): void {
  const { depth, colorType, palette, transparency } = png;
  const channels = CHANNELS[colorType];
  const most = 2 ** depth - 1;
  const sample = (n: number): number =>
    depth >= 8 ? row[n] : (row[(n * depth) >> 3] >> (8 - depth - ((n * depth) & 7))) & most;
  const hasAlpha = colorType === ColorType.greyAlpha || colorType === ColorType.rgba;
  const key = !hasAlpha && transparency?.length === 2 * channels ? transparency : undefined;
  if (colorType === ColorType.indexed && !palette) throw new RangeError("No palette.");
  for (let x = 0, at = 0; x < count; x++, at += step) {
    if (colorType === ColorType.indexed) {
      const index = sample(x);
      for (let k = 0; k < 3; k++) out[at + k] = palette?.[3 * index + k] ?? 0;
      out[at + 3] = transparency?.[index] ?? OPAQUE;
      continue;
    }
    let clear = key !== undefined;
    for (let k = 0; k < 3; k++) {
      const channel = channels < 3 ? 0 : k;
      const value = sample(x * channels + channel);
      out[at + k] = Math.round((value * OPAQUE) / most);
      clear &&= value === key?.readUInt16BE(2 * channel);
    }
    out[at + 3] = hasAlpha ? Math.round((sample((x + 1) * channels - 1) * OPAQUE) / most) : OPAQUE;
    if (clear) out.fill(0, at, at + 4);
  }
}
