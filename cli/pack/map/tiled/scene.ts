import { FLIP_X, FLIP_Y, tileLeft, tileTop } from "../../../../engine/cartridge/levels.ts";
import type { Omissions } from "../../omissions.ts";
import type { TrackedFiles } from "../../tracked-files.ts";
import type { Placement } from "../chunks.ts";
import type { Area } from "./geometry.ts";
import type { TiledMap } from "./schema.ts";
import type { Tilesets } from "./tilesets.ts";

/** What the packing of each layer of a map works from. */
export interface Scene {
  files: TrackedFiles;
  path: string;
  map: TiledMap;
  tilesets: Tilesets;
  omissions: Omissions;
  /** What the level covers, in Tiled's own cells and pixels. An infinite map may start anywhere. */
  cells: Area;
  pixels: Area;
}

/** The top bits of a global tile id. On a map of hexagons the third turns by 60 degrees, and the fourth by 120. */
export const Gid = { flipX: 1 << 31, flipY: 1 << 30, diagonal: 1 << 29, hexTurn: 1 << 28, id: (1 << 28) - 1 };

export function flipsOf(gid: number): number {
  return (gid & Gid.flipX ? FLIP_X : 0) | (gid & Gid.flipY ? FLIP_Y : 0);
}

/** The part of a placement that says what is drawn. */
export function pictureOf(
  { tilesets }: Scene,
  index: number,
  tile: number,
): Pick<Placement, "source" | "left" | "top" | "width" | "height"> {
  const source = tilesets.sources[index];
  return {
    source: index,
    left: tileLeft(source, tile),
    top: tileTop(source, tile),
    width: source.width,
    height: source.height,
  };
}
