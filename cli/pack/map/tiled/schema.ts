// The keys of Tiled's maps, tilesets and templates that are used, with the defaults of its format.
import * as z from "zod/mini";
import { MAX_TILE_POSITION } from "../../../../engine/cartridge/levels.ts";
import { MAX_IMAGE_SIDE } from "../../../../engine/cartridge/limits.ts";
import type { GameFiles } from "../../files.ts";
import { checkJson, orElse, parseJson, whole } from "../../json.ts";
import { xmlAsJson } from "./xml.ts";

const text = z.nullish(z.string());
const maybeNumber = z.nullish(z.number());
const zero = orElse(z.number(), 0);
const one = orElse(z.number(), 1);
const count = whole(0, 2 ** 28);
const side = whole(1, MAX_IMAGE_SIDE);
const gap = orElse(whole(0, MAX_IMAGE_SIDE), 0);
const place = whole(-MAX_TILE_POSITION, MAX_TILE_POSITION);
/** XML writes these as 0 and 1. */
const flag = z.pipe(
  z.union([z.boolean(), z.number()], "true or false"),
  z.transform((value: boolean | number) => Boolean(value)),
);
const points = z.nullish(z.array(z.object({ x: z.number(), y: z.number() })));
const picture = { image: text, imagedata: text, transparentcolor: text };

export interface Property {
  name?: string | null;
  type?: string | null;
  value?: unknown;
  members?: Property[];
}

const property = z.object({
  name: text,
  type: text,
  value: z.optional(z.unknown()),
  members: z.optional(z.custom<Property[]>(Array.isArray)),
});
/** Before Tiled 1.2, JSON had them as an object. */
const properties = orElse(
  z.pipe(
    z.union([z.array(property), z.record(z.string(), z.unknown())], "a list"),
    z.transform((given): Property[] =>
      Array.isArray(given) ? given : Object.entries(given).map(([name, value]) => ({ name, value })),
    ),
  ),
  [],
);

/** Nothing has a default here, since what an object leaves out may come from its template. */
const object = z.object({
  id: maybeNumber,
  name: text,
  type: text,
  class: text,
  template: text,
  gid: maybeNumber,
  x: maybeNumber,
  y: maybeNumber,
  width: maybeNumber,
  height: maybeNumber,
  rotation: maybeNumber,
  opacity: maybeNumber,
  visible: z.nullish(flag),
  ellipse: z.nullish(flag),
  capsule: z.nullish(flag),
  point: z.nullish(flag),
  polygon: points,
  polyline: points,
  text: z.nullish(z.object({ text: orElse(z.string(), "") })),
  properties,
});

/** A layer has these by the hundred thousand, and a schema for each would take most of the packing time. */
const cells = z.custom<string | number[]>(
  (data) => typeof data === "string" || (Array.isArray(data) && data.every(Number.isInteger)),
  "a list of tile numbers, or Base64",
);
const chunk = z.object({ x: place, y: place, width: count, height: count, data: cells });

export const layerSchema = z.object({
  type: z.string(),
  name: orElse(z.string(), ""),
  visible: orElse(flag, true),
  opacity: one,
  offsetx: zero,
  offsety: zero,
  parallaxx: one,
  parallaxy: one,
  tintcolor: text,
  mode: orElse(z.string(), "normal"),
  properties,
  width: z.nullish(count),
  height: z.nullish(count),
  compression: text,
  data: z.nullish(cells),
  chunks: z.nullish(z.array(chunk)),
  draworder: orElse(z.string(), "topdown"),
  objects: orElse(z.array(object), []),
  ...picture,
  repeatx: orElse(flag, false),
  repeaty: orElse(flag, false),
  /** Of a group, each checked in its turn. */
  layers: orElse(z.array(z.unknown()), []),
});

const tile = z.object({
  id: count,
  type: text,
  class: text,
  properties,
  ...picture,
  x: gap,
  y: gap,
  width: z.nullish(side),
  height: z.nullish(side),
  animation: orElse(z.array(z.object({ tileid: count, duration: count })), []),
  objectgroup: z.nullish(z.object({ objects: orElse(z.array(object), []) })),
});

export const tilesetSchema = z.object({
  name: orElse(z.string(), ""),
  tilewidth: whole(0, MAX_IMAGE_SIDE),
  tileheight: whole(0, MAX_IMAGE_SIDE),
  margin: gap,
  spacing: gap,
  ...picture,
  tileoffset: orElse(z.object({ x: orElse(place, 0), y: orElse(place, 0) }), { x: 0, y: 0 }),
  objectalignment: orElse(z.string(), "unspecified"),
  tilerendersize: text,
  fillmode: text,
  tiles: orElse(z.array(tile), []),
});

const tilesetReference = z.looseObject({ firstgid: whole(1, 2 ** 27), source: text });

export const templateSchema = z.object({ object, tileset: z.nullish(tilesetReference) });

export const mapSchema = z.object({
  orientation: orElse(z.enum(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]), "orthogonal"),
  renderorder: orElse(z.string(), "right-down"),
  width: count,
  height: count,
  tilewidth: side,
  tileheight: side,
  infinite: orElse(flag, false),
  hexsidelength: zero,
  staggeraxis: orElse(z.enum(["x", "y"]), "y"),
  staggerindex: orElse(z.enum(["odd", "even"]), "odd"),
  skewx: zero,
  skewy: zero,
  parallaxoriginx: zero,
  parallaxoriginy: zero,
  backgroundcolor: text,
  properties,
  tilesets: orElse(z.array(tilesetReference), []),
  layers: orElse(z.array(z.unknown()), []),
});

export type TiledMap = z.infer<typeof mapSchema>;
export type TiledLayer = z.infer<typeof layerSchema>;
export type TiledObject = z.infer<typeof object>;
export type TiledTileset = z.infer<typeof tilesetSchema>;
export type TiledTile = z.infer<typeof tile>;
export type TiledPicture = Pick<TiledTile, keyof typeof picture>;

export function readTiledFile<T>(files: GameFiles, path: string, origin: string, schema: z.ZodMiniType<T>): T {
  const content = files.text(path, origin);
  return checkJson(
    /\.(tmx|tsx|tx|xml)$/i.test(path) ? xmlAsJson(content, path) : parseJson(content, path),
    schema,
    path,
  );
}
