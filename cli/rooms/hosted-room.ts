// A match that the server runs itself, as the main thread sees it: its callers' links, and when it opens and closes.
import type { Ending } from "../../engine/net/endings.ts";
import type { Link } from "../../engine/net/link/link.ts";
import type { Platform } from "../../engine/net/link/platform.ts";
import { RoutedLink } from "../../engine/net/link/routed.ts";
import { isRelayable, MAX_OWNER_MESSAGE_BYTES } from "../../engine/net/protocol.ts";
import { printable } from "../terminal/text.ts";
import type { Admit } from "./admission.ts";
import type { Connection } from "./connection.ts";
import type { Games, MatchHandle } from "./games/games.ts";
import { Gate } from "./gate.ts";
import type { Room } from "./room.ts";

export interface HostedGame {
  games: Games;
  platform: Platform;
  admit?: Admit;
  /** A line for whoever runs the server. */
  report(line: string): void;
}

export class HostedRoom implements Room {
  private readonly gates = new Set<Gate>();
  private match?: MatchHandle;
  /** Whether the match has nobody in it, and expects nobody back. */
  private idle = true;
  private over = false;

  /** Unless it is `kept`, its game starts when somebody has been let in, and it closes once it is empty. */
  constructor(
    private readonly game: HostedGame,
    private readonly code: string,
    private readonly kept: boolean,
    private readonly closed: () => void,
  ) {
    if (kept) this.match = this.open();
  }

  get guestCount(): number {
    return this.gates.size;
  }

  admit(guest: Connection): void {
    const { platform, admit, games } = this.game;
    const gate = new Gate(this.linkOver(guest), {
      clock: platform.clock,
      cartridge: games.cartridgeName,
      admit: admit && ((data) => admit(data, this.code)),
      opened: () => {
        this.idle = false;
        this.match ??= this.open();
        this.match.accept(gate);
      },
      closed: () => {
        this.gates.delete(gate);
        this.closeIfEmpty();
      },
    });
    this.gates.add(gate);
  }

  close(ending: Ending): void {
    if (this.over) return;
    this.over = true;
    this.match?.close();
    for (const gate of this.gates) gate.close(ending);
    this.closed();
  }

  private linkOver(guest: Connection): Link {
    const link = new RoutedLink("owner", this.game.platform);
    guest.onFrame = (frame) => (isRelayable(frame) ? link.receive(frame) : guest.close("invalid"));
    guest.onClose = () => link.detach("left");
    link.attach({
      get backlog(): number {
        return guest.backlog;
      },
      send: (frame) =>
        guest.backlog > 2 * MAX_OWNER_MESSAGE_BYTES ? queueMicrotask(() => guest.close("slow")) : guest.send(frame),
      close: () => guest.close(),
    });
    return link;
  }

  private open(): MatchHandle {
    // A room's code lets anybody in, so only a named room's is printed.
    const name = this.kept ? `Room ${this.code}` : "A room";
    return this.game.games.open(this.code, {
      idle: () => {
        this.idle = true;
        this.closeIfEmpty();
      },
      report: (text) => this.game.report(`${name}: ${printable(text)}`),
      failed: () => this.close("crashed"),
    });
  }

  private closeIfEmpty(): void {
    if (this.idle && !this.kept && this.gates.size === 0) this.close("expired");
  }
}
