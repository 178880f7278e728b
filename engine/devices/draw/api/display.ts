import type { EffectName } from "../../../cartridge/effects.ts";
import { EFFECT_NAMES } from "../../../cartridge/effects.ts";
import { native } from "../../../lua/binding/declare.ts";
import { checkNumber, int, omittable, optional, param } from "../../../lua/binding/params.ts";
import type { Library, Param } from "../../../lua/lua.ts";
import { textToNumber } from "../../../lua/numbers.ts";
import { clamp } from "../../../math/clamp.ts";
import type { Drawing } from "../drawing.ts";
import { checkHexColor, colorParam, oneOf, remembering } from "../params.ts";

/** From 0 to 1. True and false are the two ends. */
function amountParam(name: string): Param<number> {
  return param(name, "number|boolean", (value, lua) =>
    typeof value === "boolean" ? Number(value) : clamp(checkNumber(name, value, lua) || 0, 0, 1),
  );
}

export function displayLibrary({ graphics, context }: Drawing): Library {
  const { display } = graphics;
  const asIndex = colorParam(graphics);
  const fromText = remembering(graphics, (text) =>
    textToNumber(text) === undefined
      ? checkHexColor("color", text)
      : graphics.palette.rgb[asIndex.read(text, context.lua)],
  );
  /** Any `#rrggbb` as it is, or the colour that the manifest gives an index. */
  const exactColor = param("color", "number|string", (value, lua) =>
    typeof value === "string" ? fromText(value) : graphics.palette.rgb[asIndex.read(value, lua)],
  );
  return {
    name: "gfx",
    members: [
      native({
        name: "palette",
        doc: 'Shows an index as any "#rrggbb", or as another index, all over the screen. With no colour it restores that index, and with no arguments all of them.',
        example: 'gfx.palette(2, "#ff8040")',
        params: [omittable(colorParam(graphics, "index"), undefined), optional(exactColor)],
        run: (index, rgb) =>
          index === undefined ? display.resetColors() : display.setColor(index, rgb ?? graphics.palette.rgb[index]),
      }),
      native({
        name: "rgb",
        doc: "The red, green and blue that the manifest gives a colour, each from 0 to 255, however it is being shown.",
        example: "local red, green, blue = gfx.rgb(4)\nconsole.log(red, green, blue)",
        params: [asIndex],
        returns: "integer, integer, integer",
        run: (index) => {
          const rgb = graphics.palette.rgb[index];
          return context.lua.results([rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff]);
        },
      }),
      native({
        name: "cycle",
        doc: "Shows the colours from `first` to `last` moved up by a number of places, wrapping round. 0 restores them.",
        example: "function _draw() gfx.cycle(1, 3, tiny.t * 8) end",
        params: [colorParam(graphics, "first"), colorParam(graphics, "last"), int("steps")],
        run: (first, last, steps) => display.cycle(first, last, steps),
      }),
      native({
        name: "fade",
        doc: "Mixes the whole picture with a colour, by default black, by an amount from 0 to 1. It lasts until changed.",
        example: "function _draw() gfx.fade(1 - tiny.t) end",
        params: [omittable(amountParam("amount"), 0), optional(exactColor, 0)],
        run: (amount, rgb) => display.fade(amount, rgb),
      }),
      native({
        name: "effect",
        doc: "Sets the strength of a screen effect, from 0 to 1 (the default). With no arguments, goes back to the manifest's.",
        example: 'gfx.effect("crt")\ngfx.effect("bloom", 0.5)',
        params: [omittable(oneOf<EffectName>("name", EFFECT_NAMES), undefined), optional(amountParam("strength"), 1)],
        run: (name, strength) => (name === undefined ? display.resetEffects() : display.setEffect(name, strength)),
      }),
    ],
  };
}
