import type { Browser } from "playwright-core";
import { afterAll, beforeAll, test } from "vitest";
import { launchChromium } from "./chromium.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function run(script: string) {
  const page = await browser.newPage();
  await page.setContent(`<script>${script}</script>`);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.close();
}

test("a page that catches its error passes", () => run("try { missing() } catch {}"));
test.fails("an uncaught error fails its test", () => run("missing()"));
test.fails("so does a rejection that nothing handles", () => run("Promise.reject(new Error('no'))"));
