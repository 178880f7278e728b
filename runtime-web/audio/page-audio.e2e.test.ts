import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { compileSequence } from "../../engine/devices/sound/compile.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../engine/devices/sound/generator.ts";
import { stockBank } from "../../engine/devices/sound/stock.ts";
import { Synth } from "../../engine/devices/sound/synth/synth.ts";
import { FOR_PAGES } from "../../tooling/build/targets.ts";
import { fromOnset, hear, listen, tapAudio } from "../../tooling/testing/audio-tap.ts";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { frequencyOf, largestDifference, peak, playCommand, render } from "../../tooling/testing/sound.ts";
import { WORKLET_PREPARATION_PACE } from "./synth/receiver.ts";

const BEEP = {
  wave: "SINE",
  frequency: 440,
  duration: 60,
  attack: 0,
  decay: 0,
  sustain: 1,
  release: 0,
  sweep: 0,
  dutyCycle: 0,
};
const HUM_PEAK = 0.25;
const PAGE = `
  import { compileBeep } from "../../engine/devices/sound/beep.ts";
  import { compileSequence } from "../../engine/devices/sound/compile.ts";
  import { PLAIN } from "../../engine/devices/sound/jukebox.ts";
  import { PageAudio } from "./page-audio.ts";
  const audio = new PageAudio();
  let id = 0;
  const play = (piece, options) => audio.send({ kind: "play", id: ++id, piece, offset: 0, ...PLAIN, ...options });
  const beep = (frequency, options) => play(compileBeep({ ...${JSON.stringify(BEEP)}, frequency }), options);
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  };
  Object.assign(window, { audio, play, beep, setHidden, compileSequence });`;

let browser: Browser;
let script: string;
let page: Page;

beforeAll(async () => {
  const stdin = { contents: PAGE, resolveDir: import.meta.dirname };
  script = (await build({ ...FOR_PAGES, stdin, write: false })).outputFiles[0].text;
  browser = await launchChromium(["--autoplay-policy=document-user-activation-required"]);
});
afterEach(() => page?.close());
afterAll(() => browser?.close());

async function load(setUp = "") {
  page = await browser.newPage();
  await tapAudio(page);
  const folder = writeFolder({ "audio.js": `${setUp};${script}`, "index.html": '<script src="audio.js"></script>' });
  await page.goto(pathToFileURL(join(folder, "index.html")).href);
}

async function loadAndAllow(setUp) {
  await load(setUp);
  await page.keyboard.press("a");
  await page.waitForFunction("tap.sources.length > 0 && tap.samples.length > 0");
}

const reaches = (state) => page.waitForFunction(`tap.context.state === "${state}"`);
/** Until the page puts out nothing but the one steady A4. */
const hums = () =>
  expect
    .poll(async () => {
      const samples = await listen(page, 2000);
      return [
        Math.round(frequencyOf(samples, await page.evaluate("tap.context.sampleRate"))),
        peak(samples).toFixed(2),
      ];
    })
    .toEqual([440, `${HUM_PEAK}`]);
/** As `hums`, and nothing else was heard on the way. */
async function onlyHums(action) {
  expect(peak(await hear(page, 8000, action))).toBeLessThan(HUM_PEAK + 0.001);
  await hums();
}

test("the synth is in the bundle once", () => {
  expect(script.match(/6\.2831855/g)).toHaveLength(1);
});

test("the worklet puts out the synth's samples, for music that it has to prepare itself", async () => {
  const bank = stockBank();
  generateMusic(bank.sequences[0], { ...DEFAULT_CONFIGURATION, bpm: 6000, drumInstrument: 7 });
  await loadAndAllow();
  const start = `const bank = ${JSON.stringify(bank)}; play(compileSequence(bank, bank.sequences[0]), { music: true })`;
  const heard = await hear(page, 16_000, () => page.evaluate(start));
  const synth = new Synth(WORKLET_PREPARATION_PACE);
  synth.apply(playCommand(compileSequence(bank, bank.sequences[0]), { music: true }));
  const expected = fromOnset(render(synth, 44_100)[0]);
  expect(await page.evaluate("tap.sources")).toEqual(["AudioWorkletNode"]);
  expect(largestDifference(heard, expected.subarray(0, 16_000))).toBeLessThan(1e-6);
});

test("it is in tune on a 48 kHz device", async () => {
  await loadAndAllow();
  await page.evaluate("beep(440, { loop: true })");
  await hums();
});

