// Reads the structure of an Aseprite file: a header, then frames, each a list of chunks that state their own size.
// Every size is checked before it is trusted, and pixels stay compressed until a visible cel needs them.
import { inflateSync } from "node:zlib";
import type { Size } from "../../engine/cartridge.ts";
import { checkImageSize } from "./png.ts";

const FILE_MAGIC = 0xa5e0;
const FRAME_MAGIC = 0xf1fa;
const HEADER_BYTES = 128;
const Chunk = { oldPalette: 0x0004, layer: 0x2004, cel: 0x2005, tags: 0x2018, palette: 0x2019, tileset: 0x2023 };
const HeaderFlag = { layerOpacity: 1, groupOpacity: 2 };
const LayerFlag = { visible: 1, background: 8, reference: 64 };
const LayerKind = { group: 1, tilemap: 2 };
const CelKind = { raw: 0, linked: 1, tilemap: 3 };
const TILESET_IS_EXTERNAL = 1;
const TILESET_HAS_PIXELS = 2;
const COLOR_HAS_NAME = 1;
const INDEXED_COLORS = 256;
export const TILE_BYTES = 4;

export interface Layer {
  /** False too if a group around it is hidden. */
  shown: boolean;
  background: boolean;
  /** From 0 to 1, that of its groups included. */
  opacity: number;
  blendMode: number;
  tileset?: number;
}

export interface Cel extends Size {
  layer: number;
  x: number;
  y: number;
  opacity: number;
  zIndex: number;
  /** Pixels in the file's colour depth or, with `tileMasks`, tiles. */
  data(): Uint8Array;
  tileMasks?: { number: number; flipX: number; flipY: number; transpose: number };
}

export interface Tileset extends Size {
  count: number;
  data(): Uint8Array;
}

export interface Tag {
  name: string;
  from: number;
  to: number;
  reverse: boolean;
  pingPong: boolean;
  /** 0 is for ever. */
  repeats: number;
}

export interface AsepriteFrame {
  milliseconds: number;
  cels: Cel[];
  /** Four bytes an index. */
  palette: Uint8Array;
}

export interface AsepriteFile extends Size {
  /** 4 for RGBA, 2 for grey and 1 for indexed. */
  bytesPerPixel: number;
  transparentIndex: number;
  layers: Layer[];
  frames: AsepriteFrame[];
  tags: Tag[];
  tilesets: Map<number, Tileset>;
}

/** Little-endian. It throws a RangeError past its end. */
class Reader {
  private at = 0;

  constructor(private readonly buffer: Buffer) {}

  bytes(count = this.buffer.length - this.at): Buffer {
    if (count < 0 || this.at + count > this.buffer.length) throw new RangeError("past the end");
    this.at += count;
    return this.buffer.subarray(this.at - count, this.at);
  }
  skip(count: number): this {
    this.bytes(count);
    return this;
  }
  byte(): number {
    return this.bytes(1)[0];
  }
  word(): number {
    return this.bytes(2).readUInt16LE();
  }
  short(): number {
    return this.bytes(2).readInt16LE();
  }
  long(): number {
    return this.bytes(4).readUInt32LE();
  }
  text(): string {
    return this.bytes(this.word()).toString();
  }
  /** A frame or a chunk, which starts with its whole size. */
  block(): Reader {
    return new Reader(this.bytes(this.long() - 4));
  }
}

export function isAsepriteData(bytes: Uint8Array): boolean {
  return (bytes[4] | (bytes[5] << 8)) === FILE_MAGIC;
}

/** Throws a `UserError` for a size past the limit, and any other error for damage. */
export function parseAseprite(bytes: Uint8Array, path: string): AsepriteFile {
  const reader = new Reader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const header = new Reader(reader.bytes(HEADER_BYTES));
  const [frameCount, width, height, depth] = [header.skip(6).word(), header.word(), header.word(), header.word()];
  const [flags, defaultMilliseconds, transparentIndex] = [header.long(), header.word(), header.skip(8).byte()];
  if (![8, 16, 32].includes(depth) || frameCount * width * height === 0) throw new RangeError("a bad header");
  checkImageSize({ width, height }, path);
  const parts = { layers: [], frames: [], tags: [], tilesets: new Map() };
  const file: AsepriteFile = { width, height, bytesPerPixel: depth / 8, transparentIndex, ...parts };
  const groups: Layer[] = [];
  let hasNewPalette = false;
  while (file.frames.length < frameCount) {
    const body = reader.block();
    if (body.word() !== FRAME_MAGIC) throw new RangeError("a bad frame");
    const [oldCount, milliseconds, newCount] = [body.word(), body.word(), body.skip(2).long()];
    const palette = file.frames.at(-1)?.palette ?? new Uint8Array(INDEXED_COLORS * 4);
    const frame: AsepriteFrame = { milliseconds: milliseconds || defaultMilliseconds || 1, cels: [], palette };
    for (let left = newCount || oldCount; left > 0; left--) {
      const chunk = body.block();
      const kind = chunk.word();
      hasNewPalette ||= kind === Chunk.palette;
      if (kind === Chunk.layer) file.layers.push(readLayer(chunk, flags, groups));
      else if (kind === Chunk.cel) frame.cels.push(...readCel(chunk, file, path));
      else if (kind === Chunk.tags) file.tags = readTags(chunk, frameCount);
      else if (kind === Chunk.tileset) readTileset(chunk, file, path);
      else if (kind === Chunk.palette) frame.palette = readPalette(chunk, frame.palette.slice());
      else if (kind === Chunk.oldPalette && !hasNewPalette)
        frame.palette = readOldPalette(chunk, frame.palette.slice());
    }
    file.frames.push(frame);
  }
  return file;
}

