// A Tiled map, from its .tmx or .tmj file to one level.
import { posix } from "node:path";
import { type Layer, MAX_TILE_POSITION, type PackedMap } from "../../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import { checkJson } from "../../json.ts";
import { Omissions } from "../../omissions.ts";
import { Chunks, MAX_CELLS } from "../chunks.ts";
import { areaAround, pixelsOf } from "./geometry.ts";
import { packObjectLayer } from "./object-layer.ts";
import { fieldsOf, plainColor } from "./properties.ts";
import { pictureOf, type Scene } from "./scene.ts";
import { layerSchema, mapSchema, readTiledFile, type TiledLayer } from "./schema.ts";
import { packTileLayer, patchesOf } from "./tile-layer.ts";
import { Tilesets } from "./tilesets.ts";

/** Groups inside one another. */
const MAX_GROUP_DEPTH = 100;
const NO_TINT = /^#?f*$/i;

export function packTiled(context: PackContext, path: string, origin: string): PackedMap {
  const { files } = context;
  const map = readTiledFile(files, path, origin, mapSchema);
  const layers = ungrouped(map.layers, path, ["layers"]);
  const whole = map.infinite ? [] : [{ x: 0, y: 0, width: map.width, height: map.height }];
  const cells = areaAround([...whole, ...layers.flatMap((layer) => patchesOf(map, layer))]);
  if (cells.width * cells.height > MAX_CELLS) {
    throw new UserError(`${path} has ${cells.width} x ${cells.height} cells; the limit is ${MAX_CELLS} in all.`);
  }
  const omissions = new Omissions();
  const tilesets = new Tilesets(context, map, path, omissions);
  const scene = { files, path, map, tilesets, omissions, cells, pixels: pixelsOf(map, cells) };
  const level = {
    name: toLuaString(posix.parse(path).name),
    iid: toLuaString(path),
    width: scene.pixels.width,
    height: scene.pixels.height,
    depth: 0,
    background: plainColor(map.backgroundcolor),
    fields: fieldsOf(map.properties, path),
    tileFields: tilesets.fields,
    neighbours: [],
    layers: layers.map((layer) => packLayer(scene, layer)).reverse(),
  };
  files.warn(...omissions.warnings(path));
  return { levels: [level], tilesets: new Map([[path, tilesets.sources]]), images: tilesets.images };
}

/** From the back, each with what its groups add to it. */
function ungrouped(given: unknown[], path: string, within: PropertyKey[]): TiledLayer[] {
  if (within.length > 2 * MAX_GROUP_DEPTH)
    throw new UserError(`${path} nests groups deeper than the limit of ${MAX_GROUP_DEPTH}.`);
  return given.flatMap((json, index) => {
    const layer = checkJson(json, layerSchema, path, [...within, index]);
    if (layer.type !== "group") return [layer];
    return ungrouped(layer.layers, path, [...within, index, "layers"]).map((inner) => ({
      ...inner,
      visible: inner.visible && layer.visible,
      opacity: inner.opacity * layer.opacity,
      offsetx: inner.offsetx + layer.offsetx,
      offsety: inner.offsety + layer.offsety,
      parallaxx: inner.parallaxx * layer.parallaxx,
      parallaxy: inner.parallaxy * layer.parallaxy,
      tintcolor: inner.tintcolor ?? layer.tintcolor,
    }));
  });
}

function packLayer(scene: Scene, layer: TiledLayer): Layer {
  const { path, map, pixels, omissions } = scene;
  const { type, name, parallaxx, parallaxy } = layer;
  const place = { x: Math.round(layer.offsetx), y: Math.round(layer.offsety) };
  if (Math.max(Math.abs(place.x), Math.abs(place.y)) > MAX_TILE_POSITION) {
    throw new UserError(`${path}: the layer ${name} is further out than the limit of ${MAX_TILE_POSITION} pixels.`);
  }
  const chunks = new Chunks(path, map.tilewidth, path);
  const grid = type === "tilelayer" ? packTileLayer(scene, layer, chunks) : undefined;
  const entities = packObjectLayer(scene, layer, place, chunks);
  const backdrop = type === "imagelayer" ? scene.tilesets.backdrop(layer) : undefined;
  const picture = backdrop === undefined ? undefined : pictureOf(scene, backdrop, 0);
  if (picture) chunks.add({ ...picture, x: 0, y: 0, flips: 0, column: 0, row: 0 });
  const tiles = chunks.finish();
  if (picture && (layer.repeatx || layer.repeaty)) {
    tiles.repeat = [layer.repeatx ? picture.width : 0, layer.repeaty ? picture.height : 0];
  }
  if (parallaxx !== 1 || parallaxy !== 1) {
    const origin = { originX: map.parallaxoriginx - pixels.x, originY: map.parallaxoriginy - pixels.y };
    tiles.parallax = { x: parallaxx, y: parallaxy, ...origin };
  }
  if (layer.visible && tiles.chunks.size > 0) {
    if (layer.opacity < 1) omissions.add("opacity, so tiles are solid", name);
    if (!NO_TINT.test(layer.tintcolor ?? "")) omissions.add("tints", name);
    if (layer.mode !== "normal") omissions.add("blend modes", name);
  }
  // An image's place is from Tiled's origin, except that on an isometric map it is from the left corner, as the level's is.
  const shifted = picture && map.orientation !== "isometric" ? { x: place.x - pixels.x, y: place.y - pixels.y } : place;
  const fields = fieldsOf(layer.properties, path);
  return { name: toLuaString(name), ...shifted, tiles, grid, entities, hidden: !layer.visible, fields };
}
