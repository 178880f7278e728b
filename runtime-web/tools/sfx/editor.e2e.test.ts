import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { parseBank } from "../../../cli/pack/sound/sfx-file.ts";
import { compileEffect } from "../../../engine/devices/sound/compile.ts";
import { renderPiece } from "../../../engine/devices/sound/offline.ts";
import { hear, listen, tapAudio } from "../../../tooling/testing/audio-tap.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { type RunningServer, runMote, startMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { frequencyOf, peak } from "../../../tooling/testing/sound.ts";
import { readWav } from "../../../tooling/testing/wav.ts";

const POLL = { timeout: 30_000 };
const FILE = {
  author: "kept",
  instruments: [{ index: 0, name: "<b>sine</b>", sustain: 1, harmonics: [1], colour: "teal" }],
  sequences: [{ index: 0, tracks: [{ instrumentIndex: 0, beats: [{ note: "A4", beat: 0, duration: 1, volume: 1 }] }] }],
};
const folder = writeFolder({
  "_tiny.json": JSON.stringify({ sound: "game.sfx" }),
  "game.lua": "function _init() sound.music(0, true) end function _update() end",
  "game.sfx": "{}",
});
const path = join(folder, "game.sfx");
const onDisk = () => parseBank(readFileSync(path, "utf8"), "game.sfx");

let browser: Browser;
let server: RunningServer;
let context: BrowserContext;
let page: Page;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), startMote(["sfx", folder, "--no-open", "--port", "0"])]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));
beforeEach(async () => {
  writeFileSync(path, JSON.stringify(FILE));
  context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  page = await context.newPage();
  await tapAudio(page);
  await page.goto(server.url);
  await page.getByText("game.sfx: saved").waitFor();
});
afterEach(() => context.close());

const click = (name) => page.getByRole("button", { name, exact: true }).click();
const roll = () => page.getByRole("application");
const notesOf = ({ beats }) => beats.map(({ note, beat, duration }) => `${note} ${beat} ${duration}`);

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function save() {
  await press("Control+s");
  await page.getByText("game.sfx: saved").waitFor();
  return onDisk();
}

async function drag(from, right, down) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + right, from.y + down, { steps: 3 });
  await page.mouse.up();
}

test("a starting point is heard, exported, saved with unknown keys kept, and undone", async () => {
  await page.getByRole("heading").click();
  await page.waitForFunction("tap.samples.length > 0");
  expect(peak(await hear(page, 4000, () => click("coin")))).toBeGreaterThan(0.1);
  const bank = await save();
  expect(bank).toMatchObject({ author: "kept", instruments: { 0: { colour: "teal" }, 1: { name: "coin" } } });
  const [download] = await Promise.all([page.waitForEvent("download"), click("Export WAV")]);
  const { channels, samples } = readWav(readFileSync(await download.path()));
  const expected = renderPiece(compileEffect(bank, bank.musicalBars[0]));
  expect([download.suggestedFilename(), channels, samples.length]).toEqual(["coin.wav", 1, expected.length]);
  expect(samples[1000]).toBe(Math.round(32_767 * expected[1000]));
  await press("Control+z");
  expect((await save()).musicalBars[0].beats).toEqual([]);
  await press("Control+Shift+z");
  expect(await save()).toEqual(bank);
});

test("the roll is edited by pointer, a drag being one step of undo", async () => {
  await page.waitForFunction("document.querySelector('.roll').scrollTop > 0");
  const { x, y } = await page.locator(".cursor").boundingBox();
  await drag({ x: x + 70, y: y + 8 }, 100, 0);
  await drag({ x: x + 80, y: y + 8 }, 64, -32);
  expect(notesOf((await save()).musicalBars[0])).toEqual(["D5 2 2"]);
  await press("Control+z");
  expect(notesOf((await save()).musicalBars[0])).toEqual(["C5 1 2"]);
  await page.mouse.click(x + 80, y + 8, { button: "right" });
  expect((await save()).musicalBars[0].beats).toEqual([]);
});

test("the roll is edited from the keyboard alone", async () => {
  await roll().focus();
  await press(
    "Enter",
    "Shift+ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "PageDown",
    "Enter",
    "Alt+ArrowUp",
    "Tab",
    "ArrowLeft",
  );
  const [effect] = (await save()).musicalBars;
  expect(notesOf(effect)).toEqual(["C5 0 1", "Cs4 1 0.5"]);
  expect(effect.beats[1].volume).toBe(0.99);
});

