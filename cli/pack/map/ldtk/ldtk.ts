import type { PackedMap } from "../../../../engine/cartridge/cartridge.ts";
import type { IndexImage } from "../../../../engine/cartridge/image.ts";
import type { Entity, Fields, FieldValue, Grid, Layer, Level, Tiles } from "../../../../engine/cartridge/levels.ts";
import { MAX_CARTRIDGE_BYTES } from "../../../../engine/cartridge/limits.ts";
import { fromLuaString, toLuaString } from "../../../../engine/lua/strings.ts";
import { groupBy } from "../../../group-by.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import { checkJson, parseJson } from "../../json.ts";
import { manifestKey } from "../../manifest.ts";
import { Omissions } from "../../omissions.ts";
import { besideFile, normalPath } from "../../paths.ts";
import { isImagePath, packImage } from "../../sheets/image.ts";
import type { TrackedFiles } from "../../tracked-files.ts";
import {
  type LdtkEntity,
  type LdtkLayer,
  type LdtkLevel,
  type LdtkProject,
  type LdtkTile,
  levelSchema,
  projectSchema,
} from "./schema.ts";
import { packTiles } from "./tiles.ts";

const LARGEST_BYTE = 255;

interface Source {
  files: TrackedFiles;
  path: string;
  project: LdtkProject;
  omissions: Omissions;
}

/** The first project of `levels`, since a game can reach no other. */
export function packMap(context: PackContext): PackedMap | undefined {
  const { files, settings } = context;
  const [path, ...others] = settings.levels;
  if (path === undefined) return undefined;
  for (const [index, other] of others.entries()) {
    files.locate(other, manifestKey("levels", index + 1));
    files.warn(`${other} is not used: a game plays only the first project in ${manifestKey("levels")}.`);
  }
  return files.cached(["map", path, settings.colors], () => {
    const levels = files.cached(["levels", path], () => packLevels(files, path));
    const tilesets = new Map<string, IndexImage>();
    for (const { tiles } of levels.flatMap((level) => level.layers)) {
      if (tiles && !tilesets.has(tiles.tileset)) tilesets.set(tiles.tileset, packImage(context, tiles.tileset, path));
    }
    return { levels, tilesets };
  });
}

function packLevels(files: TrackedFiles, path: string): Level[] {
  const project = checkJson(parseJson(files.text(path, manifestKey("levels", 0)), path), projectSchema, path);
  const source = { files, path, project, omissions: new Omissions() };
  const all = [project, ...project.worlds].flatMap(({ levels, worldLayout }) =>
    levels.map((level) => packLevel(source, withLayers(source, level), !worldLayout?.startsWith("Linear"))),
  );
  files.warn(...source.omissions.warnings(path));
  for (const [name, { length }] of groupBy(all, (level) => fromLuaString(level.name))) {
    if (length > 1) files.warn(`${path} has several levels named ${name}; that name finds only the first.`);
  }
  return all;
}

function withLayers({ files, path }: Source, level: LdtkLevel): LdtkLevel {
  if (level.layerInstances) return level;
  if (!level.externalRelPath) throw new UserError(`${path}: the level ${level.identifier} has no "layerInstances".`);
  const file = besideFile(path, level.externalRelPath);
  return checkJson(parseJson(files.text(file, path), file), levelSchema, file);
}

function packLevel(source: Source, level: LdtkLevel, hasPlace: boolean): Level {
  const layers = level.layerInstances ?? [];
  if (level.bgRelPath) source.omissions.add("background images", level.identifier);
  const { worldX, worldY }: Partial<LdtkLevel> = hasPlace ? level : {};
  return {
    name: toLuaString(level.identifier),
    iid: level.iid ? toLuaString(level.iid) : undefined,
    width: level.pxWid ?? Math.max(0, ...layers.map((layer) => layer.__cWid * layer.__gridSize)),
    height: level.pxHei ?? Math.max(0, ...layers.map((layer) => layer.__cHei * layer.__gridSize)),
    worldX: worldX ?? undefined,
    worldY: worldY ?? undefined,
    depth: level.worldDepth,
    fields: packFields(level.fieldInstances),
    neighbours: level.__neighbours.flatMap(({ levelIid, dir }) =>
      levelIid ? [{ iid: toLuaString(levelIid), direction: toLuaString(dir) }] : [],
    ),
    layers: layers.map((layer) => packLayer(source, level, layer)),
  };
}

function packLayer(source: Source, level: LdtkLevel, layer: LdtkLayer): Layer {
  const { __pxTotalOffsetX: x, __pxTotalOffsetY: y } = layer;
  return {
    name: toLuaString(layer.__identifier),
    x,
    y,
    tiles: layerTiles(source, layer),
    grid: layer.__type === "IntGrid" ? packGrid(source, level, layer) : undefined,
    entities: layer.entityInstances.map((entity) => packEntity(entity, x, y)),
  };
}

