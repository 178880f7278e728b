// The console as a whole: how fast it starts, and whether its memory stays flat.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import { emptyRecording } from "../../../engine/timeline/recording.ts";
import { Replay } from "../../../engine/timeline/replay.ts";
import { MOTE } from "../../testing/cli.ts";
import { bytesInUse, CARTS, type Game, host, milliseconds, packExamples, someonePlaying } from "../examples.ts";
import { percentile, type Row, type Suite } from "../measure.ts";

const EXAMPLE = "starter";
const START_RUNS = 11;
const MEMORY_TICKS = 100_000;
const RELOADS = 500;
/** What is made once, such as compiled code, is made during this share of a run, before memory is first read. */
const WARM_UP_SHARE = 0.2;

function start({ name }: Game): Row {
  const commands = [
    [MOTE, "run", join(CARTS, name), "--headless", "--frames", "1"],
    ["-e", "0"],
  ];
  const runs = Array.from({ length: START_RUNS }, () =>
    commands.map((words) => milliseconds(() => execFileSync(process.execPath, words))),
  );
  const [mote, node] = commands.map((_, i) =>
    percentile(
      runs.map((run) => run[i]),
      0.5,
    ),
  );
  return {
    name: `Headless start, ${name}`,
    unit: "ms",
    mote,
    peer: { name: "node -e 0", value: node },
    target: "0.2x or more",
  };
}

/** How much the heap grows over `count` steps, after a warm-up. */
function growth(name: string, count: number, step: () => void): Row {
  // V8 keeps the code of each reload in a cache that its own collections trim, but that a forced one leaves whole.
  setFlagsFromString("--no-compilation-cache");
  const [before, after] = [count * WARM_UP_SHARE, count].map((steps) => {
    for (let i = 0; i < steps; i++) step();
    return bytesInUse();
  });
  return { name, unit: "kB", mote: (after - before) / 1000, target: "flat" };
}

function ticking({ name, cartridge }: Game): Row {
  const replay = new Replay(cartridge, someonePlaying(MEMORY_TICKS * (1 + WARM_UP_SHARE)), host);
  return growth(`Memory gained over ${MEMORY_TICKS} ticks, ${name}`, MEMORY_TICKS, () => replay.step());
}

function reloading({ name, cartridge }: Game, how: "swap" | "restart"): Row {
  const replay = new Replay(cartridge, emptyRecording(1, "compiled"), how === "swap" ? { ...host, codeSwapper } : host);
  const [path] = cartridge.manifest.scripts;
  return growth(`Memory gained over ${RELOADS} reloads (${how}), ${name}`, RELOADS, () => {
    replay.step();
    const edited = `${cartridge.sources.get(path)}\nfunction edited() return ${replay.frame} end`;
    replay.console.reload({ ...cartridge, sources: new Map(cartridge.sources).set(path, edited) });
  });
}

const suite: Suite = async (words) => {
  const [example] = await packExamples([EXAMPLE]);
  const parts: Record<string, () => Row[]> = {
    start: () => [start(example)],
    memory: () => [ticking(example), reloading(example, "swap"), reloading(example, "restart")],
  };
  return Object.entries(parts).flatMap(([word, measure]) =>
    words.length === 0 || words.includes(word) ? measure() : [],
  );
};

export default suite;
