import type { Browser, CDPSession } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { KEY_PROBE, PAD_PROBE } from "../../../tooling/testing/input-probe.ts";
import { GamePage } from "../../../tooling/testing/page.ts";

let browser: Browser;
let game: GamePage;
let session: CDPSession;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser, { viewport: { width: 780, height: 360 }, hasTouch: true, isMobile: true });
  session = await game.page.context().newCDPSession(game.page);
});
beforeEach(() => game.page.evaluate(() => localStorage.clear()));
afterAll(() => browser.close());

const part = (selector: string) => game.page.locator(selector);
const tapRow = (name: string) => part(".row").filter({ hasText: name }).tap();

/** A place on an element, from -1 to 1 with Y up. */
async function on(selector: string, right = 0, up = 0) {
  const { x, y, width, height } = await part(selector).boundingBox();
  return { x: x + (width * (1 + right)) / 2, y: y + (height * (1 - up)) / 2 };
}

/** Says where every finger is, and waits until the page knows. */
async function place(type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number }[]) {
  await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
  const there = points.map(({ x, y }) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) }));
  await expect.poll(() => game.page.evaluate(() => [...rig.pointers.values()])).toEqual(there);
}

/** As `place`, and runs a frame. */
async function fingers(...change: Parameters<typeof place>) {
  await place(...change);
  return game.step();
}

async function tap(selector: string) {
  await place("touchStart", await on(selector));
  await place("touchEnd");
}

async function playAndTouch(source: string, steering = "stick") {
  const settings = JSON.stringify({ version: 1, steering });
  await game.page.evaluate((text) => localStorage.setItem("test:settings", text), settings);
  await game.play(source);
  await tap("canvas");
  await game.step();
}

test("controls appear at a touch, only those that the game reads, and leave at a key press", async () => {
  await game.play(KEY_PROBE);
  await game.press("a");
  await game.step();
  expect(await part(".touch").isVisible()).toBe(false);
  await tap("canvas");
  await game.step();
  expect(await part(".faces .key:visible, .extras .key:visible").allTextContents()).toEqual(["A"]);
  expect(await part(".knob").isVisible()).toBe(true);
  await game.press("Space");
  await game.step();
  expect(await part(".touch").isVisible()).toBe(false);
});

test("Start keeps off the picture, and is there only while the game asks about it", async () => {
  await playAndTouch(`function _update()
    if playing then playing = not ctrl.pressed(keys.space) else playing = ctrl.pressed(keys.enter) end
  end`);
  const start = await part(".start").boundingBox();
  expect(start.x + start.width).toBeLessThan((await game.canvas.boundingBox()).x);
  await tap(".start");
  await game.step(40);
  expect(await part(".key:visible").allTextContents()).toEqual(["A"]);
  await tap(".south");
  await game.step(4);
  expect(await part(".key:visible").allTextContents()).toEqual(["A", "Start"]);
});

test("a game that reads only arrows and space is played with two thumbs", async () => {
  await playAndTouch(KEY_PROBE);
  const [left, jump] = [await on(".steer", -0.8), await on(".south")];
  expect(await fingers("touchStart", left)).toEqual(["left"]);
  expect(await fingers("touchStart", left, jump)).toEqual(["left space"]);
  expect(await fingers("touchMove", await on(".steer", 1.5, 1.5), jump)).toEqual(["up right space"]);
  expect(await fingers("touchEnd")).toEqual(["none"]);
});

test("the stick is analogue, and a thumb may slide from one button to the next", async () => {
  await playAndTouch(PAD_PROBE);
  expect(await fingers("touchStart", await on(".steer", 0.05))).toEqual([]);
  expect((await fingers("touchMove", await on(".steer", 0.4025))).at(-1)).toBe("1 stick 0.50 0.00");
  await fingers("touchEnd");
  expect(await fingers("touchStart", await on(".south"))).toEqual(["1 +south"]);
  expect(await fingers("touchMove", await on(".east"))).toEqual(["1 -south", "1 +east"]);
  await fingers("touchEnd");
});

test("the buttons layout has eight directions", async () => {
  await playAndTouch(KEY_PROBE, "buttons");
  const seen = [];
  for (let eighth = 0; eighth < 8; eighth++) {
    const point = await on(".steer", 0.7 * Math.cos((eighth * Math.PI) / 4), 0.7 * Math.sin((eighth * Math.PI) / 4));
    seen.push(...(await fingers(eighth === 0 ? "touchStart" : "touchMove", point)));
  }
  await fingers("touchEnd");
  expect(seen).toEqual(["right", "up right", "up", "left up", "left", "left down", "down", "right down"]);
});

test("fingers on the picture are the pointer's buttons, and a game that opts out or only points has no pad", async () => {
  const pointing =
    "function _update() for b = 0, 2 do local at = ctrl.touched(b) if at then console.log(b, at.x, at.y) end end end";
  await playAndTouch(pointing);
  const [first, second] = [await on("canvas", -0.49, 0.49), await on("canvas", 0.51, -0.51)];
  expect(await fingers("touchStart", first)).toEqual(["0 16 12"]);
  expect(await fingers("touchStart", first, second)).toEqual(["1 48 36"]);
  await fingers("touchEnd");
  expect(await part(".touch").isVisible()).toBe(false);
  await playAndTouch(`ctrl.options({ touchPad = false }) ${KEY_PROBE}`);
  expect(await part(".touch").isVisible()).toBe(false);
});

