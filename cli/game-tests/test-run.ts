import { takePicture } from "../../engine/capture/picture.ts";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../engine/cartridge/tick-rate.ts";
import { Console } from "../../engine/console/console.ts";
import { States } from "../../engine/console/states.ts";
import type { Message } from "../../engine/devices/page/messages.ts";
import { MemoryStorage } from "../../engine/devices/saves/storage.ts";
import { type ErrorReport, LuaError, ScriptExit } from "../../engine/lua/errors.ts";
import type { Tier } from "../../engine/lua/lua.ts";
import * as saved from "../../engine/lua/schema.ts";
import { fromLuaString, toLuaString } from "../../engine/lua/strings.ts";
import type { LuaTable, LuaValue } from "../../engine/lua/values.ts";
import { Rollback } from "../../engine/timeline/rollback.ts";
import { headlessHost } from "../headless/host.ts";
import { HARNESS, HARNESS_FILE } from "./harness.ts";
import { testNatives } from "./natives.ts";
import type { Screens } from "./screens.ts";

/** An hour of play. A test that asks for more is in a loop that will not end. */
const LONGEST_TEST_TICKS = 3600 * TICKS_PER_SECOND;

export interface TestFile {
  path: string;
  /** A Lua string. */
  source: string;
  screens: Screens;
}

export interface Machine {
  cartridge: Cartridge;
  tier: Tier;
  timeout?: number;
  rollback?: number;
}

/** The test's own coroutine is in Lua's heap, and is rolled back with that. */
const PROGRESS = saved.fields<object>({
  log: saved.list(saved.fixed),
  messages: saved.list(saved.fixed),
  ticksToWait: saved.fixed,
  ended: saved.fixed,
});

export class TestFailure {
  constructor(readonly report: ErrorReport) {}
}

/** A test file, loaded beside a game that has yet to start. It can run one of the file's tests. */
export class TestRun {
  /** What the game and the test have logged. */
  readonly log: string[] = [];
  private readonly messages: Message[] = [];
  private readonly game: Console;
  private declared: LuaTable[] = [];
  private prepare: LuaValue;
  private readonly storage = new MemoryStorage();
  private readonly rollback?: Rollback;
  private ticksToWait = 0;
  private ended = false;

  constructor({ cartridge, tier, timeout, rollback }: Machine, seed = 0) {
    const silent = { ...headlessHost({ log() {}, error() {} }, timeout), message(_: Message) {} };
    this.rollback = rollback ? new Rollback(rollback) : undefined;
    const host = this.rollback?.wrap(silent) ?? silent;
    // A test reads the log and the messages, so they are rolled back and filled again with the game.
    this.game = new Console(cartridge, {
      ...host,
      log: (line) => {
        this.log.push(line);
        host.log(line);
      },
      warn: (line) => this.log.push(`warning: ${line}`),
      message: (message) => {
        this.messages.push(message);
        host.message(message);
      },
      tier,
      seed,
      storage: this.storage,
    });
  }

  /** Runs the file's top level, and lists the tests that it declares. It throws a `TestFailure`. */
  load({ path, source, screens }: TestFile): { name: string; seed: number }[] {
    const { game, log } = this;
    const { lua } = game;
    const checkScreen = (name: string): string | undefined => screens.check(name, takePicture(game.graphics));
    const globals = lua.newGlobals();
    const [tests, prepare] = this.enter(
      () => lua.load(HARNESS, HARNESS_FILE, globals),
      testNatives(game, { log, messages: this.messages, checkScreen }),
    );
    this.enter(() => lua.load(source, toLuaString(path), globals));
    this.prepare = prepare;
    this.declared = lua.keys(tests as LuaTable).map((index) => lua.get(tests as LuaTable, index) as LuaTable);
    return this.declared.map((test) => ({
      name: fromLuaString(lua.get(test, "name") as string),
      seed: lua.get(test, "seed") as number,
    }));
  }

  /** It throws a `TestFailure`. */
  run(index: number): void {
    const { game, rollback, storage } = this;
    const [step] = this.enter(() => this.prepare, this.declared[index]);
    const play = (): void => this.play(step);
    if (!rollback) {
      while (!this.ended) play();
      return;
    }
    const states = new States(game, { storage, local: { test: [this, PROGRESS] } });
    while (!this.ended) {
      const problem = rollback.step(states, play);
      if (problem)
        throw new TestFailure({ message: `rollback failed at tick ${game.ticks}: ${problem}`, traceback: [] });
    }
  }

  /** Lets the test go on if it has waited long enough, and then plays a tick unless it has ended. */
  private play(step: LuaValue): void {
    const { game } = this;
    while (this.ticksToWait <= 0) {
      const [ticks] = this.enter(() => step);
      this.ended = ticks === false;
      if (this.ended) return;
      this.ticksToWait = typeof ticks === "number" ? ticks : 1;
    }
    if (game.ticks >= LONGEST_TEST_TICKS)
      throw new TestFailure({ message: "the test played for an hour and did not end", traceback: [] });
    this.ticksToWait--;
    game.tick();
    game.draw(1);
    if (game.error) throw new TestFailure(game.error);
  }

  /** The callee is made inside the `try`, since compiling can fail too. */
  private enter(callee: () => LuaValue, ...values: LuaValue[]): LuaValue[] {
    const { lua } = this.game;
    // What a test calls acts on the game, as from `_update`, though a frame has just been drawn.
    this.game.enterPhase("tick");
    try {
      // Nothing pauses a test, so the task ends at its first step.
      return lua.enter(callee(), ...values).next().value as LuaValue[];
    } catch (thrown) {
      if (thrown instanceof ScriptExit)
        throw new TestFailure({
          message: "only the game can call tiny.exit: have the test press the keys that lead there",
          traceback: [],
        });
      if (!(thrown instanceof LuaError)) throw thrown;
      thrown.frames.splice(0, thrown.frames.length, ...thrown.frames.filter(({ file }) => file !== HARNESS_FILE));
      throw new TestFailure(lua.report(thrown));
    }
  }
}
