// The functions of `gfx` that call back into the game: scoped draw state, and draws in order of depth.

import { callable, native, scripted } from "../../../lua/binding/declare.ts";
import type { HandleType } from "../../../lua/binding/handles.ts";
import { options } from "../../../lua/binding/options.ts";
import { callback, number, rest, table, wrongType } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Visitor } from "../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import type { ColorTable } from "../color-table.ts";
import type { DrawState } from "../draw-state.ts";
import type { Drawing } from "../drawing.ts";
import { checkInt, colorParam, fontParam, patternParam, sheetParam } from "../params.ts";
import { drawStateSchema } from "../state.ts";
import { blendParam } from "./blend.ts";

const STATE_TYPE =
  "{camera: table|false?, clip: table|false?, pal: table|false?, dither: integer?, mode: integer?, sheet: integer|string?, font: integer|string?, blend: string|ColorTable|false?, target: integer|string|false?}";

/** For each key of `gfx.with`'s table, how to put its value into the draw state. */
function stateSetters(drawing: Drawing, tables: HandleType<ColorTable>): Record<string, (value: LuaValue) => void> {
  const { graphics } = drawing;
  const { lua } = drawing.context;
  const [camera, clip, pal] = ["camera", "clip", "pal"].map((name) => table(name));
  const color = colorParam(graphics, "pal");
  const dither = patternParam("dither");
  const sheet = sheetParam("sheet");
  const font = fontParam("font");
  const part = (parts: LuaTable, name: string, position: number): number =>
    checkInt(name, lua.index(parts, name) ?? lua.get(parts, position), lua);
  const swap: Visitor = (to, from) => graphics.state.setRemap(color.read(from, lua), color.read(to, lua));
  const blend = blendParam(drawing, tables, "blend");
  const target = sheetParam("target");
  return {
    // First, since it resets the clip.
    target: (value) => void drawing.selectTarget(value === false ? undefined : target.read(value, lua)),
    blend: (value) => graphics.setBlend(blend.read(value, lua)),
    camera(value): void {
      const at = value === false ? undefined : camera.read(value, lua);
      graphics.state.setCamera(at ? part(at, "x", 1) : 0, at ? part(at, "y", 2) : 0);
    },
    clip(value): void {
      const box = value === false ? undefined : clip.read(value, lua);
      if (!box) graphics.state.resetClip();
      else graphics.state.setClip(part(box, "x", 1), part(box, "y", 2), part(box, "width", 3), part(box, "height", 4));
    },
    pal(value): void {
      if (value === false) graphics.state.resetRemap();
      else lua.each(pal.read(value, lua), swap);
    },
    dither: (value) => graphics.state.setDither(dither.read(value, lua)),
    mode(value): void {
      if (!graphics.enterMode(checkInt("mode", value, lua))) throw new LuaFault("0 to 4 expected", "mode");
    },
    sheet: (value) => drawing.selectSheet(sheet.read(value, lua)),
    font: (value) => drawing.selectFont(font.read(value, lua)),
  };
}

export function scopeLibrary(drawing: Drawing, tables: HandleType<ColorTable>): Library {
  const { queue, graphics } = drawing;
  const { lua } = drawing.context;
  const setters = stateSetters(drawing, tables);
  const keys = Object.keys(setters);
  const state = options("state", keys, STATE_TYPE);
  // Lua holds a token for each saved state, so that one left in an abandoned coroutine is collected.
  const saved = lua.attachment<DrawState>("draw state", drawStateSchema(drawing));
  const newToken = (): LuaTable => {
    const token = lua.newTable();
    saved.set(token, graphics.state.fresh());
    return token;
  };
  const apply = (changes: LuaTable): void => {
    for (const key of keys) {
      const value = lua.index(changes, key);
      if (value !== undefined) setters[key](value);
    }
  };
  return {
    name: "gfx",
    members: [
      scripted({
        name: "with",
        doc: "Calls a function with some of the draw state changed, then puts all of it back. Returns the function's results.",
        example: "gfx.with({camera = {10, 0}, pal = {[2] = 3}}, function()\n  shape.rectf(20, 10, 8, 8, 2)\nend)",
        params: [state, callback("draw"), rest()],
        returns: "any...",
        locates: true,
        helpers: {
          save: callable([table("state"), callback("draw")], () => {
            const token = drawing.spareTokens.pop() ?? newToken();
            saved.get(token)?.copyFrom(graphics.state);
            return token;
          }),
          apply: callable([state], apply),
          restore: callable([table("token")], (token) => {
            graphics.useState(saved.get(token) ?? wrongType("token", "draw state", token, lua));
            drawing.spareTokens.push(token);
          }),
        },
        source: `
          local function finish(token, ...)
            restore(token)
            return ...
          end
          return function(state, draw, ...)
            local token = save(state, draw)
            undoing(restore, token, apply, state)
            return finish(token, undoing(restore, token, draw, ...))
          end`,
      }),
      native({
        name: "queue",
        doc: "Calls a function later, at `gfx.flush`, with these arguments and the present draw state. A greater depth is drawn on top.",
        example: "gfx.queue(40, shape.circlef, 20, 32, 8, 2)\ngfx.queue(36, shape.circlef, 26, 28, 8, 3)\ngfx.flush()",
        params: [number("depth"), callback("draw"), rest()],
        run: (depth, draw, values) => queue.addCall(depth, draw, values),
      }),
      scripted({
        name: "flush",
        doc: "Makes the draws of `gfx.queue` and `spr.queue`, from the least depth to the greatest; equal depths keep their order. The end of `_draw` does this too.",
        example: 'spr.queue(20, 0, 10, 4)\ngfx.flush()\nprint("on top", 8, 8)',
        params: [],
        helpers: {
          begin_flush: callable([], () => queue.beginFlush()),
          next_call: callable([], () => queue.nextCall()),
          next_arguments: callable([], () => lua.results(queue.values)),
        },
        source: `
          return function()
            begin_flush()
            for draw in next_call do draw(next_arguments()) end
          end`,
      }),
    ],
  };
}
