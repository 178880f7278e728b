import {
  type Entity,
  type Fields,
  FLIP_X,
  FLIP_Y,
  type Grid,
  type Layer,
  type Level,
  type PackedMap,
  type Tiles,
} from "../../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import { checkJson, parseJson } from "../../json.ts";
import { Omissions } from "../../omissions.ts";
import { besideFile, normalPath } from "../../paths.ts";
import { isImagePath, packImage } from "../../sheets/image.ts";
import type { TrackedFiles } from "../../tracked-files.ts";
import { Chunks, compactValues, MAX_CELLS } from "../chunks.ts";
import { luaData } from "../fields.ts";
import {
  type LdtkEntity,
  type LdtkLayer,
  type LdtkLevel,
  type LdtkProject,
  type LdtkTile,
  levelSchema,
  projectSchema,
} from "./schema.ts";

interface Source {
  files: TrackedFiles;
  path: string;
  project: LdtkProject;
  omissions: Omissions;
  /** How each tileset that is in use is cut up, by its key. */
  cuts: Map<string, { file: string; side: number; padding: number; spacing: number }>;
}

export function packLdtk(context: PackContext, path: string, json: () => unknown): PackedMap {
  const { levels, cuts } = context.files.cached(["levels", path], () => packLevels(context.files, path, json()));
  const map: PackedMap = { levels, tilesets: new Map(), images: new Map() };
  for (const [key, { file, side, padding, spacing }] of cuts) {
    const image = packImage(context, file, path);
    // As LDtk counts them: a tile that is only partly in the image has a number too.
    const [columns, rows] = [image.width, image.height].map((length) =>
      Math.max(Math.ceil((length - 2 * padding) / (side + spacing)), 1),
    );
    const place = { image: file, left: padding, top: padding, offsetX: 0, offsetY: 0 };
    map.images.set(file, image);
    map.tilesets.set(key, [{ ...place, first: 0, count: columns * rows, columns, width: side, height: side, spacing }]);
  }
  return map;
}

function packLevels(files: TrackedFiles, path: string, json: unknown): { levels: Level[]; cuts: Source["cuts"] } {
  const project = checkJson(json, projectSchema, path);
  const source: Source = { files, path, project, omissions: new Omissions(), cuts: new Map() };
  const all = [project, ...project.worlds].flatMap(({ levels, worldLayout }) =>
    levels.map((level) => packLevel(source, withLayers(source, level), !worldLayout?.startsWith("Linear"))),
  );
  files.warn(...source.omissions.warnings(path));
  return { levels: all, cuts: source.cuts };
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
    background: level.__bgColor ? toLuaString(level.__bgColor) : undefined,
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
    grid: packGrid(source, level, layer),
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
  const cut = { file, side, padding: definition?.padding ?? 0, spacing: definition?.spacing ?? 0 };
  const key = JSON.stringify(cut);
  source.cuts.set(key, cut);
  const chunks = new Chunks(key, side, path);
  for (const { px, src, f = 0 } of tiles) {
    const [column, row] = [Math.floor(px[0] / layer.__gridSize), Math.floor(px[1] / layer.__gridSize)];
    const [x, y, left, top] = [px[0], px[1], src[0], src[1]];
    chunks.add({ x, y, left, top, width: side, height: side, source: 0, flips: f & (FLIP_X | FLIP_Y), column, row });
  }
  return chunks.finish();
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

function packGrid(source: Source, level: LdtkLevel, layer: LdtkLayer): Grid | undefined {
  const { __cWid: columns, __cHei: rows, __gridSize: side, __type: type } = layer;
  const values = type === "IntGrid" ? packValues(source, level, layer) : undefined;
  return type === "Entities" ? undefined : { columns, rows, cellWidth: side, cellHeight: side, values };
}

function packValues({ path }: Source, level: LdtkLevel, layer: LdtkLayer): Grid["values"] {
  const { __cWid: columns, __cHei: rows, intGridCsv, intGrid } = layer;
  const values = intGridCsv ?? (intGrid && columns * rows <= MAX_CELLS ? Array(columns * rows).fill(0) : []);
  if (!intGridCsv) for (const { coordId, v } of intGrid ?? []) values[coordId] = v + 1;
  if (values.length !== columns * rows) {
    const where = `the layer ${layer.__identifier} of ${level.identifier}`;
    throw new UserError(
      `${path}: ${where} has ${values.length} values in "intGridCsv" for ${columns} x ${rows} cells.`,
    );
  }
  return compactValues(values);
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

/** LDtk writes every kind of field in the shape that games get, so only the text needs converting. */
function packFields(fields: LdtkLevel["fieldInstances"]): Fields {
  return Object.fromEntries(fields.map(({ __identifier, __value }) => [toLuaString(__identifier), luaData(__value)]));
}
