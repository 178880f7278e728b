// What a client may put into a match. Every console plays it, so it must also stay small and loadable.
import type { InputEvent } from "../../../devices/input/events.ts";

/** A keyboard has about 110 keys, and a seat may change hands. */
const MOST_KEYS = 512;
const LONGEST_NAME = 32;
/** Only the authority says who is in the room, and what they brought. */
const AUTHORITY_ONLY: readonly InputEvent["type"][] = ["keyboard", "room", "oldRules", "seatData"];

export class InputCheck {
  /** For each seat, the physical keys that it has named, which a console remembers. */
  private readonly keys = new Map<number | undefined, Set<string>>();

  /** Whether a screen could have sent this. Whose seat it names is checked apart. */
  allows(event: InputEvent): boolean {
    switch (event.type) {
      case "key":
        return this.allowsKey(event.player, event.code);
      case "labels":
        return Object.entries(event.labels).every(
          ([code, label]) => label.length <= LONGEST_NAME && this.allowsKey(event.player, code),
        );
      case "mapping":
        return event.mapping.keyboard.flatMap(Object.keys).every((job) => !/^key (?!\d{1,3}$)/.test(job));
      default:
        return !AUTHORITY_ONLY.includes(event.type);
    }
  }

  private allowsKey(player: number | undefined, code: string): boolean {
    const keys = this.keys.get(player) ?? new Set();
    if (code.length > LONGEST_NAME || (keys.size >= MOST_KEYS && !keys.has(code))) return false;
    this.keys.set(player, keys.add(code));
    return true;
  }
}
