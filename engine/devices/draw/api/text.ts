import { native } from "../../../lua/binding/declare.ts";
import { options } from "../../../lua/binding/options.ts";
import { any, argumentCount, field, int, omittable, optional, param, string } from "../../../lua/binding/params.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { rawToString } from "../../../lua/text.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { Drawing } from "../drawing.ts";
import { Paragraph, type TextStyle } from "../paragraph.ts";
import { checkInt, colorParam, fontParam, oneOf, unchecked } from "../params.ts";
import { printText, textWidth } from "../text.ts";

/** The share of the text's size that lies before the point where it is drawn. */
const ANCHORS = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };
type Anchor = keyof typeof ANCHORS;
const STYLE_TYPE =
  '{color: number|string?, align: "left"|"center"|"right"?, valign: "top"|"middle"|"bottom"?, width: integer?, outline: number|string?, shadow: number|string?, scale: integer?, spacing: integer?}';

/** Every call gets the same object, filled in afresh. */
function styleParam({ graphics }: Drawing): Param<TextStyle> {
  const fields = {
    color: optional(colorParam(graphics)),
    outline: optional(colorParam(graphics, "outline"), 0),
    shadow: optional(colorParam(graphics, "shadow"), 0),
    align: optional(oneOf<Anchor>("align", ["left", "center", "right"]), "left"),
    valign: optional(oneOf<Anchor>("valign", ["top", "middle", "bottom"]), "top"),
    width: optional(int("width"), Number.POSITIVE_INFINITY),
    scale: optional(int("scale"), 1),
    spacing: optional(int("spacing"), 0),
  };
  const given = options("style", Object.keys(fields));
  const style: TextStyle = { color: 0, outline: 0, shadow: 0, align: 0, valign: 0, width: 0, scale: 1, spacing: 0 };
  let noOptions: LuaTable | undefined;
  const read: Param<TextStyle>["read"] = (value, lua) => {
    noOptions ??= lua.newTable();
    const chosen = given.read(value ?? noOptions, lua);
    style.color = field(lua, chosen, fields.color) ?? graphics.palette.white;
    style.outline = field(lua, chosen, fields.outline);
    style.shadow = field(lua, chosen, fields.shadow);
    style.align = ANCHORS[field(lua, chosen, fields.align)];
    style.valign = ANCHORS[field(lua, chosen, fields.valign)];
    style.width = field(lua, chosen, fields.width);
    style.scale = Math.max(field(lua, chosen, fields.scale), 1);
    style.spacing = field(lua, chosen, fields.spacing);
    return style;
  };
  return { ...param("style", STYLE_TYPE, read), optional: true };
}

export function textLibrary(drawing: Drawing): Library {
  const { graphics } = drawing;
  const paragraph = new Paragraph(graphics);
  const style = styleParam(drawing);
  const [x, y] = ["x", "y"].map((name) => optional(int(name), 0));
  return {
    name: "text",
    doc: "Text in the built-in font or one of the manifest's.",
    members: [
      native({
        name: "print",
        doc: "Draws text in the current font with its top left at a point, by default in white.",
        example: 'text.print("Hello", 4, 4, 2)',
        params: [string("text"), x, y, optional(colorParam(graphics))],
        run: (text, left, top, color) =>
          printText(graphics, drawing.font, text, left, top, color ?? graphics.palette.white),
      }),
      native({
        name: "draw",
        doc: "Draws text in the current font, aligned to a point, wrapped to a `width`, scaled, and with an outline or a shadow.",
        example: 'text.draw("Game over", 32, 32, {align = "center", valign = "middle", color = 2, outline = 1})',
        params: [string("text"), x, y, style],
        run: (text, atX, atY, look) => paragraph.draw(drawing.font, text, atX, atY, look),
      }),
      native({
        name: "size",
        doc: "The width and height that `text.draw` gives text in this style, without its outline and shadow.",
        example: 'local width, height = text.size("A few words to wrap", {width = 40})',
        params: [string("text"), style],
        returns: "integer, integer",
        run: (text, look) => {
          paragraph.measure(drawing.font, text, look);
          return drawing.context.lua.pair(paragraph.width, paragraph.height);
        },
      }),
      native({
        name: "width",
        doc: "The width of the widest line of a text in the current font.",
        example: 'local width = text.width("Hello")',
        params: [string("text")],
        returns: "integer",
        run: (text) => {
          drawing.context.lua.spend(text.length);
          return textWidth(drawing.font, text);
        },
      }),
      native({
        name: "font",
        doc: "Picks the current font by its name or its position in `fonts`, from 0. With nil, picks the built-in font.",
        example: 'text.font(0)\ntext.print("Title", 4, 4)\ntext.font()',
        params: [fontParam("which")],
        locates: true,
        run: (which) => drawing.selectFont(which),
      }),
    ],
  };
}

export function printLibrary({ context: { lua }, graphics, builtInFont }: Drawing): Library {
  return {
    name: "_G",
    members: [
      native({
        name: "print",
        doc: "Draws any value on the screen in the built-in font, by default at the top left and in white. To log, use `console.log`.",
        example: 'print("Score: " .. 10, 4, 4, 2)',
        params: [
          any("value"),
          unchecked(int("x")),
          unchecked(int("y")),
          omittable(colorParam(graphics), undefined),
          argumentCount,
        ],
        run: (value, x, y, color, count) => {
          const left = count < 3 ? 0 : checkInt("x", x, lua);
          const top = count < 3 ? 0 : checkInt("y", y, lua);
          printText(graphics, builtInFont, rawToString(lua, value), left, top, color ?? graphics.palette.white);
        },
      }),
    ],
  };
}
