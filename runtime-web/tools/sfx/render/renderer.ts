import type { Jobs } from "./jobs.ts";
import workerScript from "./worker.ts?script";

/** A job that has been overtaken may run on for this long, since a new worker takes about as long to warm up. */
const GRACE_MS = 100;

interface Request<Job extends keyof Jobs> {
  input: Parameters<Jobs[Job]>[0];
  done(result: ReturnType<Jobs[Job]>): void;
}

/** Runs one kind of job in a worker. Only the latest request is answered. */
export class Renderer<Job extends keyof Jobs> {
  private worker?: Worker;
  private running?: Request<Job>;
  private latest?: Request<Job>;
  private graceTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly job: Job) {}

  get busy(): boolean {
    return this.latest !== undefined;
  }

  run(input: Request<Job>["input"], done: Request<Job>["done"]): void {
    this.replace({ input, done });
  }

  cancel(): void {
    this.replace(undefined);
  }

  private replace(request: Request<Job> | undefined): void {
    this.latest = request;
    if (this.running) this.graceTimer ??= setTimeout(() => this.abandon(), GRACE_MS);
    else this.startLatest();
  }

  private abandon(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.startLatest();
  }

  private startLatest(): void {
    clearTimeout(this.graceTimer);
    this.graceTimer = undefined;
    const request = this.latest;
    this.running = request;
    if (!request) return;
    this.worker ??= new Worker(`data:text/javascript,${encodeURIComponent(workerScript)}`);
    this.worker.onmessage = ({ data }) => {
      const isWanted = this.latest === request;
      if (isWanted) this.latest = undefined;
      this.startLatest();
      if (isWanted) request.done(data);
    };
    this.worker.postMessage({ job: this.job, input: request.input });
  }
}
