import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SOURCE_VIEW_SCRIPT } from "../../../engine/net/dev-protocol.ts";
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

async function start(flags = [], files = {}) {
  const session = await startDevSession(browser, { "game.lua": GAME, ...files }, flags);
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
  const editorScripts = page.locator(`script[src$="${SOURCE_VIEW_SCRIPT}"]`);
  expect(await editorScripts.count()).toBe(0);
  await press("Control+d");
  await page.locator(".cm-focused").waitFor();
  expect(await editorScripts.count()).toBe(1);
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

test("a condition holds as it is typed and never assigns, and a breakpoint that cannot fire says so", async () => {
  const { page, press, status, gutter, evaluate, edit } = await start();
  const list = page.getByLabel("Breakpoints");
  await press("Control+d");
  await gutter(2).click({ button: "right" });
  await status().toBe("Paused at game.lua:3");
  await page.keyboard.type("total = 0");
  expect(await list.textContent()).toContain("a condition cannot assign; compare with ==");
  await press("F8");
  await status().toContain("The condition at game.lua:3 failed: a condition cannot assign");
  await press("Control+a");
  await page.keyboard.type("amount % 7 == 0");
  await press("F8");
  await status().toBe("Paused at game.lua:3");
  expect(await evaluate("amount % 7 == 0 and total == amount * (amount - 1) / 2")).toBe("true");

  edit("game.lua", "total = total + amount", "-- nothing");
  await status().toContain("Your save loads");
  await press("F8");
  await eventually(() => list.textContent()).toContain("this line has no code");
  expect(await page.locator(".cm-lineNumbers .no-code").textContent()).toBe("3");
});

test("a shorter file can be chosen or saved during a pause, and an error is printed when it stops the game", async () => {
  const { page, press, status, gutter, save, server, next } = await start([], { "short.lua": "return 1" });
  await press("Control+d");
  await gutter(19).click();
  await status().toBe("Paused at game.lua:19");
  await page.getByLabel("File").selectOption("short.lua");
  expect(await page.locator(".cm-line").allTextContents()).toEqual(["return 1"]);
  await page.getByLabel("Call stack").getByRole("button").click();
  await page.getByLabel("Delete game.lua:19").click();
  save({ "game.lua": "function _update()\n  error('broken')\nend" });
  await status().toContain("Your save loads");
  await press("F8");
  await status().toBe("Error at game.lua:2: broken");
  expect(await page.locator(".paused-line").textContent()).toBe("  error('broken')");
  await eventually(server.output).toContain("game.lua:2: broken");
  save({ "game.lua": "function _update() console.log('mended') end" });
  await next("mended");
  await eventually(server.output).toContain("mended");
  expect(server.output().split("game.lua:2: broken")).toHaveLength(2);
});

const CARTS = join(import.meta.dirname, "../../../carts");
const EXAMPLES = readdirSync(CARTS, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);

test.each(EXAMPLES)("each step through %s shows its own line and call", async (name) => {
  const folder = join(CARTS, name);
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const files = Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
  const { page } = await startDevSession(browser, files);
  await page.setViewportSize({ width: 600, height: 600 });
  await page.getByRole("button", { name: "Debugger" }).click();
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("F8");
  const steps = await page.evaluate(async () => {
    const text = (selector) => document.querySelector(selector)?.textContent;
    const until = async (isSo) => {
      while (!isSo()) await new Promise(requestAnimationFrame);
    };
    const seen = [];
    for (let step = 0; step < 60; step++) {
      await until(() => text(".debugger .status").startsWith("Paused") && text(".paused-line"));
      seen.push([text(".debugger .status"), text(".stack [aria-current=true] .muted"), text(".paused-line")]);
      dispatchEvent(new KeyboardEvent("keydown", { key: "F11", shiftKey: step % 6 === 5 }));
    }
    return seen;
  });
  const expected = steps.map(([status]) => {
    const [, file, line] = /^Paused at (.+):(\d+)$/.exec(status);
    return [status, `${file}:${line}`, String(files[file]).split("\n")[line - 1]];
  });
  expect(steps).toEqual(expected);
  expect(new Set(steps.map(([status]) => status)).size).toBeGreaterThan(3);
});

test("on the fengari tier it says what it needs", async () => {
  const { page, press, next } = await start(["--vm", "fengari"]);
  await press("Control+d", "z");
  expect(await page.getByRole("complementary").textContent()).toContain("needs the compiled tier");
  await next("z");
});
