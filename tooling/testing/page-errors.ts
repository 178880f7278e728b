// What pages throw and do not catch. fail-on-page-errors.ts makes each the failure of the test that was running.
import type { Browser } from "playwright-core";

const uncaught: string[] = [];

/** Covers every page and frame that the browser opens from now on. */
export function collectPageErrors(browser: Browser): Browser {
  return browser.on("context", (context) =>
    context.on("weberror", (thrown) => uncaught.push(thrown.error().stack || String(thrown.error()))),
  );
}

/** Gives the errors so far, and forgets them. A test that means to cause one takes it with this. */
export function takePageErrors(): string[] {
  return uncaught.splice(0);
}
