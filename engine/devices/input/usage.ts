import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import type { PadButton } from "./events.ts";
import { ANY_KEY } from "./keys.ts";
import { TYPED_KEYS } from "./pad.ts";

/** How long Start stays on offer after the game last asked about it. */
const START_LINGER_TICKS = TICKS_PER_SECOND / 2;

/** Which controls a game has asked about so far. The touch pad and the pause menu offer only those. */
export class Usage {
  /** The highest player number; 0 for none. */
  players = 0;
  readonly keys = new Set<number>();
  /** Those that it has named, and those of its actions. */
  readonly buttons = new Set<PadButton>();
  private readonly named = new Set<PadButton>();
  private startTicksLeft = 0;

  beginTick(): void {
    this.startTicksLeft--;
  }

  /** The game has asked about Start, or about the key that it types. */
  wantsStart(): void {
    this.startTicksLeft = START_LINGER_TICKS;
  }

  /** The game has asked about a pad button by its own name. */
  name(button: PadButton): void {
    this.buttons.add(button);
    this.named.add(button);
  }

  /** How the game reads a pad button: by its name, only through an action, or only as the key that it types. */
  readAs(button: PadButton): "button" | "action" | "key" | undefined {
    if (this.named.has(button)) return "button";
    if (this.buttons.has(button)) return "action";
    const key = TYPED_KEYS[button];
    if (key === undefined) return undefined;
    const answersAnyKey = button === "south" && this.keys.has(ANY_KEY);
    return this.keys.has(key) || answersAnyKey ? "key" : undefined;
  }

  /** Whether a pad button does anything in the game. */
  reads(button: PadButton): boolean {
    return this.readAs(button) !== undefined;
  }

  /**
   * Whether a button deserves room on a touch screen. Start belongs to titles and menus, so it goes once the game stops
   * asking. The others stay: many a game asks about its jump only on the ground.
   */
  offers(button: PadButton): boolean {
    return this.reads(button) && (button !== "start" || this.startTicksLeft > 0);
  }
}
