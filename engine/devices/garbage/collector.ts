import type { Cartridge } from "../../cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import * as saved from "../../lua/schema.ts";

/** A sweep walks the whole heap, so the wait doubles for as long as none finds anything. */
const SHORTEST_WAIT = TICKS_PER_SECOND;
const LONGEST_WAIT = 8 * TICKS_PER_SECOND;

const verdicts = new WeakMap<Cartridge, boolean>();

/** Only then is the game compiled so that its heap can be walked. */
export function mayHaveWeakTables(cartridge: Cartridge): boolean {
  const verdict = verdicts.get(cartridge) ?? [...cartridge.sources.values()].some((text) => text.includes("__mode"));
  verdicts.set(cartridge, verdict);
  return verdict;
}

export const COLLECTOR = saved.fields<Collector>({
  running: saved.flag,
  requested: saved.flag,
  ticksLeft: saved.integer(0, LONGEST_WAIT),
  wait: saved.integer(SHORTEST_WAIT, LONGEST_WAIT),
});

/** Says after which ticks weak tables are swept. It depends only on the run. */
export class Collector {
  running = true;
  requested = false;
  private ticksLeft = SHORTEST_WAIT;
  private wait = SHORTEST_WAIT;

  /** For a game that stops the collector and steps it in every frame. It gives whether a sweep is due. */
  step(): boolean {
    this.requested ||= this.ticksLeft <= 1;
    return this.requested;
  }

  /** `sweep` gives whether it cleared anything. */
  endTick(sweep: () => boolean): void {
    if (this.ticksLeft > 0) this.ticksLeft--;
    if (!this.requested && !(this.running && this.ticksLeft === 0)) return;
    this.requested = false;
    this.wait = sweep() ? SHORTEST_WAIT : Math.min(2 * this.wait, LONGEST_WAIT);
    this.ticksLeft = this.wait;
  }
}
