import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { cartridgeOf } from "../../tooling/testing/game.ts";
import { KEY_PROBE } from "../../tooling/testing/input-probe.ts";
import { GamePage } from "../../tooling/testing/page.ts";

const COUNTER = "function _update() console.log(tiny.frame) end";
const SAVER =
  'local visits = (floppy.get("visits") or 0) + 1 floppy.put("visits", visits) console.log(floppy.get("visits"))';

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
afterAll(() => browser.close());

/** A frame stops catching up once it has used its time, which a busy machine must not bring about. */
const freezeTime = () => game.page.evaluate(() => Object.assign(performance, { now: () => 0 }) && undefined);

test.each([30, 60, 75, 120, 144])("a %d Hz display gets 60 ticks a second and a picture a frame", async (rate) => {
  await freezeTime();
  await game.play("function _update() console.log('tick') end function _draw(alpha) console.log('draw') end");
  const log = await game.step(rate, 1000 / rate);
  expect(Math.abs(log.filter((line) => line === "tick").length - 60)).toBeLessThanOrEqual(1);
  expect(log.filter((line) => line === "draw")).toHaveLength(rate);
});

test("a stall is not made up for, and a hidden tab stops the game", async () => {
  await freezeTime();
  await game.play(COUNTER);
  expect(await game.step(1, 2000)).toHaveLength(8);
  const hide = (hidden: boolean) =>
    game.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await hide(true);
  expect(await game.step(5)).toEqual([]);
  await hide(false);
  expect(await game.step(1, 60_000)).toEqual(["10"]);
});

test("the tools can hold, step and slow the game, and swap its console", async () => {
  await game.play(COUNTER);
  const log = await game.page.evaluate(() => {
    const { player } = rig;
    const first = player.console;
    player.held = true;
    rig.log.push(...rig.step(5), "held");
    player.step();
    Object.assign(player, { held: false, speed: 0.25 });
    rig.log.push(`${rig.step(41).length} lines`);
    player.restart();
    rig.log.push(...rig.step());
    player.swap(first);
    return rig.step();
  });
  expect(log).toEqual(["13 lines", "1", "14"]);
});

test("Ctrl+P shows the pacing graph outside the framebuffer", async () => {
  await game.play(COUNTER);
  await game.page.evaluate(() => rig.attachPacingGraph(rig.player));
  await game.press("Control+p");
  await game.step(41, 50);
  expect(await game.page.locator(".pacing-graph").innerText()).toContain("20 fps · 100.0% over 25 ms");
  expect(await game.page.evaluate(() => new Set(rig.player.console.graphics.screen.pixels).size)).toBe(1);
  await game.press("Control+p");
  expect(await game.page.locator(".pacing-graph").isVisible()).toBe(false);
});

test("a Lua error is shown as text, with its file and line", async () => {
  await game.play('function _update()\n  error("<img src=x> broke")\nend');
  expect(await game.page.getByRole("alert").textContent()).toContain("game.lua:2: <img src=x> broke");
  expect(await game.page.locator("img").count()).toBe(0);
  await game.page.evaluate(() => {
    const { cartridge } = rig.player.console;
    rig.player.reload({ ...cartridge, sources: new Map([["game.lua", ""]]) });
  });
  expect(await game.page.getByRole("alert").count()).toBe(0);
});

test("saves are written at once under the game's id, whatever its code, and touch nothing else", async () => {
  await game.page.evaluate(() => localStorage.setItem("someone else's", "kept"));
  expect(await game.play(SAVER, { manifest: { id: "one" } })).toEqual(["1"]);
  expect(await game.play(SAVER, { manifest: { id: "two" } })).toEqual(["1"]);
  expect(await game.play(`-- edited\n${SAVER}`, { manifest: { id: "one" } })).toEqual(["2"]);
  expect(await game.page.evaluate(() => ({ ...localStorage }))).toEqual({
    "someone else's": "kept",
    "one-visits": "2",
    "one:saves": "1",
    "two-visits": "1",
    "two:saves": "1",
  });
});

test("where storage and gamepads are forbidden, the game runs and is warned once", async () => {
  const before = () => Object.defineProperty(window, "localStorage", { get: () => new URL("forbidden") }) && undefined;
  const blocked = await GamePage.open(browser, { before });
  await blocked.page.evaluate(() => Object.assign(navigator, { getGamepads: () => new URL("forbidden") }) && undefined);
  expect(await blocked.play(`${SAVER} ${SAVER}`)).toEqual(["1", "2"]);
  expect(await blocked.page.evaluate(() => rig.warnings)).toHaveLength(1);
});

test("two players share a page, input goes to the focused one, and a destroyed one leaves nothing running", async () => {
  await game.page.evaluate(() => {
    rig.clear();
    document.body.innerHTML = '<div id="a" style="height: 200px"></div><div id="b" style="height: 200px"></div>';
    rig.plug(0);
  });
  for (const id of ["a", "b"]) {
    const named = `local log = console.log console.log = function(line) log("${id}", line) end ${KEY_PROBE}`;
    await game.mount(cartridgeOf(named), { autofocus: false }, `#${id}`);
  }
  expect(await game.tapButtons(0, 0)).toEqual([]);
  await game.page.locator("#b canvas").click();
  await game.page.keyboard.down("ArrowUp");
  expect(await game.step()).toEqual(["b up"]);
  await game.page.locator("#a canvas").click();
  await game.page.keyboard.up("ArrowUp");
  expect(await game.step()).toEqual(["b none"]);
  expect(await game.tapButtons(0, 0)).toEqual(["a space", "a none"]);

  await game.page.evaluate(() => rig.players[0].destroy());
  await game.step();
  const { colors, width } = await game.shot();
  expect([colors[100 * width + 5], colors[300 * width + 5]]).toEqual([0xffffff, 0]);
  await game.page.evaluate(() => rig.clear());
  expect(await game.page.evaluate(() => [rig.frames.size, document.querySelectorAll("div div").length])).toEqual([
    0, 0,
  ]);
});

test("destroyed players are collected", async () => {
  const cartridge = cartridgeOf(KEY_PROBE, { manifest: { effects: { crt: 1 } } });
  const fresh = await GamePage.open(browser, { viewport: { width: 128, height: 96 } });
  for (let i = 0; i < 3; i++) {
    await fresh.play(cartridge);
    await fresh.page.evaluate(() => {
      globalThis.made = [...(globalThis.made ?? []), new WeakRef(rig.player), new WeakRef(rig.player.console)];
    });
  }
  await fresh.play("");
  const alive = async () => {
    await fresh.page.requestGC();
    return fresh.page.evaluate(() => globalThis.made.filter((each) => each.deref()).length);
  };
  await expect.poll(alive).toBe(0);
});
