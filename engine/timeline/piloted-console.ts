import type { Cartridge } from "../cartridge/cartridge.ts";
import { Console } from "../console/console.ts";
import type { InputEvent } from "../devices/input/events.ts";

export type ConsoleControls = Pick<Console, "send" | "tick" | "draw" | "reload" | "redraw">;

/** A console that a player can show as it does any other, while something else decides what comes of its calls. */
export class PilotedConsole extends Console {
  /** The way past the pilot. */
  readonly direct: ConsoleControls = {
    send: (event) => super.send(event),
    tick: () => super.tick(),
    draw: (alpha) => super.draw(alpha),
    reload: (cartridge) => super.reload(cartridge),
    redraw: () => super.redraw(),
  };
  pilot = this.direct;

  override send(event: InputEvent): void {
    this.pilot.send(event);
  }

  override tick(): void {
    this.pilot.tick();
  }

  override draw(alpha: number): boolean {
    return this.pilot.draw(alpha);
  }

  override reload(cartridge: Cartridge): void {
    this.pilot.reload(cartridge);
  }

  override redraw(): boolean {
    return this.pilot.redraw();
  }
}
