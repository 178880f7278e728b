// A match that the server runs itself. Its game is the server's own: nothing that a client sends is code or state.
import { randomInt } from "node:crypto";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { TICK_MILLISECONDS, TICKS_PER_SECOND } from "../../engine/cartridge/tick-rate.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { Ending } from "../../engine/net/endings.ts";
import type { Platform } from "../../engine/net/link/platform.ts";
import { RoutedLink } from "../../engine/net/link/routed.ts";
import { Authority } from "../../engine/net/match/authority/authority.ts";
import { isRelayable, MAX_OWNER_MESSAGE_BYTES } from "../../engine/net/protocol.ts";
import type { Recording } from "../../engine/timeline/recording.ts";
import { printable } from "../terminal/text.ts";
import type { Connection } from "./connection.ts";
import type { Room } from "./room.ts";

/** Every room waits while one game runs, so a call that never ends is cut short sooner than elsewhere. */
const TIMEOUT_SECONDS = 1;
/** A game that takes more than its whole tick, on average over this many, can never catch up. */
const OVERLOAD_TICKS = 3 * TICKS_PER_SECOND;
/** An empty room waits this long for a player who is only reloading. */
const EMPTY_MILLISECONDS = 30_000;
const MOST_SEEDS = 2 ** 32;

export interface HostedGame {
  cartridge: Cartridge;
  platform: Platform;
  /** A line for whoever runs the server. */
  report(line: string): void;
  /** See `AuthorityOptions`. */
  timed?(late: number): void;
  /** Given each match as it closes. Without it, none is recorded. */
  keep?(recording: Recording): void;
}

export class HostedRoom implements Room {
  private readonly authority: Authority;
  private readonly guests = new Set<Connection>();
  /** Milliseconds of work beyond the ticks' own time. */
  private overload = 0;
  private expectsReturn = false;
  private cancelClosing?: () => void;
  private over = false;

  /** Unless it is `kept`, it closes once it is empty. */
  constructor(
    private readonly game: HostedGame,
    private readonly code: string,
    private readonly kept: boolean,
    private readonly closed: () => void,
  ) {
    const { cartridge, platform, keep } = game;
    const { clock } = platform;
    const startDate = { seconds: Math.floor(Date.now() / 1000), zoneMinutes: 0 };
    this.authority = new Authority({
      code,
      cartridge,
      clock,
      start: { tick: 0, seed: randomInt(MOST_SEEDS), startDate },
      host: {
        now: clock.now,
        timeoutSeconds: TIMEOUT_SECONDS,
        log: () => {},
        warn: () => {},
        error: (report) => this.report(errorText(report)),
      },
      records: keep !== undefined,
      unsendable: (line) => this.report(line),
      timed: (late, took) => this.timed(late, took),
      parted: (forGood) => this.parted(forGood),
      crashed: () => this.close("crashed"),
    });
  }

  get guestCount(): number {
    return Math.max(this.guests.size, this.authority.memberCount);
  }

  admit(guest: Connection): void {
    const link = new RoutedLink("owner", this.game.platform);
    this.cancelClosing?.();
    this.guests.add(guest);
    guest.onFrame = (frame) => (isRelayable(frame) ? link.receive(frame) : guest.close("invalid"));
    guest.onClose = () => {
      this.guests.delete(guest);
      link.detach("left");
      this.closeIfEmpty();
    };
    link.attach({
      get backlog(): number {
        return guest.backlog;
      },
      send: (frame) =>
        guest.backlog > 2 * MAX_OWNER_MESSAGE_BYTES ? queueMicrotask(() => guest.close("slow")) : guest.send(frame),
      close: () => guest.close(),
    });
    this.authority.accept(link);
  }

  close(ending: Ending): void {
    if (this.over) return;
    this.over = true;
    this.cancelClosing?.();
    this.authority.close(ending);
    for (const guest of this.guests) guest.close(ending);
    const recording = this.authority.recording();
    if (recording?.ticks) this.game.keep?.(recording);
    this.closed();
  }

  /** A room's code lets anybody in, so only a named room's is printed. */
  private report(text: string): void {
    this.game.report(`${this.kept ? `Room ${this.code}` : "A room"}: ${printable(text)}`);
  }

  private timed(late: number, took: number): void {
    this.game.timed?.(late);
    this.overload = Math.max(0, this.overload + took - TICK_MILLISECONDS);
    if (this.overload < OVERLOAD_TICKS * TICK_MILLISECONDS) return;
    this.report("the game is too slow to play 60 ticks a second here, so its room was closed.");
    this.close("crashed");
  }

  private parted(forGood: boolean): void {
    this.expectsReturn = !forGood;
    this.closeIfEmpty();
  }

  private closeIfEmpty(): void {
    if (this.kept || this.over || this.guestCount > 0) return;
    this.cancelClosing?.();
    this.cancelClosing = this.game.platform.clock.after(this.expectsReturn ? EMPTY_MILLISECONDS : 0, () =>
      this.close("expired"),
    );
  }
}
