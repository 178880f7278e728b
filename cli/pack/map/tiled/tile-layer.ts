import { gunzipSync, inflateSync } from "node:zlib";
import { Decompress } from "fzstd";
import type { Grid } from "../../../../engine/cartridge/levels.ts";
import { UserError } from "../../../user-error.ts";
import { type Chunks, compactValues, type Placement } from "../chunks.ts";
import { type Area, cellCorner } from "./geometry.ts";
import { collisionOf } from "./properties.ts";
import { flipsOf, Gid, pictureOf, type Scene } from "./scene.ts";
import type { TiledLayer, TiledMap } from "./schema.ts";
import type { Tile } from "./tilesets.ts";
import { transformedSize } from "./transform.ts";

const GID_BYTES = 4;
const HEX_TURN_DEGREES = 60;

/** What a global id draws, from the corner of its cell. */
interface Stamp extends Omit<Placement, "column" | "row"> {
  collision?: number;
}

/** A finite map's layer is one patch of cells. */
export function patchesOf(map: TiledMap, layer: TiledLayer): (Area & { data: string | number[] })[] {
  if (layer.chunks || map.infinite || !layer.data) return layer.chunks ?? [];
  return [{ x: 0, y: 0, width: layer.width ?? map.width, height: layer.height ?? map.height, data: layer.data }];
}

/** Adds the layer's tiles to `chunks`, and gives its cells if they are rectangles. */
export function packTileLayer(scene: Scene, layer: TiledLayer, chunks: Chunks): Grid | undefined {
  const { map, cells, pixels } = scene;
  const gids = gidsOf(scene, layer);
  const values = new Int32Array(gids.length);
  const usualValue = collisionOf(layer.properties) ?? 0;
  const isOrthogonal = map.orientation === "orthogonal";
  const [leftward, upward] = [/^left/, /up$/].map((order) => isOrthogonal && order.test(map.renderorder));
  const stamps = new Map<number, Stamp | undefined>();
  const slanted: [top: number, Placement][] = [];
  for (let n = 0; n < gids.length; n++) {
    const column = leftward ? cells.width - 1 - (n % cells.width) : n % cells.width;
    const row = upward ? cells.height - 1 - Math.floor(n / cells.width) : Math.floor(n / cells.width);
    const gid = gids[row * cells.width + column];
    if ((gid & Gid.id) === 0) continue;
    if (!stamps.has(gid)) stamps.set(gid, stampOf(scene, gid));
    const stamp = stamps.get(gid);
    if (!stamp) continue;
    values[row * cells.width + column] = stamp.collision ?? usualValue;
    const corner = cellCorner(map, cells.x + column, cells.y + row);
    const [x, y] = [Math.floor(corner.x) - pixels.x + stamp.x, Math.floor(corner.y) - pixels.y + stamp.y];
    const { source, left, top, width, height, flips } = stamp;
    const placement = { x, y, source, left, top, width, height, flips, column, row };
    if (isOrthogonal) chunks.add(placement);
    else slanted.push([corner.y, placement]);
  }
  for (const [, placement] of slanted.sort(([a, one], [b, other]) => a - b || one.x - other.x)) chunks.add(placement);
  const hasValues = values.some((value) => value !== 0);
  if (!isOrthogonal && hasValues) scene.omissions.add("collision on a map that is not orthogonal");
  if (!isOrthogonal) return undefined;
  const size = { columns: cells.width, rows: cells.height, cellWidth: map.tilewidth, cellHeight: map.tileheight };
  return { ...size, values: hasValues ? compactValues(values) : undefined };
}

/** One for each of the level's cells. */
function gidsOf({ path, map, cells }: Scene, layer: TiledLayer): Int32Array {
  const gids = new Int32Array(cells.width * cells.height);
  for (const { x, y, width, height, data } of patchesOf(map, layer)) {
    const listed = typeof data === "string" ? decode(data, layer.compression, width * height) : data;
    if (listed?.length !== width * height) {
      const problem = listed ? `${listed.length} tiles for ${width} x ${height} cells` : "data that cannot be unpacked";
      throw new UserError(`${path}: the layer ${layer.name} has ${problem}.`);
    }
    for (let row = 0; row < height; row++) {
      gids.set(listed.slice(row * width, (row + 1) * width), (y - cells.y + row) * cells.width + x - cells.x);
    }
  }
  return gids;
}

function decode(base64: string, compression: TiledLayer["compression"], count: number): Int32Array | undefined {
  try {
    const bytes = unpacked(Buffer.from(base64, "base64"), compression, Math.max(count * GID_BYTES, 1));
    return new Int32Array(bytes.length / GID_BYTES).map((_, n) => bytes.readInt32LE(n * GID_BYTES));
  } catch {
    return undefined;
  }
}

function unpacked(packed: Buffer, compression: TiledLayer["compression"], maxOutputLength: number): Buffer {
  if (!compression) return packed;
  if (compression !== "zstd") return (compression === "gzip" ? gunzipSync : inflateSync)(packed, { maxOutputLength });
  const bytes = Buffer.alloc(maxOutputLength);
  let length = 0;
  new Decompress((part) => {
    // This throws once there is too much.
    bytes.set(part, length);
    length += part.length;
  }).push(packed, true);
  return bytes.subarray(0, length);
}

function stampOf(scene: Scene, gid: number): Stamp | undefined {
  const tile = scene.tilesets.tile((gid & Gid.id) - 1);
  if (!tile) return undefined;
  const variant = variantOf(scene, tile, gid);
  const index = variant ?? tile.source;
  const { offsetX: x, offsetY: y } = scene.tilesets.sources[index];
  const flips = variant === undefined ? flipsOf(gid) : 0;
  return { ...pictureOf(scene, index, tile.number), x, y, flips, collision: tile.collision };
}

/** The source for a tile that is turned, or drawn at the size of the grid. */
function variantOf({ map, tilesets }: Scene, tile: Tile, gid: number): number | undefined {
  const own = tilesets.sources[tile.source];
  const { tilerendersize, fillmode, tileoffset } = tile.tileset;
  const isHexagonal = map.orientation === "hexagonal";
  const degrees = isHexagonal ? HEX_TURN_DEGREES * ((gid & Gid.diagonal ? 1 : 0) + (gid & Gid.hexTurn ? 2 : 0)) : 0;
  const transposed = !isHexagonal && (gid & Gid.diagonal) !== 0;
  const box = tilerendersize === "grid" ? { width: map.tilewidth, height: map.tileheight } : own;
  if (degrees === 0 && !transposed && box.width === own.width && box.height === own.height) return undefined;
  const fit = Math.min(box.width / own.width, box.height / own.height);
  const drawn = fillmode === "preserve-aspect-fit" ? { width: own.width * fit, height: own.height * fit } : box;
  const upright = ({ width, height }: typeof drawn) =>
    transposed ? { width: height, height: width } : { width, height };
  const transform = { ...upright(drawn), transposed, flips: flipsOf(gid), degrees };
  const [frame, size] = [upright(box), transformedSize(transform)];
  const x = Math.round(tileoffset.x + (frame.width - size.width) / 2);
  const y = Math.round(tileoffset.y + map.tileheight - (frame.height + size.height) / 2);
  return tilesets.variant(tile, transform, { x, y });
}
