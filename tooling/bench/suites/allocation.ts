// Bytes that each drawing call allocates once it is warm. One game makes them all, so that the code which they share
// has seen as much as it does in a real game.
import { getHeapStatistics } from "node:v8";
import { benchConsole } from "../console.ts";
import { CALLS_PER_TICK, callingGame, DRAWING_CALLS } from "../drawing-calls.ts";
import { percentile, type Row } from "../measure.ts";

/** Each loop has several turns and its best counts, since one loop can undo what the JIT did for another. */
const TURNS = 4;
const TICKS_PER_TURN = 80;
/** Low, since the JIT may still be at work in a turn's first ticks. */
const SHARE = 0.2;

export default async function allocation(words: string[]): Promise<Row[]> {
  const calls = DRAWING_CALLS.filter((call) => words.length === 0 || words.some((word) => call.includes(word)));
  const loops = ["", ...calls].flatMap((call) => [false, true].map((fractional) => ({ call, fractional })));
  const game = benchConsole(callingGame(loops));
  game.tick();
  const bytesPerTick = (position: number): number => {
    game.lua.set(game.lua.globals, "chosen", position + 1);
    const growths: number[] = [];
    while (growths.length < TICKS_PER_TURN) {
      const before = getHeapStatistics().used_heap_size;
      game.tick();
      const growth = getHeapStatistics().used_heap_size - before;
      // Otherwise the collector ran.
      if (growth >= 0) growths.push(growth);
    }
    return percentile(growths, SHARE);
  };
  const turns = Array.from({ length: TURNS }, () => loops.map((_, position) => bytesPerTick(position)));
  const bytes = loops.map((_, position) => Math.min(...turns.map((turn) => turn[position])));
  const [emptyLoop] = bytes;
  return loops
    .map(({ call, fractional }, position) => ({
      name: call && `\`${call}\`, ${fractional ? "fractional" : "whole"}`,
      unit: "bytes a call",
      mote: Math.max(Math.round((bytes[position] - emptyLoop) / CALLS_PER_TICK), 0),
      target: "0",
    }))
    .filter(({ name }) => name !== "");
}
