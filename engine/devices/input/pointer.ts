import type { Size } from "../../cartridge/image.ts";
import { POINTER_BUTTON_COUNT } from "./events.ts";
import { Switches } from "./switches.ts";

export type Point = { x: number; y: number };

const HOLDER = "pointer";

/** The mouse, or the first three fingers. */
export class Pointer {
  readonly buttons = new Switches<number>();
  position: Point = { x: 0, y: 0 };
  readonly pressedAt: Point[] = Array(POINTER_BUTTON_COUNT).fill(this.position);

  constructor(private readonly screenSize: () => Size) {}

  /** Gives whether that is over the screen. If not, the pointer stays where it last was. */
  move(x: number, y: number): boolean {
    const { width, height } = this.screenSize();
    const inside = x >= 0 && x < width && y >= 0 && y < height;
    if (inside) this.position = { x: x | 0, y: y | 0 };
    return inside;
  }

  /** A release counts anywhere, and a press only over the screen. */
  setButton(button: number, down: boolean, x: number, y: number): void {
    const inside = this.move(x, y);
    if (!down) this.buttons.release(button, HOLDER);
    else if (inside && !this.buttons.is("pressing", button)) {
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
