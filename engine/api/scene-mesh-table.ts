import { LuaFault } from "../lua/errors.ts";
import type { Lua, Param } from "../lua/lua.ts";
import { field, flag, optional, table } from "../lua/params.ts";
import type { LuaTable, LuaValue } from "../lua/values.ts";
import { MAX_COORDINATE, MAX_TRIANGLES, Mesh, PartBuilder } from "../scene/mesh.ts";
import { keyCheck } from "./gfx-params.ts";

/** The argument of `mesh3d.new`, checked. */
export function meshFromTable(lua: Lua, shape: LuaTable, color: Param<number | undefined>, white: number): Mesh {
  keyCheck(lua, "shape", ["vertices", "faces", "color", "two_sided"])(shape);
  const vertices = field(lua, shape, table("vertices"));
  const faces = field(lua, shape, table("faces"));
  const usualColor = field(lua, shape, color) ?? white;
  const count = lua.length(vertices);
  if (count > 3 * MAX_TRIANGLES) throw new LuaFault(`too many vertices (the limit is ${3 * MAX_TRIANGLES})`);
  const part = new PartBuilder();
  for (let i = 1; i <= count; i++) {
    const [x, y, z] = numbersOf(lua, lua.get(vertices, i));
    if (z === undefined)
      throw new LuaFault(`vertex ${i} must be a list of three numbers, none beyond ${MAX_COORDINATE}`);
    part.vertex(x, y, z);
  }
  for (let i = 1; i <= lua.length(faces); i++) {
    const face = lua.get(faces, i);
    const corners = numbersOf(lua, face).map((vertex) => vertex - 1);
    if (
      !lua.isTable(face) ||
      corners.length < 3 ||
      corners.some((at) => !Number.isInteger(at) || at < 0 || at >= count)
    ) {
      throw new LuaFault(`face ${i} must list three or more vertices, by their numbers from 1 to ${count}`);
    }
    if (part.triangleCount + corners.length - 2 > MAX_TRIANGLES) {
      throw new LuaFault(`too many triangles (the limit is ${MAX_TRIANGLES})`);
    }
    const uvTable = field(lua, face, optional(table("uv")));
    const uvs = uvTable && numbersOf(lua, uvTable);
    if (uvs && uvs.length !== 2 * corners.length)
      throw new LuaFault(`face ${i} needs two numbers in uv for each vertex`);
    part.face(corners, field(lua, face, color) ?? usualColor, uvs);
  }
  return new Mesh([part.finish(field(lua, shape, flag("two_sided")))]);
}

/** Empty unless the value is a list of usable numbers. */
function numbersOf(lua: Lua, list: LuaValue): number[] {
  if (!lua.isTable(list)) return [];
  lua.spend(lua.length(list));
  const values = Array.from({ length: lua.length(list) }, (_, at) => lua.get(list, at + 1));
  return values.every((value) => typeof value === "number" && Math.abs(value) <= MAX_COORDINATE)
    ? (values as number[])
    : [];
}
