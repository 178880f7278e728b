import { describe, expect, test } from "vitest";
import { runGame, type TestGame, TIERS } from "../../../../tooling/testing/game.ts";

const numbers = (game: TestGame) => game.log.map((line) => line.split(/\s+/).map((word) => +(+word).toFixed(3) + 0));

describe.each(TIERS)("on the %s tier", (tier) => {
  const run = (source: string, frames = 1) => runGame(source, { tier, frames });

  test("a pane clips, has its own origin, and has its own 2D camera", () => {
    const game = run(`for i = 1, 4 do
        local w, h = gfx.pane(i, 4)
        shape.rectf(-99, -99, 999, 999, i + 1) gfx.pset(0, 0, 9)
        console.log(w, h, cam2d.follow(i * 100, 50)) gfx.pset(i * 100, 50, 10)
      end
      gfx.pane() gfx.pset(63, 47, 11)`);
    expect(numbers(game)).toEqual([84, 184, 284, 384].map((left) => [32, 24, left, 38]));
    for (const [i, [x, y]] of [
      [0, 0],
      [32, 0],
      [0, 24],
      [32, 24],
    ].entries()) {
      expect([game.pixel(x, y), game.pixel(x + 16, y + 12), game.pixel(x + 31, y + 22)]).toEqual([9, 10, i + 2]);
    }
    expect(game.pixel(63, 47)).toBe(11);
  });

  test("the 2D camera eases, and obeys bounds, cut and shake in the pane that is named", () => {
    const game = run(
      `local ticks = 0
      function _update()
        ticks = ticks + 1
        if ticks == 3 then cam2d.bounds(0, 0, 100, 48) cam2d.cut() end
        if ticks == 4 then cam2d.shake(5, 2) end
      end
      function _draw() for i = 1, 2 do gfx.pane(i, 2) console.log(cam2d.follow(ticks == 1 and 16 or 116, 24)) end end`,
      4,
    );
    expect(numbers(game).flat()).toEqual([0, 0, 0, 0, 7, 0, 7, 0, 68, 0, 68, 0, 68, 0, 68, 5]);
  });

  test.each(["", "cam3d.ortho(9)"])("a ray passes through the point that was projected %s", (lens) => {
    const game = run(`gfx.pane(4, 4) ${lens} cam3d.look(4, 5, 6, 1, 0, -1) cam3d.shake(0.2)
      local x, y, z, dx, dy, dz = cam3d.ray(cam3d.to_screen(2, 1, -3))
      local along = (1 - y) / dy
      console.log(x + dx * along, z + dz * along, dx * dx + dy * dy + dz * dz)
      cam3d.look(0, 0, 0, 0, 0, -1) console.log(cam3d.to_screen(0, 0.2, -7)) console.log(cam3d.to_screen(0, 0, 7) and 1 or 0)`);
    expect(numbers(game)).toEqual([[2, -3, 1], [16, 12, 7], [0]]);
  });

  test("a sound is heard by the nearest pane's camera", () => {
    const game =
      run(`gfx.pane(1, 2) cam3d.look(0, 0, 0, 0, 0, -1) gfx.pane(2, 2) cam3d.look(100, 0, 0, 100, 0, 1) gfx.pane()
      for _, x in ipairs({ 0, 5, -20, 140, 0/0 }) do console.log(cam3d.hear(x, 0, 0)) end console.log(cam3d.hear(0, 0, -8, 2))`);
    expect(numbers(game)).toEqual([
      [0, 1],
      [1, 1],
      [-1, 0.5],
      [-1, 0.25],
      [0, 0],
      [0, 0.25],
    ]);
  });

  test("juice.smooth goes from the tick before to this one, turns the short way, and snaps on request", () => {
    const game = run(`flat, boat = { x = 0, y = 5 }, { x = 0, y = 0, z = 0, yaw = 3 }
      function _update()
        flat.x, boat.z, boat.yaw = flat.x + 8, boat.z + 4, -boat.yaw
        if flat.x == 24 then juice.snap(flat) end
      end
      function _draw(alpha) console.log(juice.smooth(flat, alpha)) console.log(juice.smooth(boat, alpha)) end`);
    for (let tick = 0; tick < 2; tick++) {
      game.console.tick();
      game.console.draw(0.25);
    }
    expect(numbers(game)).toEqual([
      [8, 5],
      [0, 0, 4, -3, 0, 0],
      [10, 5],
      [0, 0, 5, 3.212, 0, 0],
      [24, 5],
      [0, 0, 9, -3.212, 0, 0],
    ]);
  });

  test("a game's own globals of the same names are its own", () => {
    const game = run(`camera, scene, mesh, water = camera or 1, scene or 2, mesh or 3, water or 4
      local follow = cam2d.follow
      cam2d, gfx3d, gfx.pane = 5, 6, 7
      console.log(camera, scene, mesh, water, cam2d, gfx3d, gfx.pane, follow(32, 24))`);
    expect(numbers(game)).toEqual([[1, 2, 3, 4, 5, 6, 7, 0, 0]]);
  });
});
