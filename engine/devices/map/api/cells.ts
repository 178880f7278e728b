// Making levels, and reading and changing their cells.
import { FLIP_X, FLIP_Y } from "../../../cartridge/levels.ts";
import { native } from "../../../lua/binding/declare.ts";
import { itemsOf } from "../../../lua/binding/lists.ts";
import { options } from "../../../lua/binding/options.ts";
import { checkNumber, field, flag, int, optional, param, string, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Member, Param } from "../../../lua/lua.ts";
import { numberToText, toSmallInteger } from "../../../lua/numbers.ts";
import { LONGEST_NAME, offerNames } from "../../../lua/spelling.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import type { Graphics } from "../../draw/graphics.ts";
import { sheetParam } from "../../draw/params.ts";
import { MAX_TILE, MAX_VALUE, NO_TILE, TILES, tileCode, VALUES } from "../edits.ts";
import { hasCell, type LiveLayer, tileOfCell, valueOfCell } from "../layer.ts";
import { MAX_MADE_CELL, MAX_MADE_LAYERS, MAX_MADE_SIDE, type MadeLevel, type World } from "../world.ts";
import { layerOf, levelOrLayer } from "./params.ts";
import type { MapState } from "./state.ts";

const DEFAULT_LEVEL = "New";
const DEFAULT_LAYER = "Main";

function ranged(name: string, least: number, most: number): Param<number> {
  return param(name, "integer", (value, lua) => {
    const number = typeof value === "number" ? value : checkNumber(name, value, lua);
    if (number >= least && number <= most) return number | 0;
    throw new LuaFault(`a number from ${least} to ${most} expected, got ${numberToText(number)}`, name);
  });
}

/** Nil or false, as from `wall and 1`, is none. */
function orNone(required: Param<number>, none: number): Param<number> {
  return {
    ...required,
    optional: true,
    read: (value, lua) => (value === undefined || value === false ? none : required.read(value, lua)),
  };
}

/** Rounded down, so that a point just left of or above the level is not in its first cell. */
function coordinate(name: string): Param<number> {
  return param(name, "integer", (value, lua) =>
    toSmallInteger(Math.floor(typeof value === "number" ? value : checkNumber(name, value, lua))),
  );
}

const TILE = ranged("tile", 0, MAX_TILE);
const CONTENT = [orNone(TILE, -1), orNone(ranged("value", 0, MAX_VALUE), 0), levelOrLayer("layer")] as const;

function flipsOf(flipX: boolean, flipY: boolean): number {
  return (flipX ? FLIP_X : 0) | (flipY ? FLIP_Y : 0);
}

export function cellFunctions(context: Context, graphics: Graphics, state: () => MapState): Member[] {
  const { lua } = context;
  return [
    native({
      name: "new",
      doc:
        "Makes an empty level of so many cells, makes it current, and gives its index. Its tiles are the sprites of a " +
        'sheet. Options: `name`, which replaces the level that was made under that name (`"New"`); `layers`, their ' +
        'names from the front (`{ "Main" }`); `sheet` (the current one); `tile_size` in pixels (that of a sprite).',
      params: [
        ranged("columns", 1, MAX_MADE_SIDE),
        ranged("rows", 1, MAX_MADE_SIDE),
        optional(options("options", ["name", "layers", "sheet", "tile_size"])),
      ],
      returns: "integer",
      example: 'map.new(40, 30, { layers = { "Walls", "Floor" } })\nmap.fill(0, 0, 40, 30, 1, 1, "Walls")',
      run: (columns, rows, given) =>
        state().make({ columns, rows, ...readOptions(lua, graphics, given ?? lua.newTable()) }),
    }),
    native({
      name: "set",
      doc:
        "Gives a cell of the current level a tile and a collision value; nil is none, so `map.set(cx, cy)` clears it. " +
        "Without a layer, it is the first from the front that has collision values. Outside the level it does nothing.",
      params: [coordinate("cx"), coordinate("cy"), ...CONTENT, flag("flip_x"), flag("flip_y")],
      example: "map.new(8, 8)\nmap.set(2, 3, 5, 1) -- a wall\nmap.set(2, 3, 6) -- dug out, leaving rubble",
      run: (cx, cy, tile, value, layer, flipX, flipY) => {
        fill(state().world, cx, cy, 1, 1, tile, flipsOf(flipX, flipY), value, layer);
      },
    }),
    native({
      name: "fill",
      doc: "As `map.set`, for a rectangle of cells.",
      params: [coordinate("cx"), coordinate("cy"), int("columns"), int("rows"), ...CONTENT],
      example: "map.new(16, 16)\nmap.fill(0, 0, 16, 16, 1, 1) -- rock\nmap.fill(2, 2, 6, 4, 0) -- a room in it",
      run: (cx, cy, columns, rows, tile, value, layer) =>
        lua.spend(fill(state().world, cx, cy, columns, rows, tile, 0, value, layer)),
    }),
    native({
      name: "get",
      doc: "The tile and the collision value of a cell, each nil for none. It reads the layer that `map.set` would change.",
      params: [coordinate("cx"), coordinate("cy"), levelOrLayer("layer")],
      returns: "integer?, integer?",
      example: "local tile, value = map.get(2, 3)\nif value == 1 then map.set(2, 3, tile + 1, 2) end",
      run: (cx, cy, which) => {
        const { world } = state();
        const chosen = which === undefined ? undefined : layerOf(world, which, "layer");
        const [tiles, values] = [chosen ?? world.tileLayer, chosen ?? world.valueLayer];
        const tile = tiles ? tileOfCell(tiles, cx, cy) : -1;
        return lua.pair(tile < 0 ? undefined : tile, (values && valueOfCell(values, cx, cy)) || undefined);
      },
    }),
    native({
      name: "reset",
      doc: "Puts every cell of the current level back as its file has it, or empties a level from `map.new`.",
      params: [],
      example: "local function try_again()\n  map.reset()\nend",
      run: () => state().world.revert(),
    }),
    native({
      name: "draw_tile",
      doc: "Draws one tile of the current level's tileset, or of a layer's, with its top left at (x, y).",
      params: [TILE, int("x"), int("y"), flag("flip_x"), flag("flip_y"), levelOrLayer("layer")],
      example:
        "local kinds = map.entities() or {}\nfor coin in all(kinds.Coin) do\n  if coin.tile then map.draw_tile(coin.tile, coin.x, coin.y) end\nend",
      run: (tile, x, y, flipX, flipY, which) => {
        const { world } = state();
        const layer =
          which === undefined
            ? (world.tileLayer ?? world.layers.find(({ tileset }) => tileset))
            : layerOf(world, which, "layer");
        layer?.tileset?.prepare(context.renderTime);
        layer?.tileset?.draw(graphics, tile, x, y, flipsOf(flipX, flipY), false);
      },
    }),
    native({
      name: "fields",
      doc: "A new table of the custom properties that a tile has in Tiled, with its class as `class`; nil if it has none.",
      params: [CONTENT[0]],
      returns: "table?",
      example: 'local ground = map.fields((map.get(2, 3)))\nif ground and ground.slippery then console.log("ice") end',
      run: (tile) => {
        const { files, current } = state().world;
        const fields = files.levels[current]?.tileFields?.get(tile);
        return fields && lua.from(fields);
      },
    }),
  ];
}

