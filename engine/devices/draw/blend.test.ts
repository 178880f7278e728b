import { describe, expect, test } from "vitest";
import { loadGame, runGame, TIERS } from "../../../tooling/testing/game.ts";

const GREYS = { colors: ["#080808", "#404040", "#808080", "#c0c0c0", "#f8f8f8", "#ff0000", "#800000"] };
const run = (source, options) => runGame(source, { manifest: GREYS, ...options });

test.each([
  ["shade", 5, 3, 3],
  ["shade", 3, 3, 2],
  ["shade", 3, 6, 7],
  ["light", 1, 3, 3],
  ["light", 2, 3, 4],
  ["half", 1, 5, 3],
  ["tint", 6, 2, 6],
  ["brighter", 2, 4, 4],
  ["brighter", 4, 2, 4],
  ["half", 0, 4, 4],
])("through %s, colour %i over %i gives %i", (table, drawn, under, result) => {
  expect(run(`gfx.cls(${under}) gfx.blend("${table}") gfx.pset(1, 1, ${drawn})`).pixel(1, 1)).toBe(result);
});

// The table counts how often a pixel was drawn, and the picture under it varies from pixel to pixel.
const SET_UP = `gfx.target("art", 24, 24) shape.circlef(11, 11, 9, 6) shape.rectf(3, 9, 9, 3, 7) gfx.target()
spr.sheet("art")
local count = gfx.color_table(function(drawn, under) return under + 1 end)
for y = 0, 47 do for x = 0, 63 do gfx.pset(x, y, 1 + (x // 3 + y) % 3) end end
gfx.with({ mode = 2 }, shape.rectf, 9, 0, 30, 48, 1)`;
const DRAWS = [
  "shape.rectf(3, 2, 37, 9, 6)",
  "shape.rect(3, 2, 1, 9, 6) shape.rect(12, 2, 9, 1, 6) shape.rect(12, 12, 9, 5, 6)",
  "shape.circlef(20, 20, 15, 6)",
  "shape.circle(20, 20, 15, 6)",
  "shape.line(2, 3, 50, 40, 6)",
  "shape.trianglef(2, 3, 50, 10, 20, 44, 6)",
  "shape.triangle(2, 3, 50, 10, 20, 44, 6)",
  "shape.gradient(3, 3, 41, 30, 6, 7)",
  "spr.sdraw(5, 5, 0, 0, 23, 23)",
  "spr.sdraw(5, 5, 1, 0, 21, 23, true, true)",
  "spr.rdraw(0, 20, 20, 0.7, 3)",
  "spr.rdraw(0, 20, 20, 0, 3)",
  'text.draw("Wow", 4, 4, { scale = 3, color = 6, outline = 7, shadow = 7 })',
];

describe.each(["", "gfx.dither(0x9A5C)", "gfx.draw_mode(3)", "gfx.pal(7, 0)"])("with the state [%s]", (state) => {
  test.each(DRAWS)("%s blends just the pixels that it covers, each once", (draw) => {
    const [before, plain, blended] = ["", draw, `gfx.blend(count) ${draw}`].map(
      (code) => run(`${SET_UP} ${state} ${code}`).pixels,
    );
    // A shape in colour 0 erases, and through a table leaves things be.
    const expected = before.map((under, at) => (plain[at] > 3 ? under + 1 : under));
    expect(expected).not.toEqual(before);
    expect(blended).toEqual(expected);
  });
});

test.each(DRAWS)("%s gives the same in a sheet of another size as on the screen", (draw) => {
  const direct = run(`${SET_UP} gfx.cls(0) gfx.clip(0, 0, 45, 41) ${draw}`);
  const inSheet = run(`${SET_UP} gfx.cls(0) gfx.target("t", 45, 41) ${draw} gfx.target() spr.sheet("t") spr.sdraw()`);
  expect(inSheet.pixels).toEqual(direct.pixels);
});

test("3D draws into a sheet, with depths of its own", () => {
  const box = "gfx3d.draw(mesh3d.box(2, 2, 2, 6))";
  const inSheet = run(`${box} gfx.cls(0) gfx.target("t") ${box} gfx.target() spr.sheet("t") spr.sdraw()`);
  expect(inSheet.pixels).toEqual(run(`gfx.cls(0) ${box}`).pixels);
});

test.each(TIERS)("on the %s tier, gfx.with and the queue keep the target and the table", (tier) => {
  const game = run(
    `gfx.cls(1) gfx.clip(0, 0, 9, 9)
    gfx.with({ target = "t" }, function()
      gfx.cls(1) gfx.blend("half") gfx.queue(1, shape.rectf, 0, 0, 64, 48, 5)
    end)
    shape.rectf(0, 0, 64, 48, 6) gfx.flush()
    spr.sheet("t") console.log(spr.pget(30, 30), gfx.pget(30, 30), gfx.pget(3, 3))`,
    { tier },
  );
  expect(game.log).toEqual(["3 1 6"]);
});

test("a target ends with the tick, even one that fails", () => {
  const game = loadGame(`function _update() gfx.pset(0, 0, tiny.frame) gfx.target("t") error("no") end`).tick(3);
  expect(game.pixels[0]).toBe(3);
});

test("a sheet that is drawn on again shows its new pixels, and may change its size for ever", () => {
  const game = run(
    `for i = 1, 80 do gfx.target("big", 2048, 2040 + i % 2) end
    gfx.target("t", 200, 2) gfx.target() spr.sheet("t") spr.sdraw()
    gfx.target("t") gfx.cls(6) gfx.target() spr.sdraw()`,
    { manifest: { ...GREYS, resolution: { width: 200, height: 4 } } },
  );
  expect(game.pixel(100, 1)).toBe(6);
});

test.each([
  ['gfx.blend("shadow")', '"shade" or "light"'],
  ['gfx.target("t", 0, 4)', "from 1 to 2048 pixels a side, not 0 x 4"],
  ["gfx.color_table(function() return {} end)", "colour expected, got table"],
])("%s is an error", (source, message) => {
  expect(loadGame(source).tick().error).toContain(message);
});