/** `groups` holds the last layer read at each level of nesting. */
function readLayer(chunk: Reader, headerFlags: number, groups: Layer[]): Layer {
  const [flags, kind, level] = [chunk.word(), chunk.word(), chunk.word()];
  const [blendMode, opacity] = [chunk.skip(4).word(), chunk.byte()];
  chunk.skip(3).text();
  const background = (flags & LayerFlag.background) !== 0;
  const hasOpacity = headerFlags & (kind === LayerKind.group ? HeaderFlag.groupOpacity : HeaderFlag.layerOpacity);
  const parent: Layer | undefined = groups[level - 1];
  groups[level] = {
    shown: (flags & (LayerFlag.visible | LayerFlag.reference)) === LayerFlag.visible && (parent?.shown ?? true),
    background,
    opacity: (hasOpacity && !background ? opacity / 255 : 1) * (parent?.opacity ?? 1),
    blendMode,
    tileset: kind === LayerKind.tilemap ? chunk.long() : undefined,
  };
  return groups[level];
}

/** A link to an empty cel gives none. */
function readCel(chunk: Reader, { frames, bytesPerPixel }: AsepriteFile, path: string): Cel[] {
  const [layer, x, y, opacity] = [chunk.word(), chunk.short(), chunk.short(), chunk.byte() / 255];
  const [kind, zIndex] = [chunk.word(), chunk.short()];
  chunk.skip(5);
  if (kind === CelKind.linked) {
    const original = frames[chunk.word()].cels.find((cel) => cel.layer === layer);
    return original ? [{ ...original, zIndex }] : [];
  }
  const placed = { layer, x, y, opacity, zIndex, width: chunk.word(), height: chunk.word() };
  checkImageSize(placed, `A cel of ${path}`);
  const area = placed.width * placed.height;
  if (kind === CelKind.tilemap) {
    chunk.skip(2);
    const tileMasks = { number: chunk.long(), flipX: chunk.long(), flipY: chunk.long(), transpose: chunk.long() };
    return [{ ...placed, tileMasks, data: inflater(chunk.skip(10).bytes(), area * TILE_BYTES) }];
  }
  if (kind !== CelKind.raw) return [{ ...placed, data: inflater(chunk.bytes(), area * bytesPerPixel) }];
  const pixels = chunk.bytes(area * bytesPerPixel);
  return [{ ...placed, data: () => pixels }];
}

function readTileset(chunk: Reader, { tilesets, bytesPerPixel }: AsepriteFile, path: string): void {
  const [id, flags, count, width, height] = [chunk.long(), chunk.long(), chunk.long(), chunk.word(), chunk.word()];
  chunk.skip(16).text();
  if (flags & TILESET_IS_EXTERNAL) chunk.skip(8);
  if (!(flags & TILESET_HAS_PIXELS)) return;
  const across = Math.ceil(Math.sqrt(count));
  checkImageSize({ width: across * width, height: across * height }, `A tileset of ${path}`);
  const inflate = inflater(chunk.bytes(chunk.long()), count * width * height * bytesPerPixel);
  let pixels: Uint8Array | undefined;
  tilesets.set(id, { width, height, count, data: () => (pixels ??= inflate()) });
}

function inflater(compressed: Uint8Array, length: number): () => Uint8Array {
  return () => new Reader(inflateSync(compressed, { maxOutputLength: Math.max(length, 1) })).bytes(length);
}

function readTags(chunk: Reader, frameCount: number): Tag[] {
  const count = chunk.word();
  chunk.skip(8);
  return Array.from({ length: count }, () => {
    // Aseprite itself may leave a tag reaching past the last frame.
    const [from, to] = [chunk.word(), chunk.word()].map((frame) => Math.min(frame, frameCount - 1));
    const [direction, repeats, name] = [chunk.byte(), chunk.word(), chunk.skip(10).text()];
    if (from > to) throw new RangeError("a bad tag");
    return { name, from, to, reverse: (direction & 1) !== 0, pingPong: (direction & 2) !== 0, repeats };
  });
}

function readPalette(chunk: Reader, palette: Uint8Array): Uint8Array {
  const [first, last] = [chunk.skip(4).long(), chunk.long()];
  chunk.skip(8);
  for (let index = first; index <= Math.min(last, INDEXED_COLORS - 1); index++) {
    const flags = chunk.word();
    palette.set(chunk.bytes(4), index * 4);
    if (flags & COLOR_HAS_NAME) chunk.text();
  }
  return palette;
}

function readOldPalette(chunk: Reader, palette: Uint8Array): Uint8Array {
  for (let packets = chunk.word(), index = 0; packets > 0; packets--) {
    index += chunk.byte();
    for (let left = chunk.byte() || INDEXED_COLORS; left > 0; left--)
      palette.set([...chunk.bytes(3), 255], 4 * index++);
  }
  return palette;
}
