// Reads the structure of an Aseprite file: a header, then frames, each a list of chunks that state their own size.
// Every size is checked before it is trusted, and pixels stay compressed until a visible cel needs them.
import { inflateSync } from "node:zlib";
import type { Size } from "../../../engine/cartridge/image.ts";
import { OPAQUE } from "../../../engine/devices/draw/palette.ts";
import { decodeText } from "../files.ts";
import { isSrgbGamma, isSrgbProfile } from "../image/color-profile.ts";
import { checkImageSize } from "../image/png.ts";
import { Omissions } from "../omissions.ts";
import { Reader } from "./reader.ts";

const FILE_MAGIC = 0xa5e0;
const FRAME_MAGIC = 0xf1fa;
const HEADER_BYTES = 128;
const MAGIC_OFFSET = 4;
const COLOR_DEPTHS = [8, 16, 32];
const Chunk = {
  oldPalette: 0x0004,
  sixBitPalette: 0x0011,
  layer: 0x2004,
  cel: 0x2005,
  colorProfile: 0x2007,
  tags: 0x2018,
  palette: 0x2019,
  tileset: 0x2023,
};
const HeaderFlag = { layerOpacity: 1, groupsBlend: 2 };
const LayerFlag = { visible: 1, background: 8, reference: 64 };
const LayerKind = { group: 1, tilemap: 2 };
const CelKind = { raw: 0, linked: 1, tilemap: 3 };
const TilesetFlag = { external: 1, hasPixels: 2 };
const TagDirection = { reverse: 1, pingPong: 2 };
const Profile = { icc: 2, hasGamma: 1, gammaUnit: 65_536 };
const SIX_BIT_MAX = 63;
const COLOR_HAS_NAME = 1;
const INDEXED_COLORS = 256;
export const TILE_BYTES = 4;

export interface Layer {
  /** For warnings. */
  name: string;
  /** Whether it is a group that is flattened on its own, and then laid over the rest like one layer. */
  isolated: boolean;
  /** The nearest such group around it. */
  within?: Layer;
  /** False too if a group around it is hidden. */
  shown: boolean;
  background: boolean;
  /** From 0 to 255, as is a cel's. */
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
  omissions: Omissions;
}

interface Header extends Pick<AsepriteFile, "width" | "height" | "bytesPerPixel" | "transparentIndex"> {
  frameCount: number;
  flags: number;
  defaultMilliseconds: number;
  squarePixels: boolean;
}

export function isAsepriteData(bytes: Uint8Array): boolean {
  return (bytes[MAGIC_OFFSET] | (bytes[MAGIC_OFFSET + 1] << 8)) === FILE_MAGIC;
}

/** Throws a `UserError` for a size past the limit, and any other error for damage. */
export function parseAseprite(bytes: Uint8Array, path: string): AsepriteFile {
  const reader = new Reader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const { frameCount, flags, defaultMilliseconds, squarePixels, ...picture } = readHeader(
    new Reader(reader.bytes(HEADER_BYTES)),
  );
  checkImageSize(picture, path);
  const file: AsepriteFile = {
    ...picture,
    layers: [],
    frames: [],
    tags: [],
    tilesets: new Map(),
    omissions: new Omissions(),
  };
  if (!squarePixels) file.omissions.add("pixels that are not square");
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
      switch (kind) {
        case Chunk.layer:
          file.layers.push(readLayer(chunk, flags, groups));
          break;
        case Chunk.cel:
          frame.cels.push(...readCel(chunk, file, path));
          break;
        case Chunk.tags:
          file.tags = readTags(chunk, frameCount, path);
          break;
        case Chunk.tileset:
          readTileset(chunk, file, path);
          break;
        case Chunk.palette:
          hasNewPalette = true;
          frame.palette = readPalette(chunk, frame.palette.slice());
          break;
        case Chunk.colorProfile:
          if (!isSrgb(chunk)) file.omissions.add("a gamma or colour profile other than sRGB's");
          break;
        case Chunk.oldPalette:
        case Chunk.sixBitPalette:
          if (hasNewPalette) break;
          frame.palette = readOldPalette(
            chunk,
            frame.palette.slice(),
            kind === Chunk.oldPalette ? OPAQUE : SIX_BIT_MAX,
          );
      }
    }
    file.frames.push(frame);
  }
  return file;
}

function readHeader(header: Reader): Header {
  const [frameCount, width, height, depth] = [header.skip(6).word(), header.word(), header.word(), header.word()];
  const [flags, defaultMilliseconds, transparentIndex] = [header.long(), header.word(), header.skip(8).byte()];
  if (!COLOR_DEPTHS.includes(depth) || frameCount * width * height === 0) throw new RangeError("a bad header");
  const [pixelWidth, pixelHeight] = [header.skip(5).byte(), header.byte()];
  const squarePixels = pixelWidth === pixelHeight || pixelWidth * pixelHeight === 0;
  return {
    frameCount,
    flags,
    defaultMilliseconds,
    squarePixels,
    width,
    height,
    bytesPerPixel: depth / 8,
    transparentIndex,
  };
}

