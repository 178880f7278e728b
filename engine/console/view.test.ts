// Nothing that `_draw(alpha)` does may reach a match's ticks.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Packer } from "../../cli/pack/packer.ts";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { Xorwow } from "../math/xorwow.ts";
import { States } from "./states.ts";

/** A screen in a match, which draws these alphas after each tick. */
function screenOf(cartridge, alphas, seat = 0) {
  const commands = [];
  const sound = { beginTick() {}, send: (command) => commands.push(command) };
  const game = new TestGame(cartridge, { keepsStates: true, inMatch: true, seatsHere: () => [seat], sound });
  const states = new States(game.console);
  const play = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) {
      game.console.tick();
      for (const alpha of alphas) states.drawAndUndo(alpha);
    }
    expect(game.errors).toEqual([]);
  };
  return { game, states, commands, play };
}

function screensOf(cartridge) {
  return [screenOf(cartridge, []), screenOf(cartridge, [1]), screenOf(cartridge, [0.2, 0.7], 1)];
}

function expectSameGame([first, ...others]) {
  for (const other of others) {
    expect(other.game.log).toEqual(first.game.log);
    expect(other.states.difference(first.states.toBytes())).toBeUndefined();
    expect(other.states.hash()).toBe(first.states.hash());
  }
}

const NOSY = `local box = mesh3d.box(1, 1, 1, 8)
function _update()
  gfx3d.draw(box)
  console.log(gfx.pget(2, 2), gfx3d.depth(32, 24), cam3d.to_screen(1, 0, 0))
  console.log(cam3d.ray(5, 5))
  console.log(cam3d.hear(30, 0, 0))
  console.log(cam2d.follow(10, 10))
  spr.sheet(gfx.to_sheet("copy"))
  gfx.draw_mode(3) shape.rectf(0, 0, 9, 9, 4) gfx.draw_mode()
  console.log(spr.pget(3, 3), gfx.pget(4, 4))
  if tiny.frame == 5 then tiny.exit("plain.lua") end
end
function _draw(alpha)
  local seat = net.here()[1]
  gfx.cls(seat + 4)
  gfx.fade(alpha)
  cam3d.lens(30 + seat)
  cam3d.chase(seat, alpha, 9, 0, 0, 0)
  cam2d.bounds(0, 0, 100 * seat, 100)
  cam2d.follow(alpha * 500, seat)
  gfx.draw_mode(2) shape.rectf(0, 0, 5 * seat - 2, 9, 1)
end`;

test("ticks read neither the frames' pixels nor their cameras, and the author is told", () => {
  const files = { "plain.lua": "function _draw() console.log(gfx.pget(20, 2)) gfx.cls(9) end" };
  const screens = screensOf(cartridgeOf(NOSY, { files, manifest: { scripts: ["game.lua", "plain.lua"] } }));
  for (const { play } of screens) play(4);
  expectSameGame(screens);
  expect(screens.slice(1).map(({ game }) => game.pixels[0])).toEqual([5, 6]);
  expect(screens[1].game.warnings).toEqual([
    "online, gfx.pget in a tick does not see what _draw(alpha) drew; use a plain _draw()",
    "online, cam3d.to_screen in a tick does not see a camera that _draw(alpha) placed; place it in _update",
    "online, cam3d.ray in a tick does not see a camera that _draw(alpha) placed; place it in _update",
  ]);
  for (const { play } of screens) play(4);
  expectSameGame(screens);
  expect(screens.map(({ game }) => game.pixels[0])).toEqual([9, 9, 9]);
});

test("frames show what ticks drew and take up the cameras that they placed, and keep their own trails", () => {
  const cartridge = cartridgeOf(`function _init() gfx.cls(3) cam3d.lens(40) end
function _update() cam3d.look(tiny.frame, 2, 5, 0, 0, 0) cam3d.shake(0.5) console.log(cam3d.hear(9, 0, 0)) end
function _draw(alpha) gfx.pset(tiny.frame, 0, 7) console.log(cam3d.to_screen(1, 0, 0)) end`);
  const [online, offline] = [screenOf(cartridge, [1]), new TestGame(cartridge).play(3)];
  online.play(3);
  expect([...online.game.pixels.subarray(0, 5)]).toEqual([3, 7, 7, 7, 3]);
  expect([online.game.log, online.game.warnings]).toEqual([offline.log, []]);
});

test("each screen hears a sound from its own camera", () => {
  const screens = screensOf(
    cartridgeOf(`function _update()
  if tiny.frame == 2 then
    local pan, volume = cam3d.hear(20, 0, 0)
    hum = sound.play({ duration = 5, pan = pan, volume = volume / 2 })
    sound.play({ note = "C4" })
  elseif tiny.frame == 3 then hum.pan = cam3d.hear(-40, 0, 0) end
  if hum then console.log(hum.pan, hum.volume) end
end
function _draw(alpha)
  local x = net.here()[1] == 1 and 0 or 60
  cam3d.look(x, 0, 0, x, 0, -1)
end`),
  );
  for (const { play } of screens) play(3);
  expectSameGame(screens);
  const heard = screens.slice(1).map(({ commands }) => commands.map(({ pan, volume }) => `${pan} ${volume}`));
  expect(heard).toEqual([
    ["1 0.25", "0 1", "-1 undefined", "undefined 0.125"],
    ["-1 0.125", "0 1", "-1 undefined", "undefined 0.05"],
  ]);
});

const CARTS = join(import.meta.dirname, "../../carts");

test.each(readdirSync(CARTS).filter((name) => !name.includes(".")))(
  "%s is the same on every screen",
  async (name) => {
    const { cartridge } = await new Packer(join(CARTS, name)).pack();
    const screens = [screenOf(cartridge, []), screenOf(cartridge, [0.4], 1)];
    const keys = ["space", "enter", "left", "right", "up", "x", "z"];
    const random = new Xorwow(1);
    for (let turn = 0; turn < 12; turn++) {
      const key = keys[turn < 4 ? turn % 2 : random.below(keys.length)];
      for (const { game, play } of screens) {
        game.press(key);
        play(4);
        game.release(key);
        play(1);
      }
    }
    expectSameGame(screens);
  },
  60_000,
);
