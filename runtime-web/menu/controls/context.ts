// What the pages for remapping share.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { captionOf } from "../../../engine/devices/input/actions.ts";
import type { Controls } from "../../../engine/devices/input/controls.ts";
import type { PadButton } from "../../../engine/devices/input/events.ts";
import type { Devices } from "../../input/devices.ts";
import type { SettingsStore } from "../../settings/settings.ts";
import type { Menu, Page, Row } from "../menu.ts";
import { backRow } from "../rows.ts";

export interface ControlsContext {
  readonly console: { readonly controls: Controls; readonly cartridge: Cartridge };
  menu: Menu;
  settings: SettingsStore;
  devices: Devices;
}

const BUTTON_NAMES: Partial<Record<PadButton, string>> = {
  south: "Bottom button",
  east: "Right button",
  west: "Left button",
  north: "Top button",
  l: "Left shoulder",
  r: "Right shoulder",
};

export function buttonCaption(button: PadButton): string {
  return BUTTON_NAMES[button] ?? captionOf(button);
}

/** A row that asks for a press, and hands it to one of `takes`. */
export function bindingRow(
  menu: Menu,
  label: string,
  value: string | undefined,
  takes: Pick<Page, "onKey" | "onGamepad">,
): Row {
  const title = menu.say(takes.onKey ? "Press a key for %s" : "Press a button for %s", label);
  const asking = (): Page => ({ title, rows: [backRow(menu, "Cancel")], ...takes });
  return { label, value: value ?? "None", press: () => menu.push(asking) };
}
