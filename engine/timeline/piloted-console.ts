import { Console } from "../console/console.ts";
import type { InputEvent } from "../devices/input/events.ts";

/** A console that a player can show as it does any other, while something else supplies its input and its draws. */
export class PilotedConsole extends Console {
  /** While set, it takes the place of each tick, and the host's input and draws are ignored. */
  autopilot?: () => void;
  /** The way past the autopilot. */
  readonly direct: Pick<Console, "send" | "tick" | "draw"> = {
    send: (event) => super.send(event),
    tick: () => super.tick(),
    draw: (alpha) => super.draw(alpha),
  };

  override send(event: InputEvent): void {
    if (!this.autopilot) super.send(event);
  }

  override tick(): void {
    if (this.autopilot) this.autopilot();
    else super.tick();
  }

  override draw(alpha: number): boolean {
    return !this.autopilot && super.draw(alpha);
  }
}
