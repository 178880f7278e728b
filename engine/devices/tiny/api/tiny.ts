import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import { constant, native } from "../../../lua/binding/declare.ts";
import { readIndexOrName } from "../../../lua/binding/index-or-name.ts";
import { param } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { ScriptControl } from "../script-control.ts";

/** Tiny's number for the web. A headless run says the same, so that it plays as the page does. */
const WEB_PLATFORM = 2;

const script = param("script", "integer|string", (value, lua) => readIndexOrName("script", value, lua));

export function tinyLibrary(context: Context, scripts: ScriptControl): Library {
  return {
    name: "tiny",
    doc: "The game's time, its screen's size, and its scripts.",
    members: [
      constant({
        name: "frame",
        doc: "The ticks that this script has had: 0 in `_init`, 1 in the first `_update`.",
        type: "integer",
        value: () => scripts.time.frame,
      }),
      constant({ name: "t", doc: "This script's time in seconds.", type: "number", value: () => scripts.time.seconds }),
      constant({
        name: "dt",
        doc: "The length of a tick: always 1/60.",
        type: "number",
        value: () => 1 / TICKS_PER_SECOND,
      }),
      constant({
        name: "width",
        doc: "The screen's width in pixels.",
        type: "integer",
        value: () => context.cartridge.manifest.resolution.width,
      }),
      constant({
        name: "height",
        doc: "The screen's height in pixels.",
        type: "integer",
        value: () => context.cartridge.manifest.resolution.height,
      }),
      constant({
        name: "platform",
        doc: "Always 2, Tiny's number for the web.",
        type: "integer",
        value: () => WEB_PLATFORM,
      }),
      native({
        name: "exit",
        doc: "Leaves for an entry of `scripts` in `_tiny.json`, by name or by its index from 0, and does not return. What `_getState` returns is passed to the new script's `_setState`.",
        params: [script],
        example: "function _update()\n  if ctrl.pressed(keys.r) then tiny.exit(0) end\nend",
        run: (which) => scripts.exit(which),
      }),
    ],
  };
}
