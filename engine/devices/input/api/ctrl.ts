import { constant, native } from "../../../lua/binding/declare.ts";
import { options } from "../../../lua/binding/options.ts";
import { field, flag, optional } from "../../../lua/binding/params.ts";
import type { Library, Member } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { Controls } from "../controls.ts";
import type { InputOutputs } from "../events.ts";
import { KEYS } from "../keys.ts";
import { buttonMembers } from "./buttons.ts";
import { menuMembers } from "./menu.ts";
import { padMembers } from "./pads.ts";
import { pointerMembers } from "./pointer.ts";
import { typingMembers } from "./typing.ts";

export const keysLibrary: Library = {
  name: "keys",
  doc: "The numbers of the keys, for `ctrl`. Letters and punctuation follow the player's layout. `delete` is Backspace, as in Tiny, and `forward_delete` the Delete key.",
  members: Object.entries(KEYS).map(([name, key]) =>
    constant({ name, doc: `Key ${key}.`, type: "integer", value: () => key }),
  ),
};

function optionsMember({ lua }: Context, controls: Controls): Member {
  return native({
    name: "options",
    doc: "Turns the on-screen controls or the built-in pause menu off or on.",
    params: [options("options", ["touchPad", "pauseMenu"], "{touchPad?: boolean, pauseMenu?: boolean}")],
    example: "ctrl.options({ touchPad = false })",
    run(given) {
      for (const name of ["touchPad", "pauseMenu"] as const) {
        controls.options[name] = field(lua, given, optional(flag(name), controls.options[name]));
      }
    },
  });
}

export function ctrlLibrary(context: Context, controls: Controls, outputs: InputOutputs): Library {
  return {
    name: "ctrl",
    doc: "The keys, pads and pointers of up to eight players, the text that they type, and the pause menu. Input is fixed for the length of a tick.",
    members: [
      ...buttonMembers(context, controls),
      ...padMembers(context, controls, (request) => outputs.rumble?.(request)),
      ...pointerMembers(context, controls),
      ...typingMembers(context, controls),
      ...menuMembers(context, controls, (request) => outputs.adjust?.(request)),
      optionsMember(context, controls),
    ],
  };
}
