// Games on a page that is about something else, and exports that do not arrive whole.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { oneNoteSounds } from "../../tooling/testing/sample-files.ts";
import { eventually, watchPage } from "../../tooling/testing/watched-page.ts";

const BLOG = `<!doctype html><meta name="viewport" content="width=device-width"><script src="mote.js"></script>
  <mote-game id="a" src="index.html"></mote-game><mote-game id="b" src="index.html"></mote-game>
  <p style="height: 3000px">An article</p>`;

let browser: Browser;
let files: Record<string, Uint8Array>;
let single: string;
beforeAll(async () => {
  const folder = writeFolder({
    "_tiny.json": JSON.stringify({ id: "tune", resolution: { width: 64, height: 32 }, zoom: 4, sound: "game.sfx" }),
    "game.sfx": oneNoteSounds("beep"),
    "game.lua": `console.log("started") sound.sfx(0, true)
      function _update() if ctrl.touched(0) then console.log("touched") end console.log("tick") end`,
  });
  browser = await launchChromium();
  await Promise.all([runMote(["export", folder]), runMote(["export", "--html", "game.html"], { cwd: folder })]);
  files = { ...unzipSync(readFileSync(join(folder, "tiny-export.zip"))), "blog.html": Buffer.from(BLOG) };
  single = join(folder, "game.html");
});
afterAll(() => browser.close());

/** Serves the export. Once `fault` is set, the page's download stalls or breaks off halfway. */
async function serve() {
  const site = { origin: "", fault: undefined as "stall" | "break" | undefined };
  const server = createServer((request, response) => {
    const name = request.url.slice(1).split("?")[0];
    const body = files[name] ?? new Uint8Array();
    const type = name.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(200, { "content-type": type, "content-length": body.length, "cache-control": "no-store" });
    if (name !== "index.html" || !site.fault) response.end(body);
    else response.write(body.subarray(0, body.length - 200), () => site.fault === "break" && response.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  site.origin = `http://127.0.0.1:${server.address().port}`;
  return site;
}

async function newContext(options: BrowserContextOptions = {}) {
  const context = await browser.newContext({ viewport: { width: 360, height: 480 }, ...options });
  onTestFinished(() => context.close());
  return context;
}

test("only the game that was last clicked is heard, and games that are scrolled away stop", async () => {
  const context = await newContext();
  await context.addInitScript(() => {
    window.speakers = [];
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode)
        window.speakers.push(connect.call(this, this.context.createAnalyser()));
      return connect.call(this, target);
    };
  });
  const { page, next, log } = await watchPage(context, `${(await serve()).origin}/blog.html`);
  const sounding = () =>
    page.evaluate(() =>
      window.speakers.map((speaker) => {
        const samples = new Float32Array(2048);
        speaker.getFloatTimeDomainData(samples);
        return speaker.context.currentTime > 0.2 ? samples.some((sample) => sample > 0.01) : "not running";
      }),
    );
  await next("started");
  await next("started");
  await page.getByText("An article").click({ position: { x: 5, y: 5 } });
  await eventually(sounding).toEqual([false, false]);
  await page.locator("#a").click();
  await eventually(async () => (await sounding()).toSorted()).toEqual([false, true]);
  const first = await sounding();
  await page.locator("#b").click();
  await eventually(sounding).toEqual(first.toReversed());

  const ticksInTenFrames = async () => {
    const before = log.length;
    for (let frame = 0; frame < 10; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    return log.length - before;
  };
  await page.evaluate(() => scrollTo(0, 1000));
  await eventually(ticksInTenFrames).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await eventually(ticksInTenFrames).toBeGreaterThan(0);
});

test("a swipe over an untouched game scrolls the page, a tap plays, and then a swipe is the game's", async () => {
  const context = await newContext({ hasTouch: true, isMobile: true });
  const { page, next, log } = await watchPage(context, `${(await serve()).origin}/blog.html`);
  const session = await context.newCDPSession(page);
  const swipe = async () => {
    await page.evaluate(() => scrollTo(0, 0));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 100, y: 230 }] });
    for (const y of [200, 170, 150, 149, 149]) {
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 100, y }] });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    const scrolled = await page.evaluate(() => scrollY);
    await session.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    return scrolled;
  };
  await next("started");
  await next("started");
  await eventually(swipe).toBeGreaterThan(0);
  expect(log).not.toContain("touched");
  await page.locator("#b").tap();
  await next("touched");
  await eventually(swipe).toBe(0);
  await page.getByText("An article").tap({ position: { x: 5, y: 5 } });
  await eventually(swipe).toBeGreaterThan(0);
});

test("the offline copy plays when the page's download stalls or breaks off midway", async () => {
  const site = await serve();
  const { page, next } = await watchPage(await newContext(), `${site.origin}/index.html`);
  await next("started");
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  for (const fault of ["break", "stall"] as const) {
    site.fault = fault;
    await page.reload();
    await next("started");
  }
});

test("an HTML file that was cut short says so, wherever the cut is", async () => {
  const whole = readFileSync(single, "utf8");
  const page = await (await newContext()).newPage();
  for (const end of [whole.indexOf('rel="icon"'), whole.indexOf("</mote-game>") - 50, whole.length / 2]) {
    const path = join(writeFolder({}), "cut.html");
    writeFileSync(path, whole.slice(0, end));
    await page.goto(pathToFileURL(path).href);
    expect(await page.locator("body").innerText()).toMatch(/^This game did not arrive whole/);
  }
});
