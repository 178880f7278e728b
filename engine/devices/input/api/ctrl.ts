import { constant, native } from "../../../lua/binding/declare.ts";
import { readIndexOrName } from "../../../lua/binding/index-or-name.ts";
import { options } from "../../../lua/binding/options.ts";
import { field, flag, looseInt, number, optional, param, rest, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Lua, Member, Param } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { type Controls, isPadButton } from "../controls.ts";
import { PAD_BUTTONS, type PadButton, PLAYER_COUNT, type Rumble } from "../events.ts";
import { KEYS } from "../keys.ts";
import type { SwitchState } from "../switches.ts";
import { pointerMembers } from "./pointer.ts";

/** Browsers refuse a longer pulse. */
const MAX_RUMBLE_SECONDS = 5;
const ASCII = /^[ -~]*$/;

function readControl(value: LuaValue, lua: Lua): number | string {
  const which = readIndexOrName("control", value, lua, "key or name");
  return typeof which === "number" || ASCII.test(which) ? which : fromLuaString(which);
}

/** A key's number, or the name of a pad button or of an action. */
const control = param("control", "integer|string", readControl);
/** Checked only where it counts, since Tiny ignores a second argument after a key. */
const player: Param<number> = optional(looseInt("player"), 1);

function seatOf(controls: Controls, playerNumber: number): number {
  if (playerNumber < 1 || playerNumber > PLAYER_COUNT) throw new LuaFault(`1 to ${PLAYER_COUNT} expected`, "player");
  controls.admit(playerNumber - 1);
  return playerNumber - 1;
}

function unknownName(name: string, known: readonly string[]): never {
  throw new LuaFault(toLuaString(`there is no "${name}"; the names are ${known.join(", ")}`));
}

function checkName(controls: Controls, name: string): string {
  return controls.knows(name) ? name : unknownName(name, [...controls.actionNames(), ...PAD_BUTTONS]);
}

function buttonMembers({ lua }: Context, controls: Controls): Member[] {
  const is = (state: SwitchState, which: number | string, playerNumber: number): boolean =>
    typeof which === "number"
      ? controls.isKey(state, which)
      : controls.is(state, checkName(controls, which), seatOf(controls, playerNumber));
  const justPressed = (): LuaValue => {
    const pressed = controls.pressedKeys();
    return pressed.length > 0 && lua.from(pressed);
  };
  return [
    native({
      name: "pressing",
      doc: "Whether a key, a pad button or an action is down. Key 0 is any key. The pad buttons are up, down, left, right, south, east, west, north, l, r and start.",
      params: [control, player],
      returns: "boolean",
      example:
        'x = 0\nfunction _update()\n  if ctrl.pressing(keys.right) or ctrl.pressing("east") then x = x + 1 end\nend',
      run: (which, playerNumber) => is("pressing", which, playerNumber),
    }),
    native({
      name: "pressed",
      doc: "Whether a key, a pad button or an action went down since the last tick. With no argument, the list of keys that did, or false.",
      params: [optional(control), player],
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
      doc: "Names an action, and gives the keys and pad buttons that do it. Players can remap it in the pause menu.",
      params: [string("action"), rest("integer|string")],
      example:
        'ctrl.bind("jump", keys.space, keys.up, "south")\nfunction _update()\n  if ctrl.pressed("jump") then console.log("hop") end\nend',
      run(action, values) {
        const keys: number[] = [];
        const buttons: PadButton[] = [];
        for (const which of values.map((value) => readControl(value, lua))) {
          if (typeof which === "number") keys.push(which);
          else buttons.push(isPadButton(which) ? which : unknownName(which, PAD_BUTTONS));
        }
        controls.bind(fromLuaString(action), keys, buttons);
      },
    }),
    native({
      name: "label",
      doc: 'What to press for a pad button or an action, such as "Z" or "A", on the device that the player used last.',
      params: [string("control"), player],
      returns: "string",
      example: 'function _draw()\n  gfx.cls()\n  print("Press " .. ctrl.label("south"), 8, 8)\nend',
      run: (name, playerNumber) =>
        toLuaString(controls.label(checkName(controls, fromLuaString(name)), seatOf(controls, playerNumber))),
    }),
  ];
}

function padMembers(context: Context, controls: Controls, rumble: (request: Rumble) => void): Member[] {
  const { lua } = context;
  return [
    native({
      name: "stick",
      doc: "A player's stick as a vector of length 0 to 1, with Y up. The d-pad and the direction keys move it too.",
      params: [player],
      returns: "{x: number, y: number}",
      example:
        "x, y = 64, 64\nfunction _update()\n  local stick = ctrl.stick()\n  x, y = x + stick.x, y - stick.y\nend",
      run: (playerNumber) => lua.from(controls.stick(seatOf(controls, playerNumber))),
    }),
    native({
      name: "connected",
      doc: "Whether a gamepad sits at a player's seat.",
      params: [player],
      returns: "boolean",
      example: "console.log(ctrl.connected(2))",
      run: (playerNumber) => controls.isConnected(seatOf(controls, playerNumber)),
    }),
    native({
      name: "rumble",
      doc: "Shakes a player's gamepad, or the phone, with a strength from 0 to 1 and for at most 5 seconds.",
      params: [optional(number("strength"), 1), optional(number("seconds"), 0.15), player],
      example: 'function _update()\n  if ctrl.pressed("south") then ctrl.rumble(0.5, 0.1) end\nend',
      run(strength, seconds, playerNumber) {
        const seat = seatOf(controls, playerNumber);
        if (context.phase === "rerun" || !(strength > 0 && seconds > 0)) return;
        rumble({ player: seat, strength: Math.min(strength, 1), seconds: Math.min(seconds, MAX_RUMBLE_SECONDS) });
      },
    }),
    native({
      name: "options",
      doc: "Turns the on-screen controls or the built-in pause menu off or on.",
      params: [options("options", ["touchPad", "pauseMenu"], "{touchPad?: boolean, pauseMenu?: boolean}")],
      example: "ctrl.options({ touchPad = false })",
      run(options) {
        for (const name of ["touchPad", "pauseMenu"] as const) {
          controls.options[name] = field(lua, options, optional(flag(name), controls.options[name]));
        }
      },
    }),
  ];
}

export const keysLibrary: Library = {
  name: "keys",
  doc: "The numbers of the keys, for `ctrl`. Letters follow the player's layout, and `delete` is Backspace.",
  members: Object.entries(KEYS).map(([name, key]) =>
    constant({ name, doc: `Key ${key}.`, type: "integer", value: () => key }),
  ),
};

export function ctrlLibrary(context: Context, controls: Controls, rumble: (request: Rumble) => void): Library {
  return {
    name: "ctrl",
    doc: "The keyboard, the pointer and up to four pads. Input is fixed for the length of a tick.",
    members: [
      ...buttonMembers(context, controls),
      ...padMembers(context, controls, rumble),
      ...pointerMembers(context, controls),
    ],
  };
}
