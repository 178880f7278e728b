// What the pause menu offers.
import type { Console } from "../../engine/console/console.ts";
import type { InputEvent } from "../../engine/devices/input/events.ts";
import { describePacing, type PacingMeter } from "../display/pacing-meter.ts";
import type { Screen } from "../display/screen.ts";
import type { ControlsContext } from "./controls/context.ts";
import { controlsPage } from "./controls/page.ts";
import type { Page } from "./menu.ts";
import { choiceRow, linkRow, toggleRow } from "./rows.ts";

export interface MenuContext extends ControlsContext {
  readonly console: Console;
  stage: { readonly canFillScreen: boolean; readonly fillsScreen: boolean; toggleFullScreen(): void };
  screen: Screen;
  pacing: PacingMeter;
  send(event: InputEvent): void;
  /** Figures of the connection, in a match. */
  online?: string;
}

const SCALING_NAMES = { integer: "Even pixels", fit: "Largest" };

export function mainPage(context: MenuContext): Page {
  const { menu, settings, stage, screen, pacing, send, online } = context;
  const { cartridge, graphics, controls } = context.console;
  const { volume, muted, effects, scaling = cartridge.manifest.scaling ?? "integer" } = settings.current;
  const shaded = screen.hasEffects && Object.values(graphics.display.effects).some((strength) => strength > 0);
  const choose = (item: string): void => {
    menu.close();
    send({ type: "menu", item });
  };
  const rows = [
    { label: "Resume", press: () => menu.close() },
    ...controls.menu.items.map((item) => ({ label: item, press: () => choose(item) })),
    { label: "Volume", level: volume, setLevel: (level: number) => settings.change({ volume: level }) },
    toggleRow("Sound", !muted, (on) => settings.change({ muted: !on })),
    stage.canFillScreen && toggleRow("Full screen", stage.fillsScreen, () => stage.toggleFullScreen()),
    choiceRow("Picture", SCALING_NAMES, scaling, (chosen) => settings.change({ scaling: chosen })),
    shaded && toggleRow("Screen effects", effects, (on) => settings.change({ effects: on })),
    ...menu.addedRows(),
    linkRow(menu, "Controls", () => controlsPage(context)),
  ];
  const note = (online ? `${online}\n` : "") + describePacing(pacing.report);
  return { title: online ? "The game goes on" : "Paused", rows: rows.filter((row) => row !== false), note };
}
