// A glTF file's JSON and its binary data. Each part is checked and read only when it is asked for, so that a file is
// never refused for an animation, a normal map or a buffer that nothing drawn refers to.
import * as z from "zod/mini";
import { MAX_CARTRIDGE_BYTES } from "../../../../engine/cartridge/limits.ts";
import { explaining, UserError } from "../../../user-error.ts";
import { decodeText, type GameFiles, tooLarge } from "../../files.ts";
import { checkJson, orElse, parseJson } from "../../json.ts";
import { besideFile } from "../../paths.ts";
import { checkTriangleCount } from "../patch.ts";

const GLB = { magic: "glTF", version: 4, length: 8, firstChunk: 12, chunkHeader: 8 };
const DATA_URI = /^data:[^,]*,/;
const MOST_NUMBERS = MAX_CARTRIDGE_BYTES / Float32Array.BYTES_PER_ELEMENT;
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** By OpenGL's number for each type: its size, what a normalised value is divided by, and how to read one. */
const COMPONENTS: Record<number, [bytes: number, most: number, read: (view: DataView, at: number) => number]> = {
  5120: [1, 127, (view, at) => view.getInt8(at)],
  5121: [1, 255, (view, at) => view.getUint8(at)],
  5122: [2, 32_767, (view, at) => view.getInt16(at, true)],
  5123: [2, 65_535, (view, at) => view.getUint16(at, true)],
  5125: [4, 1, (view, at) => view.getUint32(at, true)],
  5126: [4, 1, (view, at) => view.getFloat32(at, true)],
};

export const index = z.int().check(z.gte(0));
export const maybeIndex = orElse(index, undefined);
const componentType = z.literal(Object.keys(COMPONENTS).map(Number));
const placed = { bufferView: maybeIndex, byteOffset: orElse(index, 0) };
const accessorSchema = z.object({
  ...placed,
  componentType,
  normalized: orElse(z.boolean(), false),
  count: index,
  type: z.enum(["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"]),
  sparse: z.nullish(
    z.object({ count: index, indices: z.object({ ...placed, componentType }), values: z.object(placed) }),
  ),
});
const viewSchema = z.object({ buffer: index, byteOffset: orElse(index, 0), byteLength: index, byteStride: maybeIndex });
const bufferSchema = z.object({ uri: z.nullish(z.string()), byteLength: orElse(index, 0) });
const imageSchema = z.object({ uri: z.nullish(z.string()), bufferView: maybeIndex });
const versioned = z.object({ asset: z.object({ version: z.unknown() }) });

type Layout = Omit<z.infer<typeof accessorSchema>, "sparse">;

/** `width` numbers for each element. */
export interface Accessor {
  width: number;
  values: Float64Array;
}

export class Asset {
  readonly json: Record<string, unknown>;
  private readonly binary?: Uint8Array;
  private readonly buffers = new Map<number, Uint8Array>();
  private readonly accessors = new Map<number, Accessor>();
  private numbersRead = 0;

