import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { GameFiles } from "../pack/files.ts";
import { bundlePageScript, type PageScript } from "../pack/page-script.ts";
import { SerialQueue } from "../serial-queue.ts";
import { UserError } from "../user-error.ts";

/** The game's page script as its folder changes. It is bundled again only when a file that went into it is saved. */
export class LivePageScript {
  /** Counts the changes to code that a page may be running, which can only take them by loading afresh. */
  revision = 0;
  /** Why it cannot be bundled as it is now. */
  private problem?: string;
  private bundled?: PageScript;
  private stamp = "";
  private served = false;
  private readonly queue = new SerialQueue();

  constructor(
    private readonly files: GameFiles,
    private readonly script: () => string | undefined,
  ) {}

  get warnings(): string[] {
    return this.problem === undefined ? (this.bundled?.warnings ?? []) : [this.problem];
  }

  /** The last that could be bundled. It is empty for a game with no script. */
  async code(): Promise<string> {
    await this.queue.run(async () => {});
    this.served = true;
    return this.bundled?.code ?? "";
  }

  /** Gives whether there is news. */
  refresh(): Promise<boolean> {
    return this.queue.run(async () => {
      const { bundled, problem } = this;
      const script = this.script();
      if (problem === undefined && this.stamp === this.stampOf(script)) return false;
      const began = Date.now();
      try {
        this.bundled = script === undefined ? undefined : await bundlePageScript(this.files, script);
        this.problem = undefined;
      } catch (thrown) {
        if (!(thrown instanceof UserError)) throw thrown;
        this.problem = thrown.message;
      }
      // A file that was saved meanwhile may have been read before that.
      this.stamp = this.stampOf(script, began);
      const changed = this.bundled?.code !== bundled?.code;
      if (changed && this.served) this.revision++;
      return changed || this.problem !== problem;
    });
  }

  private stampOf(script: string | undefined, readAt = Number.POSITIVE_INFINITY): string {
    const times = Object.keys(this.bundled?.metafile.inputs ?? {}).map((path) => {
      const time = statSync(resolve(this.files.directory, path), { throwIfNoEntry: false })?.ctimeMs;
      return time !== undefined && time >= readAt ? "unknown" : time;
    });
    return [script, ...times].join();
  }
}
