import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { KEY_PROBE, PAD_PROBE } from "../../tooling/testing/input-probe.ts";
import { GamePage } from "../../tooling/testing/page.ts";

const [SOUTH, EAST, NORTH, SELECT, UP] = [0, 1, 3, 8, 12];
const COUNTER = "function _update() console.log(tiny.frame) end";
const JUMPER = `ctrl.bind("jump", keys.space, "south")
  function _update() if ctrl.pressed("jump") then console.log("jump", ctrl.label("jump")) end end`;

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
beforeEach(() => game.page.evaluate(() => localStorage.clear()));
afterAll(() => browser.close());

test("Escape pauses the game, shows the frame times, and resumes with no rush", async () => {
  await game.play(COUNTER);
  await game.step(130);
  await game.press("Escape");
  expect(await game.step(100)).toEqual([]);
  expect(await game.page.locator(".panel p").textContent()).toMatch(/^60 fps · 0.0% over 25 ms\np95 16.7 .*\nupdate/);
  await game.press("Enter");
  expect(await game.step(2)).toEqual(["132", "133"]);
});

test("keys pressed in the menu never reach the game, and keys held before it are released", async () => {
  await game.play(KEY_PROBE);
  await game.page.keyboard.down("ArrowLeft");
  expect(await game.step()).toEqual(["left"]);
  await game.press("Escape", "ArrowDown", "ArrowUp");
  await game.page.keyboard.down("Space");
  await game.page.keyboard.down("Space");
  expect(await game.step()).toEqual(["none"]);
  for (const key of ["Space", "ArrowLeft"]) await game.page.keyboard.up(key);
});

test("sound stops with the menu, and goes on after it", async () => {
  await game.play(COUNTER);
  await game.page.evaluate(() => {
    rig.player.audio.setPaused = (paused) => rig.log.push(`paused ${paused}`);
  });
  await game.press("Escape");
  expect(await game.step(2)).toEqual(["paused true"]);
  await game.press("Escape");
  expect(await game.step()).toEqual(["paused false", "2"]);
});

test("a game can turn the menu off, and then gets its keys", async () => {
  await game.play("ctrl.options({ pauseMenu = false }) function _update() console.log(ctrl.pressed()) end");
  await game.press("Escape", "Pause");
  expect(await game.step()).toEqual(["table[1:7 2:9]"]);
});

test("a game that reads Escape keeps it, and Pause still opens the menu", async () => {
  await game.play("function _update() console.log(ctrl.pressed(9)) end");
  await game.step();
  await game.press("Escape");
  expect(await game.step()).toEqual(["true"]);
  await game.press("Pause");
  expect(await game.rows()).toContain("Resume");
});

