// Checks that a console can be rolled back: after every tick, it goes back some ticks and plays them again, and they
// must send out the same and end in the same state.
//
// Comparing whole states would cost as much as the heap is large. So each tick compares what the write barrier saw
// being written. A write that escaped the barrier would escape that too, and is for the whole comparison that is made
// whenever the brief ones have together cost a few times as much.
import type { ConsoleHost } from "../console/host.ts";
import { type Difference, hashOfContent, type Snapshot, type States } from "../console/states.ts";

/** Warnings are given once and timings vary, so neither is compared. */
const COMPARED = ["log", "error", "rumble", "adjust", "message", "net"] as const;
const SILENCED = ["warn", "timing"] as const;
type Outputs = Partial<Pick<ConsoleHost, (typeof COMPARED)[number] | (typeof SILENCED)[number] | "sound">>;

/** The brief comparisons' work for each unit of the whole ones'. */
const BRIEF_PER_WHOLE = 16;
const TOKENS_PER_TABLE = 4;
const LONGEST_QUOTE = 120;

interface Output {
  kind: string;
  value: unknown;
}

interface Step {
  play(): void;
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
  /** The last ticks, and the state before the first of them. */
  private readonly steps: Step[] = [];
  private start?: Snapshot;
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
   * again. It gives what differed, if anything did.
   */
  step(states: States, play: () => void): string | undefined {
    const { steps } = this;
    this.start ??= states.save();
    const { start } = this;
    this.outputs = [];
    steps.push({ play, outputs: this.outputs });
    play();
    // The run ends here, and an endless loop is not worth waiting for again.
    if (this.outputs.some(({ kind }) => kind === "error")) return undefined;
    const brief = states.trace(start);
    this.tokensUntilWhole -= brief.tokens.length + brief.tables.length * TOKENS_PER_TABLE;
    const whole = this.tokensUntilWhole <= 0 ? states.trace() : undefined;
    if (whole) this.tokensUntilWhole = whole.tokens.length * BRIEF_PER_WHOLE;

    states.restore(start);
    let problem: string | undefined;
    for (const [at, step] of steps.entries()) {
      const found = this.replay(step);
      problem ??= found;
      if (at === 0 && steps.length === this.depth) this.start = states.save();
    }
    // A path in the game's own names says more than what came of it.
    const difference = (whole && states.differenceFrom(whole)) ?? states.differenceFrom(brief);
    if (difference || problem) {
      const ticks = steps.length === 1 ? "1 tick" : `${steps.length} ticks`;
      return `after going back ${ticks}, ${difference ? explain(difference) : problem}`;
    }
    if (this.start !== start) {
      states.release(start);
      steps.shift();
    }
    return undefined;
  }

  private output(kind: string | undefined, send: (...values: unknown[]) => void): (...values: unknown[]) => void {
    return (...values) => {
      if (kind) this.outputs.push({ kind, value: values[0] });
      if (!this.replaying) send(...values);
    };
  }

  private replay({ play, outputs }: Step): string | undefined {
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

function explain({ path, here, there }: Difference): string {
  return `${path} is ${here} where it had been ${there}`;
}