function layerTiles(source: Source, layer: LdtkLayer): Tiles | undefined {
  const { files, path, project, omissions } = source;
  const { __tilesetRelPath, __tilesetDefUid: uid } = layer;
  const tiles = layer.gridTiles.concat(layer.autoLayerTiles);
  const tilesets = project.defs?.tilesets ?? [];
  const definition =
    tilesets.find((set) => set.uid === uid) ?? tilesets.find((set) => set.relPath === __tilesetRelPath);
  const relPath = __tilesetRelPath ?? (uid === definition?.uid ? definition?.relPath : undefined);
  if (!relPath) {
    const feature = definition?.embedAtlas ? "LDtk's built-in icons as tiles" : "tiles without a tileset's image";
    if (tiles.length > 0) omissions.add(`${feature}, so a layer is blank`, layer.__identifier);
    return undefined;
  }
  // LDtk writes the path from the project's folder, but Tiny takes it from the game's, and its games may rely on that.
  const beside = besideFile(path, relPath);
  const file = files.kind(beside) === "missing" && files.kind(relPath) === "file" ? normalPath(relPath) : beside;
  if (tiles.length === 0 && !(isImagePath(file) && files.kind(file) === "file")) {
    omissions.add("a tileset that cannot be read, on an empty layer", relPath);
    return undefined;
  }
  const side = definition?.tileGridSize ?? layer.__gridSize;
  if (tiles.length > 0) noteOmissions(source, layer, tiles, side);
  return packTiles(tiles, side, file);
}

/** Games for Tiny were laid out without these, so they are reported rather than followed. */
function noteOmissions({ project, omissions }: Source, layer: LdtkLayer, tiles: LdtkTile[], side: number): void {
  const definition = project.defs?.layers?.find(({ uid }) => uid === layer.layerDefUid);
  const used = {
    "opacity, so tiles are solid": layer.__opacity < 1 || tiles.some(({ a = 1 }) => a < 1),
    "hiding in the editor, so a layer is drawn until the game toggles it": !layer.visible,
    parallax: definition?.parallaxFactorX || definition?.parallaxFactorY,
    "tile pivots": side !== layer.__gridSize && (definition?.tilePivotX || definition?.tilePivotY),
  };
  for (const [feature, isUsed] of Object.entries(used)) if (isUsed) omissions.add(feature, layer.__identifier);
}

function packGrid({ path }: Source, level: LdtkLevel, layer: LdtkLayer): Grid {
  const { __cWid: columns, __cHei: rows, __gridSize: cellSide, intGridCsv, intGrid } = layer;
  const values = intGridCsv ?? (intGrid && columns * rows <= MAX_CARTRIDGE_BYTES ? Array(columns * rows).fill(0) : []);
  if (!intGridCsv) for (const { coordId, v } of intGrid ?? []) values[coordId] = v + 1;
  if (values.length !== columns * rows) {
    const where = `the layer ${layer.__identifier} of ${level.identifier}`;
    throw new UserError(
      `${path}: ${where} has ${values.length} values in "intGridCsv" for ${columns} x ${rows} cells.`,
    );
  }
  const small = values.every((value) => value >= 0 && value <= LARGEST_BYTE);
  return { columns, rows, cellSide, values: small ? new Uint8Array(values) : new Int32Array(values) };
}

function packEntity(entity: LdtkEntity, offsetX: number, offsetY: number): Entity {
  const { px, __grid, __worldX, __worldY, width, height } = entity;
  const data = {
    x: px[0] + offsetX,
    y: px[1] + offsetY,
    cx: __grid[0],
    cy: __grid[1],
    world_x: typeof __worldX === "number" ? __worldX + offsetX : undefined,
    world_y: typeof __worldY === "number" ? __worldY + offsetY : undefined,
    width,
    height,
    fields: packFields(entity.fieldInstances),
  };
  return { kind: toLuaString(entity.__identifier), iid: entity.iid ? toLuaString(entity.iid) : undefined, data };
}

function packFields(fields: LdtkLevel["fieldInstances"]): Fields {
  return Object.fromEntries(fields.map(({ __identifier, __value }) => [toLuaString(__identifier), luaData(__value)]));
}

/** LDtk writes every kind of field in the shape that games get, so only the text needs converting. */
function luaData(value: unknown): FieldValue {
  if (typeof value === "string") return toLuaString(value);
  if (Array.isArray(value)) return value.map(luaData);
  if (typeof value !== "object" || value === null) return value as FieldValue;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [toLuaString(key), luaData(inner)]));
}
