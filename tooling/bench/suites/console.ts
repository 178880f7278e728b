// The console as a whole: how fast it starts and rewinds, and whether its memory stays flat.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { headlessHost } from "../../../cli/headless/host.ts";
import { Packer } from "../../../cli/pack/packer.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import { KEYS, keyEvent } from "../../../engine/devices/input/keys.ts";
import { codeSwapper } from "../../../engine/lua/reload/swapper.ts";
import { emptyRecording, type Recording } from "../../../engine/timeline/recording.ts";
import { Replay, type ReplayHost } from "../../../engine/timeline/replay.ts";
import { MOTE } from "../../testing/cli.ts";
import { percentile, type Row, type Suite } from "../measure.ts";

const CARTS = fileURLToPath(new URL("../../../carts", import.meta.url));
const EXAMPLE = "starter";
const START_RUNS = 11;
const REWOUND_TICKS = 1200;
const MEMORY_TICKS = 100_000;
const RELOADS = 500;
/** What is made once, such as compiled code, is made during this share of a run, before memory is first read. */
const WARM_UP_SHARE = 0.2;
const TICKS_PER_KEY = 15;
const PLAYED_KEYS = [KEYS.space, KEYS.right, KEYS.up, KEYS.z, KEYS.left, KEYS.right, KEYS.down];

interface Game {
  name: string;
  cartridge: Cartridge;
}

/** An error would make a game fast and small, so it ends the benchmark. */
const host: ReplayHost = {
  ...headlessHost({ log() {}, error() {} }),
  error({ file, line, message }) {
    throw new Error(`${file}:${line}: ${message}`);
  },
};

function someonePlaying(ticks: number): Recording {
  const recording = { ...emptyRecording(1, "compiled"), ticks };
  for (let turn = 0; turn * TICKS_PER_KEY < ticks; turn++) {
    const [key, frame] = [PLAYED_KEYS[turn % PLAYED_KEYS.length], 1 + turn * TICKS_PER_KEY];
    recording.input.push({ ...keyEvent(key, true), frame }, { ...keyEvent(key, false), frame: frame + TICKS_PER_KEY });
  }
  return recording;
}

function milliseconds(work: () => unknown): number {
  const began = performance.now();
  work();
  return performance.now() - began;
}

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

function rewind({ name, cartridge }: Game): Row {
  const recording = someonePlaying(REWOUND_TICKS);
  const mote = milliseconds(() =>
    Array.from(new Replay(cartridge, recording, { ...host, codeSwapper }).seek(REWOUND_TICKS)),
  );
  const peer = { name: "real time", value: REWOUND_TICKS * TICK_MILLISECONDS };
  return { name: `Rewind over ${REWOUND_TICKS} ticks, ${name}`, unit: "ms", mote, peer, target: "20x for a 2D game" };
}

/** How much the heap grows over `count` steps, after a warm-up. */
function growth(name: string, count: number, step: () => void): Row {
  setFlagsFromString("--expose-gc");
  // V8 keeps the code of each reload in a cache that its own collections trim, but that a forced one leaves whole.
  setFlagsFromString("--no-compilation-cache");
  const collect: () => void = runInNewContext("gc");
  const [before, after] = [count * WARM_UP_SHARE, count].map((steps) => {
    for (let i = 0; i < steps; i++) step();
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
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
  const games: Game[] = [];
  for (const name of readdirSync(CARTS).filter((entry) => existsSync(join(CARTS, entry, "_tiny.json")))) {
    games.push({ name, cartridge: (await new Packer(join(CARTS, name)).pack()).cartridge });
  }
  const example = games.find(({ name }) => name === EXAMPLE) as Game;
  const parts: Record<string, () => Row[]> = {
    start: () => [start(example)],
    rewind: () => games.map(rewind),
    memory: () => [ticking(example), reloading(example, "swap"), reloading(example, "restart")],
  };
  return Object.entries(parts).flatMap(([word, measure]) =>
    words.length === 0 || words.includes(word) ? measure() : [],
  );
};

export default suite;
