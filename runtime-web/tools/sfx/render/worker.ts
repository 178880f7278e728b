import { JOBS, type Jobs } from "./jobs.ts";

self.onmessage = ({ data: { job, input } }: MessageEvent<{ job: keyof Jobs; input: never }>): void =>
  postMessage(JOBS[job](input));
