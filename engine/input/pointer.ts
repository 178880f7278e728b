import { Switches } from "./switches.ts";

export type Point = { x: number; y: number };

const HOLDER = "pointer";

/** The mouse, or the first three fingers. */
export class Pointer {
  readonly buttons = new Switches<number>();
  position: Point = { x: 0, y: 0 };
  private readonly pressedAt: Point[] = [];

  move(x: number, y: number): void {
    this.position = { x: Math.floor(x) | 0, y: Math.floor(y) | 0 };
  }

  setButton(button: number, down: boolean): void {
    if (!down) this.buttons.release(button, HOLDER);
    else if (!this.buttons.is("pressing", button)) {
      this.buttons.press(button, HOLDER);
      this.pressedAt[button] = this.position;
    }
  }

  /** Where the button went down, if it did since the last tick. */
  touched(button: number): Point | undefined {
    return this.buttons.is("pressed", button) ? this.pressedAt[button] : undefined;
  }

  /** Where the button went down, while it is down or was just touched. */
  touching(button: number): Point | undefined {
    return this.buttons.is("pressing", button) ? this.pressedAt[button] : this.touched(button);
  }
}
