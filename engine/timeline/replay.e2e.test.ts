import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { decodePng } from "../../cli/pack/image/png.ts";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { runMote } from "../../tooling/testing/cli.ts";
import { startDevSession } from "../../tooling/testing/dev-session.ts";
import { eventually } from "../../tooling/testing/watched-page.ts";

// It plays for 600 ticks from the first key and never clears the screen, so every draw leaves its mark.
const GAME = `local x, y, angle, played, presses = 32, 32, 0, 0, 0
console.log("ready")
function _update()
  if played == 0 and not ctrl.pressed(0) or played > 600 then return end
  played = played + 1
  if ctrl.pressed(0) then presses = presses + 1 end
  angle = angle + ctrl.stick().x * 0.3 + (ctrl.pressed("south") and math.random() or 0.01) ^ 1.1
  x, y = (x + math.cos(angle)) % 64, (y + math.sin(angle)) % 64
  if played > 600 then console.log("done", x, y, presses > 1) end
end
function _draw(alpha)
  if played > 0 and played <= 600 then gfx.pset(x + math.cos(angle) * alpha * 5, y + math.rnd(3), math.rnd(2, 9)) end
end`;

/** Makes frames come as fast as they can, seeming to take these times in turn. */
function hurry(page: Page, milliseconds: number[]) {
  return page.evaluate((times) => {
    let [now, count] = [performance.now(), 0];
    window.requestAnimationFrame = (frame) => {
      now += times[count++ % times.length];
      return setTimeout(frame, 0, now);
    };
  }, milliseconds);
}

it("replays 600 ticks of real key presses in Chromium to the same picture, headless and in the page", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const manifest = JSON.stringify({ resolution: { width: 64, height: 64 } });
  const files = { "_tiny.json": manifest, "game.lua": GAME };
  const { page, next, server, folder, log } = await startDevSession(browser, files);
  await next("ready");
  // Uneven frames: some have no tick, and some have three.
  await hurry(page, [7, 47, 23, 9, 51]);
  const done = () => log.find((line) => line.startsWith("done"));
  for (let turn = 0; !done(); turn++) await page.keyboard.press(["ArrowLeft", "z", "d"][turn % 3], { delay: 20 });
  for (const [keys, file] of [
    ["Control+s", "screenshot_000.png"],
    ["Control+e", "recording_000.json"],
  ]) {
    await page.keyboard.press(keys);
    await eventually(server.output).toContain(file);
  }

  const replay = await runMote(["run", "--headless", "--input", "recording_000.json", "--screenshot", "replayed.png"], {
    cwd: folder,
  });
  expect(done()).toMatch(/ true$/);
  expect(replay).toEqual({ status: 0, stdout: `ready\n${done()}\n`, stderr: "" });
  const [played, replayed] = ["screenshot_000.png", "replayed.png"].map((file) =>
    decodePng(readFileSync(join(folder, file)), file),
  );
  expect(new Set(played.rgba).size).toBeGreaterThan(8);
  expect(replayed).toEqual(played);

  await page.close();
  const again = await startDevSession(browser, files, ["--input", join(folder, "recording_000.json")]);
  await again.next("ready");
  await hurry(again.page, [120]);
  await again.page.keyboard.down("ArrowUp");
  await again.page.getByText("End of the recording").waitFor();
  await again.page.keyboard.press("Control+s");
  await eventually(again.server.output).toContain("screenshot_000.png");
  expect(again.log).toEqual(log);
  expect(decodePng(readFileSync(join(again.folder, "screenshot_000.png")), "screenshot")).toEqual(played);
});