test("an instrument's envelope is dragged, and its keys play", async () => {
  await press("2");
  await page.getByRole("option", { name: "0 <b>sine</b>" }).waitFor();
  await page.waitForFunction("tap.samples.length > 0");
  expect(frequencyOf(await hear(page, 4000, () => page.keyboard.down("h")))).toBeCloseTo(440, 0);
  await page.keyboard.up("h");
  await expect.poll(async () => peak(await listen(page, 500)), POLL).toBe(0);
  const picture = await page.locator(".envelope").boundingBox();
  await drag({ x: picture.x, y: picture.y }, picture.width * 0.145, picture.height / 2);
  await page.getByRole("button", { name: "Release handle" }).press("ArrowRight");
  await page.getByLabel("Harmonic 3").fill("0.5");
  await page.getByLabel("Wave", { exact: true }).selectOption("PULSE");
  const [instrument] = (await save()).instruments;
  expect(instrument).toMatchObject({ wave: "PULSE", release: 0.01, harmonics: [1, 0, 0.5] });
  expect(instrument.decay).toBeCloseTo(0.5, 1);
  expect(instrument.sustain).toBeCloseTo(0.5, 1);
});

test("generated music keeps its settings, and then a note edited by hand", async () => {
  await press("3");
  await click("Generate");
  await page.getByLabel("Scale").selectOption("Minor");
  await page.getByRole("region", { name: "Track 0" }).getByRole("slider").fill("0.8");
  const [generated] = (await save()).sequences;
  expect(generated.configuration).toMatchObject({ scaleName: "Minor", chordVolume: 0.8 });
  await roll().focus();
  await press("Alt+ArrowUp");
  const [edited] = (await save()).sequences;
  expect(edited.configuration).toBeNull();
  expect(notesOf(edited.tracks[0])).toEqual(notesOf(generated.tracks[0]).with(0, "Cs3 0 1"));
  expect(edited.tracks.slice(1)).toEqual(generated.tracks.slice(1));
});

test("new music has Mote's drums, loop and faders, and Generate keeps what has been chosen", async () => {
  writeFileSync(path, "{}");
  await page.reload();
  await page.getByRole("tab", { name: "Music" }).click();
  const strip = (track) => page.getByRole("region", { name: `Track ${track}` });
  await page.getByLabel("Root").selectOption("A");
  await strip(2).getByLabel("Instrument").selectOption("5");
  await click("Generate");
  const [generated] = (await save()).sequences;
  expect(generated).toMatchObject({
    mote: { beats: 32 },
    configuration: { root: "A", leadInstrument: 5, drumInstrument: 3 },
  });
  expect(notesOf(generated.tracks[3]).slice(0, 3)).toEqual(["C4 0 1", "E4 1 1", "D4 2 1"]);
  await click("3 drum");
  expect(await page.locator(".pitches > :nth-last-child(n + 49):nth-last-child(-n + 53)").allTextContents()).toEqual([
    "closed hat",
    "snare",
    "snare",
    "kick",
    "kick",
  ]);
  await click("0 chord");

  await roll().focus();
  await press("Alt+ArrowUp");
  await strip(0).getByLabel("Instrument").selectOption("6");
  await save();
  await page.reload();
  await page.getByRole("tab", { name: "Music" }).click();
  await click("Generate");
  await page.getByLabel("Sound as in Tiny").check();
  const [again] = (await save()).sequences;
  expect(again.configuration).toMatchObject({ root: "A", leadInstrument: 5, chordInstrument: 6 });
  expect([again.mote, notesOf(again.tracks[3])[2]]).toEqual([undefined, "C4 2 1"]);
});

test("no piece is rendered on the page's thread, so a tempo can be typed while music plays", async () => {
  // Notes the longest piece that a worker is given.
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.longest = 0;
    Worker.prototype.postMessage = function (message) {
      window.longest = Math.max(window.longest, message.input.length ?? 0);
      postMessage.call(this, message);
    };
  });
  await press("3");
  await page.waitForFunction("tap.samples.length > 0");
  await hear(page, 100, () => press("Space"));
  await page.getByLabel("Tempo").fill("1");
  await page.waitForFunction("longest > 30 * 60 * 44100");
  await page.keyboard.type("40");
  await Promise.all([page.waitForEvent("download"), click("Export WAV")]);
  expect((await save()).sequences[0].tempo).toBe(140);
  await expect.poll(async () => Math.round(frequencyOf(await listen(page, 2000))), POLL).toBe(440);
});

