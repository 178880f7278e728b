import { native } from "../../../lua/binding/declare.ts";
import { number } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { NetRequest } from "../session.ts";

export function netLibrary(context: Context, request: (request: NetRequest) => void): Library {
  const ask = (wanted: NetRequest): void => {
    if (context.phase !== "rerun") request(wanted);
  };
  return {
    name: "net",
    doc: "Lobbies, for phones as controllers. A game needs none of this: the pause menu does the same.",
    members: [
      native({
        name: "phones",
        doc: "Shows the QR code that makes a phone a controller, with the code to type and the seats, in a square of the screen. Call it in every `_draw` that should show it. Where no phone could join, it shows nothing.",
        params: [number("x"), number("y"), number("size")],
        example: "function _draw()\n  gfx.cls()\n  if not ctrl.connected(2) then net.phones(8, 8, 64) end\nend",
        run: (x, y, size) => ask({ kind: "phones", x, y, size }),
      }),
    ],
  };
}
