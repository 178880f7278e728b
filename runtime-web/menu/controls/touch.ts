// The rows that choose and arrange on-screen controls. They need no console, so a controller's page can show them too.
import type { TouchSettingsStore } from "../../input/touch/settings.ts";
import type { Menu, Page, Row } from "../menu.ts";
import { backRow, choiceRow, linkRow } from "../rows.ts";

const STEERING_NAMES = { stick: "Stick", buttons: "Buttons", tilt: "Tilt", off: "Hidden" };

/** While this page is shown, its `seeThrough` is the cue for `TouchPad.arrange`. */
function arrangingPage(menu: Menu, settings: TouchSettingsStore): Page {
  const reset = { label: "Put them back", press: () => settings.change({ places: {} }) };
  return { title: "Drag the controls", seeThrough: true, rows: [backRow(menu, "Done"), reset] };
}

export function touchRows(menu: Menu, settings: TouchSettingsStore): Row[] {
  const { steering } = settings.current;
  const choice = choiceRow("Touch", STEERING_NAMES, steering, (chosen) => settings.change({ steering: chosen }));
  return steering === "off"
    ? [choice]
    : [choice, linkRow(menu, "Move the controls", () => arrangingPage(menu, settings))];
}
