import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { KEY_PROBE, PAD_PROBE } from "../../../tooling/testing/input-probe.ts";
import { GamePage } from "../../../tooling/testing/page.ts";

const [SOUTH, LEFT_SHOULDER] = [0, 4];
const logging = (...names: string[]) =>
  `function _update() ${names.map((name) => `if ctrl.pressed("${name}") then console.log("${name}") end`).join(" ")} end`;
const RUNNER = `ctrl.bind("jump", keys.space, keys.z, "south") ctrl.bind("retry", keys.r, "l") ${logging("jump", "retry")}`;

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
beforeEach(() => game.page.evaluate(() => localStorage.clear()));
afterAll(() => browser.close());

async function openPage(source: string, ...path: string[]) {
  await game.play(source);
  await game.press("Escape");
  await game.choose("Controls", ...path);
}
async function resume() {
  while (await game.page.locator(".panel").isVisible()) await game.press("Escape");
  await game.step();
}
async function tapped(key: string) {
  await game.page.keyboard.down(key);
  const log = await game.step();
  await game.page.keyboard.up(key);
  await game.step();
  return log;
}

test("a key that another action has is swapped for the old one", async () => {
  await openPage(RUNNER, "Keyboard", "Jump");
  await game.press("r");
  expect(await game.rows()).toEqual(["JumpR", "RetrySpace", "Reset", "Back"]);
  await resume();
  expect([await tapped("r"), await tapped("Space")]).toEqual([["jump"], ["retry"]]);
});

test("Left and Right swap in a game that reads keys, and so does a key that no pad types", async () => {
  await openPage(
    `${KEY_PROBE} function _draw() if ctrl.pressed(keys.x) then console.log("x") end end`,
    "Keyboard",
    "Left",
  );
  await game.press("ArrowRight");
  await game.page
    .locator(".row")
    .filter({ hasText: /^Space/ })
    .click();
  await game.press("x");
  expect(await game.rows()).toEqual([
    "UpUp",
    "DownDown",
    "LeftRight",
    "RightLeft",
    "SpaceX",
    "XSpace",
    "Reset",
    "Back",
  ]);
  await resume();
  const seen = [];
  for (const key of ["ArrowRight", "ArrowLeft", "x", "Space"]) seen.push(await tapped(key));
  expect(seen).toEqual([["left"], ["right"], ["space"], ["x"]]);
});

test("players swap keys with each other, for actions too, and Reset gives both theirs back", async () => {
  const duel = `ctrl.players(2) ctrl.bind("fire", "south", { keys.m }, { keys.q })
    function _update() for player = 1, 2 do if ctrl.pressed("fire", player) then console.log(player) end end end`;
  await openPage(duel, "player 2", "Fire");
  await game.press("m");
  await resume();
  expect([await tapped("m"), await tapped("q")]).toEqual([["2"], ["1"]]);
  await openPage(duel, "player 1", "Reset");
  await resume();
  expect([await tapped("m"), await tapped("q")]).toEqual([["1"], ["2"]]);
});

test("a key that the browser keeps is refused, and so is one that would leave another job with none", async () => {
  const source = `ctrl.bind("jump", keys.space) ctrl.bind("talk", keys.space) ctrl.bind("retry", keys.r) ${logging("jump")}`;
  await openPage(source, "Keyboard", "Jump");
  for (const key of ["Tab", "F5", "Control", "Pause"]) {
    await game.press(key);
    expect(await game.page.getByRole("alert").textContent()).toBe("The browser keeps that key. Press another.");
  }
  await game.press("r");
  expect(await game.page.getByRole("alert").textContent()).toBe("Retry needs that key. Press another.");
  await game.press("j");
  expect(await game.rows()).toEqual(["JumpJ", "TalkSpace", "RetryR", "Reset", "Back"]);
});

test("a title screen lists the controls that the game is going to ask about", async () => {
  const titled = (play: string) => `function _update() if playing then ${play} end playing = ctrl.pressed("start") end`;
  await openPage(titled('x = ctrl.pressing("left"), ctrl.pressing "right", ctrl.pressed(keys.p)'), "Keyboard");
  expect(await game.rows()).toEqual(["LeftLeft", "RightRight", "StartEnter", "PP", "Reset", "Back"]);
  await openPage(titled('for name in all({ "up", "east" }) do x = ctrl.pressing(name) end'), "Keyboard");
  expect(await game.rows()).toEqual(["UpUp", "Right buttonX", "StartEnter", "Reset", "Back"]);
});

test("two actions swap their gamepad buttons", async () => {
  await game.play(RUNNER);
  await game.page.evaluate(() => rig.plug(0));
  await game.step();
  await game.press("Escape");
  await game.choose("Controls", "Gamepad 1", "Jump");
  await game.tapButtons(0, LEFT_SHOULDER);
  expect(await game.rows()).toEqual(["JumpLB", "RetryA", "Reset", "Back"]);
  await resume();
  expect(await game.tapButtons(0, LEFT_SHOULDER, SOUTH)).toEqual(["jump", "retry"]);
});

test("settings that Mote 0.1 stored hold, and survive another choice", async () => {
  const stored = `{"version":1,"volume":0.5,"muted":false,"effects":true,"rumble":true,"steering":"stick","places":{},
    "gamepads":{"Pad":{"east":"b2","west":"b1"}},"keyboard":[{"left":"KeyH"},{"south":"KeyB"},{},{}],
    "actions":{"jump":{"code":"KeyJ","button":"north"}}}`;
  await game.page.evaluate((text) => localStorage.setItem("test:settings", text), stored);
  const source = `ctrl.bind("jump", keys.space, "south") ${PAD_PROBE}
    function _draw() for player = 1, 2 do if ctrl.pressed("jump", player) then console.log(player, "jump") end end end`;
  await openPage(source, "player 1", "Start");
  await game.press("p");
  await game.play(source);
  await game.page.evaluate(() => rig.plug(0));
  await game.step();
  expect([await tapped("j"), (await tapped("h"))[0], await tapped("b"), await tapped("p")]).toEqual([
    ["1 jump"],
    "1 +left",
    ["2 +south", "2 jump"],
    ["1 +start"],
  ]);
  expect(await game.tapButtons(0, 3, 2)).toEqual(["1 jump", "1 +east", "1 -east"]);
});
