// A screen's part in a match, from opening or joining it to leaving: it finds the authority, runs one if need be, comes
// back after a drop, and takes over when a page that hosted has gone.
//
// A host's own screen is a client like any other, on a link inside the page.
import type { Ending } from "../endings.ts";
import type { Link, OwnedRoom, Pairing } from "../link/link.ts";
import type { Clock } from "../link/platform.ts";
import { linkPair } from "../link/simulated.ts";
import { Retry } from "../retry.ts";
import type { Authority } from "./authority/authority.ts";
import type { MatchClient } from "./client/client.ts";
import type { MatchStart } from "./wire/messages.ts";

/** After these a screen that was playing tries to come back, for as long as the second figure. */
const PASSING: readonly Ending[] = [
  "left",
  "silent",
  "slow",
  "unreachable",
  "restarting",
  "unknown",
  "unanswered",
  "busy",
];
const PATIENCE_MILLISECONDS = 60_000;
/** A room with no host gives these. */
const HOSTLESS: readonly Ending[] = ["left", "unknown", "unanswered"];
/** Each heir gives the one before it this long to take over. */
const HEIR_MILLISECONDS = 1500;
/** A page that has lost the match's state waits for two heirs that still have it. */
const RELOADED_HOSTS_TURN = 2;
/** A host that has crashed still has its room for a while, and answers nobody. */
const ANSWER_MILLISECONDS = 15_000;

export interface SessionOptions {
  pairing: Pairing;
  clock: Clock;
  client: MatchClient;
  /** A secret for `Pairing.own`. */
  key: string;
  /** It gives nothing if the state cannot be had. */
  createAuthority?(code: string, start: () => MatchStart): Authority | undefined;
  /** Puts a bad network around the screen's own link, to try a game under it. */
  wrap?(link: Link): Link;
  /** How long to try to come back, in milliseconds, if not a minute. */
  patience?: number;
  /** Endings to outwait besides the usual ones. */
  alsoPassing?: readonly Ending[];
  changed?(): void;
  ended(ending: Ending): void;
}

export class MatchSession {
  code?: string;
  /** Set while this screen is the host. */
  authority?: Authority;
  /** What is wrong, while it tries to come back or to reopen its room. */
  trouble?: Ending;
  private room?: OwnedRoom;
  private readonly retry: Retry;
  private next: () => void = () => this.dial();
  private cancelWait?: () => void;
  private lostAt?: number;
  private hasPlayed = false;
  private ownStart?: () => MatchStart;

  constructor(private readonly options: SessionOptions) {
    this.retry = new Retry(options.clock, () => this.next());
  }

  /** Opens a room: on the server if that runs this game, and otherwise here, going on from what `start` gives. */
  open(newCode: () => string, start: () => MatchStart): void {
    this.code = newCode();
    this.dial({ start: true }, (ending) => {
      if (ending === "unknown" || ending === "cartridge") this.host(newCode(), start);
      else this.end(ending);
    });
  }

  /** Opens a room in this page. */
  host(code: string, start: () => MatchStart): void {
    this.code = code;
    this.own(start);
  }

  /** With `waits`, a room that is not there yet is waited for. */
  join(code: string, { waits = false } = {}): void {
    this.code = code;
    this.hasPlayed = waits;
    this.dial();
  }

  /** After a reload of a page that hosted. If nobody has taken the room over, it is opened again from `start`. */
  reclaim(code: string, start: () => MatchStart): void {
    this.ownStart = start;
    this.join(code, { waits: true });
  }

  /** For a screen that hosts: another match in the same room, which everybody joins. */
  restart(start: () => MatchStart): void {
    this.authority?.close("restarting");
    this.authority = this.options.createAuthority?.(this.code as string, start);
  }

  /** Call it when the client has joined. */
  joined(): void {
    this.cancelWait?.();
    this.hasPlayed = true;
    this.trouble = this.lostAt = this.ownStart = undefined;
    this.retry.succeeded();
    this.options.changed?.();
  }

  /** Unless it is `forGood`, the seats are kept for a while, as for a reload. */
  leave({ forGood = false } = {}): void {
    this.retry.cancel();
    this.cancelWait?.();
    this.options.client.detach({ forGood });
    this.stopHosting();
  }

  private attach(link: Link, closed: (ending: Ending) => void): void {
    const { client, wrap } = this.options;
    client.onClose = (ending) => {
      this.cancelWait?.();
      (this.hasPlayed ? (why: Ending): void => this.lost(why) : closed)(ending);
    };
    client.attach(wrap?.(link) ?? link, { hosts: this.authority !== undefined });
  }

  private dial(options?: { start: boolean }, closed = (ending: Ending): void => this.end(ending)): void {
    const { pairing, client, clock } = this.options;
    this.cancelWait = clock.after(ANSWER_MILLISECONDS, () => {
      client.detach();
      client.onClose?.("silent");
    });
    this.attach(pairing.join("match", this.code as string, options), closed);
  }

  private attachToOwnAuthority(authority: Authority): void {
    const { owner, guest } = linkPair(this.options.clock);
    authority.accept(owner);
    this.attach(guest, (ending) => this.end(ending));
  }

  private own(start: () => MatchStart): void {
    const { pairing, key, createAuthority, changed } = this.options;
    const code = this.code as string;
    this.room = pairing.own("match", code, key);
    this.room.onGuest = (link) => this.authority?.accept(link);
    this.room.onOpen = () => {
      this.trouble = undefined;
      if (this.authority) changed?.();
      else {
        this.authority = createAuthority?.(code, start);
        if (this.authority) this.attachToOwnAuthority(this.authority);
        else this.end("unsendable");
      }
    };
    this.room.onClose = (ending) => {
      this.room = undefined;
      if (!this.hasPlayed) this.end(ending);
      else if (this.authority && ending !== "taken") this.tryLater(ending, () => this.own(start));
      else {
        // Another screen has taken over first.
        this.leave();
        this.tryLater("left", () => this.dial());
      }
    };
  }

  private lost(ending: Ending): void {
    const { client, clock, alsoPassing = [], patience = PATIENCE_MILLISECONDS } = this.options;
    this.lostAt ??= clock.now();
    const waited = clock.now() - this.lostAt;
    const { ownStart } = this;
    const heir = ownStart ? RELOADED_HOSTS_TURN : client.roster.heir;
    if (![...PASSING, ...alsoPassing].includes(ending) || waited > patience) this.end(ending);
    else if (this.authority) this.attachToOwnAuthority(this.authority);
    else if (HOSTLESS.includes(ending) && heir !== undefined && waited >= heir * HEIR_MILLISECONDS) {
      this.trouble = "left";
      this.options.changed?.();
      this.own(ownStart ?? (() => client.moment() as MatchStart));
    } else this.tryLater(HOSTLESS.includes(ending) ? "left" : ending, () => this.dial());
  }

  private tryLater(trouble: Ending, next: () => void): void {
    this.trouble = trouble;
    this.next = next;
    this.retry.later();
    this.options.changed?.();
  }

  private stopHosting(): void {
    this.authority?.close("left");
    this.room?.close();
    this.authority = this.room = undefined;
  }

  private end(ending: Ending): void {
    this.leave();
    this.options.ended(ending);
  }
}
