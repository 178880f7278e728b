import { expect, test } from "vitest";
import { asepriteOf } from "../../../tooling/testing/aseprite.ts";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { COLORS, drawn, pngOf, rgbaOf } from "../../../tooling/testing/pictures.ts";
import { encodeRgbaPng } from "../image/png.ts";
import { pack } from "../pack.ts";

const frames = ["2", "3"].map((mark) => ({ cels: [{ pixels: rgbaOf([mark]) }] }));
const HERO = asepriteOf({ width: 1, height: 1, frames, tags: [{ name: "walk", from: 0, to: 1 }] });
const STILL = pngOf(["4"]);

function warningsOf(files, spritesheets = ["art"]) {
  return pack(writeFolder({ "_tiny.json": JSON.stringify({ colors: COLORS, spritesheets }), "game.lua": "", ...files }))
    .warnings;
}

test("an Aseprite file keeps its animation beside its own export, which goes by its whole name", () => {
  const files = { "art/hero.aseprite": HERO, "art/hero.png": STILL };
  const source = 'spr.draw(spr.anim("hero", 0), 0, 0) spr.draw(spr.anim("hero", 0.1), 1, 0) spr.draw("hero.png", 2, 0)';
  expect(drawn(3, 1, source, { manifest: { spritesheets: ["art"] }, files })).toEqual(["234"]);
  expect(warningsOf(files)).toEqual(['The name "hero" draws art/hero.aseprite; for art/hero.png, write "hero.png".']);
});

test.each([
  [
    { "art/hero.ase": HERO, "art/hero/walk.png": STILL },
    "the still picture art/hero/walk.png, and hides the animation from art/hero.ase",
  ],
  [{ "art/hero.ase": HERO, "art/hero1.png": STILL, "art/hero2.png": STILL }, "hides the animation from art/hero1.png"],
  [{ "art/a.png": STILL, "art/a_1.png": STILL, "art/a_2.png": STILL }, "hides the animation from art/a_1.png"],
  [{ "art/a.png": STILL, "art/b.gif": "" }, "images that are not PNG or Aseprite files (art/b.gif)"],
  [
    { "art/a.png": encodeRgbaPng({ width: 1, height: 1, rgba: Uint8Array.of(255, 255, 255, 200) }) },
    "half-transparent",
  ],
])("what a folder hides or changes is a warning: %#", (files, warning) => {
  expect(warningsOf(files)).toEqual([expect.stringContaining(warning)]);
});

test("a sheet's own name hides a frame of another sheet", () => {
  expect(warningsOf({ "hero.ase": HERO, "art/hero.png": STILL }, ["art", "hero.ase"])).toEqual([
    'The name "hero" draws from hero.ase; for the one in art, write "art/hero".',
  ]);
});

test("two kinds of tree hide nothing", () => {
  expect(warningsOf({ "art/tree.png": STILL, "art/tree2.png": STILL })).toEqual([]);
});
