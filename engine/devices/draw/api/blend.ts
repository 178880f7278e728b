// The functions of `gfx` for light and translucency.
import { callable, native, scripted } from "../../../lua/binding/declare.ts";
import { HandleType } from "../../../lua/binding/handles.ts";
import { itemsOf } from "../../../lua/binding/lists.ts";
import { callback, int, number, optional, param, table } from "../../../lua/binding/params.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { clamp } from "../../../math/clamp.ts";
import { ColorTable, mixing, READY_TABLES, ROW_BITS } from "../color-table.ts";
import type { Drawing } from "../drawing.ts";
import { colorParam, oneOf, sheetParam } from "../params.ts";
import { colorTableSchema } from "../state.ts";

const COLOR_TABLE = `
return function(rule)
  local results, count, last = {}, 0, last_color(rule)
  for drawn = 1, last do
    for under = 0, last do
      count = count + 1
      results[count] = rule(drawn, under) or under
    end
  end
  return finish(results)
end`;

export function colorTableHandles(drawing: Drawing): HandleType<ColorTable> {
  return new HandleType(drawing.context.lua, {
    name: "ColorTable",
    doc: "What each colour that is drawn makes of each colour under it. `gfx.color_table` makes one, and `gfx.blend` uses it.",
    state: colorTableSchema(drawing),
  });
}

/** A ready table's name or a game's own table. Nil and false are none. */
export function blendParam(
  drawing: Drawing,
  handles: HandleType<ColorTable>,
  name: string,
): Param<ColorTable | undefined> {
  const ready = oneOf(name, READY_TABLES);
  const read: Param<ColorTable | undefined>["read"] = (value, lua) =>
    value === undefined || value === false
      ? undefined
      : (handles.unwrap(value) ?? drawing.readyTables.get(ready.read(value, lua)));
  return { ...param(name, `${ready.type}|ColorTable`, read), optional: true };
}

export function blendLibrary(drawing: Drawing, handles: HandleType<ColorTable>): Library {
  const { graphics } = drawing;
  const { lua } = drawing.context;
  const result = colorParam(graphics, "rule");
  return {
    name: "gfx",
    handles: [handles],
    members: [
      native({
        name: "blend",
        doc: 'Draws through a colour table from now on. "shade" multiplies what is there by the colour drawn, "light" adds it, "tint" gives it that hue, "half" mixes the two, and "brighter" keeps the brighter. With nil, draws plainly again.',
        example: 'gfx.blend("half")\nshape.rectf(8, 8, 40, 20, 1)\ngfx.blend()',
        params: [blendParam(drawing, handles, "table")],
        run: (which) => graphics.setBlend(which),
      }),
      scripted({
        name: "color_table",
        doc: "Makes a colour table for `gfx.blend`. It calls `rule(drawn, under)` once for each pair of indexes, which returns the resulting colour, or nil to leave `under`. Make it once, and keep it.",
        example:
          "local glass = gfx.color_table(function(drawn, under) return gfx.mix(under, drawn, 0.25) end)\ngfx.blend(glass)",
        params: [callback("rule")],
        returns: "ColorTable",
        source: COLOR_TABLE,
        helpers: {
          last_color: callable([callback("rule")], () => graphics.palette.size - 1),
          finish: callable([table("results")], (results) => {
            const source = Uint8Array.from(itemsOf(lua, results), (color) => result.read(color, lua));
            return handles.wrap(new ColorTable(source), source.length + (graphics.palette.size << ROW_BITS));
          }),
        },
      }),
      native({
        name: "mix",
        doc: "The index nearest to a mix of two colours: `from` at 0, `to` at 1, and by default halfway.",
        example: "local dimmed = gfx.mix(8, 1, 0.4)",
        params: [colorParam(graphics, "from"), colorParam(graphics, "to"), optional(number("share"), 0.5)],
        returns: "integer",
        run: (from, to, share) => {
          lua.spend(graphics.palette.size);
          return mixing(graphics.palette, clamp(share || 0, 0, 1))(to, from);
        },
      }),
      native({
        name: "target",
        doc: "Draws into the sprite sheet of this number or name, which is made if there is none, as large as the screen unless you say. With nil, draws on the screen again, as does each new tick and frame. It resets the clip, and returns the sheet's number.",
        example:
          'local badge = gfx.target("badge", 16, 16)\nshape.circlef(8, 8, 6, 9)\ngfx.target()\nspr.sheet(badge)\nspr.sdraw(20, 20)',
        params: [optional(sheetParam("which")), optional(int("width")), optional(int("height"))],
        returns: "integer?",
        run: (which, width, height) =>
          drawing.selectTarget(which, width === undefined ? undefined : { width, height: height ?? width }),
      }),
    ],
  };
}
