import type { Browser, CDPSession } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { GamePage } from "../../tooling/testing/page.ts";

const ECHO = `function _update()
  local typed = ctrl.typed():gsub("\\b", "<"):gsub("\\n", "!")
  if typed ~= "" then console.log(typed) end
end`;

let browser: Browser;
let game: GamePage;
let session: CDPSession;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
  session = await game.page.context().newCDPSession(game.page);
});
afterAll(() => browser.close());

async function play(source: string, on = game) {
  await on.play(source);
  await on.step();
}
const compose = (text: string) =>
  session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });

test("text comes with its case and its repeats, and Backspace and Enter with it", async () => {
  await play(ECHO);
  await game.press("Shift+KeyZ", "o", "Space");
  for (const key of ["x", "x", "Backspace", "Backspace"]) await game.page.keyboard.down(key);
  for (const key of ["x", "Backspace"]) await game.page.keyboard.up(key);
  await game.press("ArrowLeft", "Control+a", "Enter");
  expect([await game.step(), await game.step()]).toEqual([["Zo xx<<!"], []]);
});

test("a dead key and an input method give only their result, and show their work meanwhile", async () => {
  await play(ECHO);
  const opacity = () => game.page.locator(".typing").evaluate((field) => getComputedStyle(field).opacity);
  await compose("¨");
  await game.page.keyboard.insertText("ë");
  expect(await game.step()).toEqual(["ë"]);
  await compose("にほn");
  // These belong to the input method.
  for (const key of ["Backspace", "Escape"]) {
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code: key, windowsVirtualKeyCode: 229 });
  }
  expect([await game.step(), await opacity()]).toEqual([[], "1"]);
  await game.page.keyboard.insertText("日本");
  expect([await game.step(), await opacity()]).toEqual([["日本"], "0"]);
});

test("a held key stays down as reading text starts and ends, and a game that reads none has no field", async () => {
  await play('function _update() if tiny.frame == 4 then ctrl.typed() end console.log(ctrl.pressing("left")) end');
  await game.page.keyboard.down("a");
  expect(await game.page.locator(".typing").isVisible()).toBe(false);
  expect(await game.step(4)).toEqual(Array(4).fill("true"));
  expect(await game.page.locator(".typing:focus").count()).toBe(1);
  expect(await game.step(40)).toEqual(Array(40).fill("true"));
  expect(await game.page.locator(".player:focus").count()).toBe(1);
  await game.page.keyboard.up("a");
});

test("the key that starts text entry types nothing by repeating", async () => {
  await play(`${ECHO} function _draw() if ctrl.pressed("south") then ctrl.typing(true) end end`);
  await game.page.keyboard.down("z");
  expect(await game.step(2)).toEqual(["z"]);
  await game.page.keyboard.down("z");
  await game.page.keyboard.up("z");
  await game.press("a");
  expect(await game.step()).toEqual(["a"]);
});

test("typing goes on after the pause menu and after a click, and the menu's keys type nothing", async () => {
  await play(ECHO);
  await game.press("Escape");
  await game.step();
  await game.press("x", "Enter");
  await game.step();
  await game.press("a");
  await game.canvas.click();
  await game.press("b");
  expect(await game.step()).toEqual(["ab"]);
});

test("a game raises a phone's keyboard and lowers it, and the phone keeps its controls", async () => {
  const phone = await GamePage.open(browser, { hasTouch: true, isMobile: true });
  const focusedMode = () => phone.page.locator(".typing:focus").getAttribute("inputmode");
  await play(
    `function _update()
      if ctrl.pressed("south") then ctrl.typing(true) end
      local entered
      name, entered = ctrl.edit(name or "")
      if entered then ctrl.typing(false) console.log(name) end
    end`,
    phone,
  );
  expect(await focusedMode()).toBe("none");
  await phone.page.locator(".south").tap();
  await phone.step(2);
  expect(await focusedMode()).toBe("text");
  await phone.press("z", "o", "Enter");
  expect(await phone.step(2)).toEqual(["zo"]);
  expect([await focusedMode(), await phone.page.locator(".south").isVisible()]).toEqual(["none", true]);
  await phone.page.close();
});
