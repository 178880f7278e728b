import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { GamePage } from "../../tooling/testing/page.ts";

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser, { hasTouch: true });
});
beforeEach(() => game.page.evaluate(() => localStorage.clear()));
afterAll(() => browser.close());

test("the game's items follow Resume, stay text, and reach the game without the key that chose them", async () => {
  await game.play(`ctrl.menu({ "Restart", "<b>Quit</b>" })
    function _update() if ctrl.chosen() or ctrl.pressed("start") then console.log(ctrl.chosen()) end end`);
  await game.press("Escape");
  expect((await game.rows()).slice(0, 4)).toEqual(["Resume", "Restart", "<b>Quit</b>", "Volume"]);
  await game.press("ArrowDown", "ArrowDown", "Enter");
  expect([await game.rows(), await game.step(3)]).toEqual([[], ["<b>Quit</b> 1"]]);
});

test("the game reads the player's volume and sets it, and that lasts", async () => {
  const source = `function _update()
    if ctrl.pressed(keys.h) then ctrl.volume(0.5) end
    console.log(ctrl.volume(), ctrl.device())
  end`;
  await game.play(source);
  await game.page.evaluate(() => rig.plug(0));
  await game.step();
  await game.press("Escape");
  await game.choose("Sound", "Resume");
  expect(await game.step()).toEqual(["0 gamepad"]);
  await game.press("h");
  expect(await game.step(2)).toEqual(["0.5 keyboard", "0.5 keyboard"]);
  expect(await game.play(source)).toEqual([expect.stringMatching(/^0.5 /)]);
  await game.press("Escape");
  expect([await game.page.getByRole("slider").inputValue(), await game.rows()]).toEqual([
    "0.5",
    expect.arrayContaining(["SoundOn"]),
  ]);
});

test("the game enters and leaves full screen, which does not pause it", async () => {
  await game.play(`function _update()
    if ctrl.pressed(keys.f) then ctrl.fullscreen(not ctrl.fullscreen()) end
    console.log(ctrl.fullscreen())
  end`);
  for (const wanted of [true, false]) {
    await game.press("f");
    await expect.poll(() => game.step()).toEqual([String(wanted)]);
    expect(await game.page.evaluate(() => document.fullscreenElement !== null)).toBe(wanted);
  }
});

test("with the manual's translation, no page of the menu has any English left", async () => {
  const manual = readFileSync(new URL("../../docs/pause-menu.md", import.meta.url), "utf8");
  const [translation] = /ctrl\.translate\(\{\n[\s\S]*?\n\}\)/.exec(manual);
  // Each translation is marked, so that a word which is the same in both languages counts too.
  const marked = translation.replaceAll(/= "/g, '= "»');
  await game.play(
    `${marked} ctrl.bind("jump", keys.space, "south") ctrl.menu({ "Restart" }) floppy.put("best", 1)
    function _update() for player = 1, 2 do ctrl.stick(player) for name in all({ "south", "east", "west", "north", "l", "r", "start" }) do
      ctrl.pressed(name, player) end end end`,
    { manifest: { effects: { bloom: 1 } } },
  );
  await game.page.evaluate(() => rig.plug(0));
  await game.canvas.tap({ position: { x: 300, y: 100 } });
  await game.step();
  expect(await game.page.locator(".south").textContent()).toBe("»Sauter");
  await game.page.locator(".pause").tap();
  const texts = new Set<string>();
  const visit = async () => {
    for (const text of await game.page.locator(".panel :is(h1, span, .choice)").allTextContents()) texts.add(text);
    const links = (await game.rows()).filter((row) => row.endsWith("…"));
    for (const link of links) {
      await game.choose(link);
      await visit();
      await game.press("Escape");
    }
  };
  await visit();
  await game.choose("Commandes", "Clavier", "Sauter");
  await visit();
  expect(texts).toContain("»Appuyez sur une touche pour »Sauter");
  expect([...texts].filter((text) => !text.startsWith("»"))).toEqual([]);
});
