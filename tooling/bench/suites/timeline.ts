// Jumps on the timeline of each example. An hour of play takes minutes, so by default a short run is given its share of
// the memory. A game that fills it has its states further apart in a real hour: `npm run bench -- timeline hour [GAME...]` plays it all.
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import type { KeptStates } from "../../../engine/timeline/kept-states.ts";
import { Run } from "../../../engine/timeline/run.ts";
import { bytesInUse, type Game, host, milliseconds, packExamples, someonePlaying } from "../examples.ts";
import type { Row, Suite } from "../measure.ts";

const HOUR = 3600 * TICKS_PER_SECOND;
const SHORT_RUN = 40 * TICKS_PER_SECOND;
/** States this new are kept close together in a run of any length. */
const RECENT = 10 * TICKS_PER_SECOND;
const F3_TICKS = 2 * TICKS_PER_SECOND;
const F3_PRESSES = 4;
const JUMPS = 16;
/** Multiples of it, less their whole parts, fall evenly and far apart. */
const GOLDEN_RATIO = 1.618034;

/** Milliseconds until the picture, and until the game is exactly as it was played and can go on. */
function jump(run: Run, tick: number): { shown: number; exact: number } {
  let isShown = false;
  run.depart();
  const preview = milliseconds(() => (isShown = run.preview(tick)));
  const exact = preview + milliseconds(() => [...run.seek(tick), run.arrive()]);
  return { shown: isShown ? preview : exact, exact };
}

function measure({ name, cartridge }: Game, ticks: number): Row[] {
  const run = Run.of(cartridge, someonePlaying(ticks), { ...host, codeSwapper });
  const kept = run.kept as KeptStates;
  const before = bytesInUse();
  while (run.position < RECENT) run.console.tick();
  kept.budget = kept.memory + ((kept.budget - kept.memory) * (ticks - RECENT)) / (HOUR - RECENT);
  while (run.position < ticks) run.console.tick();
  const memory = (bytesInUse() - before) / 1e6;
  const back = Array.from({ length: F3_PRESSES }, () => jump(run, run.position - F3_TICKS).exact);
  const jumps = Array.from({ length: ticks === HOUR ? 4 * JUMPS : JUMPS }, (_, at) =>
    jump(run, 1 + Math.floor(((at * GOLDEN_RATIO) % 1) * ticks)),
  );
  const worst = (part: "shown" | "exact"): number => Math.max(...jumps.map((times) => times[part]));
  return [
    { name: `${name}: slowest F3`, unit: "ms", mote: Math.max(...back), target: "33 ms" },
    { name: `${name}: slowest jump, to its picture`, unit: "ms", mote: worst("shown"), target: "100 ms" },
    { name: `${name}: slowest jump, to playing on`, unit: "ms", mote: worst("exact"), target: "100 ms" },
    ...(ticks === HOUR ? [{ name: `${name}: memory, with ${kept.count} states`, unit: "MB", mote: memory }] : []),
  ];
}

const suite: Suite = async (words) =>
  (await packExamples(words)).flatMap((game) => measure(game, words.includes("hour") ? HOUR : SHORT_RUN));

export default suite;
