import { native } from "../../../lua/binding/declare.ts";
import { HandleType, method } from "../../../lua/binding/handles.ts";
import { any, field, int, looseInt, string } from "../../../lua/binding/params.ts";
import type { Library, Lua, Member } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import type { Graphics } from "../../draw/graphics.ts";
import { reportUnknown } from "../../unknown-names.ts";
import { cellFunctions } from "./cells.ts";
import { carryFunction, moveFunction } from "./move.ts";
import { levelOrLayer } from "./params.ts";
import type { MapState } from "./state.ts";

export function mapLibrary(context: Context, graphics: Graphics, state: () => MapState): Library {
  const { lua } = context;
  const layerHandle = new HandleType<number>(lua, {
    name: "MapLayer",
    doc: "A layer of the map, from `map.layer`.",
    state: saved.integer(0),
    methods: [
      method({
        name: "toggle",
        doc: "Hides the layer from `map.draw`, or shows it again, in every level. Gives whether it was shown before.",
        params: [],
        returns: "boolean",
        example: 'local roof = map.layer("Roof")\nif roof then roof.toggle() end',
        run: (index: number) => state().world.toggle(index),
      }),
    ],
  });
  const members = [
    native({
      name: "draw",
      doc: "Draws the current level's shown layers from back to front, or one of them. Scroll with `gfx.camera`.",
      params: [levelOrLayer("layer")],
      example: "function _draw()\n  gfx.cls()\n  map.draw()\nend",
      locates: true,
      run: (layer) => {
        const { world } = state();
        if (typeof layer === "string" && world.count > 0 && world.findLayer(layer) === undefined) {
          reportUnknown(context, "layer", layer, () => state().world.layers.map(({ name }) => name));
        }
        world.draw(graphics, context.renderTime, layer);
      },
    }),
    native({
      name: "layer",
      doc: "One layer of the current level, by name or by index from 0 at the front; or else the list of them all.",
      params: [levelOrLayer("layer")],
      returns: "MapLayer|MapLayer[]|nil",
      example: "for _, layer in ipairs(map.layer() or {}) do layer.toggle() end",
      run: (layer) => {
        const { world } = state();
        if (world.count === 0) return undefined;
        if (layer === undefined) return lua.from(world.layers.map((_, index) => layerHandle.wrap(index)));
        const index = world.findLayer(layer);
        return index === undefined ? undefined : layerHandle.wrap(index);
      },
    }),
    ...levelFunctions(state),
    ...entityFunctions(state),
    ...flagFunctions(state),
    ...cellFunctions(context, graphics, state),
    ...conversionFunctions(context),
    moveFunction(lua, () => state().world),
    carryFunction(lua, () => state().world),
  ];
  return {
    name: "map",
    doc: "Levels from LDtk or Tiled, or made in play, and collision with them.",
    members,
    handles: [layerHandle],
  };
}

function levelFunctions(state: () => MapState): Member[] {
  return [
    native({
      name: "level",
      doc:
        "Makes a level current, by index from 0, name or iid, and gives the index of the one that was; nil if there " +
        "is no such level. With no argument it gives the current index.",
      params: [levelOrLayer("which")],
      returns: "integer?",
      example: 'if not map.level(map.level() + 1) then console.log("that was the last level") end',
      run: (which) => (which === undefined ? state().world.current : state().world.enter(which)),
    }),
    native({
      name: "count",
      doc: "The number of levels.",
      params: [],
      returns: "integer",
      example: "for index = 0, map.count() - 1 do console.log(map.info(index).name) end",
      run: () => state().world.count,
    }),
    native({
      name: "info",
      doc:
        "A new table about a level, by default the current one: `index`, `name`, `iid`, `width` and `height` in " +
        "pixels, `world_x`, `world_y`, `depth`, `background`, `fields`, `neighbours`, a list of " +
        "`{index, name, iid, dir}`, and `layers`, a list of `{name, columns, rows, cell_width, cell_height, fields}`.",
      params: [levelOrLayer("which")],
      returns: "table?",
      example: "local level = map.info()\nif level then console.log(level.name, level.width, level.height) end",
      run: (which) => state().info(which),
    }),
  ];
}

