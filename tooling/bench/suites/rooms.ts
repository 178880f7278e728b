// What one core of `mote rooms` carries: two-player rooms of Sunset Volley, and its memory as rooms come and go.
// npm run bench -- rooms [ticks [long] [ROOMS...] | memory [ROOMS]]. On Linux the server is held to one core with taskset.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { installedPath } from "../../../cli/installation.ts";
import { pairingWith } from "../../../cli/rooms/platform.ts";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import { findOnPath } from "../../testing/chromium.ts";
import { type RunningServer, startMote } from "../../testing/cli.ts";
import { Bot, cartridgeNameOf } from "../../testing/net/bot.ts";
import type { Row } from "../measure.ts";

const GAME = installedPath("carts/sunset-volley");
const STEPS = [100, 200];
const ON_TIME = 99;
const SETTLING_SECONDS = 10;
/** Nearly all late ticks come with a full collection of the heap, and only the long run is sure to meet several. */
const MEASURED_SECONDS = { usual: 10, long: 400 };
const ROOMS_TO_CYCLE = 4000;
const MEGABYTE = 2 ** 20;
/** Rooms that are open at once while memory is watched. */
const AT_ONCE = 10;

interface Health {
  matches: number;
  ticks: number;
  lateTicks: number;
  memory: number;
}

function pin(pid: number, cores: string): void {
  execFileSync("taskset", ["--all-tasks", "--pid", "--cpu-list", cores, `${pid}`]);
}

class Load {
  readonly bots = new Set<Bot>();
  private opened = 0;
  private turn = 0;
  /** Real players' frames do not fall together, so a share of the bots plays in each part of a tick. */
  private readonly timer = setInterval(() => this.play(), TICK_MILLISECONDS / 4);

  constructor(
    readonly server: RunningServer,
    private readonly cartridge: string,
  ) {}

  async health(): Promise<Health> {
    return (await fetch(`${this.server.url}health`)).json() as Promise<Health>;
  }

  async openRoom(): Promise<Bot[]> {
    const code = `ROOM${++this.opened}`;
    const pair = [true, false].map(async (start) => {
      const link = pairingWith(this.server.url).join("match", code, { start: true });
      const bot = new Bot(link, { cartridge: this.cartridge, name: `${start}` });
      this.bots.add(bot);
      await bot.joined;
      return bot;
    });
    return Promise.all(pair);
  }

  leave(bots: Iterable<Bot>): void {
    for (const bot of bots) {
      if (bot.ending) throw new Error(`A player was dropped: ${bot.ending}`);
      bot.leave();
      this.bots.delete(bot);
    }
  }

  stop(): Promise<void> {
    clearInterval(this.timer);
    return this.server.kill();
  }

  private play(): void {
    let index = this.turn++;
    for (const bot of this.bots) if (index++ % 4 === 0) bot.play();
  }
}

/** The percentage of ticks that begin within a tick of their time. */
async function onTime(load: Load, rooms: number, seconds: number): Promise<number> {
  while (load.bots.size < 2 * rooms) await load.openRoom();
  await setTimeout(SETTLING_SECONDS * 1000);
  const [before, began] = [await load.health(), performance.now()];
  await setTimeout(seconds * 1000);
  const ticksEach = Math.floor((performance.now() - began) / TICK_MILLISECONDS) - 1;
  const after = await load.health();
  const played = after.ticks - before.ticks;
  // A server that is far behind drops ticks, and those are not on time either.
  return (100 * (played - (after.lateTicks - before.lateTicks))) / Math.max(played, ticksEach * rooms);
}

/** Adds rooms until too many ticks are late. */
async function punctuality(load: Load, steps: number[], seconds: number): Promise<Row[]> {
  const rows: Row[] = [];
  for (const rooms of steps) {
    const mote = await onTime(load, rooms, seconds);
    const megabytes = Math.round((await load.health()).memory / MEGABYTE);
    const name = `Ticks on time in ${rooms} two-player rooms of Sunset Volley for ${seconds} s, in ${megabytes} MB`;
    rows.push({ name, unit: "%", mote, target: `${ON_TIME}% in 200 rooms` });
    if (mote < ON_TIME) break;
  }
  load.leave(load.bots);
  return rows;
}

/** Garbage comes and goes, so each quarter is known by the least that it held. */
async function memory(load: Load, rooms: number): Promise<Row> {
  const held: number[] = [];
  for (let opened = 0; opened < rooms; opened += AT_ONCE) {
    load.leave((await Promise.all(Array.from({ length: AT_ONCE }, () => load.openRoom()))).flat());
    held.push((await load.health()).memory / MEGABYTE);
  }
  const quarter = Math.ceil(held.length / 4);
  return {
    name: `Memory in the last quarter of ${rooms} rooms opened and closed`,
    unit: "MB",
    mote: Math.min(...held.slice(-quarter)),
    peer: { name: "In the second quarter", value: Math.min(...held.slice(quarter, 2 * quarter)) },
    target: "Flat",
  };
}

export default async function suite([only, ...words]: string[]): Promise<Row[]> {
  const numbers = words.map(Number).filter(Number.isFinite);
  const cartridge = await cartridgeNameOf(GAME);
  const measure = async (take: (load: Load) => Promise<Row[]>): Promise<Row[]> => {
    const load = new Load(await startMote(["rooms", GAME, "--port", "0"]), cartridge);
    return take(load).finally(() => load.stop());
  };
  const onOneCore = (load: Load): Promise<Row[]> => {
    const lastCore = availableParallelism() - 1;
    if (lastCore > 0 && findOnPath("taskset")) {
      pin(load.server.pid, "0");
      pin(process.pid, `1-${lastCore}`);
    }
    return punctuality(
      load,
      numbers.length > 0 ? numbers : STEPS,
      MEASURED_SECONDS[words.includes("long") ? "long" : "usual"],
    );
  };
  return [
    ...(only === "ticks" ? [] : await measure(async (load) => [await memory(load, numbers[0] ?? ROOMS_TO_CYCLE)])),
    ...(only === "memory" ? [] : await measure(onOneCore)),
  ];
}
