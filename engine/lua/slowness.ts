// How slow this device is, measured only once a call has run out of time. A start that takes a second on its author's
// machine takes ten on an old phone, and that is no endless loop.

/** Rounds of `work` in a millisecond on a fast desktop: twice what the machine of docs/performance.md manages. */
const FAST_ROUNDS_PER_MILLISECOND = 60;
/** Long enough for a slow device to optimise `work`, and then to span several steps of a coarse clock. */
const WARM_UP_MILLISECONDS = 40;
const MEASURED_MILLISECONDS = 80;
const CELLS = 4096;

/** Arithmetic, branches and memory, as in a game. */
function work(cells: number[]): void {
  for (let at = 1; at < cells.length; at++) {
    const sum = cells[at - 1] + cells[(at * 31) % CELLS] + at;
    cells[at] = sum % 3 === 0 ? sum >> 1 : sum % 1021;
  }
}

function roundsPerMillisecond(cells: number[], now: () => number, milliseconds: number): number {
  const began = now();
  for (let rounds = 1; ; rounds++) {
    work(cells);
    const elapsed = now() - began;
    if (elapsed >= milliseconds) return rounds / elapsed;
  }
}

/** How many times as long as a fast desktop this device takes, as busy as it is now. */
export function measureSlowness(now: () => number): number {
  const cells = Array.from({ length: CELLS }, (_, at) => at);
  roundsPerMillisecond(cells, now, WARM_UP_MILLISECONDS);
  return FAST_ROUNDS_PER_MILLISECOND / roundsPerMillisecond(cells, now, MEASURED_MILLISECONDS);
}
