// What makes packing incremental. A step notes each question that it asks of the disk, and its result stands for as
// long as the answers do. Contents are compared, not times: two saves can fall within one tick of a disk's clock.
import { existsSync, realpathSync } from "node:fs";
import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../user-error.ts";
import { GameFiles } from "./files.ts";
import { normalPath, portablePath } from "./paths.ts";

interface Step {
  stillHolds: (() => boolean)[];
  warnings: string[];
  /** The steps that ran inside this one, by key. */
  inner: Map<string, Step>;
  value?: unknown;
}

interface Visit {
  name: string;
  step: Step;
  outer: Step;
  isNew: boolean;
}

function newStep(): Step {
  return { stillHolds: [], warnings: [], inner: new Map() };
}

function isFresh(step: Step): boolean {
  try {
    return step.stillHolds.every((holds) => holds());
  } catch (thrown) {
    if (thrown instanceof UserError) return false;
    throw thrown;
  }
}

export class TrackedFiles extends GameFiles {
  /** Every path that any build has read or looked for, found or not. */
  readonly wanted = new Set<string>();
  private known = new Map<string, Step>();
  private current = newStep();

  beginBuild(): void {
    this.listings.clear();
    this.current = newStep();
  }

  /** Ends a build that has succeeded, and forgets the steps that it did not use. Gives its warnings. */
  endBuild(): string[] {
    this.known = this.current.inner;
    return [...new Set(this.current.warnings)];
  }

  /**
   * The result of `make`, which runs again only when a file that it read has changed. `key` must hold everything
   * else that it depends on, as JSON. The result is shared between builds, so nothing may modify it.
   */
  cached<T>(key: readonly unknown[], make: () => T): T {
    const visit = this.enter(key);
    try {
      if (visit.isNew) visit.step.value = make();
    } finally {
      this.current = visit.outer;
    }
    return this.keep(visit) as T;
  }

  /** As `cached`. Wait for each such step before starting the next. */
  async cachedAsync<T>(key: readonly unknown[], make: () => Promise<T>): Promise<T> {
    const visit = this.enter(key);
    try {
      if (visit.isNew) visit.step.value = await make();
    } finally {
      this.current = visit.outer;
    }
    return this.keep(visit) as T;
  }

  /** Each is one sentence, naming its file, about something that does not stop the game. */
  warn(...sentences: string[]): void {
    this.current.warnings.push(...sentences);
  }

  /** Throws a `UserError` if writing to `output`, a path on the disk, would replace a file that a build has used. */
  checkNotOwn(output: string): void {
    if (existsSync(output) && this.wanted.has(portablePath(relative(this.directory, realpathSync(output))))) {
      throw new UserError(`${output} is one of the game's own files; write to another name.`);
    }
  }

  override read(path: string, origin?: string): Uint8Array {
    this.wanted.add(normalPath(path));
    return this.ask(() => super.read(path, origin));
  }

  override kind(path: string): ReturnType<GameFiles["kind"]> {
    this.wanted.add(normalPath(path));
    return this.ask(() => super.kind(path));
  }

  override list(folder?: string, origin?: string): string[] {
    return this.ask(() => super.list(folder, origin));
  }

  private enter(key: readonly unknown[]): Visit {
    const name = JSON.stringify(key);
    const old = this.known.get(name);
    const step = old && isFresh(old) ? old : newStep();
    const visit = { name, step, outer: this.current, isNew: step !== old };
    this.current = step;
    return visit;
  }

  private keep({ name, step, outer }: Visit): unknown {
    this.known.set(name, step);
    outer.stillHolds.push(() => isFresh(step));
    outer.warnings.push(...step.warnings);
    for (const [innerName, inner] of [...step.inner, [name, step] as const]) outer.inner.set(innerName, inner);
    return step.value;
  }

  private ask<T>(question: () => T): T {
    const answer = question();
    this.current.stillHolds.push(() => isDeepStrictEqual(question(), answer));
    return answer;
  }
}
