// Which physical keys work the virtual pads. The first of each list is the one that a label names.
import type { PadButton } from "./events.ts";

export type PadKeys = Readonly<Record<PadButton, readonly string[]>>;

/** A lone player may steer with either hand. */
export const SOLO_LAYOUT: readonly PadKeys[] = [
  {
    up: ["ArrowUp", "KeyW"],
    down: ["ArrowDown", "KeyS"],
    left: ["ArrowLeft", "KeyA"],
    right: ["ArrowRight", "KeyD"],
    south: ["KeyZ", "Space"],
    east: ["KeyX"],
    west: ["KeyC"],
    north: ["KeyV"],
    l: ["KeyQ"],
    r: ["KeyE"],
    start: ["Enter"],
  },
];

/** Player 1 has the right half of the keyboard, and player 2 the left. */
export const SHARED_LAYOUT: readonly PadKeys[] = [
  {
    up: ["ArrowUp"],
    down: ["ArrowDown"],
    left: ["ArrowLeft"],
    right: ["ArrowRight"],
    south: ["KeyK", "Space"],
    east: ["KeyL"],
    west: ["KeyI"],
    north: ["KeyO"],
    l: ["KeyJ"],
    r: ["KeyU"],
    start: ["Enter"],
  },
  {
    up: ["KeyW"],
    down: ["KeyS"],
    left: ["KeyA"],
    right: ["KeyD"],
    south: ["KeyF"],
    east: ["KeyG"],
    west: ["KeyR"],
    north: ["KeyT"],
    l: ["KeyQ"],
    r: ["KeyE"],
    start: ["Digit1"],
  },
];

/** What a gamepad's buttons say, unless its seat has told otherwise. */
export const PAD_LABELS: Readonly<Record<PadButton, string>> = {
  up: "Up",
  down: "Down",
  left: "Left",
  right: "Right",
  south: "A",
  east: "B",
  west: "X",
  north: "Y",
  l: "LB",
  r: "RB",
  start: "Start",
};
