// One screen, as the authority sees it: the input that it has sent, and what it has yet to be told.
import { TICK_MILLISECONDS, TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import { type InputEvent, PLAYER_COUNT } from "../../../devices/input/events.ts";
import type { Link } from "../../link/link.ts";
import { type QueuedSample, queued, takeDue } from "../samples.ts";
import { decodeEvents, encodeEvents } from "../wire/events.ts";
import { type Hello, writeMessage } from "../wire/messages.ts";
import {
  type ConfirmedTick,
  type Inputs,
  LONGEST_REPEATED_BYTES,
  MOST_SAMPLE_BYTES,
  MOST_SAMPLES,
  writeConfirmation,
} from "../wire/packets.ts";
import type { InputCheck } from "./input-check.ts";

/** Ticks between packets: 30 a second while there is input to repeat, and 20 otherwise. A new press goes at once. */
const [BUSY_GAP, IDLE_GAP] = [2, 3];
/**
 * All that is unacknowledged is repeated once in this many ticks. The packets between have only the latest so many,
 * which is enough unless two or three in a row were lost, and keeps a long round trip from costing much more.
 */
const RECENT_TICKS = 6;
/** Ticks that have gone unacknowledged for this long go as a message. */
const LONGEST_REPEAT = TICKS_PER_SECOND;
/** Each byte that a screen sends goes to everybody. Eight seats with a busy stick each need a tenth of this. */
const BYTES_A_TICK = 128;
const BYTES_AT_ONCE = 4 * MOST_SAMPLE_BYTES;

/** The latest confirmed ticks. */
export interface TickLog {
  readonly tick: number;
  /** Those after `tick`, up to the latest. */
  since(tick: number): ConfirmedTick[];
}

export class Member {
  /** For each of its own seats, which player it is. */
  readonly places: (number | null)[] = Array(PLAYER_COUNT).fill(null);
  wanted: readonly number[];
  /** What its page brought for its first seat. */
  data?: string;
  /** The tick at which it was last heard from, and the one at which it was last sent a whole state. */
  heardAt: number;
  stateSentAt = Number.NEGATIVE_INFINITY;
  needsState = true;
  private readonly queue: QueuedSample[] = [];
  private received = 0;
  private used = 0;
  /** The last tick that it has, or that a message is bringing it. */
  private acknowledged: number;
  private sentAt = 0;
  private repeatedAt = 0;
  private slowest?: { stamp: number; arrival: number; at: number };
  private allowance = BYTES_AT_ONCE;

  constructor(
    readonly link: Link,
    readonly hello: Hello,
    private readonly log: TickLog,
  ) {
    this.wanted = hello.wanted;
    this.data = hello.data;
    this.acknowledged = this.heardAt = log.tick;
  }

  get overflowed(): boolean {
    return this.queue.length > MOST_SAMPLES;
  }

  /** `now` is on the match's clock. It throws a `RangeError` for input that no screen sends. */
  hear({ heard, tick, stamp, after, samples }: Inputs, now: number, check: InputCheck): void {
    this.heardAt = this.log.tick;
    this.acknowledged = Math.max(this.acknowledged, Math.min(heard, this.log.tick));
    // Otherwise a message with the samples in between is still on its way.
    const fresh = after > this.received ? [] : samples.filter((sample) => sample.tick > this.received);
    for (const sample of fresh) {
      this.spend(sample.input.length);
      // Dropped rather than refused, since a seat can be given up while its input is on the way.
      const events = decodeEvents(sample.input).filter((event) => this.owns(event));
      if (!events.every((event) => check.allows(event))) throw new RangeError("No screen sends that.");
      this.queue.push(queued({ tick: sample.tick, input: encodeEvents(events) }, events));
      this.received = sample.tick;
    }
    // A sample whose first packet was lost is that much later than the packet that has brought it.
    const lateness = Math.max(0, tick - (fresh[0]?.tick ?? tick)) * TICK_MILLISECONDS;
    const { slowest } = this;
    if (!slowest || now + lateness - stamp > slowest.arrival - slowest.stamp) {
      this.slowest = { stamp, arrival: now + lateness, at: now };
    }
  }

  /** Counts bytes that will go to everybody. It throws a `RangeError` for too many. */
  spend(bytes: number): void {
    this.allowance -= bytes;
    if (bytes > MOST_SAMPLE_BYTES || this.allowance < 0) throw new RangeError("That is too much input.");
  }

  /** Its input for the tick that is about to be played. */
  takeInput(tick: number): QueuedSample[] {
    this.allowance = Math.min(this.allowance + BYTES_A_TICK, BYTES_AT_ONCE);
    const due = takeDue(this.queue, tick);
    this.used = due.at(-1)?.tick ?? this.used;
    return due;
  }

  /** Forgets what waits to be played for a seat that is no longer its own. */
  giveUp(own: number): void {
    this.places[own] = null;
    for (const sample of this.queue) {
      sample.input = encodeEvents(decodeEvents(sample.input).filter((event) => this.owns(event)));
    }
  }

  /** The ticks up to the state go ahead of it, so that a client that differs can see where. */
  sendState(message: Uint8Array, now: number): void {
    this.confirm(now, { reliably: true });
    this.link.send(message);
    this.needsState = false;
    this.stateSentAt = this.log.tick;
  }

  /** Sends the ticks that it lacks, if it is time to. */
  confirm(now: number, { urgent = false, reliably = false }): void {
    const { log, slowest, received, used } = this;
    const gap = log.tick - this.sentAt;
    if (gap < BUSY_GAP && !urgent && !reliably) return;
    const ticks = log.since(this.acknowledged);
    if (gap < IDLE_GAP && !reliably && ticks.every(({ input }) => input.length === 0)) return;
    const echo = slowest && {
      stamp: slowest.stamp,
      arrival: Math.max(0, Math.round(slowest.arrival)),
      held: Math.max(0, Math.round(now - slowest.at)),
    };
    const packetOf = (latest: ConfirmedTick[]): Uint8Array =>
      writeConfirmation({ first: log.tick - latest.length + 1, ticks: latest, received, used, echo });
    const repeatsAll = reliably || log.tick - this.repeatedAt >= RECENT_TICKS;
    const packet = packetOf(repeatsAll ? ticks : ticks.slice(-RECENT_TICKS));
    if (repeatsAll) this.repeatedAt = log.tick;
    this.sentAt = log.tick;
    this.slowest = undefined;
    if (reliably || packet.length > LONGEST_REPEATED_BYTES || ticks.length > LONGEST_REPEAT) {
      this.link.send(writeMessage({ type: "packet" }, packetOf(ticks)));
      this.acknowledged = log.tick;
    } else this.link.post(packet);
  }

  private owns(event: InputEvent): boolean {
    return "player" in event && event.player !== undefined && this.places.includes(event.player);
  }
}
