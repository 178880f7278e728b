import { native } from "../../../lua/binding/declare.ts";
import { int, optional } from "../../../lua/binding/params.ts";
import type { Member } from "../../../lua/lua.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../controls.ts";
import { POINTER_BUTTON_COUNT } from "../events.ts";
import type { Point, Pointer } from "../pointer.ts";
import { player, seatOrAnybody } from "./params.ts";

export function pointerMembers({ lua }: Context, controls: Controls): Member[] {
  const pointerOf = (playerNumber: number | undefined): Pointer => controls.pointer(seatOrAnybody(playerNumber));
  const pressedAt = (button: number, point: Point | undefined): LuaValue =>
    button >= 0 && button < POINTER_BUTTON_COUNT && point && lua.from(point);
  return [
    native({
      name: "touch",
      doc: "Where the pointer is. Given a sprite, also draws it there. Online, each player has a pointer, and without a player it is the one that was used last.",
      params: [optional(int("sprite")), player],
      returns: "{x: integer, y: integer}",
      example: "function _draw()\n  gfx.cls()\n  local at = ctrl.touch()\n  shape.circlef(at.x, at.y, 3, 8)\nend",
      run(sprite, playerNumber) {
        const pointer = pointerOf(playerNumber);
        if (sprite !== undefined) lua.call(lua.original("spr.draw"), sprite, pointer.position.x, pointer.position.y);
        return lua.from(pointer.position);
      },
    }),
    native({
      name: "touched",
      doc: "Where a button went down, if it did since the last tick. 0 is the left button or the first finger, 1 the right or the second, 2 the middle or the third.",
      params: [int("button"), player],
      returns: "{x: integer, y: integer}?",
      example: "function _update()\n  local at = ctrl.touched(0)\n  if at then console.log(at.x, at.y) end\nend",
      run: (button, playerNumber) => pressedAt(button, pointerOf(playerNumber).touched(button)),
    }),
    native({
      name: "touching",
      doc: "While a button is down, the place where it went down, which a drag does not move.",
      params: [int("button"), player],
      returns: "{x: integer, y: integer}?",
      example:
        "function _draw()\n  gfx.cls()\n  local from, to = ctrl.touching(0), ctrl.touch()\n  if from then shape.line(from.x, from.y, to.x, to.y, 8) end\nend",
      run: (button, playerNumber) => pressedAt(button, pointerOf(playerNumber).touching(button)),
    }),
  ];
}
