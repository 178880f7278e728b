// All the tilesets of one map, as one list of sources. A tile's number is its global id less one.
import type { IndexImage } from "../../../../engine/cartridge/image.ts";
import {
  type Fields,
  findSource,
  type ImagePlace,
  MAX_TILE_SOURCES,
  type TileSource,
  tileLeft,
  tileTop,
} from "../../../../engine/cartridge/levels.ts";
import { MAX_CARTRIDGE_BYTES } from "../../../../engine/cartridge/limits.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import { tooLarge } from "../../files.ts";
import { checkImageSize, decodePng } from "../../image/png.ts";
import { checkJson } from "../../json.ts";
import type { Omissions } from "../../omissions.ts";
import { besideFile } from "../../paths.ts";
import { isImagePath, packImage, readImage, toIndexes } from "../../sheets/image.ts";
import { collisionOf, fieldsOf, plainColor } from "./properties.ts";
import {
  readTiledFile,
  type TiledMap,
  type TiledPicture,
  type TiledTile,
  type TiledTileset,
  tilesetSchema,
} from "./schema.ts";
import { type Transform, transformed, transformedSize } from "./transform.ts";

interface Tileset extends TiledTileset {
  first: number;
  /** The file that its paths are relative to. */
  file: string;
  byId: Map<number, TiledTile>;
}

export interface Tile {
  number: number;
  /** An index into `Tilesets.sources`. */
  source: number;
  tileset: Tileset;
  /** What the tileset says of it, if anything. */
  own?: TiledTile;
  collision?: number;
}

export class Tilesets {
  readonly sources: TileSource[] = [];
  readonly images = new Map<string, IndexImage>();
  readonly fields = new Map<number, Fields>();
  /** In the order of their numbers. */
  private readonly tilesets: Tileset[] = [];
  private readonly found = new Map<number, Tile>();
  private readonly variants = new Map<string, number>();
  private variantBytes = 0;

  constructor(
    private readonly context: PackContext,
    private readonly map: TiledMap,
    private readonly path: string,
    private readonly omissions: Omissions,
  ) {
    for (const [index, given] of map.tilesets.entries()) {
      if (given.source) this.addFile(besideFile(path, given.source), path, given.firstgid - 1);
      else this.add(checkJson(given, tilesetSchema, path, ["tilesets", index]), path, given.firstgid - 1);
    }
  }

  /** The number of the first tile of a tileset's file, which a template may name though the map does not. */
  firstOf(file: string, origin: string): number {
    const end = this.sources.reduce((most, { first, count }) => Math.max(most, first + count), 0);
    const next = Math.max(end, (this.tilesets.at(-1)?.first ?? -1) + 1);
    return (this.tilesets.find((each) => each.file === file) ?? this.addFile(file, origin, next)).first;
  }

  /** A tile that the map uses. Tiled keeps one that its tileset no longer has, and so it may be none. */
  tile(number: number): Tile | undefined {
    const known = this.found.get(number);
    if (known) return known;
    const tileset = this.tilesets.findLast(({ first }) => first <= number);
    const own = tileset?.byId.get(number - tileset.first);
    const source = findSource(this.sources, number);
    if (!tileset || source < 0) {
      // This throws if the reason is an image that cannot be read.
      if (tileset) this.image(tileset.image || !own ? tileset : own, tileset.file);
      this.omissions.add("tiles that their tileset does not have", tileset?.name);
      return undefined;
    }
    const tile = { number, source, tileset, own, collision: own && this.collisionOf(own, this.sources[source]) };
    this.found.set(number, tile);
    return tile;
  }

  /** The index of a source that has a tile's picture transformed. In a cell it is at `offset`; elsewhere it has no number. */
  variant({ number, source: index }: Tile, transform: Transform, offset?: { x: number; y: number }): number {
    const key = JSON.stringify([this.path, number, transform, offset]);
    const known = this.variants.get(key);
    if (known !== undefined) return known;
    const source = this.sources[index];
    const size = transformedSize(transform);
    checkImageSize(size, `A stretched or turned tile of ${this.path}`);
    const bake = ({ image, left, top }: ImagePlace, frame: number): ImagePlace => {
      this.variantBytes += size.width * size.height;
      if (this.variantBytes > MAX_CARTRIDGE_BYTES) throw tooLarge(`With its stretched and turned tiles, ${this.path}`);
      const part = { x: left, y: top, width: source.width, height: source.height };
      this.images.set(key + frame, transformed(this.images.get(image) as IndexImage, part, transform));
      return { image: key + frame, left: 0, top: 0 };
    };
    const frames = source.frames?.map((frame, n) => ({ ...bake(frame, n), end: frame.end }));
    const { image } =
      frames?.[0] ?? bake({ image: source.image, left: tileLeft(source, number), top: tileTop(source, number) }, 0);
    const place = { count: offset ? 1 : 0, offsetX: offset?.x ?? 0, offsetY: offset?.y ?? 0 };
    this.variants.set(key, this.addSource({ ...single(number, image), ...size, ...place, frames }));
    return this.sources.length - 1;
  }

  /** The index of a source that is the whole picture of an image layer. */
  backdrop(picture: TiledPicture): number | undefined {
    const image = this.image(picture, this.path);
    if (image === undefined) return undefined;
    const { width, height } = this.images.get(image) as IndexImage;
    return this.addSource({ ...single(0, image), count: 0, width, height, offsetX: 0, offsetY: 0 });
  }

