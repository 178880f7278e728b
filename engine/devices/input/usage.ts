import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import type { PadButton } from "./events.ts";
import { ANY_KEY, KEYS } from "./keys.ts";
import { TYPED_KEYS } from "./pad.ts";

/** How long Start stays on offer, and text is taken, after the game last asked. */
const LINGER_TICKS = TICKS_PER_SECOND / 2;

/** Which controls a game has asked about so far. */
export class Usage {
  /** The highest player whose buttons the current script has asked about; 0 for none. */
  players = 0;
  /** Those that it has asked about by number, apart from its actions. */
  readonly keys = new Set<number>();
  /** Those of its actions. */
  readonly boundKeys = new Set<number>();
  /** Those that it has named, and those of its actions. */
  readonly buttons = new Set<PadButton>();
  readonly named = new Set<PadButton>();
  startTicksLeft = 0;
  textTicksLeft = 0;

  beginTick(): void {
    if (this.startTicksLeft > 0) this.startTicksLeft--;
    if (this.textTicksLeft > 0) this.textTicksLeft--;
  }

  /** The game has asked about Start, or about the key that it types. */
  wantsStart(): void {
    this.startTicksLeft = LINGER_TICKS;
  }

  wantsText(): void {
    this.textTicksLeft = LINGER_TICKS;
  }

  /** The game has asked about a pad button by its own name. */
  name(button: PadButton): void {
    if (button === "start") this.wantsStart();
    if (this.named.has(button)) return;
    this.buttons.add(button);
    this.named.add(button);
  }

  key(key: number): void {
    this.keys.add(key);
    if (key === KEYS.enter) this.wantsStart();
  }

  readsKey(key: number): boolean {
    return this.keys.has(key) || this.boundKeys.has(key);
  }

  /** Whether a pad button does anything in the game, as itself or as the key that it types. */
  reads(button: PadButton): boolean {
    const key = TYPED_KEYS[button];
    if (this.buttons.has(button)) return true;
    return key !== undefined && (this.readsKey(key) || (button === "south" && this.readsKey(ANY_KEY)));
  }

  /**
   * Whether a button deserves room on a touch screen. Start belongs to titles and menus, so it goes once the game stops
   * asking. The others stay: many a game asks about its jump only on the ground.
   */
  offers(button: PadButton): boolean {
    return this.reads(button) && (button !== "start" || this.startTicksLeft > 0);
  }
}
