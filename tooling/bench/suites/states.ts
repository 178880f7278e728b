// Saving and restoring a console. Words narrow it: "rollback", "match", "bytes" or "weak", and any part of a game's name.
import { fileURLToPath } from "node:url";
import { statesOf } from "../../../cli/headless/states.ts";
import { pack } from "../../../cli/pack/pack.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { FIXED_START_DATE } from "../../../engine/cartridge/start-date.ts";
import { createMatchConsole } from "../../../engine/net/match/match-console.ts";
import { Replay, type ReplayHost } from "../../../engine/timeline/replay.ts";
import { Rollback } from "../../../engine/timeline/rollback.ts";
import { mashing } from "../../testing/examples.ts";
import { host, packExamples } from "../examples.ts";
import { type Row, type Suite, summarise, timeSteps } from "../measure.ts";

const DEPTH = 8;
const TICKS = 300;
const WARM_UP_TICKS = 600;
const BYTES_RUNS = 20;
const RECORDING = mashing(WARM_UP_TICKS + TICKS);

interface Game {
  name: string;
  cartridge: Cartridge;
  isExample: boolean;
}

function played(cartridge: Cartridge, ownHost: ReplayHost): Replay {
  const replay = new Replay(cartridge, RECORDING, ownHost);
  while (replay.frame < WARM_UP_TICKS) replay.step();
  return replay;
}

function rollback({ name, cartridge, isExample }: Game): Row[] {
  const plain = played(cartridge, host);
  const tick = timeSteps(TICKS, () => plain.step()).median;
  const check = new Rollback(DEPTH);
  const replay = played(cartridge, check.wrap(host));
  const states = statesOf(replay);
  const { median, p99 } = timeSteps(isExample ? TICKS / 3 : TICKS, () => {
    const problem = check.stepReplay(states, replay);
    if (problem) throw new Error(problem);
  });
  const what = `--rollback ${DEPTH}, ${name}`;
  const peer = { name: "a plain tick", value: tick };
  if (isExample) return [{ name: what, unit: "ms", mote: median, p99, peer, target: "8.3 ms" }];
  return [{ name: `${what}, in plain ticks of ${tick.toFixed(2)} ms`, unit: "", mote: median / tick, target: "15" }];
}

/** As a client that is corrected in every frame, and that checks a hash. */
function match({ name, cartridge }: Game): Row[] {
  const { console, states } = createMatchConsole(cartridge, { seed: 1, startDate: FIXED_START_DATE }, host);
  const times: Record<string, number[]> = {};
  const timed = <T>(what: string, work: () => T): T => {
    const began = performance.now();
    const result = work();
    times[what] ??= [];
    times[what].push(1000 * (performance.now() - began));
    return result;
  };
  const tick = (): void => {
    for (const event of RECORDING.input) if (event.frame === console.ticks + 1) console.send(event);
    timed("tick", () => console.tick());
  };
  while (console.ticks < WARM_UP_TICKS - TICKS / 2) tick();
  for (let frame = 0; frame < TICKS / 2; frame++) {
    const snapshots = Array.from({ length: DEPTH }, () => {
      tick();
      return timed("save", () => states.save());
    });
    timed(`go back ${DEPTH - 1} ticks`, () => states.goBack(snapshots[0]));
    states.release(snapshots[0]);
    timed("hash", () => states.hash());
    if (console.drawsWithAlpha) timed("draw and undo", () => states.drawAndUndo(0.5));
  }
  return Object.entries(times).map(([what, samples]) => {
    const { median, p99 } = summarise(samples);
    return { name: `In a match, ${name}: ${what}`, unit: "µs", mote: median, p99 };
  });
}

function bytes({ name, cartridge, isExample }: Game): Row[] {
  if (!isExample) return [];
  const states = statesOf(played(cartridge, { ...host, keepsStates: true }));
  const other = statesOf(new Replay(cartridge, RECORDING, { ...host, keepsStates: true }));
  const state = states.toBytes();
  const timed = (what: string, work: () => void): Row => {
    const { median, p99 } = timeSteps(BYTES_RUNS, work);
    return { name: `${what} the bytes, ${name}`, unit: "ms", mote: median, p99, target: "20 ms" };
  };
  return [
    { name: `A state as bytes, ${name}`, unit: "kB", mote: state.length / 1000, target: "64 kB" },
    timed("Write", () => states.toBytes()),
    timed("Read", () => other.load(state)),
  ];
}

function weak({ name, cartridge, isExample }: Game): Row[] {
  if (isExample) return [];
  const { console } = played(cartridge, { ...host, keepsStates: true });
  const { median } = timeSteps(BYTES_RUNS, () => console.lua.clearWeakTables(console.state));
  return [{ name: `A sweep for weak tables, ${name}`, unit: "ms", mote: median }];
}

function workload(name: string): Cartridge {
  return pack(fileURLToPath(new URL(`../workloads/${name}`, import.meta.url))).cartridge;
}

function entities(): Game[] {
  const cartridge = workload("states-entities");
  const sources = new Map([["game.lua", `GRID = 256 ${cartridge.sources.get("game.lua")}`]]);
  return [
    { name: "1,000 entities", cartridge, isExample: false },
    { name: "1,000 entities and a 256 x 256 grid", cartridge: { ...cartridge, sources }, isExample: false },
    { name: "2,000 entities that make new vectors", cartridge: workload("lua-entities"), isExample: false },
  ];
}

const MATCHED = ["boat-battle", "sunset-volley", "1,000 entities"];

const suite: Suite = async (words) => {
  const games = entities();
  for (const game of await packExamples([])) games.push({ ...game, isExample: true });
  const parts = { rollback, match, bytes, weak };
  const names = words.filter((word) => !(word in parts));
  const chosen = Object.entries(parts).filter(([part]) => words.includes(part) || names.length === words.length);
  return chosen.flatMap(([part, measure]) =>
    games
      .filter(({ name }) =>
        names.length > 0 ? names.some((word) => name.includes(word)) : part !== "match" || MATCHED.includes(name),
      )
      .flatMap(measure),
  );
};

export default suite;