test("undo shows the note that it changes, and otherwise leaves the roll where it is", async () => {
  const scrolled = () => roll().evaluate(async ({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  await roll().focus();
  await press("Enter", "PageDown", "PageDown", "PageDown", ...Array(40).fill("ArrowRight"), "Enter");
  const atNote = await scrolled();
  await press("Control+z");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await scrolled()).toEqual(atNote);
  await press("Control+Shift+z", "2", "1", "2", "Control+z");
  await expect.poll(() => page.locator(".where").textContent()).toBe("C2, beat 20");
  await expect.poll(async () => (await scrolled())[1]).toBeGreaterThanOrEqual(atNote[1] - 20);
});

test("a limit is told at its field, and the value is not taken", async () => {
  await click("coin");
  await page.getByLabel("Tempo").first().fill("7000");
  expect(await page.getByRole("alert").textContent()).toBe("The most is 6000.");
  await click("Edit");
  await page.getByLabel("Release, as a number").fill("");
  await page.keyboard.type("9999");
  expect(await page.getByRole("alert").textContent()).toBe(
    'Effect 0 "coin" would be longer than the limit of 60 minutes.',
  );
  expect((await save()).instruments[1].release).toBe(0.15);
});

test("a name alone keeps a slot from Copy and from a starting point", async () => {
  await page.getByLabel("Name").fill("door");
  await click("▶ Play");
  await page.getByText("There is nothing to hear").waitFor();
  await page.getByLabel("Effects").selectOption("1");
  expect(await page.getByRole("alert").count()).toBe(0);
  await click("jump");
  await click("Copy");
  await click("hit");
  await page.getByLabel("Effects").selectOption({ label: "0 door" });
  await click("coin");
  expect((await save()).musicalBars.slice(0, 4).map(({ name }) => name)).toEqual(["door", "jump", "jump", "hit"]);
});

test("entries are copied and cleared in place, but an instrument that something plays stays", async () => {
  await click("jump");
  await click("Copy");
  await roll().focus();
  await press("Alt+ArrowUp");
  expect((await save()).musicalBars.slice(0, 2).map(notesOf)).toEqual([["D4 0 1.5"], ["Ds4 0 1.5"]]);
  await click("Edit");
  await click("Clear");
  await page.getByText("This instrument is played by effect 0, effect 1, so").waitFor();
  await click("Copy");
  expect((await save()).instruments[2]).toMatchObject({ index: 2, name: "jump" });
  await click("Clear");
  await press("1");
  await click("Clear");
  const bank = await save();
  expect([bank.instruments[2], ...bank.musicalBars.slice(0, 2).map(notesOf)]).toEqual([null, ["D4 0 1.5"], []]);
});

test("unsaved work is guarded when the page closes, and comes back", async () => {
  await click("jump");
  const dialogs = [];
  page.on("dialog", (dialog) => dialogs.push(dialog.type()) && dialog.accept());
  await page.reload();
  await page.getByText("Your unsaved changes from last time are back").waitFor();
  expect(dialogs).toEqual(["beforeunload"]);
  expect((await save()).musicalBars[0].name).toBe("jump");
});

test("two tabs keep their own drafts, and both come back", async () => {
  const drafts = () =>
    page.evaluate(() =>
      Object.values(localStorage)
        .map((draft) => JSON.parse(JSON.parse(draft).text).musicalBars[0].name)
        .sort(),
    );
  const first = page;
  await click("jump");
  page = await context.newPage();
  await page.goto(server.url);
  await page.getByText("Your unsaved changes from last time are back").waitFor();
  await press("Control+z");
  await expect.poll(drafts, POLL).toEqual(["jump"]);
  await click("hit");
  await expect.poll(drafts, POLL).toEqual(["hit", "jump"]);
  const second = page;
  page = await context.newPage();
  await Promise.all([first.close(), second.close()]);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Open the draft of" }).click();
  expect((await save()).musicalBars[0].name).toBe("jump");
  expect(await drafts()).toEqual(["hit"]);
});

test("a file that has changed on disk is not overwritten unasked, and loading it can be undone", async () => {
  await click("hit");
  writeFileSync(path, JSON.stringify({ ...FILE, author: "another" }));
  await press("Control+s");
  await click("Load it instead");
  await page.getByText("game.sfx: saved").waitFor();
  expect(onDisk().author).toBe("another");
  await press("Control+z");
  writeFileSync(path, "{}");
  await press("Control+s");
  await click("Overwrite it");
  await page.getByText("game.sfx: saved").waitFor();
  expect(onDisk().musicalBars[0].name).toBe("hit");
});

test("a save is heard in the running game", async () => {
  const running = await startMote(["run", folder, "--no-open", "--port", "0"]);
  try {
    const game = await context.newPage();
    await tapAudio(game);
    await game.goto(running.url);
    await game.locator("canvas").first().click();
    const pitch = async () => Math.round(frequencyOf(await listen(game, 2000)));
    await expect.poll(pitch, POLL).toBe(440);
    await press("3");
    await roll().focus();
    await press("Alt+PageUp");
    await save();
    await expect.poll(pitch, POLL).toBe(880);
  } finally {
    await running.stop();
  }
});

test("a game without a sound file is given one, and a damaged file is left alone", async () => {
  const bare = writeFolder({ "_tiny.json": '{ "name": "bare" }\n', "game.lua": "" });
  await (await startMote(["sfx", bare, "--no-open", "--port", "0"])).stop();
  expect(JSON.parse(readFileSync(join(bare, "_tiny.json"), "utf8")).sound).toBe("default-sound.sfx");
  expect(readFileSync(join(bare, "default-sound.sfx"), "utf8")).toContain("clarinet");
  writeFolder({ "cut.sfx": '{"instruments": [' }, bare);
  const { status, stderr } = await runMote(["sfx", "--filename", "cut.sfx", "--no-open"], { cwd: bare });
  expect([status, stderr]).toEqual([1, "cut.sfx:1: this is not valid JSON (it ends too soon).\n"]);
  expect(readFileSync(join(bare, "cut.sfx"), "utf8")).toBe('{"instruments": [');
});