function readOptions(lua: Lua, graphics: Graphics, given: LuaTable): Omit<MadeLevel, "columns" | "rows"> {
  const side = field(lua, given, optional(ranged("tile_size", 1, MAX_MADE_CELL)));
  const listed = field(lua, given, optional(table("layers")));
  const isName = (name: unknown): name is string => typeof name === "string" && name.length <= LONGEST_NAME;
  const layers = listed && lua.length(listed) <= MAX_MADE_LAYERS ? itemsOf(lua, listed) : [];
  if (listed && (layers.length === 0 || !layers.every(isName))) {
    throw new LuaFault(`'layers' must be a list of 1 to ${MAX_MADE_LAYERS} short names`, "options");
  }
  const name = field(lua, given, optional(string("name"), DEFAULT_LEVEL));
  if (!isName(name)) throw new LuaFault(`'name' may have at most ${LONGEST_NAME} bytes`, "options");
  const { sheets, spriteSize } = graphics;
  const which = field(lua, given, optional(sheetParam("sheet"), graphics.state.sheet));
  const sheet = typeof which === "number" ? sheets.slotOf(which) : sheets.find(which);
  if (sheet === undefined) {
    const problem = `there is no sheet '${String(which).slice(0, LONGEST_NAME)}'`;
    throw new LuaFault(`${problem}; ${offerNames(String(which), sheets.allNames())}`, "options");
  }
  const [cellWidth, cellHeight] = [spriteSize.width, spriteSize.height].map(
    (usual) => side ?? Math.min(usual, MAX_MADE_CELL),
  );
  return { name, layers: listed ? layers.filter(isName) : [DEFAULT_LAYER], sheet, cellWidth, cellHeight };
}

/** Gives how many cells it wrote. A negative `tile` is none. */
function fill(
  world: World,
  cx: number,
  cy: number,
  columns: number,
  rows: number,
  tile: number,
  flips: number,
  value: number,
  which: string | number | undefined,
): number {
  const chosen = which === undefined ? undefined : layerOf(world, which, "layer");
  const [tiles, values] = [chosen ?? world.tileLayer, chosen ?? world.valueLayer];
  if (world.count === 0) throw new LuaFault("there is no level; map.new makes one");
  if (!values?.grid) throw new LuaFault(`${chosen ? `the layer ${chosen.name}` : "this level"} has no cells to set`);
  if (tile >= 0 && !tiles?.tileset?.has(tile)) {
    throw new LuaFault(
      `the layer ${(tiles ?? values).name} has no ${tiles?.tileset ? `tile ${tile}` : "tileset"}`,
      "tile",
    );
  }
  const code = tile < 0 ? NO_TILE : tileCode(tile, flips);
  const written = tiles ? fillPart(world, tiles, TILES, cx, cy, columns, rows, code) : 0;
  return written + fillPart(world, values, VALUES, cx, cy, columns, rows, value + 1);
}

function fillPart(
  world: World,
  layer: LiveLayer,
  part: number,
  cx: number,
  cy: number,
  columns: number,
  rows: number,
  code: number,
): number {
  let count = 0;
  const firstColumn = Math.max(cx, 0);
  for (let row = Math.max(cy, 0); row < cy + rows && hasCell(layer.grid, firstColumn, row); row++) {
    for (let column = firstColumn; column < cx + columns && column < layer.grid.columns; column++, count++) {
      world.write(layer, part, column, row, code);
    }
  }
  return count;
}
