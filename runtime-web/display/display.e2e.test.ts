import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { cartridgeOf, runGame } from "../../tooling/testing/game.ts";
import { GamePage, type Shot } from "../../tooling/testing/page.ts";

const SIZE = { width: 523, height: 61 };
const colors = Array.from({ length: 255 }, (_, i) => `#${(0x1000000 + i * 0x00fb2d + 0x101).toString(16).slice(1)}`);
const ODD = { manifest: { resolution: SIZE, colors } };
const PATTERN = `function _draw()
  for y = 0, 60 do for x = 0, 522 do gfx.pset(x, y, (x * 7 + y * 13 + tiny.frame) % 256) end end
  gfx.palette(9, "#123456")
end`;
const BLACK_AND_WHITE = ["#000000", "#ffffff"];
const STRIPES = "function _draw() gfx.cls(2) for x = 1, 62, 2 do shape.rectf(x, 0, 1, 48, 1) end end";
const SPOT = "function _draw() gfx.cls(1) shape.rectf(24, 16, 16, 16, 2) end";

function headlessColors(frames: number) {
  const { screen, display } = runGame(PATTERN, { ...ODD, frames }).console.graphics;
  const palette = Buffer.from(display.colors);
  return Array.from(screen.pixels, (index) => palette.readUIntBE(index * 4, 3));
}

const differences = (shot: Shot, expected: number[]) => expected.filter((color, i) => color !== shot.colors[i]).length;
const bufferSize = (game: GamePage) => game.canvas.evaluate(({ width, height }: HTMLCanvasElement) => [width, height]);

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
afterAll(() => browser.close());

test("the canvas has the headless run's pixels at an odd width, also after the context is lost", async () => {
  await game.page.setViewportSize(SIZE);
  await game.play(PATTERN, ODD);
  expect(differences(await game.shot(), headlessColors(1))).toBe(0);
  expect(game.complaints).toEqual([]);

  await game.canvas.evaluate(async (canvas: HTMLCanvasElement) => {
    const next = (type: string) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done)));
    const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    loser.loseContext();
    await next("webglcontextlost");
    rig.step(2);
    loser.restoreContext();
    await next("webglcontextrestored");
  });
  expect(differences(await game.shot(), headlessColors(3))).toBe(0);
});

test("without WebGL 2, a 2D canvas shows the same picture", async () => {
  const before = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  };
  const old = await GamePage.open(browser, { viewport: SIZE, before });
  await old.play(PATTERN, { manifest: { ...ODD.manifest, effects: { crt: 1 } } });
  expect(await old.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d") !== null)).toBe(true);
  expect(differences(await old.shot(), headlessColors(1))).toBe(0);
});

test("a page that forbids eval and inline styles runs the game on the interpreter", async () => {
  const strict = await GamePage.open(browser, { viewport: SIZE, policy: "default-src 'self'" });
  await strict.play(PATTERN, ODD);
  expect(await strict.page.evaluate(() => rig.player.console.lua.tier)).toBe("fengari");
  expect(differences(await strict.shot(), headlessColors(1))).toBe(0);
});

