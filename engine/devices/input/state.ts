// What a snapshot holds of the controls.
import * as saved from "../../lua/schema.ts";
import type { Action } from "./actions.ts";
import type { Controls } from "./controls.ts";
import { type ControlOptions, PAD_BUTTONS, PAD_SOURCES, PLAYER_COUNT, POINTER_BUTTON_COUNT } from "./events.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Keymap } from "./keymap.ts";
import type { GameMenu } from "./menu.ts";
import type { Pad } from "./pad.ts";
import type { Point, Pointer } from "./pointer.ts";
import type { Seat } from "./seat.ts";
import type { Seats } from "./seats.ts";
import type { Switches } from "./switches.ts";
import type { Usage } from "./usage.ts";

const KEY = saved.integer();
const BUTTON = saved.choice(PAD_BUTTONS);

/** Points are replaced and never changed, and several fields may hold the same one. */
const POINT = saved.converted<Point, number[]>(
  saved.list(saved.number, 2),
  ({ x, y }) => [x, y],
  ([x, y]) => ({ x, y }),
);

/** So are these tables of texts. */
const TEXTS = saved.converted<Record<string, string>, Map<string, string>>(
  saved.map(saved.text, saved.text),
  (texts) => new Map(Object.entries(texts)),
  (texts) => Object.fromEntries(texts),
);

function switches(name: saved.Schema): saved.Schema {
  return saved.fields<Switches<unknown>>({
    pressed: saved.set(name),
    released: saved.set(name),
    holders: saved.map(name, saved.set(saved.text)),
  });
}

const KEYS_DOWN = switches(KEY);

const PAD = saved.fields<Omit<Pad, "stick" | "connected">>({
  buttons: switches(BUTTON),
  keys: KEYS_DOWN,
  seated: saved.set(saved.choice(PAD_SOURCES)),
  lastUsed: saved.choice([...PAD_SOURCES, "keyboard"]),
  labels: TEXTS,
  sticks: saved.fields<Pad["sticks"]>({ gamepad: POINT, touch: POINT, phone: POINT }),
  player: saved.fixed,
  anyonesKeys: saved.fixed,
  read: saved.fixed,
});

const KEYBOARD = saved.fields<Keyboard>({
  keys: KEYS_DOWN,
  codes: switches(saved.text),
  keymap: saved.fields<Keymap>({
    choices: saved.list(TEXTS),
    buttons: saved.map(saved.text, BUTTON),
    labels: saved.map(saved.text, saved.text),
    oldRules: saved.flag,
    actions: saved.fixed,
  }),
  actions: saved.fixed,
});

const POINTER = saved.fields<Pointer>({
  buttons: switches(saved.integer(0, POINTER_BUTTON_COUNT - 1)),
  position: POINT,
  pressedAt: saved.list(POINT, POINTER_BUTTON_COUNT),
  screenSize: saved.fixed,
});

const SEAT = saved.fields<Seat>({
  pad: PAD,
  keyboard: KEYBOARD,
  pointer: POINTER,
  attached: saved.flag,
  text: saved.text,
  typing: saved.flag,
  volume: saved.number,
  fullScreen: saved.flag,
  player: saved.fixed,
  anyonesKeys: saved.fixed,
});

const SEATS = saved.fields<Seats>({
  anyonesKeys: KEYS_DOWN,
  all: saved.list(SEAT, PLAYER_COUNT),
  declaredTypists: saved.optional(saved.integer(1, PLAYER_COUNT)),
  pointing: saved.integer(0, PLAYER_COUNT - 1),
  latched: saved.flag,
  room: saved.optional(saved.text),
  oldRules: saved.flag,
  menu: saved.fixed,
  actions: saved.fixed,
  usage: saved.fixed,
});

const ACTION = saved.fields<Action>(
  { keys: saved.list(saved.list(KEY)), buttons: saved.list(BUTTON) },
  { make: () => ({ keys: [], buttons: [] }), check: ({ keys }) => keys.length > 0 },
);

const USAGE = saved.fields<Usage>({
  players: saved.integer(0, PLAYER_COUNT),
  keys: saved.set(KEY),
  boundKeys: saved.set(KEY),
  buttons: saved.set(BUTTON),
  named: saved.set(BUTTON),
  startTicksLeft: saved.integer(0),
  textTicksLeft: saved.integer(0),
});

const MENU = saved.fields<GameMenu>({
  items: saved.list(saved.text),
  translations: saved.map(saved.text, saved.text),
  chosen: saved.optional(saved.text),
  chooser: saved.integer(0, PLAYER_COUNT - 1),
});

export const CONTROLS = saved.fields<Controls>({
  options: saved.view(saved.fields<ControlOptions>({ touchPad: saved.flag, pauseMenu: saved.flag })),
  actions: saved.map(saved.text, ACTION),
  usage: USAGE,
  viewUsage: saved.cache,
  menu: MENU,
  seats: SEATS,
  isViewing: saved.fixed,
});
