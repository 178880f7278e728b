import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, untilKeysGoTo } from "../../tooling/testing/chromium.ts";
import { KEY_PROBE, PAD_PROBE } from "../../tooling/testing/input-probe.ts";
import { GamePage } from "../../tooling/testing/page.ts";

const POINTER_PROBE = `function _update()
  local at, down = ctrl.touch(), ""
  for button = 0, 2 do if ctrl.touching(button) then down = down .. button end end
  console.log(at.x, at.y, "[" .. down .. "]")
end`;

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
afterAll(() => browser.close());

/** Gives whether the browser may still act on the key. */
const dispatch = (type: string, init: KeyboardEventInit) =>
  game.page
    .locator(".player")
    .evaluate(
      (surface, given) => surface.dispatchEvent(new KeyboardEvent(given.type, { ...given.init, cancelable: true })),
      { type, init },
    );

test("a tap shorter than a tick is seen once, and a held key is pressed once however frames fall", async () => {
  await game.play(PAD_PROBE);
  await game.press("k");
  expect(await game.step(3, 50)).toEqual(["1 +south", "1 -south"]);
  await game.page.keyboard.down("k");
  await game.page.keyboard.down("k");
  expect(await game.step(3, 100)).toEqual(["1 +south"]);
  await game.page.keyboard.up("k");
});

test("two players share the keyboard", async () => {
  await game.play(PAD_PROBE);
  for (const key of ["ArrowLeft", "d", "f"]) await game.page.keyboard.down(key);
  expect(await game.step()).toEqual(["1 +left", "1 stick -1.00 0.00", "2 +right", "2 +south", "2 stick 1.00 0.00"]);
  for (const key of ["ArrowLeft", "d", "f"]) await game.page.keyboard.up(key);
});

test("on a German keyboard, buttons go by place, letters by layout, and the label says what is printed", async () => {
  await game.play(
    'function _update() console.log(ctrl.pressing("south"), ctrl.pressing(keys.y), ctrl.label("south")) end',
  );
  await dispatch("keydown", { code: "KeyZ", key: "y" });
  expect(await game.step()).toEqual(["true true Y"]);
});

test("an arrow on a layer works, and comes up even if the layer was left first", async () => {
  await game.play(KEY_PROBE);
  await dispatch("keydown", { code: "KeyE", key: "ArrowUp", location: 3 });
  expect(await game.step()).toEqual(["up"]);
  await dispatch("keyup", { code: "KeyE", key: "e" });
  expect(await game.step()).toEqual(["none"]);
});

test.each([
  ["blur", () => game.page.evaluate(() => dispatchEvent(new Event("blur")))],
  ["hiding", () => game.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")))],
  ["letting go of Meta", () => game.press("Meta")],
])("%s releases a held key", async (_name, interrupt) => {
  await game.play(KEY_PROBE);
  await game.page.keyboard.down("ArrowRight");
  expect(await game.step()).toEqual(["right"]);
  await interrupt();
  expect(await game.step()).toEqual(["none"]);
  await game.page.keyboard.up("ArrowRight");
});

test("the browser keeps its shortcuts and Tab", async () => {
  await game.play(KEY_PROBE);
  expect(await dispatch("keydown", { code: "KeyR", key: "r", ctrlKey: true })).toBe(true);
  expect(await dispatch("keydown", { code: "F5", key: "F5" })).toBe(true);
  expect(await dispatch("keydown", { code: "Tab", key: "Tab" })).toBe(true);
  expect(await dispatch("keydown", { code: "Space", key: " " })).toBe(false);
  expect(await dispatch("keydown", { code: "ArrowLeft", key: "ArrowLeft", altKey: true })).toBe(false);
});

test("the mouse is exact to the pixel, each button is its own, and a drag may leave the picture", async () => {
  await game.page.setViewportSize({ width: 700, height: 480 });
  await game.play(POINTER_PROBE);
  const { mouse } = game.page;
  const at = async (x: number, y: number) => {
    await mouse.move(x, y);
    return (await game.step())[0];
  };
  expect([await at(39, 9), await at(40, 10), await at(669, 479), await at(5, 100)]).toEqual([
    "0 0 []",
    "1 1 []",
    "63 47 []",
    "63 47 []",
  ]);
  await mouse.move(130, 100);
  await mouse.down({ button: "right" });
  await mouse.down({ button: "middle" });
  expect(await at(5, 100)).toBe("0 10 [12]");
  await mouse.up({ button: "right" });
  expect(await game.step()).toEqual(["0 10 [2]"]);
  await mouse.up({ button: "middle" });
  expect(await game.step()).toEqual(["0 10 []"]);
  const menuAllowed = (canvas: Element) =>
    canvas.dispatchEvent(new Event("contextmenu", { bubbles: true, cancelable: true }));
  expect(await game.canvas.evaluate(menuAllowed)).toBe(false);
});

test("in another site's frame the keys work at once, do not scroll the site, and come back with a click", async () => {
  const portal = await GamePage.open(browser, { framed: true });
  const { keyboard, mouse } = portal.page;
  const scrolled = () => portal.page.evaluate(() => scrollY);
  await portal.play(KEY_PROBE);
  await untilKeysGoTo("frame", portal.page);
  await keyboard.down("ArrowDown");
  expect(await portal.step()).toEqual(["down"]);

  await mouse.click(500, 400);
  await expect.poll(() => portal.step()).toEqual(["none"]);
  await keyboard.up("ArrowDown");
  expect(await scrolled()).toBe(0);

  await mouse.click(100, 100);
  await untilKeysGoTo("frame", portal.page);
  await keyboard.down("Space");
  expect(await portal.step()).toEqual(["space"]);
  expect(await scrolled()).toBe(0);
  // Over a frame, a single notch now and then scrolls nothing until the next one comes.
  await expect.poll(() => mouse.wheel(0, 100).then(scrolled)).toBeGreaterThan(0);
});

test("keys.escape is Escape alone, and asking who is connected leaves a lone player the whole keyboard", async () => {
  await game.play(`function _update()
    ctrl.connected(2)
    if ctrl.pressed(keys.escape) then console.log("quit") end
    if ctrl.pressed("left") then console.log("left") end
  end`);
  await game.step();
  await game.press("a");
  expect(await game.step()).toEqual(["left"]);
  await game.press("Escape");
  expect(await game.step()).toEqual(["quit"]);
});
