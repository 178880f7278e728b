import { native } from "../../../lua/binding/declare.ts";
import { argumentCount, field, flag, int, omittable, table } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Drawing } from "../drawing.ts";
import { line, triangle } from "../lines.ts";
import { checkInt, colorParam, unchecked } from "../params.ts";
import { circle, fillRect, gradient, strokeRect } from "../shapes.ts";

export function shapeLibrary({ context: { lua }, graphics }: Drawing): Library {
  const color = colorParam(graphics);
  const whiteIfOmitted = omittable(color, undefined);
  const [x, y, width, height] = ["x", "y", "width", "height"].map(int);
  const box = table("x");
  const rectParams = [
    { ...unchecked(x), type: "number|table", optional: false },
    { ...unchecked(y), type: "number|string" },
    unchecked(width),
    unchecked(height),
    unchecked(color),
    argumentCount,
  ] as const;
  const corners = [int("x1"), int("y1"), int("x2"), int("y2"), int("x3"), int("y3"), color] as const;

  /** The forms with a table: `(box)` and `(box, color)`. */
  const drawBox = (draw: typeof fillRect, given: LuaValue, givenColor: LuaValue, count: number): void => {
    if (count > 2 || given === undefined) return;
    const from = box.read(given, lua);
    const index = count === 2 ? color.read(givenColor, lua) : field(lua, from, color);
    draw(graphics, field(lua, from, x), field(lua, from, y), field(lua, from, width), field(lua, from, height), index);
  };
  const rectangle =
    (draw: typeof fillRect) =>
    (first: LuaValue, second: LuaValue, wide: LuaValue, high: LuaValue, ink: LuaValue, count: number): void => {
      if (count < 5) {
        drawBox(draw, first, second, count);
        return;
      }
      const left = checkInt("x", first, lua);
      const top = checkInt("y", second, lua);
      draw(graphics, left, top, checkInt("width", wide, lua), checkInt("height", high, lua), color.read(ink, lua));
    };

  return {
    name: "shape",
    doc: "Rectangles, circles, lines, triangles and gradients.",
    members: [
      native({
        name: "rect",
        doc: "Draws a rectangle's outline. It also takes a table with `x`, `y`, `width` and `height`, and a colour after it or as its `color`.",
        example: "shape.rect(4, 4, 20, 12, 2)\nshape.rect({x = 30, y = 4, width = 20, height = 12}, 3)",
        params: rectParams,
        run: rectangle(strokeRect),
      }),
      native({
        name: "rectf",
        doc: "Draws a filled rectangle. It takes the same forms as `shape.rect`.",
        example: "shape.rectf(4, 4, 20, 12, 2)",
        params: rectParams,
        run: rectangle(fillRect),
      }),
      native({
        name: "circle",
        doc: "Draws a circle's outline, `2 * radius + 1` pixels across, by default in white. A radius of 0 draws nothing.",
        example: "shape.circle(32, 32, 10, 2)",
        params: [x, y, int("radius"), whiteIfOmitted],
        run: (cx, cy, radius, index) => circle(graphics, cx, cy, radius, index ?? graphics.palette.white, false),
      }),
      native({
        name: "circlef",
        doc: "Draws a filled circle.",
        example: "shape.circlef(32, 32, 10, 2)",
        params: [x, y, int("radius"), color],
        run: (cx, cy, radius, index) => circle(graphics, cx, cy, radius, index, true),
      }),
      native({
        name: "line",
        doc: "Draws a line between two different pixels, by default in white.",
        example: "shape.line(0, 0, 40, 25, 2)",
        params: [int("x0"), int("y0"), int("x1"), int("y1"), whiteIfOmitted],
        run: (x0, y0, x1, y1, index) => line(graphics, x0, y0, x1, y1, index ?? graphics.palette.white),
      }),
      native({
        name: "triangle",
        doc: "Draws a triangle's outline.",
        example: "shape.triangle(20, 4, 36, 30, 4, 30, 2)",
        params: corners,
        run: (x1, y1, x2, y2, x3, y3, index) => triangle(graphics, x1, y1, x2, y2, x3, y3, index, false),
      }),
      native({
        name: "trianglef",
        doc: "Draws a filled triangle.",
        example: "shape.trianglef(20, 4, 36, 30, 4, 30, 2)",
        params: corners,
        run: (x1, y1, x2, y2, x3, y3, index) => triangle(graphics, x1, y1, x2, y2, x3, y3, index, true),
      }),
      native({
        name: "gradient",
        doc: "Fills a rectangle with a dithered blend of two colours, from top to bottom or from left to right.",
        example: "shape.gradient(0, 0, 64, 64, 1, 2)",
        params: [x, y, width, height, colorParam(graphics, "from"), colorParam(graphics, "to"), flag("horizontal")],
        run: (left, top, w, h, from, to, horizontal) => gradient(graphics, left, top, w, h, from, to, horizontal),
      }),
    ],
  };
}
