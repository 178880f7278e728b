import { native } from "../../../lua/binding/declare.ts";
import { flag, number, optional, string, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Member } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import { clamp } from "../../../math/clamp.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../controls.ts";
import type { Adjustment } from "../events.ts";
import { MAX_MENU_ITEMS } from "../menu.ts";
import type { Seat } from "../seat.ts";
import { player, refuseInView, seatOf } from "./params.ts";

function readText(name: string, value: LuaValue, lua: Lua): string {
  const text = string(name).read(value, lua);
  lua.spend(text.length);
  return fromLuaString(text);
}

function readItems(list: LuaTable, lua: Lua): string[] {
  const count = lua.keys(list).length;
  if (count > MAX_MENU_ITEMS) throw new LuaFault(`at most ${MAX_MENU_ITEMS} items expected`, "items");
  if (count !== lua.length(list)) throw new LuaFault('a list of texts expected, such as { "Restart" }', "items");
  return Array.from({ length: count }, (_, index) => readText("items", lua.get(list, index + 1), lua));
}

function readTranslations(texts: LuaTable, lua: Lua): [string, string][] {
  return lua.keys(texts).map((key) => {
    const value = lua.get(texts, key);
    if (typeof key !== "string" || typeof value !== "string") {
      throw new LuaFault('English texts and their translations expected, such as { Resume = "Reprendre" }', "texts");
    }
    if (key.includes("%s") && !value.includes("%s")) throw new LuaFault(`"${value}" needs the %s of "${key}"`, "texts");
    return [readText("texts", key, lua), readText("texts", value, lua)];
  });
}

export function menuMembers(context: Context, controls: Controls, adjust: (request: Adjustment) => void): Member[] {
  const { lua } = context;
  const { menu } = controls;
  const screenOf = (playerNumber: number | undefined): Seat => controls.seats.screenOf(seatOf(playerNumber));
  /** A save runs a file's top level again, which must not undo what the player has chosen since. */
  const mayAdjust = (): boolean => {
    refuseInView(context);
    return context.phase !== "rerun";
  };
  return [
    native({
      name: "menu",
      doc: "Sets the game's own items in the pause menu, until the script ends. `ctrl.chosen` tells which one was picked.",
      params: [table("items", "string[]")],
      example: 'ctrl.menu({ "Restart", "Quit to title" })',
      run(items) {
        refuseInView(context);
        menu.items = readItems(items, lua);
      },
    }),
    native({
      name: "chosen",
      doc: "For one tick after an item of `ctrl.menu` was picked: that item, untranslated, and the player at whose screen it was.",
      params: [],
      returns: "string?, integer?",
      example:
        'ctrl.menu({ "Restart" })\nfunction _update()\n  if ctrl.chosen() == "Restart" then tiny.exit(0) end\nend',
      run: () => (menu.chosen === undefined ? undefined : lua.pair(toLuaString(menu.chosen), menu.chooser + 1)),
    }),
    native({
      name: "translate",
      doc: "Puts the pause menu, the on-screen buttons and `ctrl.label` in another language. It replaces the last table, and a text that is left out stays in English.",
      params: [table("texts", "table<string, string>")],
      example: 'ctrl.translate({ Paused = "Pause", Resume = "Reprendre", ["Full screen"] = "Plein écran" })',
      run(texts) {
        refuseInView(context);
        const translations = readTranslations(texts, lua);
        menu.translations.clear();
        for (const [english, translated] of translations) menu.translations.set(english, translated);
      },
    }),
    native({
      name: "volume",
      doc: "The volume in a player's pause menu, from 0 to 1, and 0 while the sound is off. Given a level, it sets that first, and the page keeps it.",
      params: [optional(number("level")), player],
      returns: "number",
      example: 'function _update()\n  if ctrl.pressed("down") then ctrl.volume(ctrl.volume() - 0.1) end\nend',
      run(level, playerNumber) {
        const screen = screenOf(playerNumber);
        if (Number.isNaN(level)) throw new LuaFault("a number from 0 to 1 expected, got nan", "level");
        const volume = clamp(level ?? screen.volume, 0, 1) + 0;
        if (level !== undefined && mayAdjust() && volume !== screen.volume) {
          screen.volume = volume;
          adjust({ player: screen.player, volume });
        }
        return screen.volume;
      },
    }),
    native({
      name: "fullscreen",
      doc: "Whether the game fills a player's screen. Given true or false, it asks for that. Browsers grant it only just after a key, a click or a tap, and the result follows some ticks later.",
      params: [optional(flag("on")), player],
      returns: "boolean",
      example: "function _update()\n  if ctrl.pressed(keys.f) then ctrl.fullscreen(not ctrl.fullscreen()) end\nend",
      run(on, playerNumber) {
        const screen = screenOf(playerNumber);
        if (on !== undefined && mayAdjust() && on !== screen.fullScreen)
          adjust({ player: screen.player, fullScreen: on });
        return screen.fullScreen;
      },
    }),
  ];
}
