import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { listen, tapAudio } from "../../../tooling/testing/audio-tap.ts";
import { inEachBrowser } from "../../../tooling/testing/browsers/each.ts";
import { probed, withProbe } from "../../../tooling/testing/browsers/probe.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { frequencyOf } from "../../../tooling/testing/sound.ts";
import { type StaticHost, serveFiles } from "../../../tooling/testing/static-host.ts";
import { sine, TONES, wavOf } from "../../../tooling/testing/tones/tones.ts";

const NAMES = Object.keys(TONES);
/** Each press of Z plays the next file, a step louder than the last, so the loudest sample says which have been heard. */
const GAME = `local names, count = { ${NAMES.map((name) => `"${name}"`)} }, 0
function _init() console.log("started") end
function _update()
  if not ctrl.pressed(keys.z) then return end
  if playing then playing.stop() end
  count = count + 1
  playing = sound.music(names[count], true, { volume = count * 0.3 })
end`;
const MANIFEST = { id: "tones", resolution: { width: 16, height: 16 } };
const folder = writeFolder({ ...TONES, "game.lua": GAME, "_tiny.json": JSON.stringify(MANIFEST) });
/** The zip's files, and the single page beside them. */
let site: Record<string, Uint8Array | string>;
let host: StaticHost;

async function exported(from: string) {
  const [zip, html] = ["game.zip", "game.html"].map((name) => join(writeFolder({}), name));
  await Promise.all([runMote(["export", from, "--archive", zip]), runMote(["export", from, "--html", html])]);
  return { ...unzipSync(readFileSync(zip)), "single.html": readFileSync(html) };
}

beforeAll(async () => {
  expect((await runMote(["add", ...NAMES], { cwd: folder })).stdout).toContain('Added tone.flac to "audio".');
  site = await exported(folder);
  for (const page of ["index.html", "single.html"])
    site[`probed-${page}`] = withProbe(Buffer.from(site[page]).toString());
  host = await serveFiles(
    Object.fromEntries(Object.entries(site).map(([path, content]) => [`/game/${path}`, content])),
  );
});
afterAll(() => host?.close());

inEachBrowser((driver) => {
  test.each([
    ["a server", NAMES.length, () => `${host.origin}/game/probed-index.html`],
    ["one file on a disk", 2, () => pathToFileURL(join(writeFolder(site), "probed-single.html")).href],
    ["a folder on a disk", 2, () => pathToFileURL(join(writeFolder(site), "probed-index.html")).href],
  ])("sound files play from %s, with the game's own decoders", async (_, count, address) => {
    await driver().goto(address());
    await driver().run("void (BaseAudioContext.prototype.decodeAudioData = () => reportError(new Error('no worker')))");
    await expect.poll(async () => (await probed(driver())).log).toEqual(["started"]);
    await driver().click(100, 100);
    for (let played = 1; played <= count; played++) {
      for (const down of [true, false]) await driver().key("z", down);
      await expect.poll(async () => (await probed(driver())).loudest).toBeGreaterThan((played - 0.5) * 0.15);
    }
  });
});

test("a game carries the decoders of its own files and no others, and three minutes add under 1.5 times their size", async () => {
  const gameWith = (files) =>
    exported(
      writeFolder({
        ...files,
        "game.lua": "",
        "_tiny.json": JSON.stringify({ ...MANIFEST, audio: Object.keys(files) }),
      }),
    );
  const long = wavOf([sine(440, 180, 8000)], 8000);
  const [plain, withMusic] = await Promise.all([gameWith({}), gameWith({ "long.wav": long })]);
  const attachments = (files) => Object.keys(files).filter((path) => path.startsWith("attachments/"));
  expect(attachments(plain)).toEqual([]);
  expect(attachments(withMusic)).toEqual(["attachments/decoder-wav.js", expect.any(String)]);
  expect(String(plain["single.html"])).not.toMatch(/mpg123|codec-parser|OggS|Not a WAV/);
  expect(withMusic["single.html"].length - plain["single.html"].length).toBeLessThan(1.5 * long.length);
  expect(withMusic["index.html"].length - plain["index.html"].length).toBeLessThan(300);
});

describe("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  const pitchIn = (page) => expect.poll(async () => Math.round(frequencyOf(await listen(page, 4000))));

  async function open(url: string) {
    const page = await browser.newPage({ viewport: { width: 200, height: 200 } });
    onTestFinished(() => page.close());
    await tapAudio(page);
    await page.goto(url);
    await page.locator("canvas.screen").click();
    await page.keyboard.press("z");
    return page;
  }

  test("a saved file is heard at once under mote run", async () => {
    const { page, save } = await startDevSession(browser, {
      "_tiny.json": JSON.stringify({ ...MANIFEST, audio: ["theme.wav"] }),
      "game.lua": 'function _init() sound.music("theme.wav", true) end',
      "theme.wav": wavOf([sine(300, 12)]),
    });
    await tapAudio(page);
    await page.reload();
    await page.locator("canvas.screen").click();
    await pitchIn(page).toBe(300);
    save({ "theme.wav": TONES["tone.ogg"] });
    await pitchIn(page).toBe(440);
  });

  test.each(["game/", "game/single.html"])("an embedded game finds its files in %s", async (src) => {
    const files = Object.fromEntries(Object.entries(site).map(([path, content]) => [`/game/${path}`, content]));
    const blog = await serveFiles({
      ...files,
      "/post.html": `<script src="game/mote.js"></script><mote-game src="${src}"></mote-game>`,
    });
    onTestFinished(blog.close);
    await pitchIn(await open(`${blog.origin}/post.html`)).toBe(440);
  });

  test("where a policy forbids workers, the browser decodes", async () => {
    const files = Object.fromEntries(Object.entries(site).map(([path, content]) => [`/${path}`, content]));
    const strict = await serveFiles(files, { "content-security-policy": "worker-src 'self'" });
    onTestFinished(strict.close);
    await pitchIn(await open(`${strict.origin}/index.html`)).toBe(440);
  });
});
