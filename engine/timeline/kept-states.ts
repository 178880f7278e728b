// Which states of a run are kept. They are spaced by the work that it takes to get from one to the next, so a heavy game
// has more of them than a light one, and they are thinned as they age or when memory runs short.

import { TICKS_PER_SECOND } from "../cartridge/tick-rate.ts";
import type { Snapshot, States } from "../console/states.ts";

/** By `States.memory`. The examples really take 1.3 to 2 times that estimate. */
const BUDGET_BYTES = 150e6;
/** Milliseconds of play between new states, so that a short rewind takes about a frame, and between old ones. */
const NEW_GAP_MS = 8;
const OLD_GAP_MS = 40;
const NEW_TICKS = 10 * TICKS_PER_SECOND;
/** When memory is short, the gaps between old states grow this many times as long as those between new ones. */
const FAVOUR = 100;
/** For a game that is too light for the clock to measure. */
const LONGEST_GAP_TICKS = 5 * TICKS_PER_SECOND;
/** Keeping states takes at most one part in this many of the game's time. */
const PLAY_PER_KEEPING = 6;

interface Kept {
  frame: number;
  snapshot: Snapshot;
  /** Milliseconds of play since the state before. */
  work: number;
  /**
   * A restore goes through each snapshot on the way, so they are linked as in a skip list. This one is the end of a
   * stretch of 2 ** `rank` states, and `earlier` is the end of the stretch before.
   */
  rank: number;
  earlier?: Kept;
}

export class KeptStates {
  budget = BUDGET_BYTES;
  /** Milliseconds of play since `base`. */
  work = 0;
  private readonly kept: Kept[] = [];
  /** The one that the console has been played on from. */
  private base?: Kept;
  private keepingMs = 0;

  constructor(
    private readonly states: States,
    private readonly now: () => number,
  ) {}

  get count(): number {
    return this.kept.length;
  }

  get memory(): number {
    return this.states.memory;
  }

  /** The tick of the last state that is not after this one. */
  before(frame: number): number | undefined {
    return this.kept[this.indexAt(frame)]?.frame;
  }

  /** About how many milliseconds it takes to play from there to this tick, which has been played. */
  cost(frame: number): number {
    const at = this.indexAt(frame);
    const [from, to] = [this.kept[at], this.kept[at + 1]];
    return to ? (to.work * (frame - from.frame)) / (to.frame - from.frame) : 0;
  }

  /** Goes to the state that `before` names. */
  restore(frame: number): void {
    this.base = this.kept[this.indexAt(frame)];
    this.states.restore(this.base.snapshot);
    this.work = 0;
  }

  /** Call it between any two ticks. It keeps a state if one is due. */
  pass(frame: number): void {
    const last = this.kept.at(-1);
    if (last && frame <= last.frame) {
      // What is played again makes objects of its own. A later state can only follow from those that the kept ones hold.
      if (this.before(frame) === frame && this.base?.frame !== frame) this.restore(frame);
      return;
    }
    const isDue = this.work >= Math.max(NEW_GAP_MS, this.keepingMs * PLAY_PER_KEEPING);
    if (!last || isDue || frame - last.frame >= LONGEST_GAP_TICKS) this.keep(frame);
  }

  /** The run is going another way from here. */
  dropLater(): void {
    while (this.kept.at(-1) !== this.base) this.states.release((this.kept.pop() as Kept).snapshot);
  }

  private indexAt(frame: number): number {
    let [low, high] = [-1, this.kept.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.kept[middle].frame <= frame) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private keep(frame: number): void {
    const { states } = this;
    const began = this.now();
    this.dropLater();
    const latest: Kept = { frame, snapshot: states.save(), work: this.work, rank: 0, earlier: this.base };
    if (this.base) states.compact(this.base.snapshot);
    while (latest.earlier?.rank === latest.rank) {
      latest.rank++;
      latest.earlier = latest.earlier.earlier;
      if (latest.earlier) states.shortcut(latest.earlier.snapshot);
    }
    this.kept.push(latest);
    this.base = latest;
    this.work = 0;
    while (this.thin(frame));
    // One slow turn, as when garbage is collected, must not leave a long gap.
    this.keepingMs = Math.min(this.now() - began, 2 * this.keepingMs + 1);
  }

  /** Drops the state that would be missed least, if it is not needed or memory is short. Gives whether it did. */
  private thin(frame: number): boolean {
    const { kept, states } = this;
    let [choice, least] = [0, states.memory > this.budget ? Number.POSITIVE_INFINITY : OLD_GAP_MS];
    for (let at = 1; at < kept.length - 1; at++) {
      // Where several snapshots meet, releasing one frees nothing.
      if (kept[at].snapshot.previous.size > 1) continue;
      const loss = (kept[at].work + kept[at + 1].work) * (frame - kept[at].frame < NEW_TICKS ? FAVOUR : 1);
      if (loss < least) [choice, least] = [at, loss];
    }
    if (choice === 0) return false;
    const [{ snapshot, work }] = kept.splice(choice, 1);
    kept[choice].work += work;
    states.release(snapshot);
    return true;
  }
}
