import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decodePng } from "../../../cli/pack/image/png.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote } from "../../../tooling/testing/cli.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { eventually } from "../../../tooling/testing/watched-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const MANIFEST = JSON.stringify({ resolution: { width: 24, height: 16 }, colors: ["#102030", "#ffffff"] });

test("an error shows its line and traceback as text, reaches the terminal, and clears at the next good save", async () => {
  const { page, next, edit, server, folder } = await startDevSession(browser, {
    "game.lua": 'local enemy = require("lib.enemy")\nconsole.log("héllo")\nfunction _update()\n  enemy.move()\nend',
    "lib/enemy.lua": 'return {\n  move = function() error("<img src=x>") end,\n}',
  });
  const overlay = page.locator(".error-overlay");
  await eventually(() => overlay.locator("h2").textContent()).toBe("lib/enemy.lua:2: <img src=x>");
  expect(await overlay.locator("mark").textContent()).toContain('error("<img src=x>")');
  expect(await overlay.textContent()).toContain("game.lua:4:");
  expect(await page.locator("img").count()).toBe(0);
  await eventually(server.output).toContain(`héllo\n`);
  await eventually(server.output).toContain(`${join(folder, "lib/enemy.lua")}:2: <img src=x>`);
  expect(server.output()).toContain(`\t${join(folder, "game.lua")}:4:`);
  edit("lib/enemy.lua", 'error("<img src=x>")', 'console.log("moving")');
  await next("moving");
  expect(await overlay.isVisible()).toBe(false);
});

test("an error about nil after a save says that _init has not run again", async () => {
  const source = 'function _init() console.log("begun") end\nfunction _update() end';
  const { page, next, save, server } = await startDevSession(browser, { "game.lua": source });
  await next("begun");
  save({ "game.lua": "function _init() ship = {} end\nfunction _update() ship.x = ship.y + 1 end" });
  const overlay = () => page.locator(".error-overlay").textContent();
  await eventually(overlay).toMatch(/global 'ship'.*does not run _init again/);
  await eventually(server.output).toContain("does not run _init again");
  await page.keyboard.press("F2");
  await eventually(overlay).toContain("field 'y'");
  expect(await overlay()).not.toContain("does not run");
});

test("an endless loop is stopped with its line, and the next save recovers", async () => {
  const files = { "game.lua": "function _update()\n  while true do end\nend" };
  const { page, next, edit } = await startDevSession(browser, files, ["--timeout", "0.5"]);
  await eventually(() => page.locator(".error-overlay h2").textContent()).toMatch(/^game.lua:2:/);
  edit("game.lua", "while true do end", 'console.log("free")');
  await next("free");
});

test("Ctrl+S saves the screen, Ctrl+R the last 8 seconds at true speed, and Ctrl+E a recording", async () => {
  const { page, next, server, folder, log } = await startDevSession(browser, {
    "_tiny.json": MANIFEST,
    "game.lua": `console.log(math.rnd(1000000))
function _draw() gfx.cls(1) gfx.pset(tiny.frame % 24, 5, 2) if tiny.frame == 520 then console.log("long enough") end end`,
  });
  await next(/^\d+$/);
  // Frames as fast as they can go, each a tenth of a second after the last.
  await page.evaluate(() => {
    let now = performance.now();
    window.requestAnimationFrame = (frame) => {
      now += 100;
      return setTimeout(frame, 0, now);
    };
  });
  await next("long enough");
  for (const key of ["s", "r", "e"]) await page.keyboard.press(`Control+${key}`);
  for (const name of ["screenshot_000.png", "video_000.gif", "recording_000.json"])
    await eventually(server.output).toContain(name);

  const { width, height, rgba } = decodePng(readFileSync(join(folder, "screenshot_000.png")), "screenshot");
  expect([width, height, ...rgba.subarray(0, 4)]).toEqual([24, 16, 0x10, 0x20, 0x30, 255]);
  const microseconds = await page.evaluate(
    async (bytes) => {
      const decoder = new ImageDecoder({ type: "image/gif", data: new Uint8Array(bytes) });
      await decoder.tracks.ready;
      const { image } = await decoder.decode({ frameIndex: decoder.tracks.selectedTrack.frameCount - 1 });
      return image.timestamp + image.duration;
    },
    [...readFileSync(join(folder, "video_000.gif"))],
  );
  expect(microseconds).toBe(8_000_000);
  const replay = await runMote(["run", "--headless", "--input", "recording_000.json"], { cwd: folder });
  expect(replay.stdout).toBe(`${log.join("\n")}\n`);
});

test("the buttons and a notice fit a narrow window, whatever the game's name", async () => {
  const manifest = JSON.stringify({ name: "The Very Long Name of a Rather Small Game" });
  const { page, next } = await startDevSession(browser, { "_tiny.json": manifest, "game.lua": 'console.log("up")' });
  await next("up");
  for (const [shot, width] of [480, 640, 720, 820].entries()) {
    await page.setViewportSize({ width, height: 400 });
    await page.keyboard.press("Control+s");
    for (const part of [page.getByRole("button", { name: "Debugger" }), page.getByText(`Saved screenshot_00${shot}`)]) {
      const box = await part.boundingBox();
      expect(box.x + box.width).toBeLessThanOrEqual(width);
    }
  }
});

test("--vm and --seed reach the page", async () => {
  const flags = ["--vm", "fengari", "--seed", "12"];
  const { page, next, folder, server } = await startDevSession(
    browser,
    { "game.lua": "console.log(math.rnd(1000000))" },
    flags,
  );
  const headless = await runMote(["run", folder, "--headless", "--frames", "1", ...flags]);
  await next(headless.stdout.trim());
  await page.getByRole("button", { name: "Recording" }).click();
  await eventually(server.output).toContain("recording_000.json");
  expect(JSON.parse(readFileSync(join(folder, "recording_000.json"), "utf8")).tier).toBe("fengari");
});
