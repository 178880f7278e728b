// The pause menu's page for choosing a gamepad's buttons. A choice swaps two buttons of that pad, so that each keeps
// one job, and other players' pads stay as they are.
import { captionOf } from "../../../engine/devices/input/actions.ts";
import { PAD_BUTTONS, type PadButton } from "../../../engine/devices/input/events.ts";
import type { Seat } from "../../input/gamepad/gamepads.ts";
import { labelOf } from "../../input/gamepad/layouts.ts";
import type { GamepadInput } from "../../settings/settings.ts";
import type { Page, Row } from "../menu.ts";
import { backRow } from "../rows.ts";
import { bindingRow, buttonCaption, type ControlsContext } from "./context.ts";
import { usedControls } from "./used.ts";

export function gamepadPage(context: ControlsContext, player: number): Page {
  const { menu, settings, devices } = context;
  const { controls, cartridge } = context.console;
  const title = menu.say("Gamepad %s", String(player + 1));
  const seat = devices.gamepads.seats[player];
  if (!seat) return { title, rows: [backRow(menu)], note: "It is no longer connected." };
  const { layout, reader } = seat;
  const { gamepad } = reader;
  const { actions, gamepads } = settings.current;
  const known = gamepad.mapping === "standard";
  const used = usedControls(controls, cartridge);
  const firstButtons = new Map(
    [...controls.actions].map(([name, { buttons }]) => [name, actions[name]?.button ?? buttons.at(0)]),
  );
  const taken = (button: PadButton): boolean => [...firstButtons.values()].includes(button);

  const move = (button: PadButton, input: GamepadInput, changes = {}): boolean => {
    if (known && input === layout.menu) return false;
    const other = PAD_BUTTONS.find((each) => layout[each] === input);
    const chosen = { ...gamepads[gamepad.id], ...(other && { [other]: layout[button] }), [button]: input };
    settings.change({ ...changes, gamepads: { ...gamepads, [gamepad.id]: chosen } });
    return true;
  };
  /** An action that has only keys is given a button that the game leaves free. */
  const adopt = (name: string, input: GamepadInput): boolean => {
    const free = PAD_BUTTONS.filter((button) => !used.reads(button) && !taken(button));
    const button = free.find((each) => layout[each] === input) ?? free.at(-1);
    return (
      button !== undefined && move(button, input, { actions: { ...actions, [name]: { ...actions[name], button } } })
    );
  };
  const row = (caption: string, button: PadButton | undefined, take: (input: GamepadInput) => boolean): Row => {
    const onGamepad = (from: Seat, input: GamepadInput): boolean => from.player === player && take(input);
    return bindingRow(menu, caption, button && labelOf(gamepad, layout[button]), { onGamepad });
  };
  const reset = (): void => {
    const keysOnly = Object.fromEntries(Object.entries(actions).map(([name, { code }]) => [name, { code }]));
    settings.change({ gamepads: { ...gamepads, [gamepad.id]: {} }, actions: keysOnly });
  };

  // On a pad that the browser does not know, any button may be in the wrong place.
  const listed = (button: PadButton): boolean =>
    !known || used.named.has(button) || (used.reads(button) && !used.buttons.has(button) && !taken(button));
  const rows = [
    ...[...firstButtons].map(([name, button]) =>
      row(captionOf(name), button, (input) => (button ? move(button, input) : adopt(name, input))),
    ),
    ...PAD_BUTTONS.filter(listed).map((button) => row(buttonCaption(button), button, (input) => move(button, input))),
  ];
  const note = known
    ? gamepad.id
    : `${gamepad.id}\n${menu.say("This browser does not know its layout, so check each button.")}`;
  return { title, rows: [...rows, { label: "Reset", press: reset }, backRow(menu)], note };
}
