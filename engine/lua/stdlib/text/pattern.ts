// Compiles a Lua pattern into a chain of steps for matcher.ts. As in Lua, a malformed part is an error only for a
// match that gets as far as it.

import type { CompiledCache } from "../../compiled-cache.ts";
import { type ByteSet, endOfSet, overlap } from "./byte-sets.ts";

export const MAX_CAPTURES = 32;
/** The matcher recurses once for each repetition. Lua stops at 200. */
const MAX_REPETITIONS = 1000;
/** A step may hold a set of its own, of 256 bytes. */
const MAX_STEPS = 100_000;

export enum Op {
  One,
  /** `*`, or `+` with `count` 1. */
  Longest,
  /** A `Longest` that cannot gain by giving bytes back. */
  Possessive,
  Shortest,
  Optional,
  Open,
  Close,
  Position,
  Balanced,
  Frontier,
  Backreference,
  End,
  Malformed,
  Done,
}

const REPETITIONS = new Map([
  ["*", Op.Longest],
  ["+", Op.Longest],
  ["-", Op.Shortest],
  ["?", Op.Optional],
]);
const NO_BYTES: ByteSet = new Uint8Array();

export class Step {
  next: Step = this;
  /** The bytes that a match from this step on must begin with, where that is known. */
  first: ByteSet | undefined = undefined;

  /** `count` is the least number of repeats, or a capture's index; `text` is the pair of `%b`, or what is malformed. */
  constructor(
    public op: Op,
    readonly set = NO_BYTES,
    readonly count = 0,
    readonly text = "",
  ) {}
}

export interface Pattern {
  start: Step;
  anchored: boolean;
  captureCount: number;
  /** Whether it has no special character. */
  plain: boolean;
}

function malformed(reason: string): Step {
  return new Step(Op.Malformed, NO_BYTES, 0, reason);
}

class Parser {
  captureCount = 0;
  private repetitions = 0;
  private readonly unclosed: number[] = [];

  constructor(
    private readonly source: string,
    private at: number,
    private readonly sets: CompiledCache<ByteSet>,
  ) {}

  /** Ends with `Done` or `Malformed`. */
  steps(): Step[] {
    const steps: Step[] = [];
    for (;;) {
      const tooComplex = steps.length > MAX_STEPS || this.repetitions > MAX_REPETITIONS;
      const step = tooComplex ? malformed("pattern too complex") : this.step();
      steps.push(step);
      if (step.op === Op.Done || step.op === Op.Malformed) return steps;
    }
  }

  private take(text: string): boolean {
    if (!this.source.startsWith(text, this.at)) return false;
    this.at += text.length;
    return true;
  }

  private step(): Step {
    const { source } = this;
    if (this.at === source.length) return new Step(Op.Done);
    if (this.take("(")) return this.open();
    if (this.take(")")) {
      const index = this.unclosed.pop();
      return index === undefined ? malformed("invalid pattern capture") : new Step(Op.Close, NO_BYTES, index);
    }
    if (this.at === source.length - 1 && this.take("$")) return new Step(Op.End);
    if (this.take("%b")) {
      const pair = source.slice(this.at, this.at + 2);
      this.at += 2;
      if (pair.length < 2) return malformed("malformed pattern (missing arguments to '%b')");
      return new Step(Op.Balanced, NO_BYTES, 0, pair);
    }
    if (this.take("%f"))
      return source[this.at] === "[" ? this.set(true) : malformed("missing '[' after '%f' in pattern");
    const following = source[this.at + 1];
    return source[this.at] === "%" && following >= "0" && following <= "9"
      ? this.reference(+following)
      : this.set(false);
  }

  private open(): Step {
    const index = this.captureCount++;
    if (index >= MAX_CAPTURES) return malformed("too many captures");
    if (this.take(")")) return new Step(Op.Position, NO_BYTES, index);
    this.unclosed.push(index);
    return new Step(Op.Open, NO_BYTES, index);
  }

  private reference(digit: number): Step {
    this.at += 2;
    const closed = digit >= 1 && digit <= this.captureCount && !this.unclosed.includes(digit - 1);
    return closed ? new Step(Op.Backreference, NO_BYTES, digit - 1) : malformed(`invalid capture index %${digit}`);
  }

  private set(frontier: boolean): Step {
    const { source, at } = this;
    const end = endOfSet(source, at);
    if (end < 0) return malformed(`malformed pattern (${source[at] === "%" ? "ends with '%'" : "missing ']'"})`);
    const set = this.sets.get(source.slice(at, end));
    const op = frontier ? undefined : REPETITIONS.get(source[end]);
    this.at = op === undefined ? end : end + 1;
    if (op === undefined) return new Step(frontier ? Op.Frontier : Op.One, set);
    this.repetitions++;
    return new Step(op, set, source[end] === "+" ? 1 : 0);
  }
}

/** Chains the steps, and works out from the last to the first what each needs of the next byte. */
function link(steps: Step[]): void {
  let restAlwaysMatches = steps[steps.length - 1].op === Op.Done;
  for (let i = steps.length - 2; i >= 0; i--) {
    const step = steps[i];
    const next = steps[i + 1];
    step.next = next;
    if (step.op === Op.Open || step.op === Op.Close || step.op === Op.Position) {
      step.first = next.first;
      continue;
    }
    if (step.op === Op.One || (step.op === Op.Longest && step.count > 0)) step.first = step.set;
    if (step.op === Op.Longest && (restAlwaysMatches || (next.first && !overlap(step.set, next.first)))) {
      step.op = Op.Possessive;
    }
    restAlwaysMatches = false;
  }
}

export function compilePattern(source: string, sets: CompiledCache<ByteSet>): Pattern {
  const anchored = source[0] === "^";
  const parser = new Parser(source, anchored ? 1 : 0, sets);
  const steps = parser.steps();
  link(steps);
  return { start: steps[0], anchored, captureCount: parser.captureCount, plain: !/[$%(*+.?[^-]/.test(source) };
}
