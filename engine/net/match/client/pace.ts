// How far ahead a client has to run. The authority says when its packets arrive, on the match's clock; that less the time
// of sending is an offset between the two clocks, with the journey in it. The client plays each tick when a packet sent
// now would arrive just in time for it.
import { TICK_MILLISECONDS } from "../../../cartridge/tick-rate.ts";
import { type Echo, STAMP_RANGE } from "../wire/packets.ts";

/** The margin for jitter grows at once, up to this, and then shrinks by a share each second. */
export const MOST_MARGIN_MILLISECONDS = 250;
const SHRINK_A_SECOND = 0.25;
/** The quickest journey is the least of this many: two or three seconds' worth. */
const REMEMBERED_ECHOES = 64;
/** Timers are no finer than this. */
const SAFETY_MILLISECONDS = 3;
/** The share of each new measure in the round trip that is shown. */
const SMOOTHING = 0.1;

export class Pace {
  roundTrip = 0;
  /** What is added to the quickest journey. */
  margin = 0;
  private readonly offsets: number[] = [];
  private quickest = 0;
  private heardAt = 0;

  get known(): boolean {
    return this.offsets.length > 0;
  }

  hear({ stamp, arrival, held }: Echo, now: number): void {
    const { offsets } = this;
    const age = (((Math.floor(now) - stamp) % STAMP_RANGE) + STAMP_RANGE) % STAMP_RANGE;
    const offset = arrival - (now - age);
    const shrunk = this.margin * Math.max(0, 1 - (SHRINK_A_SECOND * (now - this.heardAt)) / 1000);
    this.roundTrip += (Math.max(0, age - held) - this.roundTrip) * Math.max(SMOOTHING, 1 / (offsets.length + 1));
    if (offsets.push(offset) > REMEMBERED_ECHOES) offsets.shift();
    this.quickest = Math.min(...offsets);
    this.margin = Math.min(Math.max(shrunk, offset - this.quickest), MOST_MARGIN_MILLISECONDS);
    this.heardAt = now;
  }

  /** The tick, with a fraction, for which input that is sent now would arrive just in time. */
  tickAt(now: number): number {
    return (now + this.quickest + this.margin + SAFETY_MILLISECONDS) / TICK_MILLISECONDS;
  }
}
