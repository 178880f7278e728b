// Written in Lua, where reading `x` and `y` and making a table are fastest.
import { callable, scripted } from "../binding/declare.ts";
import { any, int, loose, optional } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library, Param } from "../lua.ts";

const CREATE = `
local type = type
return function(x, y)
  if type(x) == "table" then x, y = x.x, x.y end
  if x == nil then x = 0 end
  if y == nil then y = 0 end
  return { x = x, y = y }
end`;

/** A function whose `body` has the first vector in `x` and `y`, and the arguments after it in `u` and `v`. */
function ofVector(body: string): string {
  return `
local type, select = type, select
return function(...)
  local x, y, u, v = ...
  local used = 2
  if type(x) == "table" then x, y, u, v, used = x.x, x.y, y, u, 1 elseif x == nil then need(1, select("#", ...)) end
  x, y = loose(x), loose(y)
  ${body}
end`;
}

function ofVectorAndNumber(body: string): string {
  return ofVector(`if u == nil then need(used + 1, select("#", ...)) end u = loose(u) ${body}`);
}

function ofTwoVectors(body: string): string {
  return ofVector(`if type(u) == "table" then u, v = u.x, u.y elseif u == nil then need(used + 1, select("#", ...)) end
  u, v = loose(u), loose(v) ${body}`);
}

function vector(name: string): Param<unknown> {
  return { ...any(name), type: "table|number" };
}

export function vec2Library(): Library {
  const helpers = {
    loose: callable([loose("value")], (value) => value),
    need: callable([int("wanted"), int("given")], (wanted, given) => {
      if (given < wanted) throw new LuaFault(`argument #${wanted} is missing`);
    }),
  };
  const numbers = { ...any("..."), type: "table|number", optional: true, takes: "rest" } as const;
  const one = [vector("v"), numbers];
  const two = [vector("a"), vector("b"), numbers];
  const returns = "{ x: number, y: number }";
  return {
    name: "vec2",
    doc: "Vectors, as plain tables `{x, y}`. Any vector argument may be two numbers instead: `vec2.add(v, 1, 2)`. Arguments are never changed.",
    members: [
      scripted({
        name: "add",
        doc: "A new vector, `a + b`.",
        params: two,
        returns,
        example: "local position = vec2.add({ x = 1, y = 2 }, 10, 0)\nassert(position.x == 11)",
        source: ofTwoVectors("return { x = x + u, y = y + v }"),
        helpers,
      }),
      scripted({
        name: "create",
        doc: "A new vector from two numbers, each 0 by default, or a copy of a vector.",
        params: [optional(vector("x")), optional(loose("y"))],
        returns,
        example: "assert(vec2.create(3, 4).y == 4)",
        source: CREATE,
      }),
      scripted({
        name: "crs",
        doc: "The cross product, `a.x * b.y - a.y * b.x`.",
        params: two,
        returns: "number",
        example: "assert(vec2.crs(1, 0, 0, 1) == 1)",
        source: ofTwoVectors("return x * v - y * u"),
        helpers,
      }),
      scripted({
        name: "dot",
        doc: "The dot product, `a.x * b.x + a.y * b.y`.",
        params: two,
        returns: "number",
        example: "assert(vec2.dot(1, 2, 3, 4) == 11)",
        source: ofTwoVectors("return x * u + y * v"),
        helpers,
      }),
      scripted({
        name: "mag",
        doc: "The length.",
        params: one,
        returns: "number",
        example: "assert(vec2.mag(3, 4) == 5)",
        source: ofVector("return math.sqrt(x * x + y * y)"),
        helpers,
      }),
      scripted({
        name: "nor",
        doc: "A new vector of length 1 in the same direction, or (0, 0) for (0, 0).",
        params: one,
        returns,
        example: "assert(vec2.nor(0, -9).y == -1)",
        source: ofVector("u = math.sqrt(x * x + y * y) if u == 0 then u = 1 end return { x = x / u, y = y / u }"),
        helpers,
      }),
      scripted({
        name: "scl",
        doc: "A new vector, `v` times `factor`.",
        params: [vector("v"), loose("factor"), numbers],
        returns,
        example: "assert(vec2.scl({ x = 3, y = 4 }, 0.5).y == 2)",
        source: ofVectorAndNumber("return { x = x * u, y = y * u }"),
        helpers,
      }),
      scripted({
        name: "sub",
        doc: "A new vector, `a - b`.",
        params: two,
        returns,
        example: "assert(vec2.sub(5, 5, 1, 2).y == 3)",
        source: ofTwoVectors("return { x = x - u, y = y - v }"),
        helpers,
      }),
    ],
  };
}
