// All that a host tells the console about its players. Events are plain JSON, so a recording is a list of them.

export const PLAYER_COUNT = 4;
/** Left, right and middle, or the first three fingers. */
export const POINTER_BUTTON_COUNT = 3;

/** A virtual pad's buttons. The four face buttons are named by position, since their letters differ between makers. */
export const PAD_BUTTONS = [
  "up",
  "down",
  "left",
  "right",
  "south",
  "east",
  "west",
  "north",
  "l",
  "r",
  "start",
] as const;
export type PadButton = (typeof PAD_BUTTONS)[number];
export const DIRECTIONS: readonly PadButton[] = ["up", "down", "left", "right"];

/** The keyboard feeds pads too, but the console works that out from key events. */
export type PadSource = "gamepad" | "touch";

/** The choices that a player has made in the pause menu. What is left out keeps its default. */
export interface Mapping {
  /** For each player, the physical key of a pad button. */
  keyboard: Partial<Record<PadButton, string>>[];
  /** For an action that the game named with `ctrl.bind`: a physical key in place of its keys, a button in place of its buttons. */
  actions: Record<string, { code?: string; button?: PadButton }>;
}

/** Players count from 0 here, and from 1 in Lua. */
export type InputEvent =
  /** `code` is the physical key (`KeyboardEvent.code`); `key` is its number in `keys` under the layout, or 0 for none. */
  | { type: "key"; code: string; key: number; down: boolean }
  /** In the game's pixels. */
  | { type: "pointer"; x: number; y: number }
  /** Also moves the pointer. */
  | { type: "button"; button: number; down: boolean; x: number; y: number }
  /** `held` marks a button that was down before the pad was seen: it is pressing, but was never pressed. */
  | { type: "pad"; player: number; source: PadSource; button: PadButton; down: boolean; held?: boolean }
  /** From -1 to 1 with Y up. The console applies the dead zone to a gamepad; touch and tilt come ready to use. */
  | { type: "stick"; player: number; source: PadSource; x: number; y: number }
  /** A gamepad took or left a seat. Leaving releases all that it held. `labels` is what its buttons say. */
  | { type: "seat"; player: number; connected: boolean; labels?: Partial<Record<PadButton, string>> }
  /** What physical keys say under the player's layout, by code. It adds to what is known. */
  | { type: "labels"; labels: Record<string, string> }
  | { type: "mapping"; mapping: Mapping }
  /** Lets go of every key, button and stick. */
  | { type: "release" };

/** A request for a gamepad's motors or the phone's, whichever the player last used. */
export interface Rumble {
  player: number;
  /** From 0 to 1. */
  strength: number;
  seconds: number;
}

/** What a game has set with `ctrl.options`. */
export interface ControlOptions {
  touchPad: boolean;
  pauseMenu: boolean;
}
