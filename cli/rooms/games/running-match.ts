// One match on the games' thread. Its game is the server's own: nothing that a client sends is code or state.
import { randomInt } from "node:crypto";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { PAGE_TIMEOUT_SECONDS } from "../../../engine/cartridge/limits.ts";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import { errorText } from "../../../engine/lua/error-text.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import { Authority } from "../../../engine/net/match/authority/authority.ts";
import { isOutOfMemory } from "../../heap.ts";
import { Note } from "./channel.ts";
import { Lane, type Scheduler } from "./scheduler.ts";

/** A game that has fallen this far behind by its own work alone will never catch up. */
const OVERLOAD_MILLISECONDS = 10_000;
/** A state that can be sent to players is far smaller, and one server holds hundreds of rooms. */
const MEMORY_LIMIT = 64 * 2 ** 20;
/** Too short to make another room late. */
const BATCH_MILLISECONDS = 1;
const MOST_SEEDS = 2 ** 32;

/** What the matches of one thread share. */
export interface MatchContext {
  cartridge: Cartridge;
  records: boolean;
  scheduler: Scheduler;
  /** The share of the time that one match may spend on hashing. */
  hashShare(): number;
  /** A tick began this many milliseconds late. */
  timed(late: number): void;
  repairing(): void;
}

export class RunningMatch {
  readonly lane: Lane;
  private authority?: Authority;
  /** Milliseconds of work beyond the ticks' own time. */
  private overload = 0;
  private idle = true;
  private lastReport?: string;

  /** Call its methods through `lane.run`. */
  constructor(
    private readonly context: MatchContext,
    private readonly tell: (note: Note, body?: string) => void,
  ) {
    this.lane = new Lane(context.scheduler, (thrown) =>
      this.fail(`internal error in Mote: ${thrown instanceof Error ? thrown.stack : thrown}`),
    );
  }

  start(code: string): void {
    const { lane, context } = this;
    this.authority = new Authority({
      code,
      cartridge: context.cartridge,
      clock: lane,
      start: {
        tick: 0,
        seed: randomInt(MOST_SEEDS),
        startDate: { seconds: Math.floor(Date.now() / 1000), zoneMinutes: 0 },
      },
      host: {
        now: () => lane.ownTime(),
        timeoutSeconds: PAGE_TIMEOUT_SECONDS,
        memoryLimit: MEMORY_LIMIT,
        // When the heap is full, it is the room in a long call that is filling it.
        isOutOfMemory: () => lane.isSlow && isOutOfMemory(),
        log: () => {},
        warn: () => {},
        error: (report) => this.report(errorText(report)),
      },
      records: context.records,
      batchMilliseconds: BATCH_MILLISECONDS,
      hashShare: context.hashShare,
      repairing: context.repairing,
      unsendable: (line) => this.report(line),
      timed: (late, took) => this.timed(late, took),
      crashed: () => this.tell(Note.close),
    });
  }

  accept(link: Link): void {
    this.idle = false;
    this.authority?.accept(link);
  }

  stop(): void {
    const { authority } = this;
    this.authority = undefined;
    authority?.close("crashed");
    const recording = authority?.recording();
    if (recording?.ticks) this.tell(Note.recording, JSON.stringify(recording));
  }

  /** A game that fails in every other tick would otherwise fill the log. */
  private report(text: string): void {
    if (text !== this.lastReport) this.tell(Note.report, text);
    this.lastReport = text;
  }

  private timed(late: number, took: number): void {
    this.context.timed(late);
    if (!this.idle && !this.authority?.isInUse) {
      this.idle = true;
      this.tell(Note.idle);
    }
    this.overload = Math.max(0, this.overload + took - TICK_MILLISECONDS);
    if (this.overload >= OVERLOAD_MILLISECONDS) this.fail("the game is too slow to play 60 ticks a second here.");
  }

  private fail(why: string): void {
    this.report(why);
    this.authority?.close("crashed");
    this.tell(Note.close);
  }
}
