import type { PackedMap } from "../../../../engine/cartridge/cartridge.ts";
import type { IndexImage } from "../../../../engine/cartridge/image.ts";
import type { Entity, Fields, FieldValue, Grid, Layer, Level, Tiles } from "../../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import type { GameFiles } from "../../files.ts";
import { checkJson, parseJson } from "../../json.ts";
import { manifestKey } from "../../manifest.ts";
import { besideFile, normalPath } from "../../paths.ts";
import { packImage } from "../../sheets/image.ts";
import {
  type LdtkEntity,
  type LdtkLayer,
  type LdtkLevel,
  type LdtkProject,
  levelSchema,
  projectSchema,
} from "./schema.ts";
import { packTiles } from "./tiles.ts";

const LARGEST_BYTE = 255;

interface Source {
  files: GameFiles;
  path: string;
  project: LdtkProject;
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

function packLevels(files: GameFiles, path: string): Level[] {
  const project = checkJson(parseJson(files.text(path, manifestKey("levels", 0)), path), projectSchema, path);
  const source = { files, path, project };
  return [project, ...project.worlds].flatMap(({ levels, worldLayout }) =>
    levels.map((level) => packLevel(source, withLayers(source, level), !worldLayout?.startsWith("Linear"))),
  );
}

function withLayers({ files, path }: Source, level: LdtkLevel): LdtkLevel {
  if (level.layerInstances) return level;
  if (!level.externalRelPath) throw new UserError(`${path}: the level ${level.identifier} has no "layerInstances".`);
  const file = besideFile(path, level.externalRelPath);
  return checkJson(parseJson(files.text(file, path), file), levelSchema, file);
}

function packLevel(source: Source, level: LdtkLevel, hasPlace: boolean): Level {
  const layers = level.layerInstances ?? [];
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

function layerTiles({ files, path, project }: Source, layer: LdtkLayer): Tiles | undefined {
  const { __tilesetRelPath: relPath, __tilesetDefUid: uid } = layer;
  if (!relPath) return undefined;
  const tilesets = project.defs?.tilesets ?? [];
  const definition = tilesets.find((set) => set.uid === uid) ?? tilesets.find((set) => set.relPath === relPath);
  // Tiny takes the path from the game's folder, though LDtk writes it from the project's.
  const file = files.kind(relPath) === "file" ? normalPath(relPath) : besideFile(path, relPath);
  return packTiles(layer.gridTiles.concat(layer.autoLayerTiles), definition?.tileGridSize ?? layer.__gridSize, file);
}

function packGrid({ path }: Source, level: LdtkLevel, layer: LdtkLayer): Grid {
  const { __cWid: columns, __cHei: rows, __gridSize: cellSide, intGridCsv: values } = layer;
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
