import type { Page } from "playwright-core";

/** The stamp is taken in the task after the line, and so after the frame that logged it has gone to the canvas. */
const STAMPER = `window.stamps = [];
for (const level of ["log", "info"]) console[level] = (...words) => setTimeout(() => {
  stamps.push({ line: words.join(" "), clock: Date.now() });
});`;
const POLL_MS = 50;

/**
 * Call this before loading the page. It gives a function that waits for a logged line, by how the line ends,
 * and gives its `Date.now()`, which other processes share.
 */
export async function stampLogs(page: Page): Promise<(ending: string) => Promise<number>> {
  await page.addInitScript(STAMPER);
  return async (ending) => {
    const find = `stamps.find(({ line }) => line.trim().endsWith(${JSON.stringify(ending)}))?.clock`;
    return (await page.waitForFunction(find, undefined, { polling: POLL_MS })).jsonValue() as Promise<number>;
  };
}