test("volume, mute, scaling and effects apply at once, and last", async () => {
  const options = { manifest: { resolution: { width: 100, height: 100 }, effects: { bloom: 1 } } };
  await game.play(COUNTER, options);
  await game.page.evaluate(() => {
    const { audio } = rig.player;
    audio.setVolume = (volume) => rig.log.push(`volume ${volume}`);
    audio.setMuted = (muted) => rig.log.push(`muted ${muted}`);
  });
  await game.press("Escape", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowDown", "Enter");
  await game.choose("Picture", "Screen effects");
  expect((await game.step()).slice(-2)).toEqual(["volume 0.7", "muted true"]);

  await game.play(COUNTER, options);
  expect(await game.canvas.evaluate((canvas: HTMLCanvasElement) => [canvas.clientWidth, canvas.width])).toEqual([
    480, 100,
  ]);
  await game.press("Escape");
  expect(await game.rows()).toEqual(expect.arrayContaining(["SoundOff", "PictureLargest", "Screen effectsOff"]));
  expect(await game.page.getByRole("slider").inputValue()).toBe("0.7");
});

test("full screen comes and goes, and leaving it in play pauses", async () => {
  await game.play(COUNTER);
  await game.press("Escape");
  await game.choose("Full screen");
  await expect.poll(() => game.rows()).toContain("Full screenOn");
  expect(await game.page.evaluate(() => document.fullscreenElement === rig.player.element)).toBe(true);
  await game.choose("Full screen");
  await expect.poll(() => game.rows()).toContain("Full screenOff");

  await game.choose("Full screen");
  await expect.poll(() => game.rows()).toContain("Full screenOn");
  await game.choose("Resume");
  await game.page.evaluate(() => document.exitFullscreen());
  await expect.poll(() => game.rows()).toContain("Resume");
});

test("a named action takes a new key, which lasts until it is reset", async () => {
  await game.play(JUMPER);
  await game.press("Escape");
  await game.choose("Controls", "Keyboard");
  expect(await game.rows()).toEqual(["JumpSpace", "Reset", "Back"]);
  await game.press("Enter", "j");
  expect(await game.rows()).toContain("JumpJ");

  await game.play(JUMPER);
  await game.press("Space");
  expect(await game.step()).toEqual([]);
  await game.press("j");
  expect(await game.step()).toEqual(["jump J"]);
  await game.press("Escape");
  await game.choose("Controls", "Keyboard", "Reset");
  expect(await game.rows()).toContain("JumpSpace");
});

test("the second player's keys, and those of a game for Tiny, can be remapped", async () => {
  await game.play(PAD_PROBE);
  await game.press("Escape");
  await game.choose("Controls", "player 2", "Bottom button");
  await game.press("k", "Escape", "Escape", "Escape", "k");
  expect(await game.step()).toEqual(["2 +south", "2 -south"]);

  await game.play(KEY_PROBE, { manifest: { id: "another" } });
  await game.press("Escape");
  await game.choose("Controls", "Keyboard", "Left");
  await game.press("h", "Escape", "Escape", "Escape");
  await game.page.keyboard.down("h");
  expect(await game.step()).toEqual(["left"]);
  await game.page.keyboard.up("h");
});

test("a gamepad alone opens the menu, remaps an action and resumes, without a stray press", async () => {
  await game.play(JUMPER);
  await game.page.evaluate(() => rig.plug(0));
  await game.step();
  await game.tapButtons(0, SELECT, UP, SOUTH, 13, SOUTH, SOUTH, NORTH);
  expect(await game.rows()).toEqual(["JumpY", "Reset", "Back"]);
  expect(await game.tapButtons(0, EAST, EAST, EAST, SOUTH)).toEqual([]);
  expect(await game.tapButtons(0, NORTH)).toEqual(["jump Y"]);
});

test("a pad with an unknown layout can be taught, and two buttons swap", async () => {
  await game.play(PAD_PROBE);
  await game.page.evaluate(() => rig.plug(0, "<b>Old</b> pad", "", [0, 0, 0]));
  await game.step();
  await game.tapButtons(0, SOUTH);
  await game.press("Escape");
  await game.choose("Controls", "Gamepad 1", "Bottom button");
  await game.tapButtons(0, EAST);
  expect(await game.page.locator(".panel p").textContent()).toContain("<b>Old</b> pad");
  await game.press("Escape", "Escape", "Escape");
  await game.step();
  expect(await game.tapButtons(0, EAST, SOUTH)).toEqual(["1 +south", "1 -south", "1 +east", "1 -east"]);
});

test("a desktop is told of Escape at the start, at the first key and when the mouse moves, which can click it", async () => {
  const button = game.page.locator(".pause");
  const shown = () => button.evaluate((found) => found.classList.contains("shown"));
  await game.page.mouse.move(10, 300);
  await game.play(COUNTER, { manifest: { resolution: { width: 64, height: 32 } } });
  expect([await button.isVisible(), await button.textContent()]).toEqual([true, "Esc to pause"]);
  // It does not cover a picture that fills the window until somebody is there.
  await game.play(COUNTER);
  expect(await shown()).toBe(false);
  await game.press("a");
  expect(await shown()).toBe(true);

  await game.play("function _update() ctrl.pressed(keys.escape) end");
  await game.step();
  await game.page.mouse.move(20, 300);
  expect(await button.textContent()).toBe("Pause");
  await button.click();
  expect(await game.rows()).toContain("Resume");
});

test("another module adds a page", async () => {
  await game.play(COUNTER);
  await game.page.evaluate(() => {
    const { menu } = rig.player;
    const page = () => ({ title: "Extra", content: new Text("A picture"), rows: [{ label: "Done" }] });
    menu.extend(() => ({ label: "More", press: () => menu.push(page) }));
  });
  await game.press("Escape");
  await game.choose("More");
  expect(await game.page.locator(".panel").textContent()).toBe("ExtraA pictureDone");
});
