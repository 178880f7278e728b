// The keys of an LDtk file that are used. Those that older files lack are optional.
import * as z from "zod/mini";
import { MAX_TILE_POSITION } from "../../../../engine/cartridge/levels.ts";
import { MAX_IMAGE_SIDE } from "../../../../engine/cartridge/limits.ts";
import { orElse, whole } from "../../json.ts";

export interface LdtkTile {
  px: [number, number];
  src: [number, number];
  f?: number;
  /** Alpha, from 0 to 1. */
  a?: number;
}

function isPair(value: unknown, least: number, most: number): boolean {
  return (
    Array.isArray(value) && value.length === 2 && value.every((n) => Number.isInteger(n) && n >= least && n <= most)
  );
}

function isTile(value: unknown): boolean {
  const { px, src } = (value ?? {}) as Partial<LdtkTile>;
  return isPair(px, -MAX_TILE_POSITION, MAX_TILE_POSITION) && isPair(src, 0, MAX_IMAGE_SIDE);
}

/** A level has these by the hundred thousand, and a schema for each element would take most of the packing time. */
function longList<T>(isElement: (value: unknown) => boolean, expected: string): z.ZodMiniType<T[]> {
  return z.custom<T[]>((list) => Array.isArray(list) && list.every(isElement), expected);
}

const tiles = orElse(longList<LdtkTile>(isTile, `tiles, each with "src" and a "px" within ${MAX_TILE_POSITION}`), []);
const pair = z.tuple([z.number(), z.number()]);
const position = orElse(whole(-MAX_TILE_POSITION, MAX_TILE_POSITION), 0);
const fields = orElse(z.array(z.object({ __identifier: z.string(), __value: z.optional(z.unknown()) })), []);

const entity = z.object({
  __identifier: z.string(),
  iid: z.nullish(z.string()),
  px: pair,
  __grid: pair,
  __worldX: z.nullish(z.number()),
  __worldY: z.nullish(z.number()),
  width: z.nullish(z.number()),
  height: z.nullish(z.number()),
  fieldInstances: fields,
});

const layer = z.object({
  __identifier: z.string(),
  __type: z.string(),
  __gridSize: whole(1, MAX_IMAGE_SIDE),
  __cWid: whole(0, MAX_TILE_POSITION),
  __cHei: whole(0, MAX_TILE_POSITION),
  __pxTotalOffsetX: position,
  __pxTotalOffsetY: position,
  __opacity: orElse(z.number(), 1),
  visible: orElse(z.boolean(), true),
  layerDefUid: z.nullish(z.number()),
  __tilesetDefUid: z.nullish(z.number()),
  __tilesetRelPath: z.nullish(z.string()),
  intGridCsv: z.nullish(longList<number>(Number.isInteger, "a list of whole numbers")),
  /** Before LDtk 0.8: only the cells that have a value, and that counted from 0. */
  intGrid: z.nullish(z.array(z.object({ coordId: z.int(), v: z.int() }))),
  gridTiles: tiles,
  autoLayerTiles: tiles,
  entityInstances: orElse(z.array(entity), []),
});

export const levelSchema = z.object({
  identifier: z.string(),
  iid: z.nullish(z.string()),
  pxWid: z.nullish(z.number()),
  pxHei: z.nullish(z.number()),
  worldX: z.nullish(z.number()),
  worldY: z.nullish(z.number()),
  worldDepth: orElse(z.number(), 0),
  __bgColor: z.nullish(z.string()),
  bgRelPath: z.nullish(z.string()),
  externalRelPath: z.nullish(z.string()),
  fieldInstances: fields,
  __neighbours: orElse(z.array(z.object({ levelIid: z.nullish(z.string()), dir: z.string() })), []),
  layerInstances: z.nullish(z.array(layer)),
});

const world = { worldLayout: z.nullish(z.string()), levels: z.array(levelSchema) };
const tileset = z.object({
  uid: z.nullish(z.number()),
  relPath: z.nullish(z.string()),
  padding: z.nullish(whole(0, MAX_IMAGE_SIDE)),
  spacing: z.nullish(whole(0, MAX_IMAGE_SIDE)),
  embedAtlas: z.nullish(z.string()),
  tileGridSize: z.nullish(whole(1, MAX_IMAGE_SIDE)),
});
const zero = orElse(z.number(), 0);
const layerDefinition = z.object({
  uid: z.nullish(z.number()),
  parallaxFactorX: zero,
  parallaxFactorY: zero,
  tilePivotX: zero,
  tilePivotY: zero,
});

export const projectSchema = z.object({
  ...world,
  worlds: orElse(z.array(z.object(world)), []),
  defs: z.nullish(z.object({ tilesets: z.nullish(z.array(tileset)), layers: z.nullish(z.array(layerDefinition)) })),
});

export type LdtkProject = z.infer<typeof projectSchema>;
export type LdtkLevel = z.infer<typeof levelSchema>;
export type LdtkLayer = z.infer<typeof layer>;
export type LdtkEntity = z.infer<typeof entity>;
