// Which of a gamepad's buttons and axes is which button of the virtual pad, and what is printed on it.
import { captionOf } from "../../../engine/devices/input/actions.ts";
import { PAD_BUTTONS, type PadButton } from "../../../engine/devices/input/events.ts";
import type { GamepadInput, GamepadLayout } from "../../settings/settings.ts";

/** The virtual pad's buttons, and the one that opens the pause menu. */
export type FullLayout = Record<PadButton | "menu", GamepadInput>;

const FACE = { south: "b0", east: "b1", west: "b2", north: "b3", l: "b4", r: "b5" };
/** The W3C's standard gamepad. */
const STANDARD: FullLayout = { ...FACE, menu: "b8", start: "b9", up: "b12", down: "b13", left: "b14", right: "b15" };
/** A guess for a pad that the browser does not know: the order of Linux's driver for Xbox pads. */
const UNKNOWN: FullLayout = { ...FACE, menu: "b6", start: "b7", up: "a7-", down: "a7+", left: "a6-", right: "a6+" };
const HAT = { up: "hat up", down: "hat down", left: "hat left", right: "hat right" };

/** What the standard gamepad's buttons say, in its order. A maker is told by name or by USB vendor number. */
const MAKERS: [id: RegExp, labels: string][] = [
  [/054c|playstation|dual(shock|sense)/i, "Cross Circle Square Triangle L1 R1 L2 R2 Share Options L3 R3"],
  [/057e|nintendo|joy-con/i, "B A Y X L R ZL ZR Minus Plus LS RS"],
  [/^/, "A B X Y LB RB LT RT Back Start LS RS"],
];
const DIRECTION_LABELS = ["Up", "Down", "Left", "Right"];

type Model = Pick<Gamepad, "id" | "mapping">;

/** `hat` is the axis of the pad's hat switch, if it has one. */
export function layoutOf({ mapping }: Model, stored: GamepadLayout = {}, hat?: number): FullLayout {
  // A stored choice of half of that axis could never be pressed.
  const dead = hat === undefined ? [] : [`a${hat}-`, `a${hat}+`];
  const chosen = Object.fromEntries(Object.entries(stored).filter(([, input]) => !dead.includes(input)));
  const layout = { ...(mapping === "standard" ? STANDARD : UNKNOWN), ...(hat !== undefined && HAT), ...chosen };
  // On a pad that was guessed wrongly, the player's choice may be what the menu had.
  return Object.values(chosen).includes(layout.menu) ? { ...layout, menu: "" } : layout;
}

/** What one of a gamepad's buttons or axes does, if anything. */
export function jobOf(layout: FullLayout, input: GamepadInput): keyof FullLayout | undefined {
  return (Object.keys(layout) as (keyof FullLayout)[]).find((job) => layout[job] === input);
}

export function labelOf({ id, mapping }: Model, input: GamepadInput): string {
  if (input.startsWith("hat ")) return captionOf(input.slice("hat ".length));
  if (input.startsWith("a")) return `Axis ${input.slice(1)}`;
  const index = Number(input.slice(1));
  const printed = mapping === "standard" ? MAKERS.find(([maker]) => maker.test(id))?.[1] : undefined;
  const labels = printed === undefined ? [] : [...printed.split(" "), ...DIRECTION_LABELS];
  return labels[index] ?? `Button ${index + 1}`;
}

export function labelsOf(model: Model, layout: FullLayout): Partial<Record<PadButton, string>> {
  return Object.fromEntries(PAD_BUTTONS.map((button) => [button, labelOf(model, layout[button])]));
}
