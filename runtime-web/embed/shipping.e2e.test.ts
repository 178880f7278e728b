import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { installedPath } from "../../cli/installation.ts";
import { launchChromium, untilKeysGoTo } from "../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { oneNoteSounds } from "../../tooling/testing/sample-files.ts";
import { serveFiles } from "../../tooling/testing/static-host.ts";
import { eventually, watchPage } from "../../tooling/testing/watched-page.ts";

const AWKWARD_NAME = `</title><script>console.log("ran")</script> & "é"`;

/** A game that says its word when it starts and at each press of the down arrow. */
async function exportOf(word, name = word) {
  const folder = writeFolder({
    "_tiny.json": JSON.stringify({ name, id: word, resolution: { width: 64, height: 32 }, zoom: 3, sound: "game.sfx" }),
    "game.sfx": oneNoteSounds("beep"),
    "word.lua": `return "${word}" -- </script><!--`,
    "game.lua": `local word = require("word")
console.log(word, "started")
function _update()
  if ctrl.pressed(keys.down) then sound.sfx(0, true) console.log(word, "down") end
  if ctrl.pressed(keys.s) then floppy.put("best", 12) console.log("saved", floppy.get("best")) end
end`,
  });
  await Promise.all([runMote(["export", folder]), runMote(["export", "--html", "game.html"], { cwd: folder })]);
  const files = unzipSync(readFileSync(join(folder, "tiny-export.zip")));
  const under = (prefix) => Object.fromEntries(Object.entries(files).map(([path, bytes]) => [prefix + path, bytes]));
  return { html: join(folder, "game.html"), files, under };
}

async function host(files, headers) {
  const site = await serveFiles(files, headers);
  onTestFinished(site.close);
  return site;
}

async function newContext(options) {
  const context = await browser.newContext({ viewport: { width: 480, height: 320 }, ...options });
  onTestFinished(() => context.close());
  return context;
}

let browser: Browser;
let red: Awaited<ReturnType<typeof exportOf>>;
let blue: typeof red;
beforeAll(async () => {
  [browser, red, blue] = await Promise.all([launchChromium(), exportOf("red", AWKWARD_NAME), exportOf("blue")]);
});
afterAll(() => browser.close());

test("one HTML file plays from disk, offline and with sound, and the game's name stays text", async () => {
  const context = await newContext({ offline: true });
  const requests = [];
  context.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
  await context.addInitScript(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      if (target instanceof AudioDestinationNode) window.speaker = connect.call(this, this.context.createAnalyser());
      return connect.call(this, target);
    };
  });
  const url = pathToFileURL(red.html).href;
  const { page, next, log, errors } = await watchPage(context, url);
  await next("red started");
  await page.keyboard.press("ArrowDown");
  await next("red down");
  const loudest = () => {
    const samples = new Float32Array(2048);
    window.speaker?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
  await eventually(() => page.evaluate(loudest)).toBeGreaterThan(0.05);
  expect(await page.title()).toBe(AWKWARD_NAME);
  expect(await page.locator("#licenses").evaluate(({ content }) => content.textContent)).toContain("pixi.js");
  expect([log, errors, requests]).toEqual([["red started", "red down"], [], [url]]);
});

test("an unzipped export plays from disk too, and fills the window in whole pixels", async () => {
  const url = pathToFileURL(join(writeFolder(blue.files), "index.html")).href;
  const { page, next, errors } = await watchPage(await newContext({ deviceScaleFactor: 1.5 }), url);
  await next("blue started");
  await eventually(async () => Math.round((await page.locator("canvas").boundingBox()).width * 1.5)).toBe(64 * 11);
  expect(errors).toEqual([]);
});

