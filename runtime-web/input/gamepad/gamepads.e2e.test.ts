import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { KEY_PROBE, PAD_PROBE } from "../../../tooling/testing/input-probe.ts";
import { GamePage } from "../../../tooling/testing/page.ts";

const [SOUTH, EAST, DPAD_LEFT] = [0, 1, 14];

let browser: Browser;
let game: GamePage;
beforeAll(async () => {
  browser = await launchChromium();
  game = await GamePage.open(browser);
});
afterAll(() => browser.close());

/** Does something in the page, and runs a frame. */
async function after(change: () => unknown) {
  await game.page.evaluate(change);
  return game.step();
}

test("a stick has Y up, and rises from its dead zone without a step", async () => {
  await game.play(PAD_PROBE);
  expect(await after(() => rig.plug(0, "Pad", "standard", [0.1, -0.15]))).toEqual([]);
  expect(await after(() => rig.pads[0].axes.splice(0, 2, 0, -0.22))).toEqual(["1 stick 0.00 0.02"]);
  expect(await after(() => rig.pads[0].axes.splice(0, 2, 0, -1))).toEqual(["1 +up", "1 stick 0.00 1.00"]);
});

test("the button that wakes a pad is held, not pressed", async () => {
  await game.play('function _update() console.log(ctrl.pressing("south"), ctrl.pressed("south")) end');
  expect(await after(() => Object.assign(rig.plug(0).buttons[0], { pressed: true }))).toEqual(["true false"]);
  await game.setButton(0, SOUTH, false);
  expect(await game.setButton(0, SOUTH, true)).toEqual(["true true"]);
});

test("a seat survives another player's disconnect, and a pad gets its own seat back", async () => {
  await game.play(PAD_PROBE);
  await after(() => [rig.plug(0, "Red"), rig.plug(1, "Blue")]);
  expect(await game.setButton(0, EAST, true)).toEqual(["1 +east"]);
  expect(await after(() => rig.pads.splice(0, 1, null))).toEqual(["1 -east"]);
  expect(await game.tapButtons(1, SOUTH)).toEqual(["2 +south", "2 -south"]);
  await after(() => rig.pads.splice(0));
  await after(() => rig.plug(0, "Blue"));
  expect(await game.tapButtons(0, SOUTH)).toEqual(["2 +south", "2 -south"]);
});

test("a ninth pad waits for a seat", async () => {
  await game.play("function _update() for p = 1, 8 do if ctrl.pressed('south', p) then console.log(p) end end end");
  await after(() => [0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => rig.plug(index)));
  expect([await game.tapButtons(7, SOUTH), await game.tapButtons(8, SOUTH)]).toEqual([["8"], []]);
  await after(() => rig.pads.splice(1, 1, null));
  expect(await game.tapButtons(8, SOUTH)).toEqual(["2"]);
});

test("a game that reads only arrows and space is played with a pad, which blur releases", async () => {
  await game.play(KEY_PROBE);
  await after(() => rig.plug(0));
  expect(await game.setButton(0, DPAD_LEFT, true)).toEqual(["left"]);
  expect(await game.setButton(0, SOUTH, true)).toEqual(["left space"]);
  expect(await after(() => rig.pads[0].axes.splice(1, 1, 1))).toEqual(["left down space"]);
  expect(await after(() => dispatchEvent(new Event("blur")))).toEqual(["none"]);
});

test("an odd device takes no seat; an unknown pad is reported, and its stuck axes press nothing", async () => {
  await game.play(PAD_PROBE);
  await after(() => [rig.plug(0, "Sensor", "", [1, 0.7]), rig.plug(1, "Old pad", "", [-1, 0, 0, 0, 0, 0, 0, -1])]);
  expect(await after(() => rig.pads[0].axes.splice(0, 2, -1, 0))).toEqual([]);
  await game.tapButtons(1, SOUTH);
  expect(await game.tapButtons(1, SOUTH)).toEqual(["1 +south", "1 -south"]);
  expect(await after(() => rig.pads[1].axes.splice(6, 1, 1))).toEqual(["1 +right", "1 stick 1.00 0.00"]);
  expect(await game.page.evaluate(() => rig.warnings)).toEqual([expect.stringContaining('"Old pad"')]);
});

test("labels are those of the pad's maker", async () => {
  await game.play('function _update() console.log(ctrl.label("south", 1), ctrl.label("south", 2)) end');
  const plug = () => [rig.plug(0, "Wireless Controller (Vendor: 054c)"), rig.plug(1, "Pro Controller (Vendor: 057e)")];
  expect(await after(plug)).toEqual(["Cross B"]);
});

test("rumble goes to the player's own pad, unless the frame made it late", async () => {
  await game.play(
    'function _update() if ctrl.pressed("south") then ctrl.rumble(0.5, 0.2, 2) console.log("hit") end end',
  );
  await after(() => [rig.plug(3), rig.plug(5)]);
  const effects = () => game.page.evaluate(() => [rig.pads[3].effects.splice(0), rig.pads[5].effects.splice(0)]);
  await game.page.evaluate(() => {
    performance.now = () => rig.log.length * 100;
  });
  await game.tapButtons(3, SOUTH);
  expect(await effects()).toEqual([[], [{ duration: 200, strongMagnitude: 0.5, weakMagnitude: 0.5 }]]);
  await game.page.evaluate(() => {
    performance.now = () => rig.log.length * 101;
  });
  expect(await game.tapButtons(3, SOUTH)).toEqual(["hit"]);
  expect(await effects()).toEqual([[], []]);
});

test.each([9 / 7, 23 / 7])("a hat switch that rests at %f gives eight directions, and none at rest", async (rest) => {
  await game.play(KEY_PROBE);
  // Chromium gives 0 until the pad's first report.
  await after(() => rig.plug(0, "Old pad", "", Array(10).fill(0)));
  await game.tapButtons(0, EAST);
  const hat = async (value: number) => {
    await game.page.evaluate((given) => rig.pads[0].axes.splice(9, 1, given), value);
    return game.step();
  };
  const seen = await hat(rest);
  for (let eighth = 0; eighth < 8; eighth++) seen.push(...(await hat((2 * eighth) / 7 - 1)));
  seen.push(...(await hat(rest)));
  expect(seen).toEqual(["up", "up right", "right", "right down", "down", "left down", "left", "left up", "none"]);
});