test.each([
  ["has no AudioWorklet", "delete BaseAudioContext.prototype.audioWorklet"],
  [
    "refuses the worklet",
    "const add = Worklet.prototype.addModule; Worklet.prototype.addModule = function (url) { return url.includes('registerSynth') ? Promise.reject() : add.call(this, url) }",
  ],
])("a page that %s plays the same synth", async (_, setUp) => {
  await loadAndAllow(setUp);
  await page.evaluate("beep(440, { loop: true })");
  await hums();
  expect(await page.evaluate("tap.sources")).toEqual(["ScriptProcessorNode"]);
});

test("before a gesture nothing fails; after it, a loop is heard and stale one-shots are not", async () => {
  await load("addEventListener('load', () => { beep(440, { loop: true }); beep(700); window.sent = Date.now() })");
  // Playwright's own `evaluate` counts as a gesture.
  const session = await page.context().newCDPSession(page);
  const quietly = async (expression) => (await session.send("Runtime.evaluate", { expression })).result.value;
  await expect
    .poll(() => quietly("tap.sources.length > 0 && Date.now() > sent + 200 && tap.context.state"))
    .toBe("suspended");
  await page.mouse.click(10, 10);
  await expect.poll(() => quietly("tap.context.state")).toBe("running");
  await hums();
});

test("after an interruption it keeps trying, and a later gesture brings sound back", async () => {
  await loadAndAllow();
  await page.evaluate(`beep(440, { loop: true });
    tap.context.resume = () => { tap.refused = (tap.refused ?? 0) + 1; return Promise.reject(new Error("in a call")) };
    Object.defineProperty(tap.context, "state", { value: "interrupted", configurable: true });
    tap.context.suspend()`);
  await page.waitForFunction("tap.refused > 0");
  const refused = await page.evaluate("tap.refused");
  expect(await page.evaluate("setHidden(false); tap.refused")).toBeGreaterThan(refused);
  await page.evaluate("delete tap.context.resume; delete tap.context.state");
  await page.keyboard.press("a");
  await reaches("running");
  await hums();
});

test("a context that says it is running while its clock stands still is started again", async () => {
  await loadAndAllow();
  await page.evaluate("beep(440, { loop: true })");
  await hums();
  // As on iOS after a call: nothing plays, and `resume` does nothing until the page has called `suspend`.
  await page.evaluate(`const { context } = tap;
    Object.defineProperty(context, "state", { value: "running", configurable: true });
    context.resume = async () => {};
    context.suspend = async () => {
      for (const name of ["state", "resume", "suspend"]) delete context[name];
      context.dispatchEvent(new Event("statechange"));
    };
    AudioContext.prototype.suspend.call(context)`);
  await page.waitForFunction("!Object.hasOwn(tap.context, 'state')");
  await hums();
});

test("it overrides iOS's ringer switch while it has something to be heard, and only then", async () => {
  await loadAndAllow("navigator.audioSession = { type: 'auto' }");
  const sessionType = expect.poll(() => page.evaluate("navigator.audioSession.type"));
  await sessionType.toBe("auto");
  for (const [action, type] of [
    ["beep(440)", "playback"],
    ["audio.setMuted(true)", "auto"],
    ["audio.setMuted(false)", "playback"],
    ["audio.close()", "auto"],
  ]) {
    await page.evaluate(action);
    await sessionType.toBe(type);
  }
});

test.each([
  ["a hidden tab", "setHidden"],
  ["a pause", "audio.setPaused"],
])("%s stops the sound, and nothing bursts out afterwards", async (_, set) => {
  await loadAndAllow();
  await page.evaluate(`beep(440, { loop: true }); ${set}(true)`);
  await reaches("suspended");
  await page.keyboard.press("a");
  await onlyHums(() =>
    page.evaluate(`if (tap.context.state !== "suspended") throw 1; beep(700); beep(900); ${set}(false)`),
  );
});

test("a mute silences music, and voids one-shots", async () => {
  await loadAndAllow();
  await page.evaluate("beep(440, { loop: true })");
  await hums();
  await page.evaluate("audio.setMuted(true)");
  await expect.poll(async () => peak(await listen(page, 1000))).toBeLessThan(1e-4);
  await onlyHums(() => page.evaluate("beep(700); audio.setMuted(false)"));
});

test("a one-shot from before a long hitch is dropped, and a loop is not", async () => {
  await loadAndAllow();
  await onlyHums(() =>
    page.evaluate("beep(700); beep(440, { loop: true }); for (const from = Date.now(); Date.now() < from + 150; );"),
  );
});

test("commands keep getting through, long after the first receipt is due", async () => {
  await loadAndAllow();
  await page.evaluate(`(async () => {
    beep(220, { loop: true });
    for (let step = 0; step <= 100; step++) {
      audio.send({ kind: "adjust", id: 1, pitch: 1 + step / 100, pan: 0 });
      await new Promise((done) => setTimeout(done));
    }
  })()`);
  await hums();
});