test("tilt starts from a tap, is zero where the phone is held, and locks at 26 degrees", async () => {
  await playAndTouch("function _update() console.log(string.format('%.2f', ctrl.stick().x)) end", "tilt");
  const turned = (degrees: number, gravity = 9) =>
    game.page.evaluate(
      ([angle, g]) => {
        const accelerationIncludingGravity = { x: -g * Math.sin(angle), y: g * Math.cos(angle), z: 4 };
        dispatchEvent(new DeviceMotionEvent("devicemotion", { accelerationIncludingGravity }));
        return Number(rig.step().at(-1)) + 0;
      },
      [(degrees * Math.PI) / 180, gravity],
    );
  expect([await turned(0), await turned(20)]).toEqual([0, 0]);
  await tap(".level");
  // The browser grants its sensor some time after the tap, and the first reading after that is straight ahead.
  await expect.poll(() => turned(170).then(() => part(".level").textContent())).toBe("Centre");
  const steering = [];
  for (const turn of [0, 2, 14.04, 26, 60, -26]) steering.push(await turned(170 + turn));
  expect(steering).toEqual([0, 0, 0.5, 1, 1, -1]);
  expect(await turned(90, 0.5)).toBe(0);
});

test("the player chooses a layout and drags it, and both last", async () => {
  await playAndTouch(KEY_PROBE);
  await part(".pause").tap();
  for (const row of ["Controls", "Touch", "Move the controls"]) await tapRow(row);
  await part(".row").filter({ hasText: "Move the controls" }).waitFor({ state: "hidden" });
  const from = await on(".steer");
  await fingers("touchStart", from);
  await fingers("touchMove", { x: from.x + 30, y: from.y - 100 });
  await fingers("touchEnd");

  await game.play(KEY_PROBE);
  await tap("canvas");
  await game.step();
  expect(await part(".knob").isVisible()).toBe(false);
  await expect
    .poll(() => on(".steer"))
    .toEqual({ x: expect.closeTo(from.x + 30, 0), y: expect.closeTo(from.y - 100, 0) });
});

test("rumble vibrates the phone", async () => {
  await playAndTouch('function _update() if ctrl.pressed("south") then ctrl.rumble(1, 0.12) end end');
  await game.page.evaluate(() => {
    performance.now = () => 0;
  });
  await fingers("touchStart", await on(".south"));
  await fingers("touchEnd");
  expect(await game.page.evaluate(() => rig.vibrations)).toEqual([120]);
});

test("on a phone the controls are there from the start, and a title names them rather than keys", async () => {
  const title = `ctrl.bind("jump", keys.space, "south") ctrl.bind("retry", keys.r, "l")
    function _update() console.log(ctrl.label("jump"), ctrl.device(), ctrl.device(2)) end`;
  expect(await game.play(title)).toEqual(["Jump touch nil"]);
  await game.step();
  expect(await part(".key:visible").allTextContents()).toEqual(["Jump", "Retry"]);
});

test("no button moves or shrinks when the game first asks about another, or stops asking about Start", async () => {
  await playAndTouch(`function _update()
    ctrl.pressed("south") ctrl.pressed("r")
    if tiny.frame == 10 then for name in all({ "east", "west", "north", "l", "start", "left" }) do ctrl.pressed(name) end end
  end`);
  const boxes = async () => [await part(".south").boundingBox(), await part(".key.r").boundingBox()];
  const before = await boxes();
  await game.step(10);
  expect([await part(".faces .key:visible, .extras .key:visible").count(), await boxes()]).toEqual([7, before]);
  await game.step(40);
  expect([await part(".start").isVisible(), await boxes()]).toEqual([false, before]);
});

test("the pause button and the menu answer a tap while another finger is down", async () => {
  await playAndTouch(KEY_PROBE);
  const thumb = await on(".steer", -0.8);
  const tapBeside = async (selector: string) => {
    const finger = await on(selector);
    await place("touchStart", thumb, finger);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [{ ...finger, id: 1 }] });
  };
  await fingers("touchStart", thumb);
  await tapBeside(".pause");
  await part(".panel").waitFor();
  await tapBeside(".row:has-text('Resume')");
  await part(".panel").waitFor({ state: "hidden" });
  await fingers("touchEnd");
});

test("with no sensor, tilt gives way to the stick", async () => {
  await playAndTouch(KEY_PROBE, "tilt");
  await tap(".level");
  await part(".knob").waitFor();
  expect(await part(".tilt-note:visible").textContent()).toBe("No tilt here");
  expect(await fingers("touchStart", await on(".steer", -0.8))).toEqual(["left"]);
  await fingers("touchEnd");
});
