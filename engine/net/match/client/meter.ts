/** What the pause menu shows of a connection. Times are milliseconds. */
export interface LinkFigures {
  /** Packets from the authority, a second. */
  updates: number;
  /** The longest wait for one, lately. */
  longestGap: number;
  /** How many ticks the last correction played again. */
  lastCorrection: number;
}

const WINDOW_MILLISECONDS = 5000;

export class LinkMeter {
  lastCorrection = 0;
  private readonly arrivals: number[] = [];

  heard(now: number): void {
    this.arrivals.push(now);
    // The one before the window stays, so that a gap that has just ended is seen whole.
    while (this.arrivals[1] < now - WINDOW_MILLISECONDS) this.arrivals.shift();
  }

  figures(now: number): LinkFigures {
    const { arrivals, lastCorrection } = this;
    const gaps = arrivals.map((time, index) => (arrivals[index + 1] ?? now) - time);
    const updates = arrivals.filter((time) => time > now - 1000).length;
    return { updates, longestGap: Math.max(0, ...gaps), lastCorrection };
  }
}