test("in another site's frame, under a folder, it has the keyboard at once and again after a click", async () => {
  const cdn = await host(red.under("/html/42/"));
  const frame = `<iframe src="${cdn.origin}/html/42/index.html" width="192" height="96"></iframe>`;
  const portal = await host({ "/game.html": `${frame}<input><div style="height: 3000px"></div>` });
  const url = `${portal.origin.replace("127.0.0.1", "localhost")}/game.html`;
  const { page, next, errors } = await watchPage(await newContext(), url);
  await next("red started");
  await untilKeysGoTo("frame", page);
  await page.keyboard.press("ArrowDown");
  await next("red down");
  await page.locator("input").click();
  await untilKeysGoTo("page", page);
  await page.frameLocator("iframe").locator("canvas").click();
  await untilKeysGoTo("frame", page);
  await page.keyboard.press("ArrowDown");
  await next("red down");
  await page.keyboard.press("s");
  await next("saved 12");
  expect([await page.evaluate(() => scrollY), errors]).toEqual([0, []]);
});

test("as a site it can be installed, picks up a new upload however busy, and plays that offline", async () => {
  const files = red.under("/play/");
  const site = await host(files);
  const context = await newContext();
  const { page, next } = await watchPage(context, `${site.origin}/play/index.html`);
  await next("red started");
  await page.evaluate(() => navigator.serviceWorker.ready);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  expect(JSON.parse((await devtools.send("Page.getAppManifest")).data).name).toBe(AWKWARD_NAME);

  await page.evaluate(() => caches.open("another game's"));
  const cacheNames = () => page.evaluate(() => caches.keys());
  const [old] = await cacheNames();
  Object.assign(files, blue.under("/play/"));
  // As on a slow phone, frames leave the page no idle time.
  await context.addInitScript(() =>
    requestAnimationFrame(function work() {
      for (const end = performance.now() + 30; performance.now() < end; );
      requestAnimationFrame(work);
    }),
  );
  await page.goto("about:blank");
  await page.goto(`${site.origin}/play/index.html`);
  await next("blue started");
  await eventually(cacheNames).not.toContain(old);
  expect(await cacheNames()).toContain("another game's");

  site.close();
  await devtools.send("Network.clearBrowserCache");
  await page.goto(`${site.origin}/play/?from=home`);
  await next("blue started");
});

test("a page holds several games, each with its own keyboard, even where eval is forbidden", async () => {
  const html = `<!doctype html><script src="red/mote.js"></script>
    <mote-game id="a" src="red/"></mote-game><mote-game id="b" src="blue.html"></mote-game>
    <mote-game id="c" src="gone/"></mote-game><mote-game id="d" src="page.html"></mote-game>`;
  const files = { "/page.html": html, ...red.under("/red/"), "/blue.html": readFileSync(blue.html) };
  const site = await host(files, { "content-security-policy": "default-src 'self'" });
  const { page, next, log } = await watchPage(await newContext(), `${site.origin}/page.html`);
  await eventually(() => log.toSorted()).toEqual(["blue started", "red started"]);
  expect(await page.locator("#a").boundingBox()).toMatchObject({ width: 192, height: 96 });
  expect(await page.locator("#c p").textContent()).toBe("gone/ could not be loaded: the server answered 403.");
  expect(await page.locator("#d p").textContent()).toBe('page.html is not a game that "mote export" made.');
  for (const [id, word] of [
    ["#b", "blue"],
    ["#a", "red"],
  ]) {
    await page.locator(id).click();
    await page.keyboard.press("ArrowDown");
    await next(`${word} down`);
  }
  expect(log.slice(2)).toEqual(["blue down", "red down"]);
  await page.locator("#a").evaluate((game) => game.setAttribute("src", "blue.html"));
  await next("blue started");
  expect(await page.locator("canvas").count()).toBe(2);
});

test("a script mounts a game, hears it, restarts it and removes it", async () => {
  const html = `<div style="width: 200px; height: 100px"></div><script type="module">
    import { mount } from "./index.js";
    window.game = await mount(document.querySelector("div"), "blue/", { onLog: (line) => console.log("heard " + line) });
  </script>`;
  const api = readFileSync(installedPath("dist/web/index.js"));
  const site = await host({ "/page.html": html, "/index.js": api, ...blue.under("/blue/") });
  const { page, next } = await watchPage(await newContext(), `${site.origin}/page.html`);
  await next("heard blue started");
  await page.evaluate(() => window.game.restart());
  await next("heard blue started");
  await page.evaluate(() => window.game.destroy());
  expect(await page.locator("canvas").count()).toBe(0);
});
