import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { debuggedGame } from "../../../tooling/testing/debugged-game.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { eventually } from "../../../tooling/testing/watched-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const LOGGING = `if ctrl.pressed(keys.z) then console.log("z") end
  if tiny.frame % 5 == 0 then console.log("running") end`;
const GAME = `${debuggedGame(LOGGING)}
world = { name = "<img src=x>", cells = {} }
world.self = world
for i = 1, 10000 do world.cells[i] = i end`;

async function start(flags = []) {
  const session = await startDevSession(browser, { "game.lua": GAME }, flags);
  const { page, next } = session;
  await page.setViewportSize({ width: 900, height: 800 });
  await next("running");
  return {
    ...session,
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    status: () => eventually(() => page.locator(".debugger .status").textContent()),
    gutter: (line) => page.locator(".cm-lineNumbers").getByText(String(line), { exact: true }),
    evaluate: async (source) => {
      await page.getByLabel("Evaluate").fill(source);
      await page.keyboard.press("Enter");
      return page.locator(".answers > :last-child > :last-child").textContent();
    },
  };
}

test("it attaches in mid-game, and breaks, steps, shows and evaluates, from the keyboard", async () => {
  const { page, press, status, evaluate, next, log, errors } = await start();
  expect(await page.locator("script").count()).toBe(1);
  await press("Control+d");
  await page.locator(".cm-focused").waitFor();
  await press("ArrowDown", "ArrowDown", "z", "F9");
  await status().toBe("Paused at game.lua:3");
  expect(await page.title()).toMatch(/^⏸ Paused/);
  expect(await page.locator(".paused-line").textContent()).toBe("  total = total + amount");
  const calls = page.getByLabel("Call stack").getByRole("button");
  expect(await calls.allTextContents()).toEqual([
    "addgame.lua:3",
    "function <game.lua:6>game.lua:8",
    "_updategame.lua:14",
  ]);

  const variables = page.getByLabel("Variables");
  expect(await evaluate("total = -amount")).toBe("› total = -amount");
  expect(await variables.textContent()).toMatch(/Localsamount (\d+)Upvaluestotal -\1Globals/);
  for (const name of [/^world /, /^cells /]) await variables.locator("summary", { hasText: name }).press("Enter");
  await variables.getByRole("button", { name: "9900 more" }).press("Enter");
  expect(await variables.textContent()).toMatch(/name "<img src=x>".*\[200\] 2009800 moreself \(a table that holds/);
  expect(await page.locator("img").count()).toBe(0);
  await calls.last().press("Enter");
  expect(await evaluate("list")).toBe("#2 {2, 1}");
  await page.keyboard.type("z()\n");
  expect(await page.locator(".answers .bad").textContent()).toContain("attempt to call a nil value");

  for (const [key, line] of [
    ["F10", 4],
    ["Shift+F11", 9],
    ["F10", 15],
    ["F11", 17],
    ["F11", 15],
    ["F11", 16],
  ]) {
    await press(key);
    await status().toBe(`Paused at game.lua:${line}`);
  }
  expect(await evaluate("a + b")).toBe("3");
  expect(await variables.textContent()).toContain("[100] 100");
  log.length = 0;
  await press("Control+d");
  await eventually(() => log.length).toBeGreaterThan(1);
  expect([log.includes("z"), errors, await page.title()]).toEqual([false, [], expect.not.stringContaining("Paused")]);
  await press("z");
  await next("z");
});

test("breakpoints take conditions, follow saves and are remembered, and a pause survives a save, a rewind and a restart", async () => {
  const { page, press, status, gutter, evaluate, edit, next, errors } = await start();
  await press("Control+d");
  await gutter(14).click({ button: "right" });
  await status().toBe("Paused at game.lua:14");
  await page.keyboard.type("list.x.y\n");
  await press("F8");
  await status().toContain("The condition at game.lua:14 failed: attempt to index a nil value");
  await page.getByLabel("Condition of game.lua:14").fill("tiny.frame % 4 == 0");
  await press("Enter");

  edit("game.lua", "local total", "-- two\n-- more\nlocal total");
  await status().toContain("Your save loads when this tick ends");
  expect(await page.locator(".cm-line").first().textContent()).toBe("local total = 0");
  await press("F8");
  await status().toBe("Paused at game.lua:16");
  expect(await page.locator(".paused-line").textContent()).toBe("  walker()");
  expect(await evaluate("tiny.frame % 4")).toBe("0");

  await press("F3");
  await status().toBe("Waiting for a breakpoint");
  for (const goOn of [() => press("F4"), () => press("F2"), () => page.reload()]) {
    await goOn();
    await status().toBe("Paused at game.lua:16");
    expect(Number(await evaluate("tiny.frame")) % 4).toBe(0);
  }
  expect(await evaluate("tiny.frame")).toBe("4");

  await page.getByLabel("Enable game.lua:16").uncheck();
  await gutter(21).click();
  await press("F8", "F8");
  await status().toBe("Paused at game.lua:21");
  await page.getByLabel("Delete game.lua:21").click();
  await press("F8");
  await status().toBe("Waiting for a breakpoint");

  await page.evaluate(() => {
    document.hasFocus = () => false;
    window.Notification = class {
      static requestPermission = async () => "granted";
      constructor(_, { body }) {
        console.log(`notified: ${body}`);
      }
      close() {}
    };
  });
  await page.getByLabel("Notify").check();
  edit("game.lua", "return a < b", "return a.size < b");
  await next(/^notified: Error at game.lua:18/);
  await status().toBe("Error at game.lua:18: attempt to index a number value (local 'a')");
  expect(await evaluate("a + b")).toBe("3");
  edit("game.lua", "a.size", "a");
  await status().toBe("Waiting for a breakpoint");
  expect([await page.locator(".error-overlay").isVisible(), errors]).toEqual([false, []]);
});

test("on the fengari tier it says what it needs", async () => {
  const { page, press, next } = await start(["--vm", "fengari"]);
  await press("Control+d", "z");
  expect(await page.getByRole("complementary").textContent()).toContain("needs the compiled tier");
  await next("z");
});
