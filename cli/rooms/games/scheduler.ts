// Shares one thread among rooms, so that a game in a long or endless loop holds up nobody else.
//
// JavaScript cannot suspend a call, but the watchdog keeps reading the clock while a game runs. So each room has a clock
// of its own, and reading it after a slice of work first serves every other room, from inside that call. This is safe
// because consoles share no state. A room is never entered twice: what comes for it meanwhile waits.
//
// The price is that a call cannot end before those inside it. A room that is itself past its slice just as another
// enters an endless loop waits, once, for the watchdog to end that.
import type { Clock } from "../../../engine/net/link/platform.ts";

/** Half a tick, so that the other rooms are still on time. */
const SLICE_MILLISECONDS = 8;
/** Rooms that may be in the middle of a call at once. Each needs a stack's worth: see `STACK_MEGABYTES`. */
const MOST_NESTED = 24;
export const STACK_MEGABYTES = 2 * (MOST_NESTED + 1);

interface Timer {
  lane: Lane;
  due: number;
  run(): void;
  /** Whether it has run, or been cancelled. */
  isOver: boolean;
}

export interface SchedulerHost {
  now(): number;
  /** Exchanges news with the sockets' thread, at once. */
  poll(): void;
  /** Calls `Scheduler.runDue` at that time, in place of any such call that is pending. */
  wakeAt(time: number): void;
}

/** One room's share of the thread. As a `Clock`, it keeps real time. */
export class Lane implements Clock {
  busy = false;
  /** Whether the work in hand has outlasted a slice. */
  isSlow = false;
  private readonly waiting: (() => void)[] = [];
  private sliceBegan = 0;
  /** Milliseconds that others have had from inside its calls. */
  private lent = 0;

  /** `failed` hears of whatever its work throws. */
  constructor(
    private readonly scheduler: Scheduler,
    private readonly failed: (thrown: unknown) => void,
  ) {}

  now(): number {
    return this.scheduler.host.now();
  }

  after(milliseconds: number, run: () => void): () => void {
    return this.scheduler.add({ lane: this, due: this.now() + milliseconds, run, isOver: false });
  }

  /** For the watchdog: a clock that stands still while the other rooms take their turn, which may be now. */
  ownTime(): number {
    const now = this.now();
    const time = now - this.lent;
    if (this.busy && now - this.sliceBegan >= SLICE_MILLISECONDS) {
      this.isSlow = true;
      this.scheduler.serveOthers();
      this.sliceBegan = this.now();
      this.lent += this.sliceBegan - now;
    }
    return time;
  }

  /** Does the work now, or if the room is in the middle of something, after that. */
  run(work: () => void): void {
    this.waiting.push(work);
    if (this.busy) return;
    this.busy = true;
    this.sliceBegan = this.now();
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      try {
        next();
      } catch (thrown) {
        this.failed(thrown);
      }
    }
    this.busy = this.isSlow = false;
  }
}

export class Scheduler {
  /** A room has about one, and most are due within a tick, so a search costs less than keeping them sorted. */
  private readonly timers: Timer[] = [];
  private wakesAt = Number.POSITIVE_INFINITY;
  private nested = 0;

  constructor(readonly host: SchedulerHost) {}

  add(timer: Timer): () => void {
    this.timers.push(timer);
    this.wakeBy(timer.due);
    return () => {
      timer.isOver = true;
    };
  }

  runDue(): void {
    // Nothing wakes it for the timers that are set meanwhile: they are all looked at afterwards.
    this.wakesAt = Number.NEGATIVE_INFINITY;
    this.runTimers();
    let next = Number.POSITIVE_INFINITY;
    let kept = 0;
    for (const timer of this.timers) {
      if (timer.isOver) continue;
      this.timers[kept++] = timer;
      next = Math.min(next, timer.due);
    }
    this.timers.length = kept;
    this.wakesAt = Number.POSITIVE_INFINITY;
    this.wakeBy(next);
  }

  serveOthers(): void {
    if (this.nested >= MOST_NESTED) return;
    this.nested++;
    this.host.poll();
    this.runTimers();
    this.host.poll();
    this.nested--;
  }

  private runTimers(): void {
    const now = this.host.now();
    for (const timer of this.timers.filter(({ due }) => due <= now)) {
      if (timer.isOver || timer.lane.busy) continue;
      timer.isOver = true;
      timer.lane.run(timer.run);
    }
  }

  private wakeBy(time: number): void {
    if (time >= this.wakesAt) return;
    this.wakesAt = time;
    this.host.wakeAt(time);
  }
}
