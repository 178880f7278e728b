// The pause menu's pages for choosing keys and buttons. They list the game's named actions, then the pad buttons that
// it reads.
import type { Controls } from "../../engine/devices/input/controls.ts";
import { type Mapping, PAD_BUTTONS, type PadButton } from "../../engine/devices/input/events.ts";
import type { Devices } from "../input/devices.ts";
import type { Seat } from "../input/gamepad/gamepads.ts";
import { labelOf } from "../input/gamepad/layouts.ts";
import type { GamepadInput, SettingsStore } from "../settings/settings.ts";
import type { Menu, Page, Row } from "./menu.ts";

export interface RemapContext {
  readonly console: { readonly controls: Controls };
  menu: Menu;
  settings: SettingsStore;
  devices: Devices;
}

const BUTTON_NAMES: Partial<Record<string, string>> = {
  south: "Bottom button",
  east: "Right button",
  west: "Left button",
  north: "Top button",
  l: "Left shoulder",
  r: "Right shoulder",
};

export function backRow(menu: Menu): Row {
  return { label: "Back", press: () => menu.back() };
}

function captionOf(name: string): string {
  return BUTTON_NAMES[name] ?? name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** A row that asks for a press, and hands it to one of `takes`. */
function bindingRow(menu: Menu, name: string, value: string, takes: Pick<Page, "onKey" | "onGamepad">): Row {
  const label = captionOf(name);
  const title = `Press ${takes.onKey ? "a key" : "a button"} for ${label}`;
  const asking = (): Page => ({ title, rows: [{ ...backRow(menu), label: "Cancel" }], ...takes });
  return { label, value: value || "None", press: () => menu.push(asking) };
}

/** The actions, each without its `part`. */
function without(actions: Mapping["actions"], part: "code" | "button"): Mapping["actions"] {
  return Object.fromEntries(Object.entries(actions).map(([name, chosen]) => [name, { ...chosen, [part]: undefined }]));
}

/** A copy in which whatever had been given this key is back to its default. */
function withKeyFreed({ keyboard, actions }: Mapping, code: string): Mapping {
  const others = (chosen: object): object =>
    Object.fromEntries(Object.entries(chosen).filter(([, key]) => key !== code));
  return {
    keyboard: keyboard.map(others),
    actions: Object.fromEntries(Object.entries(actions).map(([name, chosen]) => [name, others(chosen)])),
  };
}

export function keyboardPage(
  { console: { controls }, menu, settings }: RemapContext,
  title: string,
  player: number,
): Page {
  const { keyboard, actions } = settings.current;
  // An action's own key is player 1's. The other player does it with the key of its pad button.
  const named = player === 0 ? controls.actionNames() : [];
  const buttons = PAD_BUTTONS.filter((button) => {
    const how = controls.usage.readAs(button);
    return how === "button" || how === (player === 0 ? "key" : "action");
  });
  const row = (name: string, onKey: (code: string) => void): Row =>
    bindingRow(menu, name, controls.label(name, player, "keyboard"), { onKey });
  const chooseForAction = (action: string, code: string): void => {
    const mapping = withKeyFreed(settings.current, code);
    settings.change({ ...mapping, actions: { ...mapping.actions, [action]: { ...actions[action], code } } });
  };
  const chooseForButton = (button: PadButton, code: string): void => {
    const mapping = withKeyFreed(settings.current, code);
    mapping.keyboard[player][button] = code;
    settings.change(mapping);
  };
  const reset = (): void =>
    settings.change({
      keyboard: keyboard.with(player, {}),
      actions: player === 0 ? without(actions, "code") : actions,
    });
  const rows = [
    ...named.map((action) => row(action, (code) => chooseForAction(action, code))),
    ...buttons.map((button) => row(button, (code) => chooseForButton(button, code))),
  ];
  return { title, rows: [...rows, { label: "Reset", press: reset }, backRow(menu)] };
}

export function gamepadPage({ console: { controls }, menu, settings, devices }: RemapContext, player: number): Page {
  const title = `Gamepad ${player + 1}`;
  const seat = devices.gamepads.seats[player];
  if (!seat) return { title, rows: [backRow(menu)], note: "It is no longer connected." };
  const { gamepad } = seat.reader;
  const { layout } = seat;
  const { actions, gamepads } = settings.current;
  const known = gamepad.mapping === "standard";
  const row = (name: string, value: string, take: (input: GamepadInput) => boolean): Row => {
    const onGamepad = (from: Seat, input: GamepadInput): boolean => from.player === player && take(input);
    return bindingRow(menu, name, value, { onGamepad });
  };
  const buttonAt = (input: GamepadInput): PadButton | undefined =>
    PAD_BUTTONS.find((button) => layout[button] === input);
  const chooseForAction = (action: string, input: GamepadInput): boolean => {
    const button = buttonAt(input);
    if (button) settings.change({ actions: { ...actions, [action]: { ...actions[action], button } } });
    return button !== undefined;
  };
  const chooseForButton = (button: PadButton, input: GamepadInput): boolean => {
    if (known && input === layout.menu) return false;
    const other = buttonAt(input);
    const chosen = { ...gamepads[gamepad.id], ...(other && { [other]: layout[button] }), [button]: input };
    settings.change({ gamepads: { ...gamepads, [gamepad.id]: chosen } });
    return true;
  };
  const reset = (): void =>
    settings.change({ gamepads: { ...gamepads, [gamepad.id]: {} }, actions: without(actions, "button") });
  // On a pad that the browser does not know, any button may be in the wrong place.
  const buttons = PAD_BUTTONS.filter(
    (button) => !known || (controls.usage.reads(button) && controls.usage.readAs(button) !== "action"),
  );
  const rows = [
    ...controls.actionNames().map((action) => {
      const button = controls.buttonOf(action);
      return row(action, button ? labelOf(gamepad, layout[button]) : "", (input) => chooseForAction(action, input));
    }),
    ...buttons.map((button) =>
      row(button, labelOf(gamepad, layout[button]), (input) => chooseForButton(button, input)),
    ),
  ];
  const note = known ? gamepad.id : `${gamepad.id}\nThis browser does not know its layout, so check each button.`;
  return { title, rows: [...rows, { label: "Reset", press: reset }, backRow(menu)], note };
}
