// A hidden tab gets no frames, and its timers fire once a second at best. A worker's timers are not slowed, so a match
// is timed by one and goes on while its host looks at another tab.
import type { Clock } from "../../../engine/net/link/platform.ts";
import { PAGE_CLOCK } from "../platform.ts";

const WORKER =
  "onmessage = ({ data: [id, wait] }) => (wait > 0 ? setTimeout(() => postMessage(id), wait) : postMessage(id));";

export class SteadyClock implements Clock {
  private readonly waiting = new Map<number, () => void>();
  private worker?: Worker;
  private lastId = 0;

  /** Where a page's policy forbids the worker, its own timers are all there is. */
  constructor() {
    try {
      this.worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
      this.worker.onmessage = ({ data: id }) => this.fire(id);
    } catch {
      this.worker = undefined;
    }
  }

  now(): number {
    return performance.now();
  }

  /** Whichever of the two timers fires first counts. Each keeps timers of no delay in order, and so do both together. */
  after(milliseconds: number, run: () => void): () => void {
    const id = ++this.lastId;
    const cancel = PAGE_CLOCK.after(Math.ceil(milliseconds), () => this.fire(id));
    this.waiting.set(id, () => {
      cancel();
      run();
    });
    this.worker?.postMessage([id, Math.ceil(milliseconds)]);
    return () => {
      cancel();
      this.waiting.delete(id);
    };
  }

  private fire(id: number): void {
    const run = this.waiting.get(id);
    this.waiting.delete(id);
    run?.();
  }
}
