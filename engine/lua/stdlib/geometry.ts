// Tiny's additions to `math` for positions and boxes.
import { callable, native, scripted } from "../binding/declare.ts";
import { argumentCount, loose, table } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library } from "../lua.ts";

// In Lua, where reading a field by name is fastest.
const ROVERLAP = `
return function(a, b)
  check(a, b)
  return meet(a.x, a.width, b.x, b.width) and meet(a.y, a.height, b.y, b.height)
end`;

function spansMeet(a: number, aSize: number, b: number, bSize: number): boolean {
  return Math.trunc(a) < Math.trunc(b) + Math.trunc(bSize) && Math.trunc(b) < Math.trunc(a) + Math.trunc(aSize);
}

function squaredDistance(x1: number, y1: number, x2: number, y2: number, count: number): number {
  if (count < 4) throw new LuaFault(`4 numbers expected, got ${count}`);
  return (x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1);
}

export function geometryLibrary(): Library {
  const points = [loose("x1"), loose("y1"), loose("x2"), loose("y2"), argumentCount] as const;
  const boxes = [table("a"), table("b")];
  return {
    name: "math",
    members: [
      native({
        name: "clamp",
        doc: "`value`, kept between `low` and `high`. Note the order of the arguments.",
        params: [loose("low"), loose("value"), loose("high")],
        returns: "number",
        example: "assert(math.clamp(0, 15, 10) == 10)",
        run: (low, value, high) => Math.min(Math.max(low, value), high),
      }),
      native({
        name: "dst",
        doc: "The distance between two points.",
        params: points,
        returns: "number",
        example: "assert(math.dst(1, 1, 4, 5) == 5)",
        run: (x1, y1, x2, y2, count) => Math.sqrt(squaredDistance(x1, y1, x2, y2, count)),
      }),
      native({
        name: "dst2",
        doc: "The square of the distance between two points.",
        params: points,
        returns: "number",
        example: "assert(math.dst2(1, 1, 4, 5) == 25)",
        run: squaredDistance,
      }),
      scripted({
        name: "roverlap",
        doc: "Whether two boxes `{x, y, width, height}` overlap, in whole pixels. Edges that only touch do not.",
        params: boxes,
        returns: "boolean",
        example:
          "local hero = { x = 0, y = 0, width = 8, height = 8 }\nassert(math.roverlap(hero, { x = 7, y = 7, width = 4, height = 4 }))",
        source: ROVERLAP,
        helpers: {
          check: callable(boxes, () => {}),
          meet: callable([loose("a"), loose("aSize"), loose("b"), loose("bSize")], spansMeet),
        },
      }),
      native({
        name: "sign",
        doc: "-1 for a negative number, and otherwise 1: never 0.",
        params: [loose("x")],
        returns: "integer",
        example: "assert(math.sign(-3) == -1 and math.sign(0) == 1)",
        run: (x) => (x >= 0 ? 1 : -1),
      }),
    ],
  };
}
