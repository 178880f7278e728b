import { crc32, inflateSync } from "node:zlib";
import { encode } from "fast-png";
import type { Size } from "../../../engine/cartridge/image.ts";
import { MAX_IMAGE_SIDE } from "../../../engine/cartridge/limits.ts";
import { UserError } from "../../user-error.ts";
import { Omissions } from "../omissions.ts";
import { isSrgbGamma, isSrgbProfile } from "./color-profile.ts";
import { pngPixels, SIGNATURE } from "./png-pixels.ts";

/** Red, green, blue and straight alpha: four bytes a pixel, row by row. */
export interface RgbaImage extends Size {
  rgba: Uint8Array;
  /** Sentences about how its file looks in other programs, and does not here. */
  warnings?: string[];
}

/** Offsets of the header chunk's fields. */
const HEADER = { width: 0, height: 4, depth: 8, colorType: 9, interlace: 12, length: 13 };
/** A chunk has a length and a name before its data, and a checksum after. */
const CHUNK = { name: 4, data: 8, overhead: 12 };
/** The chunks that give pixels their values. Damage to any other is of no concern. */
const NEEDED_CHUNKS = ["IHDR", "PLTE", "tRNS", "IDAT"];
const GAMMA_UNIT = 100_000;
const MAX_PROFILE_BYTES = 2 ** 24;
/** In hexadecimal: the code points of sRGB's primaries and curve, and an Exif orientation other than upright. */
const SRGB_CODE_POINTS = /^010d/;
const EXIF_TURNED = /^4d4d.*0112000300000001000[2-8]|^4949.*12010300010000000[2-8]/;

/** Call this before making room for an image's pixels. */
export function checkImageSize({ width, height }: Size, file: string): void {
  if (width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE) return;
  throw new UserError(`${file} is ${width} x ${height} pixels; the limit is ${MAX_IMAGE_SIDE} x ${MAX_IMAGE_SIDE}.`);
}

class PngFile {
  readonly size: Size;
  private readonly header: Buffer;
  private readonly chunks: { name: string; data: Buffer; isIntact(): boolean }[] = [];

  constructor(
    bytes: Uint8Array,
    private readonly file: string,
  ) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!buffer.subarray(0, SIGNATURE.length).equals(SIGNATURE)) throw new UserError(`${file} is not a PNG image.`);
    // Some editors keep data of their own after the image.
    for (let at = SIGNATURE.length; at + CHUNK.overhead <= buffer.length && this.chunks.at(-1)?.name !== "IEND"; ) {
      const [start, end] = [at, at + CHUNK.data + buffer.readUInt32BE(at)];
      at = end + CHUNK.overhead - CHUNK.data;
      if (at > buffer.length) break;
      this.chunks.push({
        name: buffer.toString("latin1", start + CHUNK.name, start + CHUNK.data),
        data: buffer.subarray(start + CHUNK.data, end),
        isIntact: () => crc32(buffer.subarray(start + CHUNK.name, end)) === buffer.readUInt32BE(end),
      });
    }
    const header = this.find("IHDR");
    if (header?.length !== HEADER.length) throw this.damaged();
    this.header = header;
    this.size = { width: header.readUInt32BE(HEADER.width), height: header.readUInt32BE(HEADER.height) };
    checkImageSize(this.size, file);
  }

  decode(): RgbaImage {
    const { header, chunks, size } = this;
    if (chunks.some(({ name, isIntact }) => NEEDED_CHUNKS.includes(name) && !isIntact())) throw this.damaged();
    try {
      const rgba = pngPixels({
        ...size,
        depth: header[HEADER.depth],
        colorType: header[HEADER.colorType],
        interlaced: header[HEADER.interlace] !== 0,
        compressed: Buffer.concat(chunks.filter(({ name }) => name === "IDAT").map(({ data }) => data)),
        palette: this.find("PLTE"),
        transparency: this.find("tRNS"),
      });
      return { ...size, rgba, warnings: this.warnings() };
    } catch {
      throw this.damaged();
    }
  }

  private find(name: string): Buffer | undefined {
    return this.chunks.find((chunk) => chunk.name === name)?.data;
  }

  private damaged(): UserError {
    const problem = this.find("IEND") ? "a damaged PNG image" : "cut short: the end of the PNG image is missing";
    return new UserError(`${this.file} is ${problem}.`);
  }

  private warnings(): string[] {
    const omissions = new Omissions();
    if (this.find("acTL")) omissions.add("animation, so it is one still picture");
    if (EXIF_TURNED.test(this.find("eXIf")?.toString("hex") ?? "")) omissions.add("an Exif orientation");
    if (!this.isSrgb()) omissions.add("a gamma or colour profile other than sRGB's");
    return omissions.warnings(this.file);
  }

  /** The first of these chunks that is there decides. */
  private isSrgb(): boolean {
    const [codePoints, profile, gamma] = [this.find("cICP"), this.find("iCCP"), this.find("gAMA")];
    try {
      if (codePoints) return SRGB_CODE_POINTS.test(codePoints.toString("hex"));
      // A name and a byte for the method come before the compressed profile.
      const compressed = profile?.subarray(profile.indexOf(0) + 2);
      if (compressed) return isSrgbProfile(inflateSync(compressed, { maxOutputLength: MAX_PROFILE_BYTES }));
      return !gamma || this.find("sRGB") !== undefined || isSrgbGamma(GAMMA_UNIT / gamma.readUInt32BE());
    } catch {
      // Viewers pass over a damaged one.
      return true;
    }
  }
}

/** Quick, since it decodes nothing. */
export function pngSize(bytes: Uint8Array, file: string): Size {
  return new PngFile(bytes, file).size;
}

export function decodePng(bytes: Uint8Array, file: string): RgbaImage {
  return new PngFile(bytes, file).decode();
}

export function encodeRgbaPng({ width, height, rgba }: RgbaImage): Uint8Array {
  return encode({ width, height, data: rgba });
}
