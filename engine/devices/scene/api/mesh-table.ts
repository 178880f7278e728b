import { MAX_COORDINATE } from "../../../cartridge/limits.ts";
import { itemsOf } from "../../../lua/binding/lists.ts";
import { options, record } from "../../../lua/binding/options.ts";
import { field, flag, optional, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Param } from "../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import { MAX_TRIANGLES, Mesh, PartBuilder } from "../mesh.ts";

const MAX_VERTICES = 3 * MAX_TRIANGLES;

interface Face {
  face: LuaTable;
  /** Vertices, counted from 0. */
  corners: number[];
  uvs?: number[];
}

const FACE = record("face", ["color", "uv"]);

/** The argument of `mesh3d.new`, checked. */
export function meshFromTable(lua: Lua, shape: LuaTable, color: Param<number | undefined>, white: number): Mesh {
  options("shape", ["vertices", "faces", "color", "two_sided"]).read(shape, lua);
  const vertices = field(lua, shape, table("vertices"));
  const faces = field(lua, shape, table("faces"));
  const usualColor = field(lua, shape, color) ?? white;
  const vertexCount = lua.length(vertices);
  if (vertexCount > MAX_VERTICES) throw new LuaFault(`too many vertices (the limit is ${MAX_VERTICES})`);
  const part = new PartBuilder();
  for (let number = 1; number <= vertexCount; number++) {
    const [x, y, z] = numbersOf(lua, lua.get(vertices, number));
    if (z === undefined) {
      throw new LuaFault(`vertex ${number} must be a list of three numbers, none beyond ${MAX_COORDINATE}`);
    }
    part.vertex(x, y, z);
  }
  for (let number = 1; number <= lua.length(faces); number++) {
    const { face, corners, uvs } = readFace(lua, lua.get(faces, number), number, vertexCount);
    if (part.triangleCount + corners.length - 2 > MAX_TRIANGLES) {
      throw new LuaFault(`too many triangles (the limit is ${MAX_TRIANGLES})`);
    }
    part.face(corners, field(lua, face, color) ?? usualColor, uvs);
  }
  return new Mesh([part.finish(field(lua, shape, flag("two_sided")))]);
}

/** `number` is what errors call the face. */
function readFace(lua: Lua, face: LuaValue, number: number, vertexCount: number): Face {
  const corners = numbersOf(lua, face).map((vertex) => vertex - 1);
  const isVertex = (at: number): boolean => Number.isInteger(at) && at >= 0 && at < vertexCount;
  if (!lua.isTable(face) || corners.length < 3 || !corners.every(isVertex)) {
    throw new LuaFault(`face ${number} must list three or more vertices, by their numbers from 1 to ${vertexCount}`);
  }
  FACE.read(face, lua);
  const uvTable = field(lua, face, optional(table("uv")));
  const uvs = uvTable && numbersOf(lua, uvTable);
  if (uvs && uvs.length !== 2 * corners.length) {
    throw new LuaFault(`face ${number} needs two numbers in uv for each vertex`);
  }
  return { face, corners, uvs };
}

function isCoordinate(value: LuaValue): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_COORDINATE;
}

/** Empty unless the value is a list of usable numbers. */
function numbersOf(lua: Lua, list: LuaValue): number[] {
  if (!lua.isTable(list)) return [];
  lua.spend(lua.length(list));
  const values = itemsOf(lua, list);
  return values.every(isCoordinate) ? values : [];
}
