import { native } from "../../../lua/binding/declare.ts";
import { number, optional } from "../../../lua/binding/params.ts";
import type { Member } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../controls.ts";
import type { Rumble } from "../events.ts";
import { player, seatOf } from "./params.ts";

/** Browsers refuse a longer pulse. */
const MAX_RUMBLE_SECONDS = 5;

export function padMembers(context: Context, controls: Controls, rumble: (request: Rumble) => void): Member[] {
  const { lua } = context;
  return [
    native({
      name: "stick",
      doc: "A player's stick as a vector of length 0 to 1, with Y up. The d-pad and the direction keys move it too.",
      params: [player],
      returns: "{x: number, y: number}",
      example:
        "x, y = 64, 64\nfunction _update()\n  local stick = ctrl.stick()\n  x, y = x + stick.x, y - stick.y\nend",
      run: (playerNumber) => lua.from(controls.stick(seatOf(playerNumber))),
    }),
    native({
      name: "connected",
      doc: "Whether a gamepad, a phone or an online player has a player's seat.",
      params: [player],
      returns: "boolean",
      example: "console.log(ctrl.connected(2))",
      run: (playerNumber) => controls.isConnected(seatOf(playerNumber)),
    }),
    native({
      name: "device",
      doc: 'What a player used last: "keyboard", "gamepad" or "touch". It is nil for a seat that nothing reaches.',
      params: [player],
      returns: "string?",
      example:
        'function _draw()\n  gfx.cls()\n  print(ctrl.device() == "touch" and "Tap a card" or "Click a card", 8, 8)\nend',
      run: (playerNumber) => controls.device(seatOf(playerNumber)),
    }),
    native({
      name: "rumble",
      doc: "Shakes a player's gamepad, or the phone, with a strength from 0 to 1 and for at most 5 seconds.",
      params: [optional(number("strength"), 1), optional(number("seconds"), 0.15), player],
      example: 'function _update()\n  if ctrl.pressed("south") then ctrl.rumble(0.5, 0.1) end\nend',
      run(strength, seconds, playerNumber) {
        const seat = seatOf(playerNumber);
        controls.mention(seat);
        if (context.phase === "rerun" || !(strength > 0 && seconds > 0)) return;
        rumble({ player: seat, strength: Math.min(strength, 1), seconds: Math.min(seconds, MAX_RUMBLE_SECONDS) });
      },
    }),
  ];
}
