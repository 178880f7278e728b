import { PAD_BUTTONS, type PadButton } from "./events.ts";

/** What a game has named with `ctrl.bind`. */
export interface Action {
  /** Key numbers, for each player at the keyboard. One who has none uses the keys of the buttons. */
  keys: readonly (readonly number[])[];
  buttons: readonly PadButton[];
}

export type Actions = ReadonlyMap<string, Action>;

const BUTTON_NAMES: ReadonlySet<string> = new Set(PAD_BUTTONS);

export function isPadButton(name: string): name is PadButton {
  return BUTTON_NAMES.has(name);
}

/** A name as players see it: `wall_jump` is "Wall jump". */
export function captionOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
