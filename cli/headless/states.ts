// What `--rollback`, `--save-state` and `--load-state` add to a headless run.
import { readFileSync } from "node:fs";
import { States } from "../../engine/console/states.ts";
import type { OfflineAudio } from "../../engine/devices/sound/offline.ts";
import { RecentSound } from "../../engine/devices/sound/recent.ts";
import type { Replay } from "../../engine/timeline/replay.ts";
import { Rollback } from "../../engine/timeline/rollback.ts";
import { Output } from "../files/output.ts";
import { explaining, UserError } from "../user-error.ts";

export interface StateOptions {
  /** How many ticks to go back after each. */
  rollback?: number;
  saveState?: string;
  loadState?: string;
}

/** For a session whose host has `keepsStates`. */
export function statesOf(replay: Replay): States {
  return new States(replay.console, { storage: replay.storage, local: replay.state });
}

export class KeptRun {
  readonly output?: Output;
  private readonly rollback?: Rollback;
  private sound!: RecentSound;
  private states!: States;

  constructor(private readonly options: StateOptions) {
    if (options.saveState !== undefined) this.output = new Output(options.saveState, "state");
    if (options.rollback) this.rollback = new Rollback(options.rollback);
  }

  wrap<Host extends { sound?: OfflineAudio }>(outer: Host): Omit<Host, "sound"> {
    this.sound = new RecentSound(outer.sound);
    const host = { ...outer, sound: this.sound };
    return this.rollback?.wrap(host) ?? { ...host, keepsStates: true };
  }

  begin(replay: Replay): void {
    const { loadState } = this.options;
    if (replay.console.lua.tier !== "compiled") {
      throw new UserError(
        "--rollback, --save-state and --load-state need --vm compiled: the interpreter keeps no states.",
      );
    }
    this.states = statesOf(replay);
    if (loadState === undefined) return;
    const past = explaining(`Cannot load ${loadState}`, () => this.states.load(readFileSync(loadState)));
    this.sound.catchUp(past, () => replay.followConsole());
  }

  step(replay: Replay): void {
    const { rollback, states } = this;
    if (!rollback) {
      replay.step();
      return;
    }
    const problem = rollback.stepReplay(states, replay);
    if (problem) throw new UserError(`Rollback failed at tick ${replay.frame}: ${problem}.`);
  }

  end(replay: Replay): void {
    const { output, states } = this;
    if (!output) return;
    const past = this.sound.past(() => replay.console.resumeOutput());
    output.write(explaining(`Cannot write ${output.path}`, () => states.toBytes(past)));
  }
}
