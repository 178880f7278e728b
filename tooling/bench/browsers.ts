import { type BrowserName, launch, missingFor } from "../testing/browsers/browsers.ts";
import type { Driver } from "../testing/browsers/driver.ts";
import { openScripts } from "../testing/browsers/scripts.ts";

/** From a promise, as a headless run is. Under an evaluated script, V8 spends microseconds on describing each throw. */
export function later(call: string): string {
  return `new Promise((resolve) => setTimeout(resolve)).then(() => ${call})`;
}

/** Keeps at most one browser open, so that an idle one takes nothing from the one that is timed. */
export class BenchBrowser {
  private open?: { name: BrowserName; driver: Driver };

  /** Evaluates `call` in a new page that has run `scripts`. Undefined if that browser is not installed. */
  async run<T>(name: BrowserName, scripts: readonly string[], call: string): Promise<T | undefined> {
    if (missingFor(name).length > 0) return undefined;
    if (this.open?.name !== name) await this.close();
    this.open ??= { name, driver: await launch(name) };
    await openScripts(this.open.driver, scripts);
    return this.open.driver.run<T>(later(call));
  }

  async close(): Promise<void> {
    await this.open?.driver.close();
    this.open = undefined;
  }
}
