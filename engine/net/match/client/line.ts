// A client's end of one link: the packets that it posts and hears, and all else that starts afresh with each link.
import type { Cartridge } from "../../../cartridge/cartridge.ts";
import type { Link } from "../../link/link.ts";
import type { Clock } from "../../link/platform.ts";
import { type ClientMessage, writeMessage } from "../wire/messages.ts";
import {
  type ConfirmedTick,
  LONGEST_REPEATED_BYTES,
  MOST_TICKS_BEHIND,
  readConfirmation,
  STAMP_RANGE,
  writeInputs,
} from "../wire/packets.ts";
import { LinkMeter } from "./meter.ts";
import { Outbox } from "./outbox.ts";
import { Pace } from "./pace.ts";

/** A packet goes at least this often, more often with samples to repeat, and in every tick with a press among them. */
const POST_MILLISECONDS = { idle: 45, busy: 30 };
/** Longer than the stalls of a bad network. When the relay has said that the host is gone, a second is enough. */
const SILENCE_MILLISECONDS = { usual: 8000, withoutRelay: 1000 };

export class Line {
  readonly outbox = new Outbox();
  readonly pace = new Pace();
  readonly meter = new LinkMeter();
  /** Confirmed ticks that have arrived and are yet to be played. */
  arrived: ConfirmedTick[] = [];
  /** The number of the last of those. There is none until a state has come. */
  heard?: number;
  /** Whether a state has been asked for. */
  repairing = false;
  /** The screen's last sample that the arrived ticks use. */
  private used = 0;
  private postedAt = Number.NEGATIVE_INFINITY;
  private patience = SILENCE_MILLISECONDS.usual;
  /** A link may take long to come up, which its pairing sees to. */
  private heardAt = Number.POSITIVE_INFINITY;

  constructor(
    readonly link: Link,
    /** The version of the game that it greeted with. */
    readonly cartridge: Cartridge,
    private readonly clock: Clock,
  ) {
    link.onRelayLost = () => {
      this.patience = SILENCE_MILLISECONDS.withoutRelay;
    };
  }

  get isSilent(): boolean {
    return this.clock.now() - this.heardAt > this.patience;
  }

  noteLife(): void {
    this.heardAt = this.clock.now();
  }

  /** The screen itself has stood still, which says nothing about the link. */
  forgiveSilence(): void {
    this.heardAt = Math.max(this.heardAt, this.clock.now());
  }

  tell(message: ClientMessage, bytes?: Uint8Array): void {
    this.link.send(writeMessage(message, bytes));
  }

  /** Posts if it is time to. `tick` is the one that the screen is playing. */
  postIfDue(tick: number): void {
    const waiting = this.outbox.unreceived;
    const gap = POST_MILLISECONDS[waiting.length > 0 ? "busy" : "idle"];
    if (this.clock.now() - this.postedAt >= gap || waiting.some(({ moves }) => moves.length > 0)) this.post(tick);
  }

  /** Keeps the link alive while no ticks are played. */
  postIfIdle(tick: number): void {
    if (this.clock.now() - this.postedAt >= POST_MILLISECONDS.idle) this.post(tick);
  }

  post(tick: number): void {
    const { outbox, heard = 0 } = this;
    const samples = outbox.unreceived;
    this.postedAt = this.clock.now();
    const stamp = Math.floor(this.postedAt) % STAMP_RANGE;
    const packet = writeInputs({ heard, tick, stamp, after: outbox.received, samples });
    if (packet.length <= LONGEST_REPEATED_BYTES) this.link.post(packet);
    else {
      this.tell({ type: "packet" }, packet);
      outbox.received = samples[samples.length - 1].tick;
    }
  }

  /** It throws a `RangeError` for what no authority sends. */
  hearPacket(packet: Uint8Array): void {
    const { first, ticks, received, used, echo } = readConfirmation(packet);
    const now = this.clock.now();
    const last = first + ticks.length - 1;
    this.meter.heard(now);
    if (echo) this.pace.hear(echo, now);
    this.outbox.received = Math.max(this.outbox.received, received);
    // One that starts too late is waiting for a message, and will be repeated.
    if (this.heard === undefined || first > this.heard + 1 || last <= this.heard) return;
    if (this.arrived.length > 2 * MOST_TICKS_BEHIND) throw new RangeError("The state that was asked for never came.");
    this.arrived.push(...ticks.slice(this.heard + 1 - first));
    this.heard = last;
    this.used = used;
  }

  /** Gives the oldest arrived ticks, and forgets the samples that the authority has played. */
  take(most: number): ConfirmedTick[] {
    this.outbox.played(this.used);
    return this.arrived.splice(0, most);
  }

  /** The state after `tick` has come, so only later ticks are left to play. */
  skipTo(tick: number): void {
    const later = (this.heard ?? 0) - tick;
    this.arrived = later > 0 ? this.arrived.slice(-later) : [];
    this.heard = tick + this.arrived.length;
    this.repairing = false;
    this.outbox.played(this.used);
  }
}
