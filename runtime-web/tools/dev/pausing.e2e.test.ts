// The edit loop while the game is paused, rewound or showing an error.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { decodePng } from "../../../cli/pack/image/png.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { eventually } from "../../../tooling/testing/watched-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

const MANIFEST = JSON.stringify({ resolution: { width: 16, height: 16 }, colors: ["#0000ff", "#ff0000", "#00ff00"] });
const GAME = `local game = { score = 0, speed = 2 }
function _init() game = { score = 0, speed = 2 } end
function _update()
  if tiny.frame == 10 then console.log("ready") end
  if ctrl.pressed(keys.z) then game.score = game.score + 1 console.log("score", game.score, game.speed) end
  if ctrl.pressing(keys.x) then console.log("holding") end
end
function _draw() gfx.cls(game.score > 0 and 2 or 1) end`;

async function start() {
  const session = await startDevSession(browser, { "_tiny.json": MANIFEST, "game.lua": GAME });
  const { page } = session;
  await session.next("ready");
  const goTo = async (tick) => {
    await page.getByLabel("Tick").fill(String(tick));
    await page.keyboard.press("Enter");
    await page.getByText("Recorded input").waitFor();
  };
  return { ...session, goTo, keyboard: page.keyboard, overlay: page.locator(".error-overlay") };
}

test("a save is seen while the game is paused, and an edited field leaves its table's others alone", async () => {
  const { page, keyboard, next, edit } = await start();
  await keyboard.press("z");
  await next("score 1 2");
  await keyboard.press("F4");
  const tick = await page.getByLabel("Tick").inputValue();
  edit("game.lua", "speed = 2", "speed = 5");
  edit("game.lua", "and 2 or", "and 3 or");
  const shown = async () => [
    ...decodePng(await page.locator("canvas.screen").screenshot(), "shot").rgba.subarray(-400, -397),
  ];
  await eventually(shown).toEqual([0, 255, 0]);
  expect(await page.getByLabel("Tick").inputValue()).toBe(tick);
  for (const key of ["F4", "z"]) await keyboard.press(key);
  await next("score 2 5");
});

test("a syntax error outlasts a rewind, and Hide gives the keyboard back", async () => {
  const { keyboard, next, edit, goTo, overlay } = await start();
  edit("game.lua", "function _draw", "functio _draw");
  await overlay.waitFor();
  await goTo(5);
  expect(await overlay.locator("mark").textContent()).toContain("functio _draw");
  for (const key of ["Shift+F4", "F4"]) await keyboard.press(key);
  await overlay.getByText("Hide").click();
  await keyboard.press("z");
  await next("score 1 2");
});

test("a key that is held while taking over is still held, and a GIF leaves out the attempt that was dropped", async () => {
  const { keyboard, next, goTo, server, folder } = await start();
  await keyboard.press("z");
  await next("score 1 2");
  await goTo(8);
  await keyboard.down("x");
  for (const key of ["Shift+F4", "F6", "F6", "F6", "F6"]) await keyboard.press(key);
  await next("holding");
  await keyboard.press("Control+r");
  await eventually(server.output).toContain("video_000.gif");
  const gif = new GifReader(readFileSync(join(folder, "video_000.gif")));
  const pixels = new Uint8Array(gif.width * gif.height * 4);
  let hundredths = 0;
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    expect([...pixels.subarray(0, 3)]).toEqual([0, 0, 255]);
    hundredths += gif.frameInfo(frame).delay;
  }
  expect(hundredths).toBe((12 * 100) / 60);
});
