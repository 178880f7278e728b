import { setTimeout } from "node:timers/promises";

const PATIENCE_MILLISECONDS = 30_000;
const PAUSE_MILLISECONDS = 25;

/** Asks until the answer is true. */
export async function retry(waitingFor: string, ready: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; !(await ready()); await setTimeout(PAUSE_MILLISECONDS)) {
    if (Date.now() > end) throw new Error(`Gave up waiting for ${waitingFor}.`);
  }
}