  private addSource(source: TileSource): number {
    if (this.sources.push(source) <= MAX_TILE_SOURCES) return this.sources.length - 1;
    throw new UserError(
      `${this.path} has more separate, animated or turned tiles than the limit of ${MAX_TILE_SOURCES}.`,
    );
  }

  private addFile(file: string, origin: string, first: number): Tileset {
    return this.add(readTiledFile(this.context.files, file, origin, tilesetSchema), file, first);
  }

  private add(given: TiledTileset, file: string, first: number): Tileset {
    const tileset = { ...given, first, file, byId: new Map(given.tiles.map((tile) => [tile.id, tile])) };
    this.tilesets.push(tileset);
    const stills = this.stillsOf(tileset);
    // Animated tiles first, since the first source that has a number is the one that is found.
    for (const source of [...given.tiles.flatMap((tile) => animated(tile, first, stills)), ...stills])
      this.addSource(source);
    for (const { id, type, class: kind = type, properties } of given.tiles) {
      const fields = { ...(kind && { class: toLuaString(kind) }), ...fieldsOf(properties, this.path) };
      if (Object.keys(fields).length > 0) this.fields.set(first + id, fields);
    }
    return tileset;
  }

  /** An image that cannot be read gives none, and is an error only once one of its tiles is used. */
  private stillsOf(tileset: Tileset): TileSource[] {
    const { first, file, tilewidth, tileheight, margin, spacing, tileoffset } = tileset;
    const readable = (picture: TiledPicture): string | undefined => {
      const path = picture.image && besideFile(file, picture.image);
      return path && !(isImagePath(path) && this.context.files.kind(path) === "file")
        ? undefined
        : this.image(picture, file);
    };
    // Tiled stands a tile on the bottom left corner of its cell.
    const sized = (width: number, height: number) => {
      return { width, height, offsetX: tileoffset.x, offsetY: tileoffset.y + this.map.tileheight - height };
    };
    const image = readable(tileset);
    if (image === undefined) {
      return tileset.tiles.flatMap((tile) => {
        const own = readable(tile);
        if (own === undefined) return [];
        const { width, height } = this.images.get(own) as IndexImage;
        return [
          {
            ...single(first + tile.id, own),
            left: tile.x,
            top: tile.y,
            ...sized(tile.width ?? width, tile.height ?? height),
          },
        ];
      });
    }
    const { width, height } = this.images.get(image) as IndexImage;
    const fitting = (length: number, side: number): number =>
      side && Math.max(Math.floor((length - margin + spacing) / (side + spacing)), 0);
    const columns = fitting(width, tilewidth);
    // An image that has grown must not take the numbers of the next tileset.
    const next = this.map.tilesets.find(({ firstgid }) => firstgid - 1 > first)?.firstgid ?? Infinity;
    const count = Math.min(columns * fitting(height, tileheight), next - 1 - first);
    return [{ image, left: margin, top: margin, first, count, columns, spacing, ...sized(tilewidth, tileheight) }];
  }

  /** The key of a picture in `images`, if there is one. */
  private image({ image, imagedata, transparentcolor }: TiledPicture, file: string): string | undefined {
    const { context } = this;
    if (!image && !imagedata) return undefined;
    const path = image ? besideFile(file, image) : `An image in ${file}`;
    const clear = plainColor(transparentcolor);
    const key = image ? path + (clear ?? "") : `${this.path}#${this.images.size}`;
    const convert = (): IndexImage => {
      if (image && !clear) return packImage(context, path, file);
      const decoded = image
        ? readImage(context.files, path, file)
        : decodePng(Buffer.from(imagedata ?? "", "base64"), path);
      const [bytes, rgb] = [Buffer.from(decoded.rgba), Number.parseInt(clear?.slice(1) ?? "", 16)];
      for (let at = 0; at < bytes.length; at += 4) if (bytes.readUIntBE(at, 3) === rgb) bytes[at + 3] = 0;
      return toIndexes(context, { ...decoded, rgba: bytes }, path);
    };
    if (!this.images.has(key)) this.images.set(key, convert());
    return key;
  }

  /** A shape from the Tile Collision Editor makes the whole cell solid. */
  private collisionOf({ properties, objectgroup }: TiledTile, { width, height }: TileSource): number | undefined {
    const given = collisionOf(properties);
    const shapes = objectgroup?.objects ?? [];
    if (given !== undefined || shapes.length === 0) return given;
    const covers = shapes.some(
      (shape) => !shape.ellipse && (shape.width ?? 0) >= width - 1 && (shape.height ?? 0) >= height - 1,
    );
    if (!covers) this.omissions.add("collision shapes smaller than their tile, so the whole cell is solid");
    return 1;
  }
}

function single(number: number, image: string): Omit<TileSource, "width" | "height" | "offsetX" | "offsetY"> {
  return { image, left: 0, top: 0, first: number, count: 1, columns: 1, spacing: 0 };
}

function animated({ id, animation }: TiledTile, first: number, stills: TileSource[]): TileSource[] {
  let end = 0;
  const frames = animation.flatMap(({ tileid, duration }) => {
    const still = stills[findSource(stills, first + tileid)];
    end += still ? duration : 0;
    return still
      ? [{ image: still.image, left: tileLeft(still, first + tileid), top: tileTop(still, first + tileid), end }]
      : [];
  });
  const own = end > 0 ? stills[findSource(stills, first + id)] : undefined;
  return own ? [{ ...own, ...single(first + id, own.image), frames }] : [];
}