/** `groups` holds the last layer read at each level of nesting. */
function readLayer(chunk: Reader, headerFlags: number, groups: Layer[]): Layer {
  const [flags, kind, level] = [chunk.word(), chunk.word(), chunk.word()];
  const [blendMode, opacity] = [chunk.skip(4).word(), chunk.byte()];
  const name = chunk.skip(3).string().toString();
  const background = (flags & LayerFlag.background) !== 0;
  const isolated = kind === LayerKind.group && (headerFlags & HeaderFlag.groupsBlend) !== 0;
  const hasOpacity = isolated || (headerFlags & HeaderFlag.layerOpacity && !background);
  const parent: Layer | undefined = groups[level - 1];
  groups[level] = {
    name,
    isolated,
    within: parent?.isolated ? parent : undefined,
    shown: (flags & (LayerFlag.visible | LayerFlag.reference)) === LayerFlag.visible && (parent?.shown ?? true),
    background,
    opacity: hasOpacity ? opacity : OPAQUE,
    blendMode,
    tileset: kind === LayerKind.tilemap ? chunk.long() : undefined,
  };
  return groups[level];
}

/** A link to an empty cel gives none. */
function readCel(chunk: Reader, { frames, bytesPerPixel }: AsepriteFile, path: string): Cel[] {
  const [layer, x, y, opacity] = [chunk.word(), chunk.short(), chunk.short(), chunk.byte()];
  const [kind, zIndex] = [chunk.word(), chunk.short()];
  chunk.skip(5);
  if (kind === CelKind.linked) {
    const original = frames[chunk.word()].cels.find((cel) => cel.layer === layer);
    return original ? [{ ...original, zIndex }] : [];
  }
  const placed = { layer, x, y, opacity, zIndex, width: chunk.word(), height: chunk.word() };
  const check = (): void => checkImageSize(placed, `A cel of ${path}`);
  const area = placed.width * placed.height;
  if (kind === CelKind.tilemap) {
    chunk.skip(2);
    const tileMasks = { number: chunk.long(), flipX: chunk.long(), flipY: chunk.long(), transpose: chunk.long() };
    return [{ ...placed, tileMasks, data: inflater(chunk.skip(10).bytes(), area * TILE_BYTES, check) }];
  }
  if (kind !== CelKind.raw) return [{ ...placed, data: inflater(chunk.bytes(), area * bytesPerPixel, check) }];
  const pixels = chunk.bytes(area * bytesPerPixel);
  return [{ ...placed, data: () => pixels }];
}

function readTileset(chunk: Reader, { tilesets, bytesPerPixel }: AsepriteFile, path: string): void {
  const [id, flags, count, width, height] = [chunk.long(), chunk.long(), chunk.long(), chunk.word(), chunk.word()];
  chunk.skip(16).string();
  if (flags & TilesetFlag.external) chunk.skip(8);
  if (!(flags & TilesetFlag.hasPixels)) return;
  const across = Math.ceil(Math.sqrt(count));
  const check = (): void => checkImageSize({ width: across * width, height: across * height }, `A tileset of ${path}`);
  const inflate = inflater(chunk.bytes(chunk.long()), count * width * height * bytesPerPixel, check);
  let pixels: Uint8Array | undefined;
  tilesets.set(id, { width, height, count, data: () => (pixels ??= inflate()) });
}

/** Nothing is checked or inflated for a layer that is hidden. */
function inflater(compressed: Uint8Array, length: number, checkSize: () => void): () => Uint8Array {
  return () => {
    checkSize();
    return new Reader(inflateSync(compressed, { maxOutputLength: Math.max(length, 1) })).bytes(length);
  };
}

function isSrgb(chunk: Reader): boolean {
  const [kind, flags, gamma] = [chunk.word(), chunk.word(), chunk.long() / Profile.gammaUnit];
  if (kind === Profile.icc) return isSrgbProfile(chunk.bytes());
  return !(flags & Profile.hasGamma) || isSrgbGamma(gamma);
}

function readTags(chunk: Reader, frameCount: number, path: string): Tag[] {
  const count = chunk.word();
  chunk.skip(8);
  return Array.from({ length: count }, () => {
    // Aseprite itself may leave a tag reaching past the last frame.
    const [from, to] = [chunk.word(), chunk.word()].map((frame) => Math.min(frame, frameCount - 1));
    const [direction, repeats] = [chunk.byte(), chunk.word()];
    const name = decodeText(chunk.skip(10).string(), `A tag's name in ${path}`);
    if (from > to) throw new RangeError("a bad tag");
    const reverse = (direction & TagDirection.reverse) !== 0;
    const pingPong = (direction & TagDirection.pingPong) !== 0;
    return { name, from, to, reverse, pingPong, repeats };
  });
}

function readPalette(chunk: Reader, palette: Uint8Array): Uint8Array {
  const [first, last] = [chunk.skip(4).long(), chunk.long()];
  chunk.skip(8);
  for (let index = first; index <= Math.min(last, INDEXED_COLORS - 1); index++) {
    const flags = chunk.word();
    palette.set(chunk.bytes(4), index * 4);
    if (flags & COLOR_HAS_NAME) chunk.string();
  }
  return palette;
}

function readOldPalette(chunk: Reader, palette: Uint8Array, most: number): Uint8Array {
  for (let packets = chunk.word(), index = 0; packets > 0; packets--) {
    index += chunk.byte();
    const count = chunk.byte() || INDEXED_COLORS;
    for (const end = index + count; index < end; index++) {
      palette.set([...Array.from(chunk.bytes(3), (value) => Math.round((value * OPAQUE) / most)), OPAQUE], index * 4);
    }
  }
  return palette;
}
