// From a guest's page having its game to its showing the running match, in Chromium, through `mote rooms` on loopback.
import { installedPath } from "../../../cli/installation.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { startMote } from "../../testing/cli.ts";
import { percentile, type Row } from "../measure.ts";

const EXAMPLES = ["sunset-volley", "boat-battle", "platformer"];
const JOINS = 3;
/** The element's `load` event is the game's loading, and the menu that says "Joining" closes as play begins. */
const WATCH = `delete window.RTCPeerConnection;
  window.joined = new Promise((resolve) => document.addEventListener("load", ({ target }) => {
    const menu = () => target.shadowRoot.querySelector(".mote-player").shadowRoot.querySelector(".menu");
    const began = performance.now();
    const look = () => (menu().hidden ? resolve(performance.now() - began) : requestAnimationFrame(look));
    if (target.localName === "mote-game") look();
  }, true));`;

export async function joining(): Promise<Row[]> {
  // Without a GPU, WebGL would take more of the processor than the game does.
  const browser = await launchChromium(["--disable-3d-apis"]);
  const rows: Row[] = [];
  try {
    for (const name of EXAMPLES) {
      const server = await startMote(["rooms", installedPath(`carts/${name}`), "--port", "0", "--room", "BENCH"]);
      const times: number[] = [];
      try {
        while (times.length < JOINS) {
          const page = await browser.newPage({ viewport: { width: 320, height: 240 }, serviceWorkers: "block" });
          await page.addInitScript(WATCH);
          await page.goto(`${server.url}#room=BENCH`);
          times.push(await page.evaluate<number>("joined"));
          await page.close();
        }
      } finally {
        await server.kill();
      }
      rows.push({
        name: `Joining ${name} as it runs`,
        unit: "ms",
        mote: percentile(times, 0.5),
        target: "Within 1000",
      });
    }
    return rows;
  } finally {
    await browser.close();
  }
}
