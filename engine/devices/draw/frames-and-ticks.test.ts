import { expect, test } from "vitest";
import { loadGame } from "../../../tooling/testing/game.ts";

const GAME = `local thing = { x = 0, y = 0 }
gfx.camera(3, 4)
function _update()
  thing.x = thing.x + 1
  local camera = gfx.camera(3, 4)
  console.log(camera.x, gfx.dither(), gfx.draw_mode(), spr.sheet(0), (cam3d.to_screen(1, 0, 0)))
  if tiny.frame == 3 then console.log(juice.smooth(thing, 0.5)) end
end
function _draw(alpha)
  juice.smooth(thing, alpha)
  gfx.pane(2, 4) gfx.camera(alpha * 100, 0) gfx.dither(7) gfx.draw_mode(1) spr.sheet(5)
end`;

function logWith(alphas) {
  const game = loadGame(GAME);
  for (let tick = 0; tick < 4; tick++) {
    game.console.tick();
    for (const alpha of alphas) game.console.draw(alpha);
  }
  expect(game.errors).toEqual([]);
  return game.log;
}

test("the draw state, the pane and the smoothing that a tick reads do not depend on the frames drawn", () => {
  const undrawn = logWith([]);
  expect(undrawn[3]).toBe("3 0");
  expect([logWith([1]), logWith([0.2, 0.7])]).toEqual([undrawn, undrawn]);
});
