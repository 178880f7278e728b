// Online, each screen hears a sound from its own camera, yet every tick must compute the same numbers:
//
//   local pan, volume = cam3d.hear(x, y, z)
//   sound.play({ pan = pan, volume = volume })
//
// So there `hear` gives a volume of 1, and a pan that is all but 0 and serves as a ticket. When a sound is given that
// pan, the jukebox trades it for what this screen heard.
import * as saved from "../../lua/schema.ts";

const COUNT = 1024;
/** A power of two, so that tickets are exact. They are from `COUNT` to twice that many of these. */
const UNIT = 1 / (1 << 30) / (1 << 20);

export interface Heard {
  pan: number;
  volume: number;
}

export const TICKETS = saved.fields<Tickets>({ next: saved.integer(0, COUNT - 1), heard: saved.cache });

export class Tickets {
  private next = 0;
  private readonly heard: Heard[] = [];

  issue(heard: Heard): number {
    const { next } = this;
    this.heard[next] = heard;
    this.next = (next + 1) % COUNT;
    return (COUNT + next) * UNIT;
  }

  /** Undefined for an ordinary pan. */
  redeem(pan: number): Heard | undefined {
    const at = pan / UNIT - COUNT;
    return Number.isInteger(at) && at >= 0 && at < COUNT ? this.heard[at] : undefined;
  }
}
