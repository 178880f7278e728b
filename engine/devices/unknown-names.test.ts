import { expect, test } from "vitest";
import { runGame, TIERS } from "../../tooling/testing/game.ts";

test.each(TIERS)("on the %s tier, an unknown sheet or font is reported once, with its line", (tier) => {
  const source = `gfx.to_sheet("tiles.png")
    function _draw()
      spr.sheet("tiles")
      text.font("big")
      gfx.with({ sheet = "tlies.png" }, print)
      spr.sheet("tiles.png")
    end`;
  expect(runGame(source, { tier, frames: 3 }).warnings).toEqual([
    "game.lua:3: there is no sheet 'tiles'; did you mean 'tiles.png'?",
    "game.lua:4: there is no font 'big'; there is only 'mote'",
    "game.lua:5: there is no sheet 'tlies.png'; did you mean 'tiles.png'?",
  ]);
});
