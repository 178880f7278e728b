import { native } from "../../../lua/binding/declare.ts";
import { flag, int, number, omittable, optional, param } from "../../../lua/binding/params.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { textToNumber, toNumber } from "../../../lua/numbers.ts";
import { blit } from "../blit.ts";
import type { Drawing } from "../drawing.ts";
import { checkInt, colorParam, sheetParam, unchecked } from "../params.ts";
import type { Sheet } from "../sheet.ts";
import { drawSprite, type Sprite } from "../sprites.ts";
import { Transform } from "../transform.ts";

/** A number in the current sheet's grid, or the name of a frame. */
function spriteParam(drawing: Drawing): Param<Sprite> {
  const read: Param<Sprite>["read"] = (value, lua) => {
    if (typeof value === "string") {
      const clip = drawing.findClip(value);
      if (clip) return clip.frame;
      if (textToNumber(value) === undefined) throw drawing.frames.unknown(value);
    }
    return checkInt("sprite", value, lua);
  };
  return { ...param("sprite", "integer|string", read), truncates: true };
}

export function sprLibrary(drawing: Drawing): Library {
  const { graphics, queue } = drawing;
  const { lua } = drawing.context;
  const transform = new Transform(graphics);
  const sprite = spriteParam(drawing);
  const color = colorParam(graphics);
  const [x, y, sourceX, sourceY] = ["x", "y", "source_x", "source_y"].map((name) => optional(int(name), 0));
  const flips = [flag("flip_x"), flag("flip_y")] as const;
  const currentSheet = (): Sheet | undefined => graphics.sheets.at(graphics.state.sheet);
  return {
    name: "spr",
    doc: "Sprites: numbered cells of a sheet, or frames and animations by name.",
    members: [
      native({
        name: "draw",
        doc: "Draws a sprite with its top left at a point: one counted from 0 along the current sheet's rows, or a named frame.",
        example: "spr.draw(0, 10, 10)\nspr.draw(0, 30, 10, true)",
        params: [omittable(sprite, undefined), x, y, ...flips],
        run: (which, left, top, flipX, flipY) => {
          if (which !== undefined) drawSprite(graphics, which, left, top, flipX, flipY);
        },
      }),
      native({
        name: "sdraw",
        doc: "Draws a rectangle of the current sheet, by default all of it. The sheet repeats in every direction.",
        example: "spr.sdraw(10, 10, 0, 0, 32, 16)",
        params: [x, y, sourceX, sourceY, optional(int("width")), optional(int("height")), ...flips],
        run: (left, top, u, v, width, height, flipX, flipY) => {
          const sheet = currentSheet();
          if (sheet) blit(graphics, sheet, left, top, u, v, width ?? sheet.width, height ?? sheet.height, flipX, flipY);
        },
      }),
      native({
        name: "rdraw",
        doc: "Draws a sprite turned clockwise by an angle in radians and scaled, with its pivot at a point. The pivot is in pixels from its top left, by default its middle. A negative scale mirrors.",
        example: "function _draw() spr.rdraw(0, 32, 32, tiny.t, 2) end",
        params: [
          sprite,
          int("x"),
          int("y"),
          optional(number("angle"), 0),
          optional(number("scale_x"), 1),
          optional(number("scale_y")),
          optional(number("pivot_x"), Number.NaN),
          optional(number("pivot_y"), Number.NaN),
        ],
        run: (which, atX, atY, angle, scaleX, scaleY, pivotX, pivotY) => {
          transform.x = atX;
          transform.y = atY;
          transform.angle = angle;
          transform.scaleX = scaleX;
          transform.scaleY = scaleY ?? Math.abs(scaleX);
          transform.pivotX = pivotX;
          transform.pivotY = pivotY;
          transform.draw(which);
        },
      }),
      native({
        name: "queue",
        doc: "As `spr.draw`, but later, at `gfx.flush`, with the present draw state. A greater depth is drawn on top.",
        example: "spr.queue(26, 0, 14, 10)\nspr.queue(20, 1, 10, 4)\ngfx.flush()",
        params: [number("depth"), sprite, x, y, ...flips],
        run: (depth, which, left, top, flipX, flipY) => queue.addSprite(depth, which, left, top, flipX, flipY),
      }),
      native({
        name: "size",
        doc: "The width and height of a sprite. For a named frame, they are those before trimming.",
        example: "local width, height = spr.size(0)",
        params: [sprite],
        returns: "integer, integer",
        run: (which) =>
          typeof which === "number"
            ? lua.pair(graphics.spriteSize.width, graphics.spriteSize.height)
            : lua.pair(which.fullWidth, which.fullHeight),
      }),
      native({
        name: "sheet",
        doc: "Picks the current sheet by its number, from 0, or its name. Returns the previous number.",
        example: "local previous = spr.sheet(1)\nspr.draw(0, 10, 10)\nspr.sheet(previous)",
        params: [sheetParam("which")],
        returns: "integer",
        locates: true,
        run: (which) => drawing.selectSheet(which),
      }),
      native({
        name: "pget",
        doc: "The colour at a point of the current sheet, or nil outside it.",
        example: "local color = spr.pget(0, 0)",
        params: [int("x"), int("y")],
        returns: "integer?",
        run: (u, v) => {
          const sheet = currentSheet();
          return sheet?.contains(u, v) ? sheet.pixels[v * sheet.width + u] : undefined;
        },
      }),
      native({
        name: "pset",
        doc: "Changes a pixel of the current sheet. Returns the colour as given, or nil outside the sheet.",
        example: "spr.pset(0, 0, 2)",
        params: [int("x"), int("y"), { ...unchecked(color), optional: false, truncates: false }],
        returns: "number|string?",
        run: (u, v, given) => {
          const value = toNumber(given) ?? color.read(given, lua);
          return graphics.sheets.edit(graphics.state.sheet)?.store(u, v, value, graphics.palette.size)
            ? given
            : undefined;
        },
      }),
    ],
  };
}
