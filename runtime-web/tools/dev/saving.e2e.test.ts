import { readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { startMote } from "../../../tooling/testing/cli.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { filledMap, greyPng, oneNoteSounds } from "../../../tooling/testing/sample-files.ts";
import { eventually } from "../../../tooling/testing/watched-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const manifest = (more) =>
  JSON.stringify({ name: "Test", resolution: { width: 32, height: 32 }, colors: ["#000000", "#ffffff"], ...more });
/** Lua that logs its arguments whenever they differ from the last. */
const SHOW = `function show(...)
  local line = table.concat({...}, " ")
  if line ~= shown then shown = line console.log(line) end
end`;
/** Counts presses of the space bar, which is the state that a save has to keep. */
const counter = (word) => `${SHOW}
local presses = 0
local words = require("words")
function _update()
  if ctrl.pressed(keys.space) then presses = presses + 1 end
  show("${word}", words.get(), presses)
end`;
const words = (word) => `return { get = function() return "${word}" end }`;

async function countingGame() {
  const session = await startDevSession(browser, {
    "_tiny.json": manifest(),
    "game.lua": counter("a"),
    "words.lua": words("x"),
  });
  await session.next("a x 0");
  await session.page.keyboard.press("Space");
  await session.next("a x 1");
  return { ...session, overlay: session.page.locator(".error-overlay") };
}

test("a save keeps the game going with the new code, and F2 starts it afresh", async () => {
  const { page, next, edit, log } = await startDevSession(browser, {
    "_tiny.json": manifest({ sound: "game.sfx" }),
    "game.sfx": oneNoteSounds("tune"),
    "hero.lua": `local Hero = { x = 0 }
function Hero:describe() return "old" end
return Hero`,
    "game.lua": `${SHOW}
local Hero = require("hero")
local speed = 4
local luck = math.rnd(1000000)
function _init() hero = new(Hero) tune = sound.sfx(0, true) console.log("init") end
function _update()
  if ctrl.pressed(keys.right) then hero.x = hero.x + speed end
  show(hero:describe(), hero.x, speed, tostring(tune.playing), luck)
end`,
  });
  const luck = (await next(/^old 0 4 true/)).split(" ").at(-1);
  await page.keyboard.press("ArrowRight");
  await next(`old 4 4 true ${luck}`);
  edit("hero.lua", "old", "new");
  await next(`new 4 4 true ${luck}`);
  edit("game.lua", "speed = 4", "speed = 5");
  await next(`new 4 5 true ${luck}`);
  await page.keyboard.press("ArrowRight");
  await next(`new 9 5 true ${luck}`);
  expect(log.filter((line) => line === "init")).toHaveLength(1);
  await page.keyboard.press("F2");
  await next("init");
  await next(/^new 0 5/);
});

test("a game with _getState starts again and is handed its state, as in Tiny", async () => {
  const { next, edit } = await startDevSession(browser, {
    "game.lua": `function _init() console.log("init one") end
function _getState() return { score = 7 } end
function _setState(state) console.log("score", state.score) end`,
  });
  await next("init one");
  edit("game.lua", "one", "two");
  await next("init two");
  await next("score 7");
});

test("every way of saving arrives, and none loses the state", async () => {
  const { page, folder, next, save, overlay } = await countingGame();
  const path = (name) => join(folder, name);
  // The toolbar's title follows each packed cartridge, which shows when the server has seen a half-done save.
  const seen = async (name) => {
    save({ "_tiny.json": manifest({ name, id: "Test", scripts: ["game.lua"] }) });
    await eventually(() => page.title()).toBe(name);
  };

  for (const word of ["b", "c"]) {
    save({ "game.lua.tmp": counter(word) });
    renameSync(path("game.lua.tmp"), path("game.lua"));
    await next(`${word} x 1`);
  }

  truncateSync(path("game.lua"));
  await seen("Emptied");
  save({ "game.lua": counter("d") });
  await next("d x 1");

  save({ "game.lua": counter("e"), "words.lua": words("y") });
  await next("e y 1");

  rmSync(path("game.lua"));
  await eventually(() => overlay.textContent()).toContain(
    'game.lua, named by "scripts[0]" in _tiny.json, does not exist',
  );
  save({ "game.lua": counter("f") });
  await next("f y 1");
  expect(await overlay.isVisible()).toBe(false);

  rmSync(path("words.lua"));
  await seen("Without words");
  save({ "words.lua": words("z") });
  await next("f z 1");

  save({
    "new/folder/more.lua": words("deep"),
    "words.lua": 'return { get = function() return require("new.folder.more").get() end }',
  });
  await next("f deep 1");
  save({ "new/folder/more.lua": words("deeper") });
  await next("f deeper 1");
});

test("a save that does not compile is shown, while the old code plays on", async () => {
  const { page, next, save, overlay, server, folder } = await countingGame();
  save({ "words.lua": "-- café\nreturn = <b>" });
  await eventually(() => overlay.locator("mark").textContent()).toBe("2return = <b>");
  expect(await overlay.textContent()).toContain("-- café");
  await eventually(server.output).toContain(`${join(folder, "words.lua")}:2: unexpected symbol`);
  await page.keyboard.press("Space");
  await next("a x 2");
  save({ "words.lua": words("y") });
  await next("a y 2");
  expect(await overlay.isVisible()).toBe(false);
});

test("a game that starts out broken, in its manifest and then its code, starts once it is mended", async () => {
  const { page, next, save, server } = await startDevSession(browser, {
    "_tiny.json": '{"zoom": "big"}',
    "game.lua": "if",
  });
  const overlay = page.locator(".error-overlay");
  await eventually(() => overlay.textContent()).toMatch(/_tiny.json.*zoom/);
  expect(server.output()).toMatch(/_tiny.json.*zoom/);
  save({ "_tiny.json": manifest() });
  await eventually(() => overlay.textContent()).toContain("game.lua:1:");
  save({ "game.lua": 'console.log("mended")' });
  await next("mended");
  expect(await overlay.isVisible()).toBe(false);
});

test("images, maps, sounds and the manifest reload in place", async () => {
  const files = { spritesheets: ["tiles.png"], levels: ["world.ldtk"], sound: "game.sfx" };
  const { next, save, log, page } = await startDevSession(browser, {
    "_tiny.json": manifest(files),
    "tiles.png": greyPng(0),
    "world.ldtk": filledMap(2, 1),
    "game.sfx": oneNoteSounds("low"),
    "game.lua": `${SHOW}
function _init() console.log("init") end
function _draw() spr.draw(0, 0, 0) show(gfx.pget(0, 0), map.cflag(0, 0), sfx.sfx(0).name) end`,
  });
  await next("1 1 low");
  save({ "tiles.png": greyPng(255) });
  await next("2 1 low");
  save({ "world.ldtk": filledMap(2, 5) });
  await next("2 5 low");
  save({ "game.sfx": oneNoteSounds("high") });
  await next("2 5 high");
  save({ "_tiny.json": manifest({ ...files, name: "<i>Renamed", colors: ["#000000", "#ff0000", "#ffffff"] }) });
  await next("3 5 high");
  expect(await page.locator("footer h1").textContent()).toBe("<i>Renamed");
  expect(log.filter((line) => line === "init")).toHaveLength(1);
});

test("sfx.save() writes the sound file without a reload, and export() writes a WAV", async () => {
  const { next, edit, log, folder, server } = await startDevSession(browser, {
    "_tiny.json": manifest({ sound: "game.sfx" }),
    "game.sfx": oneNoteSounds("first"),
    "game.lua": `${SHOW}
function _update()
  if tiny.frame == 1 then
    sfx.sfx(0).name = "saved" sfx.save() sfx.sfx(0).export()
    sfx.sfx(0).name = "unsaved"
  end
  show(sfx.sfx(0).name, "before")
end`,
  });
  await eventually(server.output).toContain("game.sfx");
  await eventually(server.output).toContain("sfx_000.wav");
  expect(JSON.parse(readFileSync(join(folder, "game.sfx"), "utf8")).musicalBars[0].name).toBe("saved");
  expect(readFileSync(join(folder, "sfx_000.wav")).toString("latin1", 8, 12)).toBe("WAVE");
  edit("game.lua", "before", "after");
  await next(/after/);
  expect(log).toEqual(["unsaved before", "unsaved after"]);
});

test("sfx.save() saves again and again, but not over a file that was edited by hand", async () => {
  const { page, next, save, folder, server } = await startDevSession(browser, {
    "_tiny.json": manifest({ sound: "game.sfx" }),
    "game.sfx": oneNoteSounds("first"),
    "game.lua": `console.log("ready") n = 0
function _update()
  if not ctrl.pressed(keys.s) then return end
  for _ = 1, 2 do n = n + 1 sfx.sfx(0).name = "take " .. n sfx.save() end
end`,
  });
  const text = (name) => readFileSync(join(folder, name), "utf8");
  await next("ready");
  await page.keyboard.press("s");
  await eventually(() => text("game.sfx")).toContain("take 2");
  const halfEdited = `${oneNoteSounds("by hand")},`;
  save({ "game.sfx": halfEdited });
  await page.keyboard.press("s");
  await eventually(server.output).toContain(
    "game.sfx has changed since the game read it, so sfx.save() wrote sounds_001.sfx",
  );
  expect([text("game.sfx"), text("sounds_001.sfx")]).toEqual([halfEdited, expect.stringContaining("take 4")]);
});

test("the page finds the server again after a restart, and keeps its game", async () => {
  const { page, next, save, server, folder } = await countingGame();
  await server.stop();
  await page.getByText("Waiting for mote run").waitFor();
  save({ "game.lua": counter("b") });
  const again = await startMote(["run", folder, "--no-open", "--port", new URL(server.url).port]);
  onTestFinished(again.stop);
  await next("b x 1");
  expect(await page.getByText("Waiting for mote run").isVisible()).toBe(false);
});
