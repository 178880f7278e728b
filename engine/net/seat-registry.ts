// Who sits where: one registry for gamepads, phones and remote players. Nobody ever moves, whoever else comes or goes.
import { PLAYER_COUNT } from "../devices/input/events.ts";

export type SeatKind = "gamepad" | "phone" | "remote";

export interface Occupant {
  readonly kind: SeatKind;
  /** What it is known by when it comes back, the surest first. */
  readonly names: readonly string[];
  /** When it went away. */
  readonly leftAt?: number;
}

/**
 * How long a newcomer is kept out of a seat that has gone quiet. A phone may only be asleep. A gamepad's seat is not kept,
 * since the next one is usually its replacement.
 */
export const SEAT_KEPT_MILLISECONDS: Record<SeatKind, number> = { gamepad: 0, phone: 120_000, remote: 30_000 };

export class SeatRegistry {
  private readonly occupants: (Occupant | undefined)[] = Array(PLAYER_COUNT).fill(undefined);

  /** `now` gives milliseconds. */
  constructor(private readonly now: () => number) {}

  /** Who is in a seat, or has it kept for them. */
  at(seat: number): Occupant | undefined {
    const occupant = this.occupants[seat];
    if (occupant?.leftAt === undefined) return occupant;
    return this.now() - occupant.leftAt < SEAT_KEPT_MILLISECONDS[occupant.kind] ? occupant : undefined;
  }

  isPresent(seat: number): boolean {
    return this.occupants[seat] !== undefined && this.occupants[seat].leftAt === undefined;
  }

  /**
   * Gives its old seat if nobody is in it, else `wish` or the first seat if free, else the one left longest ago.
   * A remote player never takes that last, since they can watch until a seat is free.
   */
  take(kind: SeatKind, names: readonly string[], wish?: number): number | undefined {
    const { occupants } = this;
    const leftAt = (seat: number): number => occupants[seat]?.leftAt ?? 0;
    const empty = [...occupants.keys()].filter((seat) => !this.isPresent(seat));
    const own = names.flatMap((name) =>
      empty.filter((seat) => occupants[seat]?.kind === kind && occupants[seat].names.includes(name)),
    );
    const free = empty.filter((seat) => !this.at(seat));
    const oldest = kind === "remote" ? [] : empty.sort((a, b) => leftAt(a) - leftAt(b));
    const seat = [...own, ...free.filter((each) => each === wish), ...free, ...oldest].at(0);
    if (seat !== undefined) occupants[seat] = { kind, names };
    return seat;
  }

  /** Its occupant has gone, and may come back. */
  leave(seat: number): void {
    const occupant = this.occupants[seat];
    if (occupant) this.occupants[seat] = { ...occupant, leftAt: this.now() };
  }

  /** Forgets who sat there. */
  clear(seat: number): void {
    this.occupants[seat] = undefined;
  }
}
