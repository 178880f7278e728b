// A workload on Tiny, which runs its own loop: each tick is timed between two lines that it logs.

import { listen } from "../../../cli/server/http.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { onTiny } from "../tiny.ts";
import { MIN_TICKS, type Outcome, outcomeOf } from "./sample.ts";

const TICKS = 2 * MIN_TICKS;
const MARK_TICKS = `
local update = _update
function _update() console.log("@begin") update() console.log("@end") end`;

/** Any other line that is logged during a tick is the checksum. Tiny puts a prefix that ends in " : " before each. */
const WATCH_LOG = `window.timed = new Promise((resolve) => {
  const samples = [];
  let began, checksum = "";
  for (const level of ["log", "info"]) console[level] = (...words) => {
    const line = words.join(" ").split(" : ").pop().trim();
    if (line === "@begin") began = performance.now();
    else if (line !== "@end") checksum = began === undefined ? checksum : line;
    else if (samples.push(performance.now() - began) === ${TICKS}) resolve({ samples, checksum });
  };
});`;

export async function timeTiny(folder: string, source: string): Promise<Outcome | undefined> {
  const routes = onTiny(folder, { "game.lua": source + MARK_TICKS });
  if (!routes) return undefined;
  const server = await listen({ routes, port: 0 });
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 600, height: 600 } });
  try {
    await page.addInitScript(WATCH_LOG);
    await page.goto(server.url);
    const { samples, checksum } = await page.evaluate<{ samples: number[]; checksum: string }>("timed");
    return outcomeOf(samples, checksum);
  } finally {
    await browser.close();
    server.close();
  }
}
