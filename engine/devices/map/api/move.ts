import { native } from "../../../lua/binding/declare.ts";
import { itemsOf } from "../../../lua/binding/lists.ts";
import { options } from "../../../lua/binding/options.ts";
import { field, number, optional, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Member } from "../../../lua/lua.ts";
import { numberToText, toNumber } from "../../../lua/numbers.ts";
import { isTruthy, type LuaTable, type LuaValue } from "../../../lua/values.ts";
import { carry } from "../carry.ts";
import { type Box, type Firmness, moveBox, type Obstacles } from "../move.ts";
import type { World } from "../world.ts";
import { layerOf, levelOrLayer } from "./params.ts";

interface GameBox extends Box {
  table: LuaTable;
  firmness: Firmness;
}

const LAYER = levelOrLayer("layer");
/** About what a move costs, in the units of `Lua.spend`, besides its boxes. */
const MOVE_COST = 64;
const NOT_A_LIST = "a list of boxes expected, such as { hero }";

const OPTIONS = optional(options("options", ["layer", "solid", "one_way", "boxes", "drop"]));

export function moveFunction(lua: Lua, world: () => World): Member {
  return native({
    name: "move",
    doc:
      "Moves `box`, a table `{x, y, width, height}`, sliding along whatever is in the way at any speed. Gives " +
      "`{left, right, top, bottom}`: for each side that was stopped, the collision value or the box that it hit. " +
      "Options: `layer`; `solid` and `one_way`, each a collision value or a list (by default every value is solid); " +
      "`boxes`, a list of other boxes, which may have `one_way = true`; `drop = true` to fall through one-way things.",
    params: [table("box"), number("dx"), number("dy"), OPTIONS],
    returns: "table",
    example: `local hero = { x = 0, y = 0, width = 8, height = 8 }
local ground = { x = 0, y = 40, width = 64, height = 8 }
local hit = map.move(hero, 1, 100, { boxes = { ground } })
console.log(hero.y, hit.bottom == ground) -- 32 true`,
    run: (moving, dx, dy, options) => {
      const box = readBox(lua, moving, "box");
      if (box.width <= 0 || box.height <= 0) throw new LuaFault("its width and height must be above 0", "box");
      const obstacles = readObstacles(lua, world(), moving, options);
      lua.spend(MOVE_COST + obstacles.boxes.length);
      const { left, right, top, bottom } = moveBox(box, finite(dx, "dx"), finite(dy, "dy"), obstacles);
      lua.set(moving, "x", box.x);
      lua.set(moving, "y", box.y);
      const hits = lua.newTable();
      if (left !== undefined) lua.set(hits, "left", hitValue(left));
      if (right !== undefined) lua.set(hits, "right", hitValue(right));
      if (top !== undefined) lua.set(hits, "top", hitValue(top));
      if (bottom !== undefined) lua.set(hits, "bottom", hitValue(bottom));
      return hits;
    },
  });
}

export function carryFunction(lua: Lua, world: () => World): Member {
  return native({
    name: "carry",
    doc:
      "Moves `lift`, a box that nothing stops, with those of `riders` that stand on it or on one another. It pushes " +
      "the riders that are in its way, or only picks them up if it has `one_way = true`. `options` are those of " +
      "`map.move`, and say what stops the riders. Gives the list of riders that a solid lift has squeezed.",
    params: [table("lift"), number("dx"), number("dy"), table("riders"), OPTIONS],
    returns: "table[]",
    example: `local lift = { x = 0, y = 100, width = 32, height = 4, one_way = true }
local hero = { x = 4, y = 92, width = 8, height = 8 }
map.carry(lift, 2, -1, { hero })
console.log(hero.x, hero.y) -- 6 91`,
    run: (moving, dx, dy, list, options) => {
      const lift = readBox(lua, moving, "lift", isTruthy(lua.index(moving, "one_way")) ? "platform" : "solid");
      const tables = new Set(itemsOf(lua, list));
      tables.delete(moving);
      if (tables.size === 0 && lua.index(list, "x") !== undefined) throw new LuaFault(NOT_A_LIST, "riders");
      const riders = [...tables].map((rider) => {
        if (!lua.isTable(rider)) throw new LuaFault(NOT_A_LIST, "riders");
        return readBox(lua, rider, "riders");
      });
      const all = readObstacles(lua, world(), moving, options);
      const obstacles = { ...all, boxes: all.boxes.filter((box) => !tables.has(box.table)) };
      const spend = (): void => lua.spend(MOVE_COST + riders.length + obstacles.boxes.length);
      const squeezed = carry(lift, finite(dx, "dx"), finite(dy, "dy"), riders, obstacles, spend);
      for (const { table, x, y } of [lift, ...riders]) {
        lua.set(table, "x", x);
        lua.set(table, "y", y);
      }
      return lua.from(squeezed.map((rider) => rider.table));
    },
  });
}

function hitValue(hit: GameBox | number): LuaValue {
  return typeof hit === "number" ? hit : hit.table;
}

function finite(value: number, argument: string): number {
  if (Number.isFinite(value)) return value;
  throw new LuaFault(`finite number expected, got ${numberToText(value)}`, argument);
}

function readBox(lua: Lua, source: LuaTable, argument: string, firmness: Firmness = "solid"): GameBox {
  const x = readSide(lua, source, "x", argument);
  const y = readSide(lua, source, "y", argument);
  const width = readSide(lua, source, "width", argument);
  const height = readSide(lua, source, "height", argument);
  return { x, y, width, height, table: source, firmness };
}

function readSide(lua: Lua, source: LuaTable, key: string, argument: string): number {
  const value = toNumber(lua.index(source, key));
  if (value !== undefined && Number.isFinite(value)) return value;
  throw new LuaFault(`a box needs a finite number as its '${key}'`, argument);
}

function readObstacles(lua: Lua, world: World, moving: LuaTable, options?: LuaTable): Obstacles<GameBox> {
  if (!options) return { layers: world.layers, firmnessOf: () => "solid", boxes: [] };
  const platform: Firmness = isTruthy(lua.index(options, "drop")) ? "open" : "platform";
  const solid = readValues(lua, options, "solid");
  const oneWay = readValues(lua, options, "one_way");
  const firmnessOf = (value: number): Firmness => {
    if (oneWay?.includes(value)) return platform;
    return !solid || solid.includes(value) ? "solid" : "open";
  };
  const boxes: GameBox[] = [];
  for (const other of readList(lua, options, "boxes") ?? []) {
    if (!lua.isTable(other)) throw new LuaFault("'boxes' must be a list of boxes", "options");
    if (other === moving) continue;
    boxes.push(readBox(lua, other, "options", isTruthy(lua.index(other, "one_way")) ? platform : "solid"));
  }
  const layer = field(lua, options, LAYER);
  if (layer === undefined) return { layers: world.layers, firmnessOf, boxes };
  return { layers: [layerOf(world, layer, "options")], firmnessOf, boxes };
}

function readValues(lua: Lua, options: LuaTable, key: string): LuaValue[] | undefined {
  const values = readList(lua, options, key);
  if (!values || values.every((value) => typeof value === "number")) return values;
  throw new LuaFault(`'${key}' must be a collision value or a list of them`, "options");
}

/** What is not a table counts as a list of one. */
function readList(lua: Lua, options: LuaTable, key: string): LuaValue[] | undefined {
  const list = lua.index(options, key);
  if (list === undefined) return undefined;
  return lua.isTable(list) ? itemsOf(lua, list) : [list];
}
