import { PAD_BUTTONS, PAD_SOURCES, type PadButton, type PadSource } from "./events.ts";
import { ANY_KEY, KEYS } from "./keys.ts";
import { PAD_LABELS } from "./layouts.ts";
import type { Point } from "./pointer.ts";
import { Switches, type SwitchState } from "./switches.ts";

/** A worn stick rests up to this far from its centre. */
export const DEAD_ZONE = 0.2;
/** A stick presses a direction from here, which at full tilt makes eight sectors of nearly equal size. */
const DIRECTION_PRESS = 0.4;
/** It lets go lower down, so that a trembling thumb does not press again and again. */
const DIRECTION_RELEASE = 0.3;
const STICK_DIRECTIONS: readonly PadButton[] = ["right", "left", "up", "down"];

const CENTRE: Readonly<Point> = { x: 0, y: 0 };

/** What a pad types for a game that only reads keys. */
export const TYPED_KEYS: Partial<Record<PadButton, number>> = {
  up: KEYS.up,
  down: KEYS.down,
  left: KEYS.left,
  right: KEYS.right,
  south: KEYS.space,
  start: KEYS.enter,
};

/** "hold" puts a button down without a press. */
export type ButtonChange = "press" | "hold" | "release";

/** Whether a stick holds a direction down, given whether it did before. */
export function pushes({ x, y }: Point, direction: PadButton, before: boolean): boolean {
  const along = direction === "left" || direction === "right" ? x : y;
  const push = direction === "left" || direction === "down" ? -along : along;
  return push >= (before ? DIRECTION_RELEASE : DIRECTION_PRESS);
}

function lengthOf({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}

/** Stretches what is outside the dead zone over 0 to 1, so that there is no step at its edge. */
export function applyDeadZone(stick: Point, deadZone: number): Point {
  const length = lengthOf(stick);
  if (!(length > deadZone)) return { x: 0, y: 0 };
  const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
  // Adding 0 turns -0 into 0, as a recording would.
  return { x: stick.x * scale + 0, y: stick.y * scale + 0 };
}

/** One player's gamepad, on-screen controls and phone. */
export class Pad {
  readonly buttons = new Switches<PadButton>();
  /** The keys that it types. */
  readonly keys = new Switches<number>();
  /** The devices that have taken this seat. */
  readonly seated = new Set<PadSource>();
  /** What the player touched last, which decides the labels. */
  lastUsed: PadSource | "keyboard" = "keyboard";
  labels = PAD_LABELS;
  readonly sticks: Record<PadSource, Point> = { gamepad: CENTRE, touch: CENTRE, phone: CENTRE };

  /** The pad types on `anyonesKeys` too, except with the buttons in `read`, which the game reads for itself. */
  constructor(
    private readonly player: number,
    private readonly anyonesKeys: Switches<number>,
    private readonly read: ReadonlySet<PadButton>,
  ) {}

  /** Whichever stick is pushed furthest. */
  get stick(): Point {
    let furthest = CENTRE;
    for (const source of PAD_SOURCES)
      if (lengthOf(this.sticks[source]) > lengthOf(furthest)) furthest = this.sticks[source];
    return furthest;
  }

  get connected(): boolean {
    return this.seated.size > 0;
  }

  isKey(state: SwitchState, key: number): boolean {
    return key === ANY_KEY ? this.keys.any(state) : this.keys.is(state, key);
  }

  setButton(source: PadSource, button: PadButton, change: ButtonChange): void {
    if (change === "press") this.lastUsed = source;
    this.change(source, button, change);
  }

  setStick(source: PadSource, raw: Point): void {
    const stick = applyDeadZone(raw, source === "gamepad" ? DEAD_ZONE : 0);
    // The on-screen controls announce themselves with a stick at rest; a gamepad at rest is only drifting.
    if (source === "touch" || lengthOf(stick) > 0) this.lastUsed = source;
    this.moveStick(source, stick);
  }

  private moveStick(source: PadSource, stick: Point): void {
    this.sticks[source] = stick;
    const holder = `${source} stick`;
    for (const direction of STICK_DIRECTIONS) {
      const down = pushes(stick, direction, this.buttons.isHeldBy(direction, holder));
      this.change(holder, direction, down ? "press" : "release");
    }
  }

  setSeat(source: PadSource, connected: boolean, labels?: Partial<Record<PadButton, string>>): void {
    if (source === "gamepad") this.labels = { ...PAD_LABELS, ...labels };
    if (connected) this.seated.add(source);
    else {
      this.seated.delete(source);
      this.letGo(source);
    }
    this.lastUsed = connected ? source : ([...this.seated].at(0) ?? "keyboard");
  }

  letGo(source: PadSource): void {
    this.moveStick(source, CENTRE);
    for (const button of PAD_BUTTONS) this.change(source, button, "release");
  }

  private change(holder: string, button: PadButton, change: ButtonChange): void {
    this.buttons[change](button, holder);
    const key = TYPED_KEYS[button];
    if (key === undefined || (change !== "release" && this.read.has(button))) return;
    this.keys[change](key, holder);
    this.anyonesKeys[change](key, `${holder} ${this.player}`);
  }
}
