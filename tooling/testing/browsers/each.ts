import { afterAll, beforeAll, describe } from "vitest";
import { BROWSERS, type BrowserName, launch, missingFor } from "./browsers.ts";
import type { Driver } from "./driver.ts";

/** Declares the same tests for each browser. `driver` works once they run. One that is not installed is skipped. */
export function inEachBrowser(declare: (driver: () => Driver, browser: BrowserName) => void): void {
  for (const browser of BROWSERS) {
    describe.skipIf(missingFor(browser).length > 0)(`in ${browser}`, () => {
      let driver: Driver;
      beforeAll(async () => {
        driver = await launch(browser);
      });
      afterAll(() => driver?.close());
      declare(() => driver, browser);
    });
  }
}
