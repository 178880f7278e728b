// Times a cartridge. It runs both in Node and in a page.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { benchConsole } from "../console.ts";
import { summarise, type Timing } from "../measure.ts";

const LEAST_STEPS = 12;
/** Firefox's and WebKit's clocks move in steps of 0.02 ms, so short steps are averaged over at least this long. */
const BATCH_MILLISECONDS = 1;

/** Milliseconds that a step takes, when it is repeated for about so long. */
export function timeFor(milliseconds: number, step: () => void): Timing {
  const samples: number[] = [];
  const means: number[] = [];
  let now = performance.now();
  for (const end = now + milliseconds; now < end || means.length < LEAST_STEPS; ) {
    const [start, first] = [now, samples.length];
    while (now - start < BATCH_MILLISECONDS) {
      const before = now;
      step();
      now = performance.now();
      samples.push(now - before);
    }
    means.push((now - start) / (samples.length - first));
  }
  return { median: summarise(means).median, p99: summarise(samples).p99 };
}

export function timeTicks(cartridge: Cartridge, milliseconds: number): Timing {
  const game = benchConsole(cartridge);
  return timeFor(milliseconds, () => {
    game.tick();
    game.draw(1);
  });
}
