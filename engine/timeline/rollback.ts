// Checks that a console can be rolled back: after every tick, it goes back some ticks and plays them again, and they
// must send out the same and end in the same state.
//
// Comparing whole states would cost as much as the heap is large. So most checks are brief: they compare what the write
// barrier saw being written, and then return to the first playing. As in an online match, they leave out `_draw(alpha)`,
// unless that proves to matter. Whenever they have together cost a few times as much, a whole check replays the draws
// too, compares everything, and lets the run go on from the second playing.
import type { ConsoleHost } from "../console/host.ts";
import { type Difference, hashOfContent, type Snapshot, type States } from "../console/states.ts";
import type { Replay } from "./replay.ts";

/** Warnings are given once and timings vary, so neither is compared. */
const COMPARED = ["log", "error", "rumble", "adjust", "message", "net"] as const;
const SILENCED = ["warn", "timing"] as const;
type Outputs = Partial<Pick<ConsoleHost, (typeof COMPARED)[number] | (typeof SILENCED)[number] | "sound">>;

/** The brief comparisons' work for each unit of the whole ones'. */
const BRIEF_PER_WHOLE = 16;
const LONGEST_QUOTE = 120;

interface Output {
  kind: string;
  value: unknown;
}

interface Step {
  before: Snapshot;
  play(): void;
  playTick?(): void;
  /** A tick may read the view, as `cam3d.hear` does, so a replay without the draws is given what they had left. */
  restoreView?(): void;
  outputs: Output[];
}

function isSame(a: Output | undefined, b: Output | undefined): boolean {
  if (a === undefined || b === undefined || a.kind !== b.kind) return false;
  if (typeof a.value === "string") return a.value === b.value;
  // A piece of music is large, and mostly the very same object.
  const [one, other] = [a.value, b.value] as Record<string, unknown>[];
  const keys = [...Object.keys(one), ...Object.keys(other)];
  return keys.every((key) => one[key] === other[key] || hashOfContent(one[key]) === hashOfContent(other[key]));
}

function quote(output: Output | undefined): string {
  if (!output) return "nothing";
  const text = JSON.stringify(output.value, (key, value) => (key === "piece" ? undefined : value));
  return `${output.kind} ${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text}`;
}

export class Rollback {
  /** The last ticks, and the state after them. */
  private readonly steps: Step[] = [];
  private latest?: Snapshot;
  /** After a check has failed for lack of the draws, so many more replay them. */
  private checksWithDraws = 0;
  private outputs: Output[] = [];
  private replaying = false;
  private tokensUntilWhole = 0;

  /** `depth` is how many ticks it goes back. */
  constructor(private readonly depth: number) {}

  /** The host to give the console. The outer one hears each tick once. */
  wrap<Host extends Outputs>(outer: Host): Host & { keepsStates: true } {
    const host: Record<string, unknown> = { ...outer, keepsStates: true };
    for (const kind of [...COMPARED, ...SILENCED]) {
      const send = outer[kind] as ((...values: unknown[]) => void) | undefined;
      const isCompared = (COMPARED as readonly string[]).includes(kind);
      if (send) host[kind] = this.output(isCompared ? kind : undefined, (...values) => send.apply(outer, values));
    }
    host.sound = {
      beginTick: this.output(undefined, () => outer.sound?.beginTick()),
      send: this.output("sound", (command) => outer.sound?.send(command as never)),
    };
    return host as Host & { keepsStates: true };
  }

  /**
   * Calls `play`, which must play one tick with its input and its draws, and then rolls back and calls the last few
   * again. It gives what differed, if anything did. `playTick` is for a game with `_draw(alpha)`, and leaves that out.
   */
  step(states: States, play: () => void, playTick?: () => void): string | undefined {
    const { steps } = this;
    if (steps.length === this.depth) states.release((steps.shift() as Step).before);
    this.outputs = [];
    steps.push({ before: this.latest ?? states.save(), play, playTick, outputs: this.outputs });
    this.latest = undefined;
    play();
    // The run ends here, and an endless loop is not worth waiting for again.
    if (this.outputs.some(({ kind }) => kind === "error")) return undefined;
    const problem = this.tokensUntilWhole <= 0 ? this.checkWhole(states) : this.checkBriefly(states);
    return problem && `after going back ${steps.length === 1 ? "1 tick" : `${steps.length} ticks`}, ${problem}`;
  }

  /** As `step`, for the next tick of a recording. */
  stepReplay(states: States, replay: Replay): string | undefined {
    return this.step(states, () => replay.step(), replay.console.drawsWithAlpha ? () => replay.skim(false) : undefined);
  }

  private checkWhole(states: States): string | undefined {
    const { steps } = this;
    const whole = states.trace();
    this.tokensUntilWhole = whole.tokens.length * BRIEF_PER_WHOLE;
    states.goBack(steps[0].before);
    let problem: string | undefined;
    for (const step of steps) {
      step.before = this.latest ?? step.before;
      const found = this.replay(step.play, step.outputs);
      problem ??= found;
      this.keepAfter(states, step);
    }
    return explain(states.differenceFrom(whole)) ?? problem;
  }

  private checkBriefly(states: States): string | undefined {
    this.keepAfter(states, this.steps.at(-1) as Step);
    if (--this.checksWithDraws < 0 && this.steps.every(({ playTick }) => playTick)) {
      if (this.compare(states, false) === undefined) return undefined;
      this.checksWithDraws = this.depth;
    }
    return this.compare(states, true);
  }

  private keepAfter(states: States, step: Step): void {
    this.latest = states.save();
    if (step.playTick) step.restoreView = states.viewRestorer();
  }

  private compare(states: States, withDraws: boolean): string | undefined {
    let problem: string | undefined;
    const replayAll = (): void => {
      for (const { play, playTick = play, restoreView, outputs } of this.steps) {
        const found = this.replay(withDraws ? play : playTick, outputs);
        problem ??= found;
        if (!withDraws) restoreView?.();
      }
    };
    const { difference, work } = states.compareReplay(this.steps[0].before, replayAll, withDraws);
    this.tokensUntilWhole -= work;
    return explain(difference) ?? problem;
  }

  private output(kind: string | undefined, send: (...values: unknown[]) => void): (...values: unknown[]) => void {
    return (...values) => {
      if (kind) this.outputs.push({ kind, value: values[0] });
      if (!this.replaying) send(...values);
    };
  }

  private replay(play: () => void, outputs: readonly Output[]): string | undefined {
    const again: Output[] = [];
    this.outputs = again;
    this.replaying = true;
    try {
      play();
    } finally {
      this.replaying = false;
    }
    for (let at = 0; at < Math.max(outputs.length, again.length); at++) {
      if (!isSame(outputs[at], again[at]))
        return `the game sent ${quote(again[at])} where it had sent ${quote(outputs[at])}`;
    }
    return undefined;
  }
}

/** A path in the game's own names says more than what came of it. */
function explain(difference: Difference | undefined): string | undefined {
  return difference && `${difference.path} is ${difference.here} where it had been ${difference.there}`;
}
