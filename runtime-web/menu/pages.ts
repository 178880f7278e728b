// What the pause menu offers.
import { SCALINGS } from "../../engine/cartridge/cartridge.ts";
import type { Console } from "../../engine/console/console.ts";
import { PAD_BUTTONS } from "../../engine/devices/input/events.ts";
import { describePacing, type PacingMeter } from "../display/pacing-meter.ts";
import type { Screen } from "../display/screen.ts";
import { STEERINGS } from "../settings/settings.ts";
import type { Page, Row } from "./menu.ts";
import { backRow, gamepadPage, keyboardPage, type RemapContext } from "./remapping.ts";

export interface MenuContext extends RemapContext {
  readonly console: Console;
  stage: { readonly canFillScreen: boolean; readonly fillsScreen: boolean; toggleFullScreen(): void };
  screen: Screen;
  pacing: PacingMeter;
}

/** The keyboard has room for two. */
const TYPISTS = 2;
const SCALING_NAMES = { integer: "Even pixels", fit: "Largest" };
const STEERING_NAMES = { stick: "Stick", buttons: "Buttons", tilt: "Tilt", off: "Hidden" };

function choice<T extends string>(
  label: string,
  names: Record<T, string>,
  all: readonly T[],
  now: T,
  set: (value: T) => void,
): Row {
  const adjust = (step: number): void => set(all[(all.indexOf(now) + step + all.length) % all.length]);
  return { label, value: names[now], adjust, press: () => adjust(1) };
}

function toggle(label: string, on: boolean, set: (on: boolean) => void): Row {
  return { label, value: on ? "On" : "Off", adjust: () => set(!on), press: () => set(!on) };
}

export function mainPage(context: MenuContext): Page {
  const { menu, settings, stage, screen, pacing } = context;
  const { cartridge, graphics } = context.console;
  const { volume, muted, effects, scaling = cartridge.manifest.scaling ?? "integer" } = settings.current;
  const shaded = screen.hasEffects && Object.values(graphics.display.effects).some((strength) => strength > 0);
  const rows = [
    { label: "Resume", press: () => menu.close() },
    { label: "Volume", level: volume, setLevel: (level: number) => settings.change({ volume: level }) },
    toggle("Sound", !muted, (on) => settings.change({ muted: !on })),
    stage.canFillScreen && toggle("Full screen", stage.fillsScreen, () => stage.toggleFullScreen()),
    choice("Picture", SCALING_NAMES, SCALINGS, scaling, (chosen) => settings.change({ scaling: chosen })),
    shaded && toggle("Screen effects", effects, (on) => settings.change({ effects: on })),
    { label: "Controls…", press: () => menu.push(() => controlsPage(context)) },
  ];
  return { title: "Paused", rows: rows.filter((row) => row !== false), note: describePacing(pacing.report) };
}

function controlsPage(context: MenuContext): Page {
  const { menu, settings, devices } = context;
  const { controls } = context.console;
  const { steering, rumble } = settings.current;
  const opens = (label: string, make: () => Page): Row => ({ label: `${label}…`, press: () => menu.push(make) });
  const padded = PAD_BUTTONS.some((button) => controls.usage.reads(button));
  const rows: Row[] = [];
  if (padded && devices.touching && controls.options.touchPad) {
    rows.push(choice("Touch", STEERING_NAMES, STEERINGS, steering, (chosen) => settings.change({ steering: chosen })));
    if (steering !== "off") rows.push(opens("Move the controls", () => arrangingPage(context)));
  }
  const typists = padded || controls.actionNames().length > 0 ? Math.min(controls.usage.players || 1, TYPISTS) : 0;
  for (let player = 0; player < typists; player++) {
    const title = typists > 1 ? `Keyboard, player ${player + 1}` : "Keyboard";
    rows.push(opens(title, () => keyboardPage(context, title, player)));
  }
  const { seated } = devices.gamepads;
  for (const { player } of seated) rows.push(opens(`Gamepad ${player + 1}`, () => gamepadPage(context, player)));
  rows.push(
    toggle("Vibration", rumble, (on) => settings.change({ rumble: on })),
    backRow(menu),
  );
  return { title: "Controls", rows, note: seated.length > 0 ? undefined : "To use a gamepad, press a button on it." };
}

function arrangingPage({ menu, settings }: MenuContext): Page {
  const reset = { label: "Put them back", press: () => settings.change({ places: {} }) };
  return { title: "Drag the controls", seeThrough: true, rows: [{ ...backRow(menu), label: "Done" }, reset] };
}
