// The mouse and fingers on the picture, as the console's one pointer with three buttons.
import { type InputEvent, POINTER_BUTTON_COUNT } from "../../engine/devices/input/events.ts";
import type { Point } from "../../engine/devices/input/pointer.ts";
import type { Screen, ScreenPoint } from "../display/screen.ts";

const NOWHERE: Readonly<Point> = { x: -1, y: -1 };

export class Pointer {
  /** For each button, the id of the mouse or finger that holds it. */
  private readonly holders: (number | undefined)[] = Array(POINTER_BUTTON_COUNT).fill(undefined);
  private mouseButtons = 0;
  private sent = NOWHERE;

  constructor(
    private readonly screen: Screen,
    private readonly send: (event: InputEvent) => void,
    private readonly takesFingers: () => boolean,
    signal: AbortSignal,
  ) {
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      screen.room.addEventListener(type, (event) => this.handle(event), { signal });
    }
    // The right button would open a menu, and the middle one start scrolling.
    screen.room.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    screen.canvas.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
  }

  /** The console has let go of every button. */
  forget(): void {
    this.holders.fill(undefined);
    this.sent = NOWHERE;
  }

  /** Presses and releases the first button, for a tap that was not followed from its start. */
  tap({ clientX, clientY, pointerId }: PointerEvent): void {
    const point = this.screen.pointAt(clientX, clientY);
    if (point.inside) for (const holder of [pointerId, undefined]) this.set(0, holder, point);
  }

  private handle(event: PointerEvent): void {
    if (event.type === "pointerdown" && event.pointerType === "touch" && !this.takesFingers()) return;
    const point = this.screen.pointAt(event.clientX, event.clientY);
    // Capture keeps a drag alive outside the picture, and lets its release be seen.
    if (event.type === "pointerdown" && point.inside) this.screen.room.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") this.touch(event, point);
    else this.mouse(event, point);
  }

  /** A second button's press arrives as a move, so the buttons are compared at every event. */
  private mouse({ buttons, pointerId }: PointerEvent, point: ScreenPoint): void {
    if (point.inside || this.holders.includes(pointerId)) this.move(point);
    const pressed = buttons & ~this.mouseButtons;
    this.mouseButtons = buttons;
    this.holders.forEach((holder, button) => {
      const bit = 1 << button;
      if (pressed & bit && point.inside) this.set(button, pointerId, point);
      else if (holder === pointerId && !(buttons & bit)) this.set(button, undefined, point);
    });
  }

  private touch({ type, pointerId }: PointerEvent, point: ScreenPoint): void {
    if (type === "pointerdown") {
      const free = this.holders.indexOf(undefined);
      if (free >= 0 && point.inside) this.set(free, pointerId, point);
      return;
    }
    const button = this.holders.indexOf(pointerId);
    if (button < 0) return;
    const isFirstFinger = this.holders.findIndex((holder) => holder !== undefined) === button;
    if (type !== "pointermove") this.set(button, undefined, point);
    else if (isFirstFinger) this.move(point);
  }

  private move({ x, y }: ScreenPoint): void {
    if (x === this.sent.x && y === this.sent.y) return;
    this.sent = { x, y };
    this.send({ type: "pointer", x, y });
  }

  private set(button: number, holder: number | undefined, { x, y }: ScreenPoint): void {
    this.holders[button] = holder;
    this.sent = { x, y };
    this.send({ type: "button", button, down: holder !== undefined, x, y });
  }
}
