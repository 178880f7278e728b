import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decodePng } from "../../../../cli/pack/image/png.ts";
import { launchChromium } from "../../../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../../../tooling/testing/cli.ts";
import { startDevSession } from "../../../../tooling/testing/dev-session.ts";
import { eventually } from "../../../../tooling/testing/watched-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const GAME = `console.log("start", floppy.get("jumps"))
function _update()
  if tiny.frame == 5 then console.log("ready") end
  if ctrl.pressed(keys.z) then
    floppy.put("jumps", (floppy.get("jumps") or 0) + 1)
    console.log("low jump", floppy.get("jumps"), tiny.frame, math.rnd(1000000))
  end
end`;

async function goTo(page: Page, tick: number) {
  await page.getByLabel("Tick").fill(String(tick));
  await page.keyboard.press("Enter");
}

test("an author goes back to before a jump, fixes it, watches it again and takes over, and no real save changes", async () => {
  const { page, next, edit, log, errors } = await startDevSession(browser, { "game.lua": GAME });
  const { keyboard } = page;
  await next("ready");
  await keyboard.press("z");
  const jump = await next(/^low jump 1/);
  const frame = Number(jump.split(" ")[3]);
  await goTo(page, frame - 2);
  await page.getByText("Recorded input").waitFor();
  expect(log).toEqual(["start nil", "ready", jump]);

  edit("game.lua", "low", "high");
  await next("start nil");
  for (const key of ["z", "F6"]) await keyboard.press(key);
  expect(await page.getByLabel("Tick").inputValue()).toBe(String(frame - 1));
  await keyboard.press("F6");
  await next(jump.replace("low", "high"));
  await keyboard.press("Shift+F3");
  await next(jump.replace("low", "high"));
  await page.getByText("End of the recording").waitFor();

  for (const key of ["Shift+F4", "z", "F4"]) await keyboard.press(key);
  await next(/^high jump 2/);
  await page.getByText("saves in memory").waitFor();
  await keyboard.press("F2");
  await next("start 1");
  expect(log.filter((line) => line.includes("jump"))).toHaveLength(4);
  expect(errors).toEqual([]);
});

test("a long rewind shows its progress and can be left, and the game can be slowed", async () => {
  const events = JSON.stringify([
    { frame: 20, down: "z" },
    { frame: 1e9, up: "z" },
  ]);
  const input = join(writeFolder({ "events.json": events }), "events.json");
  const { page, next } = await startDevSession(browser, { "game.lua": GAME }, ["--input", input]);
  const jump = await next(/^low jump 1 20/);
  await page.getByRole("slider").press("End");
  await eventually(() => page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0);
  expect(await page.locator(".state").textContent()).toMatch(/^Rewinding… \d+%$/);
  await goTo(page, 19);
  await page.getByText("Recorded input").waitFor();

  // Frames come only when asked for, each as long as a tick.
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        window.requestAnimationFrame = (frame) => resolve(Object.assign(window, { frame }) && 0);
      }),
  );
  for (const key of ["F7", "F7", "F4"]) await page.keyboard.press(key);
  await page.evaluate(() => {
    for (let count = 0; count <= 40; count++) window.frame((count * 1000) / 60);
  });
  await next(jump);
  expect(await page.getByLabel("Tick").inputValue()).toBe("30");
});

const RUNNER = `local SPEED, x = 1, 0
function _update()
  x = x + SPEED
  if tiny.frame == 30 then console.log("reached", x) end
end
function _draw() gfx.cls(tiny.frame < 20 and 1 or 2) end`;
const MANIFEST = JSON.stringify({ resolution: { width: 16, height: 16 }, colors: ["#0000ff", "#ff0000"] });

test("a save counts from the tick gone back to, in the page and in the recording, unless all is replayed", async () => {
  const { page, next, edit, server, folder } = await startDevSession(browser, { "game.lua": RUNNER });
  const { keyboard } = page;
  await next("reached 30");
  await page.waitForTimeout(300);
  await goTo(page, 20);
  await page.getByText("Recorded input").waitFor();
  edit("game.lua", "local SPEED, x = 1, 0", 'local SPEED, x = 2, 0 if tiny.frame > 0 then console.log("saved") end');
  await next("saved");
  for (const key of ["F4", "Shift+F3"]) {
    await keyboard.press(key);
    await next("reached 40");
    await page.getByText("End of the recording").waitFor();
    expect(await page.getByText("the replay differs").count()).toBe(key === "F4" ? 1 : 0);
  }
  await keyboard.press("Control+e");
  await eventually(server.output).toContain("recording_000.json");
  const replay = (...flags) =>
    runMote(["run", "--headless", "--input", "recording_000.json", ...flags], { cwd: folder });
  expect(await replay()).toEqual({ status: 0, stdout: "saved\nreached 40\n", stderr: "" });
  expect(await replay("--new-code")).toMatchObject({
    stdout: "reached 60\n",
    stderr: expect.stringContaining("By tick 30, the replay differs"),
  });
  await goTo(page, 20);
  for (const key of ["Shift+F2", "F4"]) await keyboard.press(key);
  await next("reached 60");
});

test("the picture follows the slider while it is held", async () => {
  const { page, next } = await startDevSession(browser, { "_tiny.json": MANIFEST, "game.lua": RUNNER });
  await next("reached 30");
  const shown = async () => [
    ...decodePng(await page.locator("canvas.screen").screenshot(), "shot").rgba.subarray(-400, -397),
  ];
  const { x, y, width, height } = await page.getByRole("slider").boundingBox();
  await page.mouse.move(x + width - 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x, y + height / 2, { steps: 5 });
  await eventually(shown).toEqual([0, 0, 255]);
  await page.mouse.move(x + width, y + height / 2, { steps: 5 });
  await eventually(shown).toEqual([255, 0, 0]);
});

test("the interpreter replays the whole run, and says so", async () => {
  const { page, next } = await startDevSession(browser, { "game.lua": RUNNER }, ["--vm", "fengari"]);
  await next("reached 30");
  await goTo(page, 20);
  await page.getByText("The interpreter keeps no states").waitFor();
  await page.keyboard.press("F4");
  await next("reached 30");
});
