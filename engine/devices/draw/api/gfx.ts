import { native } from "../../../lua/binding/declare.ts";
import { argumentCount, int, looseInt, omittable, optional } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import { warningOnce } from "../../warn-once.ts";
import { Mode, SOLID_DITHER } from "../draw-state.ts";
import type { Drawing } from "../drawing.ts";
import { checkInt, colorParam, patternParam, sheetParam, unchecked } from "../params.ts";

export function gfxLibrary({ context, graphics }: Drawing): Library {
  const { lua } = context;
  const warnOnce = warningOnce(context);
  const from = colorParam(graphics, "from");
  const to = colorParam(graphics, "to");
  return {
    name: "gfx",
    doc: "The screen, and the draw state that every draw goes through.",
    members: [
      native({
        name: "cls",
        doc: "Fills the whole screen with a colour, by default the one nearest to black. It ignores the draw state.",
        example: "gfx.cls(2)",
        params: [optional(colorParam(graphics))],
        run: (color) => graphics.clear(color ?? graphics.palette.black),
      }),
      native({
        name: "pset",
        doc: "Draws one pixel.",
        example: "gfx.pset(10, 20, 3)",
        params: [looseInt("x"), looseInt("y"), colorParam(graphics)],
        run: (x, y, color) => graphics.plot(x - graphics.state.cameraX, y - graphics.state.cameraY, color),
      }),
      native({
        name: "pget",
        doc: "The colour on screen at a point, or at the nearest edge. The camera does not apply.",
        example: "local color = gfx.pget(10, 20)",
        params: [int("x"), int("y")],
        returns: "integer",
        run: (x, y) => {
          if (graphics.hidesFrames && graphics.target === graphics.screen) {
            warnOnce("online, gfx.pget in a tick does not see what _draw(alpha) drew; use a plain _draw()");
          }
          return graphics.read(x, y);
        },
      }),
      native({
        name: "camera",
        doc: "Sets the position that is subtracted from every draw, and returns the previous one.",
        example: "gfx.camera(100, 0)\nshape.rectf(110, 10, 8, 8, 2)\ngfx.camera()",
        params: [
          { ...looseInt("x"), optional: true },
          { ...looseInt("y"), optional: true },
        ],
        returns: "{x: integer, y: integer}",
        run: (x, y) => {
          const previous = lua.newTable();
          lua.set(previous, "x", graphics.state.cameraX);
          lua.set(previous, "y", graphics.state.cameraY);
          graphics.state.setCamera(x, y);
          return previous;
        },
      }),
      native({
        name: "clip",
        doc: "Keeps drawing within a rectangle of the screen. With fewer than four arguments, allows all of it again.",
        example: "gfx.clip(8, 8, 32, 32)\nshape.circlef(8, 8, 20, 2)\ngfx.clip()",
        params: [
          unchecked(int("x")),
          unchecked(int("y")),
          unchecked(int("width")),
          unchecked(int("height")),
          argumentCount,
        ],
        run: (x, y, width, height, count) => {
          const { state } = graphics;
          if (count < 4) return state.resetClip();
          const left = checkInt("x", x, lua);
          const top = checkInt("y", y, lua);
          return state.setClip(left, top, checkInt("width", width, lua), checkInt("height", height, lua));
        },
      }),
      native({
        name: "dither",
        doc: "Draws only where a 4 x 4 pattern has a 1; the lowest bit is the top left. Returns the previous pattern.",
        example: "gfx.dither(0xA5A5)\nshape.rectf(0, 0, 32, 32, 2)\ngfx.dither()",
        params: [omittable(patternParam("pattern"), SOLID_DITHER)],
        returns: "integer",
        run: (pattern) => {
          const previous = graphics.state.dither;
          graphics.state.setDither(pattern);
          return previous;
        },
      }),
      native({
        name: "pal",
        doc: "Draws one colour as another from now on. With fewer than two arguments, undoes every such swap.",
        example: "gfx.pal(2, 3)\nspr.draw(0, 10, 10)\ngfx.pal()",
        params: [unchecked(from), unchecked(to), argumentCount],
        run: (a, b, count) =>
          count < 2 ? graphics.state.resetRemap() : graphics.state.setRemap(from.read(a, lua), to.read(b, lua)),
      }),
      native({
        name: "draw_mode",
        doc: "0 paints, 1 erases, 2 draws a new stencil, 3 paints inside it and 4 outside. Returns the previous mode.",
        example:
          "gfx.draw_mode(2)\nshape.circlef(32, 32, 20, 1)\ngfx.draw_mode(4)\nshape.rectf(0, 0, 64, 64, 1)\ngfx.draw_mode()",
        params: [omittable(int("mode"), Mode.paint)],
        returns: "integer?",
        run: (mode) => {
          const previous = graphics.state.mode;
          return graphics.enterMode(mode) ? previous : undefined;
        },
      }),
      native({
        name: "to_sheet",
        doc: "Copies the screen into the sprite sheet of this number or name, or a new one for -1. Returns its number.",
        example: 'spr.sheet(gfx.to_sheet("backdrop"))\nspr.sdraw(4, 4)',
        params: [sheetParam("which")],
        returns: "integer",
        run: (which) => {
          graphics.spend(graphics.target.pixels.length);
          return graphics.sheets.capture(graphics.target, which);
        },
      }),
    ],
  };
}
