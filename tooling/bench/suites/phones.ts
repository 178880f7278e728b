// How long a press takes to reach the game: from a phone's page through the server's relay on loopback, beside a key on
// the screen's own page. Under tooling/testing/net/in-namespace.sh the phone's data channel is timed too.
import { rmSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { startMote, writeFolder } from "../../testing/cli.ts";
import { percentile, type Row } from "../measure.ts";

const PRESSES = 100;
/** No multiple of a tick, so that presses fall evenly across one. */
const GAP_MILLISECONDS = 47;
const GAME = 'function _update() if ctrl.pressed("south") then console.log("pressed") end end';
/** The pages' own clocks start at different moments. */
const NOW = "performance.timeOrigin + performance.now()";

async function open(browser: Browser, url: string, webRtc: boolean): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 256, height: 256 }, serviceWorkers: "block" });
  if (!webRtc) await page.addInitScript("delete window.RTCPeerConnection");
  await page.addInitScript(`window.seen = []; console.log = () => seen.push(${NOW});`);
  await page.goto(url);
  return page;
}

/** Milliseconds from each key event in `from` to the tick that saw it. */
async function delays(screen: Page, from: Page, selector: string): Promise<number[]> {
  await screen.evaluate("seen.length = 0");
  const sent: number[] = await from.locator(selector).evaluate(
    (target, code) => new Function("target", code)(target),
    `return (async () => {
      const sent = [];
      for (let i = 0; i < ${2 * PRESSES}; i++) {
        if (i % 2 === 0) sent.push(${NOW});
        target.dispatchEvent(new KeyboardEvent(i % 2 ? "keyup" : "keydown", { code: "KeyZ", key: "z", bubbles: true, composed: true }));
        await new Promise((resolve) => setTimeout(resolve, ${GAP_MILLISECONDS / 2}));
      }
      return sent;
    })()`,
  );
  await screen.waitForTimeout(GAP_MILLISECONDS * 4);
  const seen = await screen.evaluate<number[]>("seen");
  // A slow frame can merge two taps of a local key, so each press is matched with the first tick after it.
  return sent.map((time) => (seen.find((tick) => tick >= time) ?? Number.NaN) - time);
}

export default async function phones(): Promise<Row[]> {
  const folder = writeFolder({ "game.lua": GAME });
  const [server, browser] = await Promise.all([startMote(["rooms", folder, "--port", "0"]), launchChromium()]);
  try {
    const rows: Row[] = [];
    for (const direct of process.env.MOTE_IN_NAMESPACE ? [false, true] : [false]) {
      const screen = await open(browser, `${server.url}#screen=${direct}`, direct);
      const local = await delays(screen, screen, ".player");
      const phone = await open(browser, `${server.url}pad.html#pad=${direct}`, direct);
      await phone.locator(".key.south").waitFor();
      const remote = await delays(screen, phone, ".controller");
      await phone.getByRole("button", { name: "This controller" }).click();
      await phone.getByText(direct ? "Connected directly." : "Connected through the server.").waitFor();
      rows.push({
        name: `A phone's press reaches the game, ${direct ? "by the data channel" : "by the relay"}`,
        unit: "ms",
        mote: percentile(remote, 0.5),
        p99: percentile(remote, 0.99),
        peer: { name: "A local key", value: percentile(local, 0.5) },
        target: `Within ${TICK_MILLISECONDS.toFixed(1)} ms of a local key`,
      });
      await Promise.all([screen.close(), phone.close()]);
    }
    return rows;
  } finally {
    await Promise.all([browser.close(), server.kill()]);
    rmSync(folder, { recursive: true });
  }
}
