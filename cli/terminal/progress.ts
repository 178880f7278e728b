const CLEAR_LINE = "\r\x1b[K";

/** One line on a terminal that shows how far long work has come. It prints nothing to a pipe or a file. */
export class Progress {
  private shown = -1;

  constructor(
    private readonly label: string,
    private readonly total: number,
  ) {}

  update(done: number): void {
    const percent = Math.floor((100 * done) / this.total);
    if (!process.stderr.isTTY || percent === this.shown) return;
    this.shown = percent;
    process.stderr.write(`${CLEAR_LINE}${this.label} ${percent}%`);
  }

  /** Removes the line. Call it before printing anything else. */
  clear(): void {
    if (this.shown >= 0) process.stderr.write(CLEAR_LINE);
    this.shown = -1;
  }
}
