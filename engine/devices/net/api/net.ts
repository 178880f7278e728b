import { native } from "../../../lua/binding/declare.ts";
import { number, optional, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../../input/controls.ts";
import type { NetHost, NetRequest } from "../session.ts";

/** Longer than any code, however it is spaced. */
const LONGEST_TYPED_CODE = 128;

export function netLibrary(context: Context, { seats }: Controls, host: NetHost): Library {
  const ask = (wanted: NetRequest): void => {
    if (context.phase !== "rerun") host.net?.(wanted);
  };
  const inView = <T>(answer: () => T): T => {
    if (context.phase !== "tick") return answer();
    throw new LuaFault("every screen plays the same ticks, so only _draw(alpha) may ask this");
  };
  const seated = (): number[] =>
    seats.all
      .filter(({ player, attached, pad }) => attached || (seats.room === undefined && (player === 0 || pad.connected)))
      .map(({ player }) => player);
  const numbered = (players: readonly number[]): number[] => players.map((player) => player + 1).sort((a, b) => a - b);
  const square = [number("x"), number("y"), number("size")] as const;
  return {
    name: "net",
    doc: "Lobbies and views, for online play and for phones as controllers. A game needs none of this: the pause menu does the same.",
    members: [
      native({
        name: "host",
        doc: "Opens a room, as Play online in the pause menu does. `net.code` gives its code once it is open. In a room, or where the game cannot go online, it does nothing.",
        params: [],
        example: 'function _update()\n  if ctrl.pressed("north") then net.host() end\nend',
        run: () => ask({ kind: "host" }),
      }),
      native({
        name: "join",
        doc: "Leaves this game for the one in a room. Without a code, it asks the player for one. In a room, or where the game cannot go online, it does nothing.",
        params: [optional(string("code"))],
        example: 'function _update()\n  if ctrl.pressed("west") then net.join() end\nend',
        run: (code) => ask({ kind: "join", code: code && fromLuaString(code.slice(0, LONGEST_TYPED_CODE)) }),
      }),
      native({
        name: "code",
        doc: "The room's code, or nil while the game is not online.",
        params: [],
        returns: "string?",
        example: 'function _draw()\n  gfx.cls()\n  print(net.code() or "offline", 8, 8)\nend',
        run: () => seats.room && toLuaString(seats.room),
      }),
      native({
        name: "players",
        doc: "The numbers of the players who are seated, in order. Offline, those are player 1 and whoever has a gamepad or a phone.",
        params: [],
        returns: "integer[]",
        example: "assert(#net.players() == 1)",
        run: () => context.lua.from(numbered(seated())),
      }),
      native({
        name: "here",
        doc: "Only in `_draw(alpha)`: the numbers of the players who are at this screen, in order. A spectator has none. Offline, it is `net.players()`.",
        params: [],
        returns: "integer[]",
        example:
          'function _draw(alpha)\n  gfx.cls()\n  print("You are player " .. (net.here()[1] or "nobody"), 8, 8)\nend',
        run: () => inView(() => context.lua.from(numbered(host.seatsHere?.() ?? seated()))),
      }),
      native({
        name: "available",
        doc: "Only in `_draw(alpha)`: whether this page can go online, and so whether to show a way to `net.host`.",
        params: [],
        returns: "boolean",
        example:
          'function _draw(alpha)\n  gfx.cls()\n  print(net.available() and "X: play online" or "X: play", 8, 8)\nend',
        run: () => inView(() => host.canGoOnline === true),
      }),
      native({
        name: "invite",
        doc: "Shows the QR code of the room's link, with its code and the seats, in a square of the screen. Call it in every `_draw` that should show it. Offline, it shows nothing.",
        params: [...square],
        example: "function _draw()\n  gfx.cls()\n  net.invite(8, 8, 64)\nend",
        run: (x, y, size) => ask({ kind: "invite", x, y, size }),
      }),
      native({
        name: "phones",
        doc: "The same for the QR code that makes a phone a controller of this screen. Where no phone could join, it shows nothing.",
        params: [...square],
        example: "function _draw()\n  gfx.cls()\n  if not ctrl.connected(2) then net.phones(8, 8, 64) end\nend",
        run: (x, y, size) => ask({ kind: "phones", x, y, size }),
      }),
    ],
  };
}
