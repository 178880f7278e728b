// Writes Aseprite files, for tests and for the benchmark's art.
import { deflateSync } from "node:zlib";

export interface LayerToWrite {
  hidden?: boolean;
  background?: boolean;
  reference?: boolean;
  group?: boolean;
  /** How many groups it is inside. */
  level?: number;
  opacity?: number;
  blendMode?: number;
  tilemap?: boolean;
}

export interface CelToWrite {
  layer?: number;
  x?: number;
  y?: number;
  /** By default the file's. */
  width?: number;
  height?: number;
  opacity?: number;
  zIndex?: number;
  /** Bytes in the file's colour depth. */
  pixels?: number[];
  uncompressed?: boolean;
  /** The frame whose cel this repeats. */
  link?: number;
  tiles?: number[];
}

export interface AsepriteToWrite {
  width: number;
  height: number;
  depth?: 8 | 16 | 32;
  transparentIndex?: number;
  /** The header's: 1 makes the opacity of layers count, and 2 that of groups. */
  flags?: number;
  pixelSize?: [width: number, height: number];
  /** RGBA for each index. */
  palette?: number[][];
  oldPalette?: boolean;
  layers?: LayerToWrite[];
  tileset?: { width: number; height: number; count: number; pixels: number[] };
  frames: { milliseconds?: number; cels: CelToWrite[] }[];
  tags?: { name: string; from: number; to: number; direction?: keyof typeof DIRECTIONS; repeats?: number }[];
}

export const TILE_FLIP_X = 2 ** 31;
export const TILE_FLIP_Y = 2 ** 30;
const TILE_TRANSPOSE = 2 ** 29;
const DIRECTIONS = { forward: 0, reverse: 1, pingPong: 2, pingPongReverse: 3 };

type Bytes = number[];
const words = (...values: number[]): Bytes => values.flatMap((value) => [value & 0xff, (value >> 8) & 0xff]);
const longs = (...values: number[]): Bytes => values.flatMap((value) => words(value, value >> 16));
const zeros = (count: number): Bytes => new Array(count).fill(0);
const text = (value: string): Bytes => [...words(Buffer.byteLength(value)), ...Buffer.from(value)];
const deflated = (bytes: Bytes): Bytes => [...deflateSync(Uint8Array.from(bytes))];

/** The file, a frame or a chunk: its size, its mark, then its content. */
function block(mark: number, ...parts: Bytes[]): Bytes {
  const content = parts.flat();
  return [...longs(content.length + 6), ...words(mark), ...content];
}

export function asepriteOf(file: AsepriteToWrite): Uint8Array {
  const { width, height, depth = 32, transparentIndex = 0, layers = [{}], flags = 1, pixelSize = [1, 1] } = file;
  const opening = [...paletteChunks(file), ...tilesetChunks(file), ...layers.map(layerChunk), tagsChunk(file)];
  const frames = file.frames.map(({ milliseconds = 100, cels }, i) => {
    const chunks = [...(i === 0 ? opening : []), ...cels.map((cel) => celChunk({ width, height, ...cel }))];
    return block(0xf1fa, words(chunks.length, milliseconds, 0), longs(chunks.length), ...chunks);
  });
  const header = [words(frames.length, width, height, depth), longs(flags), words(100), zeros(8), [transparentIndex]];
  return Uint8Array.from(block(0xa5e0, ...header, zeros(5), pixelSize, zeros(92), ...frames));
}

function paletteChunks({ palette, oldPalette }: AsepriteToWrite): Bytes[] {
  if (!palette) return [];
  if (oldPalette) return [block(0x0004, words(1), [0, palette.length], ...palette.map((color) => color.slice(0, 3)))];
  const entries = palette.map((color) => [...words(0), ...color]);
  return [block(0x2019, longs(palette.length, 0, palette.length - 1), zeros(8), ...entries)];
}

function tilesetChunks({ tileset }: AsepriteToWrite): Bytes[] {
  if (!tileset) return [];
  const data = deflated(tileset.pixels);
  const size = words(tileset.width, tileset.height);
  return [block(0x2023, longs(0, 2, tileset.count), size, zeros(16), text("tiles"), longs(data.length), data)];
}

function layerChunk(layer: LayerToWrite): Bytes {
  const flags = (layer.hidden ? 0 : 1) | (layer.background ? 8 : 0) | (layer.reference ? 64 : 0);
  const kind = (layer.group ? 1 : 0) | (layer.tilemap ? 2 : 0);
  const head = words(flags, kind, layer.level ?? 0, 0, 0, layer.blendMode ?? 0);
  return block(0x2004, head, [layer.opacity ?? 255], zeros(3), text("layer"), layer.tilemap ? longs(0) : []);
}

function tagsChunk({ tags = [] }: AsepriteToWrite): Bytes {
  const entries = tags.map(({ name, from, to, direction = "forward", repeats = 0 }) =>
    [words(from, to), [DIRECTIONS[direction]], words(repeats), zeros(10), text(name)].flat(),
  );
  return block(0x2018, words(tags.length), zeros(8), ...entries);
}

function celChunk(cel: CelToWrite & { width: number; height: number }): Bytes {
  const { layer = 0, x = 0, y = 0, opacity = 255, zIndex = 0, pixels = [] } = cel;
  const chunk = (kind: number, ...parts: Bytes[]): Bytes =>
    block(0x2005, words(layer, x, y), [opacity], words(kind, zIndex), zeros(5), ...parts);
  const size = words(cel.width, cel.height);
  if (cel.link !== undefined) return chunk(1, words(cel.link));
  if (!cel.tiles) return cel.uncompressed ? chunk(0, size, pixels) : chunk(2, size, deflated(pixels));
  const masks = longs(TILE_TRANSPOSE - 1, TILE_FLIP_X, TILE_FLIP_Y, TILE_TRANSPOSE);
  return chunk(3, size, words(32), masks, zeros(10), deflated(longs(...cel.tiles)));
}
