import { MAX_COORDINATE } from "../../../cartridge/limits.ts";
import { native } from "../../../lua/binding/declare.ts";
import { number, optional, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { Cameras } from "../cameras.ts";
import { between, camerasOfPane, extent, paneNumber } from "../params.ts";
import { Rect } from "../rect.ts";
import { MAX_PANES } from "../rig.ts";
import type { Smoother } from "./smoother.ts";

export function cam2dLibrary(lua: Lua, cameras: Cameras): Library {
  return {
    name: "cam2d",
    doc: "A camera that follows something through a 2D level. Each pane has its own.",
    members: [
      native({
        name: "follow",
        doc: "Eases the camera toward having a point in the middle, and scrolls what is drawn next. Call it in every `_draw`. Returns the point of the level at the top left corner.",
        example:
          "function _draw()\n  gfx.cls()\n  cam2d.follow(tiny.t * 20, 0)\n  shape.circlef(tiny.t * 20, 0, 4, 8)\nend",
        params: [number("x"), number("y")],
        returns: "integer, integer",
        run: (x, y) => {
          const camera = cameras.change(() => cameras.follow(x, y));
          return lua.pair(camera.left, camera.top);
        },
      }),
      native({
        name: "bounds",
        doc: "Keeps every 2D camera inside a rectangle of the level. With no arguments, frees them.",
        example: "cam2d.bounds(0, 0, 1024, 256)",
        params: [
          optional(between("x", -MAX_COORDINATE, MAX_COORDINATE)),
          optional(between("y", -MAX_COORDINATE, MAX_COORDINATE)),
          optional(extent("width")),
          optional(extent("height")),
        ],
        run: (x, y, width, height) => {
          const isWhole = x !== undefined && y !== undefined && width !== undefined && height !== undefined;
          if (x !== undefined && !isWhole) {
            throw new LuaFault("x, y, width and height expected, or no arguments");
          }
          cameras.change(() => {
            cameras.rig.bounds = isWhole ? (cameras.rig.bounds ?? new Rect()).set(x, y, width, height) : undefined;
          });
        },
      }),
      native({
        name: "cut",
        doc: "Makes the next `follow` jump instead of easing, in one pane or in all.",
        example: "cam2d.cut()",
        params: [paneNumber],
        run: (pane) =>
          cameras.change(() => {
            for (const camera of camerasOfPane(cameras.rig.flat, pane)) camera.cut();
          }),
      }),
      native({
        name: "shake",
        doc: "Jolts the camera by up to this many pixels, for a fifth of a second, in one pane or in all.",
        example: "cam2d.shake(4)",
        params: [number("pixels"), paneNumber],
        run: (pixels, pane) =>
          cameras.change(() => {
            for (const camera of camerasOfPane(cameras.rig.flat, pane)) camera.shake.start(cameras.time, pixels);
          }),
      }),
    ],
  };
}

export function paneLibrary(lua: Lua, cameras: Cameras): Library {
  return {
    name: "gfx",
    members: [
      native({
        name: "pane",
        doc: "Splits the screen into 1 to 4 panes and draws in one of them: it sets the clip, puts (0, 0) at the pane's corner and takes up the pane's cameras. With no arguments it goes back to the whole screen. Returns the width and height.",
        example: "for i = 1, 2 do\n  local w, h = gfx.pane(i, 2)\n  shape.rectf(0, 0, w, h, i + 1)\nend\ngfx.pane()",
        params: [optional(between("pane", 1, MAX_PANES), 1), optional(between("count", 1, MAX_PANES), 1)],
        returns: "integer, integer",
        run: (pane, count) => {
          if (pane > count) throw new LuaFault(`there is no pane ${pane} of ${count}`);
          const { width, height } = cameras.select((pane | 0) - 1, count | 0);
          return lua.pair(width, height);
        },
      }),
    ],
  };
}

export function smoothingLibrary(context: Context, forTicks: Smoother, forFrames: Smoother): Library {
  const { lua } = context;
  // Results, reused so that a call allocates nothing.
  const flat = [0, 0];
  const placed = [0, 0, 0, 0, 0, 0];
  return {
    name: "juice",
    members: [
      native({
        name: "smooth",
        doc: "For `_draw(alpha)`: a table's `x` and `y` part of the way from the tick before to this one. If it has a `z`, also gives `z`, `yaw`, `pitch` and `roll`, turning the short way round.",
        example:
          "local ball = { x = 0, y = 20 }\nfunction _update() ball.x = ball.x + 1 end\nfunction _draw(alpha)\n  local x, y = juice.smooth(ball, alpha)\n  shape.circlef(x, y, 3, 8)\nend",
        params: [table("thing"), optional(number("alpha"), 1)],
        returns: "number, number, number?, number?, number?, number?",
        run: (thing, alpha) => {
          const smoother = context.phase === "tick" ? forTicks : forFrames;
          if (lua.index(thing, "z") !== undefined) return lua.results(smoother.between(thing, alpha, placed));
          smoother.between(thing, alpha, flat);
          return lua.pair(flat[0], flat[1]);
        },
      }),
      native({
        name: "snap",
        doc: "Says that a table has jumped in this tick, so that `smooth` does not slide it there.",
        example: "local hero = { x = 0, y = 0 }\nhero.x = 500\njuice.snap(hero)",
        params: [table("thing")],
        run: (thing) => {
          if (context.phase === "tick") forTicks.snap(thing);
          forFrames.snap(thing);
        },
      }),
    ],
  };
}
