// What a player has chosen in the pause menu, kept for each game as one JSON text. Stored text may be damaged or
// edited, so each value is checked on its own, and only the ones that fail fall back to their defaults.

import { SCALINGS, type Scaling } from "../../engine/cartridge/cartridge.ts";
import { type Mapping, PAD_BUTTONS, type PadButton, PLAYER_COUNT } from "../../engine/devices/input/events.ts";
import type { SaveStorage } from "../../engine/devices/saves/storage.ts";

const FORMAT_VERSION = 1;

export const STEERINGS = ["stick", "buttons", "tilt", "off"] as const;
export type Steering = (typeof STEERINGS)[number];

/** A gamepad's button as `b3`, one direction of an axis as `a6+` or `a6-`, or one of a hat switch as `hat up`. */
export type GamepadInput = string;
export type GamepadLayout = Partial<Record<PadButton, GamepadInput>>;

export interface Settings extends Mapping {
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  /** In place of the game's own choice. */
  scaling?: Scaling;
  effects: boolean;
  rumble: boolean;
  steering: Steering;
  /** The centres of on-screen controls that were moved, as shares of the screen's width and height. */
  places: Record<string, [number, number]>;
  /** By `Gamepad.id`. */
  gamepads: Record<string, GamepadLayout>;
}

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value ? (value as Fields) : {});
const oneOf = <T>(choices: readonly T[], value: unknown): T | undefined => choices.find((choice) => choice === value);
const isShare = (value: unknown): value is number => typeof value === "number" && value >= 0 && value <= 1;
const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** The fields of `value` that `read` accepts. */
function readFields<T>(value: unknown, read: (field: unknown, name: string) => T | undefined): Record<string, T> {
  const entries = Object.entries(fieldsOf(value)).map(([name, field]) => [name, read(field, name)]);
  return Object.fromEntries(entries.filter(([, field]) => field !== undefined));
}

function readButtons(value: unknown): Partial<Record<PadButton, string>> {
  return readFields(value, (field, name) => oneOf(PAD_BUTTONS, name) && text(field));
}

function readKeyChoice(code: unknown, job: string): string | undefined {
  return oneOf(PAD_BUTTONS, job) || /^(action |key \d+$)/.test(job) ? text(code) : undefined;
}

function readSettings(stored: Fields): Settings {
  return {
    volume: isShare(stored.volume) ? stored.volume : 1,
    muted: stored.muted === true,
    scaling: oneOf(SCALINGS, stored.scaling),
    effects: stored.effects !== false,
    rumble: stored.rumble !== false,
    steering: oneOf(STEERINGS, stored.steering) ?? "stick",
    places: readFields(stored.places, (place) =>
      Array.isArray(place) && isShare(place[0]) && isShare(place[1]) ? [place[0], place[1]] : undefined,
    ),
    gamepads: readFields(stored.gamepads, readButtons),
    keyboard: Array.from({ length: PLAYER_COUNT }, (_, player) =>
      readFields(fieldsOf(stored.keyboard)[player], readKeyChoice),
    ),
    actions: readFields(stored.actions, (action) => ({
      code: text(fieldsOf(action).code),
      button: oneOf(PAD_BUTTONS, fieldsOf(action).button),
    })),
  };
}

const isBranch = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !(Array.isArray(value) && typeof value[0] === "number");

/** `stored`, with only what differs between `before` and `after` changed in it. */
function merged(stored: unknown, before: unknown, after: unknown): unknown {
  if (JSON.stringify(before) === JSON.stringify(after)) return stored;
  if (!isBranch(stored) || !isBranch(after)) return after;
  const names = Object.keys({ ...stored, ...fieldsOf(before), ...after });
  const entries = names.map((name) => [name, merged(stored[name], fieldsOf(before)[name], after[name])]);
  return Array.isArray(after) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** A game's saves are named `ID-NAME`, so none of them can have this key. */
const keyOf = (gameId: string): string => `${gameId}:settings`;

export class SettingsStore {
  current: Readonly<Settings>;

  constructor(
    private readonly storage: SaveStorage,
    private readonly gameId: string,
    private readonly changed: () => void,
    private readonly formerId?: string,
  ) {
    const stored = this.load();
    this.current = readSettings(stored.version === FORMAT_VERSION ? stored : {});
  }

  /** Another tab may have stored choices of its own since this one read them, so only the change is written. */
  change(changes: Partial<Settings>): void {
    const before = this.current;
    this.current = { ...before, ...changes };
    const stored = this.load();
    const known = stored.version === FORMAT_VERSION ? { ...stored, ...readSettings(stored) } : before;
    const text = JSON.stringify({ version: FORMAT_VERSION, ...fieldsOf(merged(known, before, this.current)) });
    try {
      // Settings that a later Mote wrote are left as they are.
      if (!(Number(stored.version) > FORMAT_VERSION)) this.storage.write(keyOf(this.gameId), text);
    } catch {
      // Storage is blocked or full: the choice holds until the page closes.
    }
    this.changed();
  }

  private load(): Fields {
    const { storage, gameId, formerId = gameId } = this;
    try {
      return fieldsOf(JSON.parse(storage.read(keyOf(gameId)) ?? storage.read(keyOf(formerId)) ?? "{}"));
    } catch {
      return {};
    }
  }
}