test.each([1.1, 2.625])("every pixel is the same whole size at a device pixel ratio of %d", async (ratio) => {
  const zoomed = await launchChromium([`--force-device-scale-factor=${ratio}`, "--window-size=501,477"]);
  try {
    const phone = await GamePage.open(zoomed, { viewport: null });
    await phone.play(STRIPES, { manifest: { colors: BLACK_AND_WHITE } });
    const { width, height, colors } = await phone.shot();
    const row = colors.slice((height >> 1) * width, ((height >> 1) + 1) * width);
    expect(new Set(row)).toEqual(new Set([0, 0xffffff]));
    const runs = row
      .map((color) => (color ? "#" : "."))
      .join("")
      .match(/#+|\.+/g)
      .slice(1, -2);
    expect(runs.map((run) => run.length)).toEqual(Array(62).fill(Math.floor(Math.min(width / 64, height / 48))));
  } finally {
    await zoomed.close();
  }
});

test("the buffer is the game's size, while the canvas follows the window and the scaling", async () => {
  await game.page.setViewportSize({ width: 300, height: 200 });
  await game.play(STRIPES);
  expect(await game.canvas.boundingBox()).toEqual({ x: 22, y: 4, width: 256, height: 192 });
  await game.page.setViewportSize({ width: 48, height: 200 });
  await expect.poll(() => game.canvas.boundingBox()).toEqual({ x: 0, y: 82, width: 48, height: 36 });
  await game.page.setViewportSize({ width: 300, height: 300 });
  await game.play(STRIPES, { manifest: { scaling: "fit" } });
  expect(await game.canvas.boundingBox()).toEqual({ x: 0, y: 38, width: 300, height: 225 });
  expect(await bufferSize(game)).toEqual([64, 48]);
});

test("the picture keeps out of a notch", async () => {
  await game.page.setViewportSize({ width: 300, height: 300 });
  const session = await game.page.context().newCDPSession(game.page);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 40, right: 20 } });
  await game.play(STRIPES, { manifest: { scaling: "fit" } });
  expect(await game.canvas.boundingBox()).toMatchObject({ x: 40, width: 240 });
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: {} });
});

test("bloom from the manifest makes bright things glow, and a CRT from Lua has dark lines", async () => {
  await game.page.setViewportSize({ width: 384, height: 288 });
  game.complaints.length = 0;
  const red = ({ colors, width }: Shot, x: number, y: number) => colors[y * width + x] >> 16;
  await game.play(SPOT, { manifest: { colors: BLACK_AND_WHITE, effects: { bloom: 1 } } });
  const glowing = await game.shot();
  expect(red(glowing, 192, 144)).toBe(255);
  expect(red(glowing, 138, 144)).toBeGreaterThan(40);
  expect(red(glowing, 192, 90)).toBeGreaterThan(40);
  expect(red(glowing, 20, 20)).toBe(0);

  await game.play("gfx.effect('crt') gfx.cls(2) shape.rectf(0, 40, 64, 8, 1)", {
    manifest: { colors: BLACK_AND_WHITE },
  });
  const tube = await game.shot();
  expect(red(tube, 192, 147) - red(tube, 192, 144)).toBeGreaterThan(20);
  expect([red(tube, 192, 20) > 150, red(tube, 192, 284) < 10, red(tube, 1, 1)]).toEqual([true, true, 0]);
  expect(await bufferSize(game)).toEqual([384, 288]);
  expect(game.complaints).toEqual([]);
});

test("with an effect the buffer is capped, and the pointer is on the pixel that is shown under it", async () => {
  await game.page.setViewportSize({ width: 2560, height: 600 });
  const source = `gfx.effect("crt") gfx.cls(1) gfx.pset(3, 2, 2)
    function _update() local at = ctrl.touched(0) if at then console.log(at.x, at.y) end end`;
  await game.play(source, { manifest: { colors: BLACK_AND_WHITE, resolution: { width: 128, height: 30 } } });
  expect(await bufferSize(game)).toEqual([1920, 450]);
  await game.page.setViewportSize({ width: 1024, height: 240 });
  await expect.poll(() => bufferSize(game)).toEqual([1024, 240]);
  const { colors, width } = await game.shot();
  const lit = colors.flatMap((color, i) => (color >> 16 > 100 ? [i] : []));
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
  const [x, y] = [middle(lit.map((i) => i % width)), middle(lit.map((i) => Math.floor(i / width)))];
  expect(Math.floor(x / 8)).not.toBe(3);
  await game.page.mouse.click(x, y);
  expect(await game.step()).toEqual(["3 2"]);
});

test("a reload may change the resolution", async () => {
  await game.page.setViewportSize(SIZE);
  await game.play(STRIPES);
  await game.mount(cartridgeOf(PATTERN, ODD));
  await game.page.evaluate(() => {
    const [first, second] = rig.players;
    second.destroy();
    first.restart(second.console.cartridge);
  });
  await game.step();
  // The hint about Escape began beside the smaller picture.
  await game.page.locator(".pause").evaluate((hint) => hint.remove());
  expect(differences(await game.shot(), headlessColors(1))).toBe(0);
});
