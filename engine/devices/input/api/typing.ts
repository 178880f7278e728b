import { native } from "../../../lua/binding/declare.ts";
import { flag, int, optional, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Member } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../controls.ts";
import { editLine } from "../typing.ts";
import { player, refuseInView, seatOf } from "./params.ts";

const DEFAULT_LINE_LIMIT = 80;

export function typingMembers(context: Context, controls: Controls): Member[] {
  const { lua } = context;
  const seatIfGiven = (playerNumber: number | undefined): number | undefined =>
    playerNumber === undefined ? undefined : seatOf(playerNumber);
  return [
    native({
      name: "typed",
      doc: 'The text typed since the last tick, in UTF-8, by one player or by anybody. It follows the layout, with repeat, dead keys, input methods and paste. Backspace gives "\\b", and Enter "\\n".',
      params: [player],
      returns: "string",
      example: 'function _update()\n  if ctrl.typed() == "?" then console.log("help") end\nend',
      run: (playerNumber) => toLuaString(controls.typed(seatIfGiven(playerNumber))),
    }),
    native({
      name: "edit",
      doc: "A line of text after this tick's typing, with at most `limit` characters (80), and whether Enter was typed.",
      params: [string("line"), optional(int("limit"), DEFAULT_LINE_LIMIT), player],
      returns: "string, boolean",
      example:
        'name = ""\nfunction _update()\n  local entered\n  name, entered = ctrl.edit(name, 12)\n  if entered then console.log("Hello, " .. name) end\nend',
      run(before, limit, playerNumber) {
        if (limit < 0) throw new LuaFault("0 or more expected", "limit");
        const typed = controls.typed(seatIfGiven(playerNumber));
        if (typed === "") return lua.pair(before, false);
        lua.spend(before.length * typed.length);
        const { line, entered } = editLine(fromLuaString(before), typed, limit);
        return lua.pair(toLuaString(line), entered);
      },
    }),
    native({
      name: "typing",
      doc: "Starts or ends text entry, for one player or for everybody. While it lasts, a phone shows its keyboard, and letters, digits, Space and Backspace only type: they press no key or button. It ends with the script.",
      params: [{ ...flag("on"), optional: false }, player],
      example: 'ctrl.typing(true)\nfunction _update()\n  if ctrl.typed():find("\\n") then ctrl.typing(false) end\nend',
      run(on, playerNumber) {
        refuseInView(context);
        controls.setTyping(on, seatIfGiven(playerNumber));
      },
    }),
  ];
}
