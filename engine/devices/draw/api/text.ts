import { native } from "../../../lua/binding/declare.ts";
import { options } from "../../../lua/binding/options.ts";
import {
  any,
  argumentCount,
  field,
  int,
  omittable,
  optional,
  param,
  string,
  table,
} from "../../../lua/binding/params.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { rawToString } from "../../../lua/text.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { Drawing } from "../drawing.ts";
import { checkInt, colorParam, fontParam, oneOf, unchecked } from "../params.ts";
import { type MarkedText, markedSlices, parseMarkup } from "../text/markup.ts";
import { NO_RUNS, Paragraph, type TextStyle } from "../text/paragraph.ts";
import { characterCount, printText, textWidth } from "../text/print.ts";

/** The share of the text's size that lies before the point where it is drawn. */
const ANCHORS = { left: 0, top: 0, center: 0.5, middle: 0.5, right: 1, bottom: 1 };
type Anchor = keyof typeof ANCHORS;
/** For each byte, in the units of `Lua.spend`. */
const MARKUP_WORK = 16;
const STYLE_TYPE =
  '{color: number|string?, align: "left"|"center"|"right"?, valign: "top"|"middle"|"bottom"?, width: integer?, outline: number|string?, shadow: number|string?, scale: integer?, spacing: integer?, reveal: number?, colors: table<string, number|string>?}';

interface Style extends TextStyle {
  /** The names that are tags, with their colours. */
  colors: LuaTable | undefined;
}

/** Every call gets the same object, filled in afresh. */
function styleParam({ graphics }: Drawing): Param<Style> {
  const fields = {
    color: optional(colorParam(graphics)),
    outline: optional(colorParam(graphics, "outline"), 0),
    shadow: optional(colorParam(graphics, "shadow"), 0),
    align: optional(oneOf<Anchor>("align", ["left", "center", "right"]), "left"),
    valign: optional(oneOf<Anchor>("valign", ["top", "middle", "bottom"]), "top"),
    width: optional(int("width"), Number.POSITIVE_INFINITY),
    scale: optional(int("scale"), 1),
    spacing: optional(int("spacing"), 0),
    reveal: optional(int("reveal"), Number.POSITIVE_INFINITY),
    colors: optional(table("colors")),
  };
  const given = options("style", Object.keys(fields));
  const style: Style = {
    color: 0,
    outline: 0,
    shadow: 0,
    align: 0,
    valign: 0,
    width: 0,
    scale: 1,
    spacing: 0,
    reveal: 0,
    colors: undefined,
  };
  let noOptions: LuaTable | undefined;
  const read: Param<Style>["read"] = (value, lua) => {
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
    style.reveal = field(lua, chosen, fields.reveal);
    style.colors = field(lua, chosen, fields.colors);
    return style;
  };
  return { ...param("style", STYLE_TYPE, read), optional: true };
}

export function textLibrary(drawing: Drawing): Library {
  const { graphics } = drawing;
  const { lua } = drawing.context;
  const paragraph = new Paragraph(graphics);
  const style = styleParam(drawing);
  const [x, y] = ["x", "y"].map((name) => optional(int(name), 0));
  const tagColor = colorParam(graphics, "colors");
  // Reused, so that plain text allocates nothing.
  const plain: MarkedText = { text: "", runs: NO_RUNS };
  const marked = (text: string, { colors }: Style): MarkedText => {
    plain.text = text;
    if (!colors) return plain;
    lua.spend(text.length * MARKUP_WORK);
    return parseMarkup(text, (name) => {
      const color = lua.get(colors, name);
      return color === undefined ? undefined : tagColor.read(color, lua);
    });
  };
  return {
    name: "text",
    doc: 'Text in the font "mote", in the tiny one of `print`, or in one of the manifest\'s.',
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
        doc: "Draws text in the current font, aligned to a point, wrapped to a `width`, scaled, and with an outline or a shadow. `colors = {gold = 11}` colours `[gold]words[/]` in it. `reveal` draws only that many characters, and the result is whether that was all.",
        example: 'text.draw("Game over", 32, 32, {align = "center", valign = "middle", color = 2, outline = 1})',
        params: [string("text"), x, y, style],
        returns: "boolean",
        run: (text, atX, atY, look) => paragraph.draw(drawing.font, marked(text, look), atX, atY, look),
      }),
      native({
        name: "size",
        doc: "The width and height that `text.draw` gives text in this style, without its outline and shadow.",
        example: 'local width, height = text.size("A few words to wrap", {width = 40})',
        params: [string("text"), style],
        returns: "integer, integer",
        run: (text, look) => {
          paragraph.measure(drawing.font, marked(text, look).text, look);
          return lua.pair(paragraph.width, paragraph.height);
        },
      }),
      native({
        name: "lines",
        doc: "The lines into which `text.draw` wraps text in this style, as a list. Each has the colour tags that it needs to be drawn alone.",
        example: 'local lines = text.lines("A few words to wrap", {width = 40})\nassert(lines[1] == "A few")',
        params: [string("text"), style],
        returns: "string[]",
        run: (text, look) => {
          const whole = marked(text, look);
          return lua.from(markedSlices(whole, paragraph.lines(drawing.font, whole.text, look)));
        },
      }),
      native({
        name: "length",
        doc: "How many characters a text has, without the colour tags of this style: the `reveal` that shows all of it.",
        example: 'assert(text.length("[gold]Zoë[/]", {colors = {gold = 11}}) == 3)',
        params: [string("text"), style],
        returns: "integer",
        run: (text, look) => {
          lua.spend(text.length);
          return characterCount(marked(text, look).text);
        },
      }),
      native({
        name: "width",
        doc: "The width of the widest line of a text in the current font.",
        example: 'local width = text.width("Hello")',
        params: [string("text")],
        returns: "integer",
        run: (text) => {
          lua.spend(text.length);
          return textWidth(drawing.font, text);
        },
      }),
      native({
        name: "font",
        doc: 'Picks the current font: "mote", or one in `fonts` by its name or its position from 0. With nil, picks the tiny one of `print`.',
        example: 'text.font("mote")\ntext.print("Title", 4, 4)\ntext.font()',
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
