import type { Page, Row } from "../menu.ts";
import { backRow, linkRow, toggleRow } from "../rows.ts";
import type { ControlsContext } from "./context.ts";
import { gamepadPage } from "./gamepad.ts";
import { keyboardJobs, keyboardPage } from "./keyboard.ts";
import { touchRows } from "./touch.ts";

function keyboardRows(context: ControlsContext): Row[] {
  const { menu } = context;
  const typists = [...new Set(keyboardJobs(context).jobs.map(({ typist }) => typist))];
  return typists.map((typist) => {
    const title = typists.length > 1 ? menu.say("Keyboard, player %s", String(typist + 1)) : "Keyboard";
    return linkRow(menu, title, () => keyboardPage(context, title, typist));
  });
}

export function controlsPage(context: ControlsContext): Page {
  const { menu, settings, devices } = context;
  const { controls } = context.console;
  const padded = devices.touching && controls.options.touchPad && Object.keys(controls.offer()).length > 0;
  const { seated } = devices.gamepads;
  const rows = [
    ...(padded ? touchRows(menu, settings) : []),
    ...keyboardRows(context),
    ...seated.map(({ player }) =>
      linkRow(menu, menu.say("Gamepad %s", String(player + 1)), () => gamepadPage(context, player)),
    ),
    toggleRow("Vibration", settings.current.rumble, (on) => settings.change({ rumble: on })),
    backRow(menu),
  ];
  return { title: "Controls", rows, note: seated.length > 0 ? undefined : "To use a gamepad, press a button on it." };
}
