// The entries of "levels": an LDtk project with all its levels, and Tiled maps with one each.
import type { PackedMap } from "../../../engine/cartridge/levels.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import { groupBy } from "../../group-by.ts";
import type { PackContext } from "../context.ts";
import { parseJson } from "../json.ts";
import { manifestKey } from "../manifest.ts";
import { packLdtk } from "./ldtk/ldtk.ts";
import { packTiled } from "./tiled/tiled.ts";

export function packMap(context: PackContext): PackedMap | undefined {
  const { files, settings } = context;
  if (settings.levels.length === 0) return undefined;
  return files.cached(["maps", settings.levels, settings.colors], () => {
    let hasProject = false;
    const maps = settings.levels.flatMap((path, index): PackedMap[] => {
      const origin = manifestKey("levels", index);
      const json = (): unknown => parseJson(files.text(path, origin), path);
      // Both editors can also save under a name that ends in .json.
      const isTiled = /\.tm[xj]$/i.test(path) || (/\.json$/i.test(path) && Object.hasOwn(json() ?? {}, "tilewidth"));
      if (!isTiled && hasProject) {
        // Tiny cannot reach its levels, so a game may count on their not being there.
        files.locate(path, origin);
        files.warn(`${path} is not used: a game plays only the first project in ${manifestKey("levels")}.`);
        return [];
      }
      hasProject ||= !isTiled;
      const pack = (): PackedMap => (isTiled ? packTiled(context, path, origin) : packLdtk(context, path, json));
      return [files.cached(["map", path, settings.colors], pack)];
    });
    const levels = maps.flatMap((map) => map.levels);
    for (const [name, { length }] of groupBy(levels, (level) => fromLuaString(level.name))) {
      if (length > 1)
        files.warn(`${manifestKey("levels")} has several levels named ${name}; that name finds only the first.`);
    }
    return {
      levels,
      tilesets: new Map(maps.flatMap((map) => [...map.tilesets])),
      images: new Map(maps.flatMap((map) => [...map.images])),
    };
  });
}
