// A scrolling map of three layers, from Lua, beside Canvas 2D; and a large level beside one that just fills the screen.
// Words: the browsers to time, by default all.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { level, tile, tileLayer } from "../../testing/ldtk.ts";
import { COLORS, pngOf } from "../../testing/pictures.ts";
import { besideIt, chosenBrowsers, compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import type { Row } from "../measure.ts";

const SCREEN = 256;
const KINDS = 8;
/** From the front: how many cells in ten have a tile. The back layer is solid; the others have holes in their tiles. */
const DENSITIES = [2, 5, 10];

/** Makes the same level again with `map.new`. */
const REMAKE = `local size, names = map.info().layers[1], {}
  for layer in all(map.info().layers) do names[#names + 1] = layer.name end
  local made = map.new(size.columns, size.rows, { layers = names, tile_size = size.cell_width })
  for name in all(names) do
    for cy = 0, size.rows - 1 do
      map.level(0)
      local tiles = {}
      for cx = 0, size.columns - 1 do tiles[cx] = map.get(cx, cy, name) end
      map.level(made)
      for cx = 0, size.columns - 1 do map.set(cx, cy, tiles[cx], nil, name) end
    end
  end`;

function scrollingMap(side: number, cells: number, start = ""): Cartridge {
  const pixel = (x: number, y: number): string => (y >= side && (x + y) % 5 < 2 ? "." : `${1 + ((x * y) % 5)}`);
  const row = (y: number): string => Array.from({ length: KINDS * side }, (_, x) => pixel(x, y)).join("");
  const layers = DENSITIES.map((density) => {
    const tiles = Array.from({ length: cells * cells }, (_, at) => [at % cells, Math.floor(at / cells)])
      .filter(([x, y]) => (x * 7 + y * 3) % 10 < density)
      .map(([x, y]) => tile(x * side, y * side, ((x + y * 3) % KINDS) * side, density < 10 ? side : 0));
    return tileLayer(`Layer${density}`, side, tiles, { __cWid: cells, __cHei: cells });
  });
  const source = `${start} local room = map.info().width - tiny.width
    function _draw() gfx.cls(1) gfx.camera(tiny.frame * 5 % room, tiny.frame * 3 % room) map.draw() end`;
  return cartridgeOf(source, {
    manifest: {
      resolution: { width: SCREEN, height: SCREEN },
      colors: COLORS,
      levels: ["world.ldtk"],
      spritesheets: ["tiles.png"],
    },
    files: {
      "world.ldtk": JSON.stringify({ levels: [level("A", layers, { pxWid: cells * side, pxHei: cells * side })] }),
      "tiles.png": pngOf(Array.from({ length: 2 * side }, (_, y) => row(y))),
    },
  });
}

export default async function maps(words: string[]): Promise<Row[]> {
  const cartridges = new Map([
    ["map of 256 x 256 16-pixel tiles", scrollingMap(16, 256)],
    ["map of 256 x 256 8-pixel tiles", scrollingMap(8, 256)],
    ["one-screen map", scrollingMap(8, SCREEN / 8 + 1)],
    ["made level of 256 x 256 8-pixel tiles", scrollingMap(8, 256, REMAKE)],
  ]);
  const [coarse, fine, small, made] = await compareWithCanvas(
    cartridges,
    new URL("../canvas/map-scenes.ts", import.meta.url),
    chosenBrowsers(words),
  );
  return [
    ...rowsOf(coarse, "5x"),
    ...rowsOf(fine, "5x"),
    ...rowsOf(fine, "0.83x", besideIt(small)),
    ...rowsOf(made, "5x"),
  ];
}
