// All that a controller is worked with, merged into one pad: its on-screen controls, a keyboard and any gamepads.
import { DIRECTIONS, type InputEvent, PAD_BUTTONS } from "../../engine/devices/input/events.ts";
import { SOLO_LAYOUT } from "../../engine/devices/input/layouts.ts";
import { applyDeadZone, DEAD_ZONE, pushes } from "../../engine/devices/input/pad.ts";
import type { PadGuest } from "../../engine/net/pad/guest.ts";
import type { PhoneButton } from "../../engine/net/pad/state.ts";
import { physicalKey } from "../input/key-numbers.ts";

const MENU_KEYS = ["Escape", "Pause"];

export class Sources {
  private readonly holders = new Map<PhoneButton, Set<string>>();

  constructor(private readonly pad: Pick<PadGuest, "setButton" | "setStick">) {}

  /** Takes what the on-screen controls or a gamepad would tell a console. */
  hear(event: InputEvent): void {
    if (event.type === "pad") this.set(event.button, `${event.source} ${event.player}`, event.down);
    else if (event.type === "stick") {
      const stick = applyDeadZone(event, event.source === "gamepad" ? DEAD_ZONE : 0);
      this.pad.setStick(stick.x, stick.y);
      // Only the newest stick travels, so a flick is also counted as a press of its direction, which cannot be lost.
      for (const direction of DIRECTIONS) {
        this.set(direction, "stick", pushes(stick, direction, this.holders.get(direction)?.has("stick") === true));
      }
    } else if (event.type === "seat" && !event.connected) this.releaseAll();
  }

  /** Gives whether the key is one of the pad's. */
  key(event: KeyboardEvent, down: boolean): boolean {
    const code = physicalKey(event);
    const button = MENU_KEYS.includes(code) ? "menu" : PAD_BUTTONS.find((each) => SOLO_LAYOUT[0][each].includes(code));
    if (button) this.set(button, code, down);
    return button !== undefined;
  }

  tap(button: PhoneButton): void {
    for (const down of [true, false]) this.set(button, "tap", down);
  }

  releaseAll(): void {
    for (const button of this.holders.keys()) this.pad.setButton(button, false);
    this.holders.clear();
    this.pad.setStick(0, 0);
  }

  private set(button: PhoneButton, holder: string, down: boolean): void {
    const holders = this.holders.get(button) ?? new Set();
    if (down) holders.add(holder);
    else holders.delete(holder);
    this.holders.set(button, holders);
    this.pad.setButton(button, holders.size > 0);
  }
}
