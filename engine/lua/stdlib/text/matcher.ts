// Runs compiled patterns by backtracking. It counts its work as it goes, so that the watchdog can stop a match that
// takes exponential time: the reason why patterns are not translated to JavaScript's regular expressions.

import { CompiledCache } from "../../compiled-cache.ts";
import { LuaFault } from "../../errors.ts";
import { parseSet } from "./byte-sets.ts";
import { compilePattern, MAX_CAPTURES, Op, type Pattern, type Step } from "./pattern.ts";

const NO_MATCH = -1;
/** In place of a capture's end. */
const UNFINISHED = -1;
const POSITION = -2;
/** Steps and bytes between two reports to the watchdog. */
const WORK_BATCH = 4096;
/** JavaScript's own search can take the product of both lengths, and cannot be stopped. */
const LONGEST_SAFE_NEEDLE = 32;
/** Compiling a byte of a pattern may fill a whole set. */
const COMPILE_WORK_PER_BYTE = 64;

/** After a search that succeeds, it holds the match until the next search. */
export class Matcher {
  start = 0;
  end = 0;
  private subject = "";
  private captureCount = 0;
  private work = 0;
  private readonly starts = new Int32Array(MAX_CAPTURES);
  private readonly ends = new Int32Array(MAX_CAPTURES);
  private readonly sets = new CompiledCache(parseSet);
  readonly patterns = new CompiledCache((source) => {
    this.spend(source.length * COMPILE_WORK_PER_BYTE);
    return compilePattern(source, this.sets);
  });

  constructor(private readonly spend: (units: number) => void) {}

  /** Looks for the first match that starts at `from` or later. Positions count from 0. */
  search(subject: string, pattern: Pattern, from: number): boolean {
    const { start: step } = pattern;
    const { first } = step;
    const last = pattern.anchored ? Math.min(from, subject.length) : subject.length;
    for (let at = from; at <= last; at++) {
      if (first !== undefined) {
        while (at < last && first[subject.charCodeAt(at)] === 0) at++;
      }
      const end = this.match(subject, step, at);
      if (end === NO_MATCH) continue;
      this.subject = subject;
      this.captureCount = pattern.captureCount;
      this.start = at;
      this.end = end;
      this.count(at - from);
      return true;
    }
    this.count(Math.max(last - from, 0));
    return false;
  }

  /** As `indexOf`. */
  findPlain(subject: string, needle: string, from: number): number {
    const head = needle.length > LONGEST_SAFE_NEEDLE ? needle.slice(0, LONGEST_SAFE_NEEDLE) : needle;
    let at = subject.indexOf(head, from);
    while (at >= 0 && head !== needle && !subject.startsWith(needle, at)) {
      this.count(needle.length);
      at = subject.indexOf(head, at + 1);
    }
    this.count((at < 0 ? subject.length : at + needle.length) - from);
    return at;
  }

  /** Capture 0 of a pattern that has none is the whole match. */
  capture(index: number): string | number {
    if (index >= this.captureCount) {
      if (index > 0) throw new LuaFault(`invalid capture index %${index + 1}`);
      return this.subject.slice(this.start, this.end);
    }
    const end = this.ends[index];
    if (end === UNFINISHED) throw new LuaFault("unfinished capture");
    return end === POSITION ? this.starts[index] + 1 : this.subject.slice(this.starts[index], end);
  }

  /** Adds the first `count` captures to `values`. */
  captures<T>(count: number, values: (T | string | number)[]): (T | string | number)[] {
    for (let i = 0; i < count; i++) values.push(this.capture(i));
    return values;
  }

  private count(work: number): void {
    this.work += work;
    if (this.work < WORK_BATCH) return;
    const done = this.work;
    this.work = 0;
    this.spend(done);
  }

  /** Where a match of `first` and the steps after it ends. Captures need no undoing: a retry sets each again. */
  private match(subject: string, first: Step, from: number): number {
    const { length } = subject;
    let at = from;
    this.count(1);
    for (let step = first; ; step = step.next) {
      this.work++;
      switch (step.op) {
        case Op.One:
          if (at >= length || step.set[subject.charCodeAt(at)] === 0) return NO_MATCH;
          at++;
          break;
        case Op.Possessive:
        case Op.Longest: {
          const { set } = step;
          const begin = at;
          while (at < length && set[subject.charCodeAt(at)] !== 0) at++;
          this.work += at - begin;
          if (at - begin < step.count) return NO_MATCH;
          if (step.op === Op.Longest) return this.giveBack(subject, step.next, at, begin + step.count);
          break;
        }
        case Op.Open:
          this.starts[step.count] = at;
          this.ends[step.count] = UNFINISHED;
          break;
        case Op.Close:
          this.ends[step.count] = at;
          break;
        case Op.Done:
          return at;
        case Op.Shortest:
          return this.extend(subject, step, at);
        case Op.Optional:
          if (at < length && step.set[subject.charCodeAt(at)] !== 0)
            return this.giveBack(subject, step.next, at + 1, at);
          break;
        default:
          at = this.rareStep(subject, step, at);
          if (at === NO_MATCH) return NO_MATCH;
      }
    }
  }

  private giveBack(subject: string, rest: Step, longest: number, shortest: number): number {
    for (let at = longest; at >= shortest; at--) {
      const end = this.attempt(subject, rest, at);
      if (end !== NO_MATCH) return end;
    }
    return NO_MATCH;
  }

  private extend(subject: string, { set, next }: Step, from: number): number {
    for (let at = from; ; at++) {
      const end = this.attempt(subject, next, at);
      if (end !== NO_MATCH || at >= subject.length || set[subject.charCodeAt(at)] === 0) return end;
    }
  }

  private attempt(subject: string, step: Step, at: number): number {
    const { first } = step;
    this.work++;
    const hopeless = first !== undefined && (at >= subject.length || first[subject.charCodeAt(at)] === 0);
    return hopeless ? NO_MATCH : this.match(subject, step, at);
  }

  private rareStep(subject: string, step: Step, at: number): number {
    switch (step.op) {
      case Op.End:
        return at === subject.length ? at : NO_MATCH;
      case Op.Position:
        this.starts[step.count] = at;
        this.ends[step.count] = POSITION;
        return at;
      case Op.Frontier: {
        // Byte 0 stands beyond both ends.
        const before = at > 0 ? subject.charCodeAt(at - 1) : 0;
        const after = at < subject.length ? subject.charCodeAt(at) : 0;
        return step.set[before] < step.set[after] ? at : NO_MATCH;
      }
      case Op.Balanced:
        return this.balanced(subject, step.text, at);
      case Op.Backreference: {
        if (this.ends[step.count] === POSITION) return NO_MATCH;
        const text = subject.slice(this.starts[step.count], this.ends[step.count]);
        this.count(text.length);
        return subject.startsWith(text, at) ? at + text.length : NO_MATCH;
      }
      default:
        throw new LuaFault(step.text);
    }
  }

  private balanced(subject: string, pair: string, from: number): number {
    if (subject[from] !== pair[0]) return NO_MATCH;
    let depth = 1;
    let at = from + 1;
    for (; depth > 0 && at < subject.length; at++) {
      if (subject[at] === pair[1]) depth--;
      else if (subject[at] === pair[0]) depth++;
    }
    this.count(at - from);
    return depth > 0 ? NO_MATCH : at;
  }
}