function entityFunctions(state: () => MapState): Member[] {
  return [
    native({
      name: "entities",
      doc:
        "The current level's entities, or one layer's, as a list for each kind. An entity is `{x, y, cx, cy, " +
        "world_x, world_y, width, height, iid, fields}`. The same tables come back until the level changes.",
      params: [levelOrLayer("layer")],
      returns: "table<string, table[]>?",
      example: "local kinds = map.entities() or {}\nfor coin in all(kinds.Coin) do spr.draw(3, coin.x, coin.y) end",
      run: (layer) => state().entities(layer),
    }),
    native({
      name: "entity",
      doc:
        "The entity with this iid, and the index of its level. In the current level it is the table that " +
        "`map.entities()` holds; from another level it is a new copy.",
      params: [string("iid")],
      returns: "table?, integer?",
      example: `local function go_through(door)
  local other, level = map.entity(door.fields.target.entityIid)
  map.level(level)
  return other.x, other.y
end`,
      run: (iid) => state().entity(iid),
    }),
  ];
}

function flagFunctions(state: () => MapState): Member[] {
  return [
    native({
      name: "flag",
      doc: "The collision value at a pixel, or nil. Without a layer, the first value from the front.",
      params: [int("x"), int("y"), levelOrLayer("layer")],
      returns: "integer?",
      example: 'if map.flag(40, 72) == 2 then console.log("water") end',
      run: (x, y, layer) => state().world.pixelFlag(x, y, layer),
    }),
    native({
      name: "cflag",
      doc: "The collision value of a cell, or nil. Without a layer, the first value from the front.",
      params: [int("cx"), int("cy"), levelOrLayer("layer")],
      returns: "integer?",
      example: 'if map.cflag(2, 4, "Walls") then console.log("blocked") end',
      run: (cx, cy, layer) => state().world.cellFlag(cx, cy, layer),
    }),
  ];
}

/** Reads a point given as two ints, or as a table with these two fields. */
function pointReader(lua: Lua, first: string, second: string): (a: LuaValue, b: LuaValue) => [number, number] {
  const [firstField, secondField] = [looseInt(first), looseInt(second)];
  const [firstNumber, secondNumber] = [int(first), int(second)];
  return (a, b) =>
    lua.isTable(a)
      ? [field(lua, a, firstField), field(lua, a, secondField)]
      : [firstNumber.read(a, lua), secondNumber.read(b, lua)];
}

function conversionFunctions(context: Context): Member[] {
  const { lua } = context;
  const readPixel = pointReader(lua, "x", "y");
  const readCell = pointReader(lua, "cx", "cy");
  return [
    native({
      name: "to",
      doc: "The cell `{cx, cy}` of a pixel, given as two numbers or as `{x, y}`. A cell has the size of a sprite.",
      params: [
        { ...any("x"), type: "number|table" },
        { ...any("y"), type: "number", optional: true },
      ],
      returns: "table",
      example: "local cell = map.to(ctrl.touch())\nconsole.log(cell.cx, cell.cy)",
      run: (a, b) => {
        const [x, y] = readPixel(a, b);
        const { width, height } = context.cartridge.manifest.sprites;
        return lua.from({ cx: Math.floor(x / width), cy: Math.floor(y / height) });
      },
    }),
    native({
      name: "from",
      doc: "The top left pixel `{x, y}` of a cell, given as two numbers or as `{cx, cy}`.",
      params: [
        { ...any("cx"), type: "number|table" },
        { ...any("cy"), type: "number", optional: true },
      ],
      returns: "table",
      example: "local corner = map.from(2, 3)\nconsole.log(corner.x, corner.y)",
      run: (a, b) => {
        const [cx, cy] = readCell(a, b);
        const { width, height } = context.cartridge.manifest.sprites;
        return lua.from({ x: cx * width, y: cy * height });
      },
    }),
  ];
}