  constructor(
    private readonly files: GameFiles,
    readonly path: string,
    bytes: Uint8Array,
  ) {
    const [text, binary] = this.unwrap(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    this.binary = binary;
    // Some exporters pad the JSON with zeros.
    const json = parseJson(decodeText(text.subarray(0, text.findLastIndex((byte) => byte !== 0) + 1), path), path);
    if (!String(checkJson(json, versioned, path).asset.version).startsWith("2")) throw this.notVersionTwo();
    this.json = json as Record<string, unknown>;
  }

  damaged(how: string): UserError {
    return new UserError(`${this.path} is a damaged glTF file: ${how}.`);
  }

  count(list: string): number {
    const items = this.json[list];
    return Array.isArray(items) ? items.length : 0;
  }

  /** An entry of one of the file's lists, such as "nodes". */
  item<T>(list: string, number: number, schema: z.ZodMiniType<T>): T {
    if (number >= this.count(list)) throw this.damaged(`it refers to "${list}[${number}]", which is not there`);
    return checkJson((this.json[list] as unknown[])[number], schema, this.path, [list, number]);
  }

  accessor(number: number): Accessor {
    const known = this.accessors.get(number);
    if (known) return known;
    const { sparse, ...layout } = this.item("accessors", number, accessorSchema);
    const width = WIDTHS[layout.type];
    const values = this.numbers(layout);
    if (sparse) {
      const places = this.numbers({ ...sparse.indices, count: sparse.count, type: "SCALAR", normalized: false });
      const changes = this.numbers({ ...layout, ...sparse.values, count: sparse.count });
      for (const [n, place] of places.entries()) {
        if (place < layout.count) values.set(changes.subarray(n * width, (n + 1) * width), place * width);
      }
    }
    this.accessors.set(number, { width, values });
    return { width, values };
  }

  image(number: number): Uint8Array {
    const { uri, bufferView } = this.item("images", number, imageSchema);
    if (uri) return this.fetch(uri);
    if (bufferView === undefined) throw this.damaged(`"images[${number}]" has no data`);
    return this.view(bufferView).bytes;
  }

  private notVersionTwo(): UserError {
    return new UserError(`${this.path} is in another version of glTF; export it as glTF 2.`);
  }

  /** The JSON, then the binary chunk of a GLB file. */
  private unwrap(bytes: Buffer): Buffer[] {
    if (bytes.toString("latin1", 0, GLB.magic.length) !== GLB.magic) return [bytes];
    if (bytes[GLB.version] === 1) throw this.notVersionTwo();
    const start = GLB.firstChunk + GLB.chunkHeader;
    if (bytes.length < start || bytes.readUInt32LE(GLB.length) > bytes.length) {
      throw new UserError(`${this.path} is cut short: the end of the GLB file is missing.`);
    }
    const end = start + bytes.readUInt32LE(GLB.firstChunk);
    return [bytes.subarray(start, end), bytes.subarray(end + GLB.chunkHeader)];
  }

  private numbers({ bufferView, byteOffset, componentType, normalized, count, type }: Layout): Float64Array {
    const width = WIDTHS[type];
    checkTriangleCount(count / 3, this.path);
    this.numbersRead += count * width;
    if (this.numbersRead > MOST_NUMBERS) throw tooLarge(`The data in ${this.path}`);
    const values = new Float64Array(count * width);
    if (bufferView === undefined || count === 0) return values;
    const [size, most, read] = COMPONENTS[componentType];
    const { bytes, byteStride } = this.view(bufferView);
    const stride = byteStride || size * width;
    if (byteOffset + (count - 1) * stride + size * width > bytes.length) {
      throw this.damaged(`an accessor reaches past the end of "bufferViews[${bufferView}]"`);
    }
    const view = new DataView(bytes.buffer, bytes.byteOffset + byteOffset);
    for (let n = 0; n < values.length; n++) {
      const value = read(view, Math.floor(n / width) * stride + (n % width) * size);
      values[n] = normalized ? Math.max(value / most, -1) : value;
    }
    return values;
  }

  private view(number: number): { bytes: Uint8Array; byteStride?: number } {
    const { buffer, byteOffset, byteLength, byteStride } = this.item("bufferViews", number, viewSchema);
    const bytes = this.buffers.get(buffer) ?? this.buffer(buffer);
    this.buffers.set(buffer, bytes);
    return { bytes: bytes.subarray(byteOffset, byteOffset + byteLength), byteStride };
  }

  private buffer(number: number): Uint8Array {
    const { uri, byteLength } = this.item("buffers", number, bufferSchema);
    const bytes = uri ? this.fetch(uri) : this.binary;
    if (bytes && bytes.length >= byteLength) return bytes;
    if (!uri || DATA_URI.test(uri)) throw this.damaged(`"buffers[${number}]" is cut short`);
    throw new UserError(`${uri}, named by ${this.path}, is cut short.`);
  }

  private fetch(uri: string): Uint8Array {
    if (DATA_URI.test(uri)) return Buffer.from(uri.replace(DATA_URI, ""), "base64");
    // Exporters do not always escape a name, so a `%` that starts no escape stands for itself.
    const escaped = uri.replace(/%(?![\da-f]{2})/gi, "%25");
    const name = explaining(`${this.path} names a file wrongly`, () => decodeURIComponent(escaped));
    return this.files.read(besideFile(this.path, name), this.path);
  }
}

export function vector(length: number): z.ZodMiniType<number[]> {
  return z.array(z.number()).check(z.length(length));
}
