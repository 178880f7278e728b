// Every object becomes an entity. A tile object that has no class is scenery, and is drawn with its layer too.
import { type Entity, FLIP_X, FLIP_Y } from "../../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { besideFile } from "../../paths.ts";
import type { Chunks } from "../chunks.ts";
import { type Area, type Point, projected } from "./geometry.ts";
import { fieldsOf, iidOf } from "./properties.ts";
import { flipsOf, Gid, pictureOf, type Scene } from "./scene.ts";
import { readTiledFile, type TiledLayer, type TiledObject, templateSchema } from "./schema.ts";
import type { Tile } from "./tilesets.ts";
import { turned } from "./transform.ts";

const UNNAMED_KIND = "Object";
const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"] as const;

interface Placed {
  object: TiledObject;
  tile?: Tile;
  /** The point that it turns about, and its box before it turns, both within the layer. */
  anchor: Point;
  box: Area;
  className: string;
}

/** `offset` is the layer's. */
export function packObjectLayer(scene: Scene, layer: TiledLayer, offset: Point, chunks: Chunks): Entity[] {
  const all = layer.objects.map((object) => place(scene, withTemplate(scene, object)));
  const inOrder = layer.draworder === "index" ? all : all.toSorted((a, b) => a.anchor.y - b.anchor.y);
  for (const placed of inOrder) {
    const { object, tile, className } = placed;
    if (object.text) scene.omissions.add("the drawing of text objects", layer.name);
    if (!tile || className || object.visible === false) continue;
    if ((object.opacity ?? 1) < 1) scene.omissions.add("opacity, so tiles are solid", layer.name);
    addScenery(scene, placed, tile, chunks);
  }
  return all.map((placed) => entityOf(scene, placed, offset));
}

function withTemplate({ files, path, tilesets }: Scene, object: TiledObject): TiledObject {
  if (!object.template) return object;
  const file = besideFile(path, object.template);
  const { object: base, tileset } = files.cached(["template", file], () =>
    readTiledFile(files, file, path, templateSchema),
  );
  // A template numbers its tile by a tileset of its own.
  const shift = tileset?.source ? tilesets.firstOf(besideFile(file, tileset.source), file) + 1 - tileset.firstgid : 0;
  const overrides = Object.entries(object).filter(([, value]) => value !== undefined && value !== null);
  const properties = [...base.properties, ...object.properties];
  return { ...base, gid: base.gid && base.gid + shift, ...Object.fromEntries(overrides), properties };
}

function place({ map, tilesets, pixels }: Scene, object: TiledObject): Placed {
  const tile = object.gid ? tilesets.tile((object.gid & Gid.id) - 1) : undefined;
  const className = object.class || object.type || tile?.own?.class || tile?.own?.type || "";
  const at = projected(map, { x: object.x ?? 0, y: object.y ?? 0 });
  const anchor = { x: at.x - pixels.x, y: at.y - pixels.y };
  if (!tile)
    return { object, className, anchor, box: { ...anchor, width: object.width ?? 0, height: object.height ?? 0 } };
  const source = tilesets.sources[tile.source];
  const [width, height] = [object.width || source.width, object.height || source.height];
  const { objectalignment, tileoffset } = tile.tileset;
  const usual = map.orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = objectalignment === "unspecified" ? usual : objectalignment;
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const x = anchor.x + width * (tileoffset.x / source.width - share("left", "right"));
  const y = anchor.y + height * (tileoffset.y / source.height - share("top", "bottom"));
  return { object, tile, className, anchor, box: { x, y, width, height } };
}

function addScenery(scene: Scene, { object, anchor, box }: Placed, tile: Tile, chunks: Chunks): void {
  const own = scene.tilesets.sources[tile.source];
  const fit = Math.min(box.width / own.width, box.height / own.height);
  const drawn =
    tile.tileset.fillmode === "preserve-aspect-fit" ? [own.width * fit, own.height * fit] : [box.width, box.height];
  const [width, height] = drawn.map((side) => Math.max(Math.round(side), 1));
  const [flips, degrees] = [flipsOf(object.gid ?? 0), (object.rotation ?? 0) % 360];
  const isPlain = degrees === 0 && width === own.width && height === own.height;
  const source = isPlain
    ? tile.source
    : scene.tilesets.variant(tile, { width, height, transposed: false, flips, degrees });
  const picture = pictureOf(scene, source, tile.number);
  const [toMiddleX, toMiddleY] = turned(box.x + box.width / 2 - anchor.x, box.y + box.height / 2 - anchor.y, degrees);
  const [x, y] = [
    Math.round(anchor.x + toMiddleX - picture.width / 2),
    Math.round(anchor.y + toMiddleY - picture.height / 2),
  ];
  chunks.add({ ...picture, x, y, flips: isPlain ? flips : 0, column: 0, row: 0 });
}

function entityOf({ path, map }: Scene, { object, tile, anchor, box, className }: Placed, offset: Point): Entity {
  const [x, y] = [box.x + offset.x, box.y + offset.y];
  const flips = flipsOf(object.gid ?? 0);
  const points = (object.polygon ?? object.polyline)?.map((given) => {
    const point = projected(map, given);
    const [across, down] = turned(point.x, point.y, object.rotation ?? 0);
    return { x: anchor.x + offset.x + across, y: anchor.y + offset.y + down };
  });
  const data = {
    x,
    y,
    cx: Math.floor(x / map.tilewidth),
    cy: Math.floor(y / map.tileheight),
    width: box.width,
    height: box.height,
    name: toLuaString(object.name ?? ""),
    shape: tile ? "tile" : (SHAPES.find((shape) => object[shape]) ?? "rectangle"),
    rotation: ((object.rotation ?? 0) * Math.PI) / 180,
    visible: object.visible ?? true,
    ...(points && { points }),
    ...(object.text && { text: toLuaString(object.text.text) }),
    ...(tile && { tile: tile.number, flip_x: (flips & FLIP_X) !== 0, flip_y: (flips & FLIP_Y) !== 0 }),
    fields: fieldsOf([...(tile?.own?.properties ?? []), ...object.properties], path),
  };
  const iid = object.id ? iidOf(path, object.id) : undefined;
  return { kind: toLuaString(className || object.name || UNNAMED_KIND), iid, data };
}
