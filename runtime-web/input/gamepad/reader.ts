// Reads one gamepad. Pads that the browser does not know can be odd: triggers that rest at -1, axes stuck at an end,
// a sensor that is no pad at all. So an axis counts only once it has been seen at its centre.
// Their d-pad is often a hat switch: one axis that runs clockwise from -1 (up) to 1 (up and left), and rests above 1.

import { clamp } from "../../../engine/math/clamp.ts";
import type { GamepadInput } from "../../settings/settings.ts";

/** An axis beyond this is a pressed button. */
const AXIS_PRESSED = 0.6;
const AXIS_CENTRED = 0.3;
/** A stick is reported in steps this fine, so that its noise at rest sends nothing. */
const STICK_STEPS = 128;

/** No stick reads more than 1, and a hat at rest reads at least one step more, which is 9/7. */
const HAT_AT_REST = 1.1;
const HAT_POSITIONS = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

function hatInputs(value: number): GamepadInput[] {
  const position = HAT_POSITIONS[Math.round(((value + 1) / 2) * (HAT_POSITIONS.length - 1))];
  return position?.split(" ").map((direction) => `hat ${direction}`) ?? [];
}

export class GamepadReader {
  /** What is down now. */
  down = new Set<GamepadInput>();
  /** What went down at the last reading. Nothing has, at the first. */
  pressed: GamepadInput[] = [];
  /** The left stick, with Y up. */
  x = 0;
  y = 0;
  /** Whether it is known to be a gamepad: the browser says so, or one of its buttons has been seen to move. */
  proven: boolean;
  /** The axis that is a hat switch, once it has been seen at rest. */
  hat?: number;
  private readonly centred: boolean[] = [];

  constructor(public gamepad: Gamepad) {
    this.proven = gamepad.mapping === "standard";
    this.down = this.inputsDown();
  }

  read(gamepad: Gamepad): void {
    this.gamepad = gamepad;
    const before = this.down;
    const down = this.inputsDown();
    this.down = down;
    this.pressed = [...down].filter((input) => !before.has(input));
    const released = [...before].filter((input) => !down.has(input));
    this.proven ||= [...this.pressed, ...released].some((input) => input.startsWith("b"));
    this.x = Math.round(this.axis(0) * STICK_STEPS) / STICK_STEPS || 0;
    this.y = Math.round(-this.axis(1) * STICK_STEPS) / STICK_STEPS || 0;
  }

  private inputsDown(): Set<GamepadInput> {
    const down = new Set<GamepadInput>();
    this.gamepad.buttons.forEach(({ pressed }, index) => {
      if (pressed) down.add(`b${index}`);
    });
    this.gamepad.axes.forEach((value, index) => {
      if (value > HAT_AT_REST && this.gamepad.mapping !== "standard") this.hat ??= index;
      if (index === this.hat) for (const input of hatInputs(value)) down.add(input);
      this.centred[index] ||= this.gamepad.mapping === "standard" || Math.abs(value) < AXIS_CENTRED;
      if (Math.abs(this.axis(index)) > AXIS_PRESSED) down.add(`a${index}${value < 0 ? "-" : "+"}`);
    });
    return down;
  }

  private axis(index: number): number {
    return this.centred[index] && index !== this.hat ? clamp(this.gamepad.axes[index], -1, 1) : 0;
  }
}
