import { native } from "../../../lua/binding/declare.ts";
import { int, omittable, optional, rest, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Member } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { type Action, isPadButton } from "../actions.ts";
import type { Controls } from "../controls.ts";
import { PAD_BUTTONS, type PadButton, PLAYER_COUNT } from "../events.ts";
import type { SwitchState } from "../switches.ts";
import { control, player, readControl, refuseInView, seatOf, seatOrAnybody, unknownName } from "./params.ts";

function checkName(controls: Controls, name: string): string {
  return controls.knows(name) ? name : unknownName(name, [...controls.actions.keys(), ...PAD_BUTTONS]);
}

function readKeyList(list: LuaTable, lua: Lua): number[] {
  // Every index is read, since a misspelt name in `keys` leaves a hole.
  return lua.keys(list).map((_, index) => {
    const key = readControl(lua.get(list, index + 1), lua);
    if (typeof key === "number") return key;
    throw new LuaFault(toLuaString(`a player's list holds only keys, such as keys.w, and "${key}" is none`));
  });
}

function readAction(values: LuaValue[], lua: Lua): Action {
  const lists = values.filter((value) => lua.isTable(value)).map((list) => readKeyList(list, lua));
  if (lists.length > PLAYER_COUNT) throw new LuaFault(`at most ${PLAYER_COUNT} lists of keys expected`);
  const [first = [], ...others] = lists;
  const buttons: PadButton[] = [];
  for (const which of values.filter((value) => !lua.isTable(value)).map((value) => readControl(value, lua))) {
    if (typeof which === "number") first.push(which);
    else buttons.push(isPadButton(which) ? which : unknownName(which, PAD_BUTTONS));
  }
  return { keys: [first, ...others], buttons };
}

export function buttonMembers(context: Context, controls: Controls): Member[] {
  const { lua } = context;
  const is = (state: SwitchState, which: number | string, playerNumber: number | undefined): boolean =>
    typeof which === "number"
      ? controls.isKey(state, which, seatOrAnybody(playerNumber))
      : controls.is(state, checkName(controls, which), seatOf(playerNumber));
  const justPressed = (): LuaValue => {
    const pressed = controls.pressedKeys();
    return pressed.length > 0 && lua.from(pressed);
  };
  return [
    native({
      name: "pressing",
      doc: "Whether a key, a pad button or an action is down. Key 0 is any key. The pad buttons are up, down, left, right, south, east, west, north, l, r and start. Without a player, a key is anybody's, and a button or an action is player 1's.",
      params: [control, player],
      returns: "boolean",
      example:
        'x = 0\nfunction _update()\n  if ctrl.pressing(keys.right) or ctrl.pressing("east") then x = x + 1 end\nend',
      run: (which, playerNumber) => is("pressing", which, playerNumber),
    }),
    native({
      name: "pressed",
      doc: "Whether a key, a pad button or an action went down since the last tick. With no argument, the list of keys that did, or false.",
      params: [omittable(control, undefined), player],
      returns: "boolean|integer[]",
      example: 'function _update()\n  if ctrl.pressed(keys.space) then console.log("jump") end\nend',
      run: (which, playerNumber) => (which === undefined ? justPressed() : is("pressed", which, playerNumber)),
    }),
    native({
      name: "released",
      doc: "Whether a key, a pad button or an action came up since the last tick.",
      params: [control, player],
      returns: "boolean",
      example: 'function _update()\n  if ctrl.released("south") then console.log("cut the jump short") end\nend',
      run: (which, playerNumber) => is("released", which, playerNumber),
    }),
    native({
      name: "bind",
      doc: "Names an action, and gives the keys and pad buttons that do it. Keys are player 1's, unless they come in lists, one for each player at the keyboard. Players can remap it in the pause menu.",
      params: [string("action"), rest("integer|string|integer[]")],
      example:
        'ctrl.bind("jump", keys.space, keys.up, "south")\nctrl.bind("fire", "west", { keys.m }, { keys.q })\nfunction _update()\n  if ctrl.pressed("jump") then console.log("hop") end\nend',
      run(action, values) {
        refuseInView(context);
        controls.bind(fromLuaString(action), readAction(values, lua));
      },
    }),
    native({
      name: "players",
      doc: "Says how many players share the keyboard, until it is called again, and gives that number. A game that never says has one, or two once its script asks about a second player's buttons.",
      params: [optional(int("count"))],
      returns: "integer",
      example: 'ctrl.players(2)\nconsole.log(ctrl.label("up", 1), ctrl.label("up", 2))',
      run(count) {
        const { seats } = controls;
        if (count === undefined) return seats.declaredTypists ?? seats.typistsWith(0);
        refuseInView(context);
        if (count < 1 || count > PLAYER_COUNT) throw new LuaFault(`1 to ${PLAYER_COUNT} expected`, "count");
        seats.declaredTypists = count;
        return count;
      },
    }),
    native({
      name: "label",
      doc: 'What to press for a pad button or an action, such as "Z" or "A", on the device that the player used last.',
      params: [string("control"), player],
      returns: "string",
      example: 'function _draw()\n  gfx.cls()\n  print("Press " .. ctrl.label("south"), 8, 8)\nend',
      run: (name, playerNumber) =>
        toLuaString(controls.label(checkName(controls, fromLuaString(name)), seatOf(playerNumber))),
    }),
  ];
}
