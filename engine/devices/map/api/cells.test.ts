import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { gridLayer, level, tile, tileLayer } from "../../../../tooling/testing/ldtk.ts";
import { drawn, pngOf, rowsOf, smallScreen } from "../../../../tooling/testing/pictures.ts";
import { codeSwapper } from "../../../lua/reload/swapper.ts";

/** Tiles 0 to 3 are two pixels a side. */
const TILES = pngOf(["2233", "2233", "4445", "4454"]);
const SPRITES = {
  manifest: { spritesheets: ["tiles.png"], sprites: { width: 2, height: 2 } },
  files: { "tiles.png": TILES },
};
const WALLS = gridLayer("Walls", 2, ["112"], {
  __tilesetRelPath: "tiles.png",
  autoLayerTiles: [tile(0, 0), tile(2, 0), tile(2, 0, 2, 2), tile(4, 0, 2)],
});
const FLOOR = tileLayer(
  "Floor",
  2,
  [0, 2, 4].map((x) => tile(x, 0, 0, 2)),
);
const project = (...levels) => ({
  manifest: { levels: ["w.ldtk"] },
  files: { "tiles.png": TILES, "w.ldtk": JSON.stringify({ levels }) },
});
const CAVE = project(level("Cave", [tileLayer("Moss", 2, []), WALLS, FLOOR]));

describe.each(TIERS)("%s", (tier) => {
  const logOf = (source, options) => runGame(source, smallScreen(6, 2, { ...options, tier })).log;

  test("a new level is drawn from the sprite sheet, layer over layer, with flips", () => {
    const source = `map.new(3, 1, { layers = { "Top", "Floor" } }) map.fill(-5, 0, 7, 9, 1, nil, "Floor")
      map.set(0, 0, 0) map.set(2, 0, 3, nil, "Top", true) map.draw()`;
    expect(drawn(8, 2, source, { ...SPRITES, tier })).toEqual(["223354..", "223345.."]);
  });

  test("its values are flags, and stop a box until they are dug out", () => {
    const source = `console.log(map.new(40, 40), map.count(), map.info().width, map.info().layers[1].columns)
      map.set(20, 0, 1, 7)
      local box = { x = 0, y = 0, width = 2, height = 2 }
      console.log(map.flag(41, 1), map.cflag(20, 0), map.flag(42, 1), map.move(box, 70, 0).right, box.x, map.get(20, 0))
      map.set(20, 0)
      console.log(map.move(box, 30, 0).right, box.x, map.get(20, 0))`;
    expect(logOf(source, SPRITES)).toEqual(["0 1 80 40", "7 7 nil 7 38 1 7", "nil 68 nil nil"]);
  });

  test("a level of the same name is replaced, and others are kept", () => {
    const source = `map.new(2, 2, { name = "A" }) map.set(0, 0, 1, 1)
      map.new(2, 2) map.set(0, 0, 2, 2)
      console.log(map.new(3, 3), map.count(), map.get(0, 0))
      map.level("A") console.log(map.level(), map.get(0, 0))`;
    expect(logOf(source, CAVE)).toEqual(["2 3 nil nil", "1 1 1"]);
  });

  test("a file's level gives its uppermost tiles, and a set cell loses all of them", () => {
    expect(
      logOf('console.log(map.get(1, 0)) console.log(map.get(2, 0, "Floor")) console.log(map.get(-0.5, 0))', CAVE),
    ).toEqual(["3 1", "2 nil", "nil nil"]);
    expect(drawn(6, 2, "map.set(1, 0) map.set(2, 0, 0, 1) map.set(9, 9, 0) map.draw()", { ...CAVE, tier })).toEqual([
      "224422",
      "224422",
    ]);
    expect(drawn(6, 2, "map.fill(0, 0, 3, 1) map.reset() map.draw()", { ...CAVE, tier })).toEqual(["224533", "225433"]);
  });

  test("a layer without collision values can be given some", () => {
    expect(logOf('map.set(0, 1, 1, 5, "Floor") console.log(map.flag(1, 3), map.cflag(0, 1, "Walls"))', CAVE)).toEqual([
      "5 nil",
    ]);
  });

  test.each([
    ["map.new(0, 5)", "a number from 1 to 4096 expected, got 0"],
    ["map.new(5, 5, { layer = 1 })", "did you mean 'layers'"],
    ["map.new(5, 5, { layers = {} })", "'layers' must be a list of 1 to 16 short names"],
    ["map.new(5, 5, { sheet = 'gone' })", "there is no sheet 'gone'"],
    ["map.new(5, 5, { name = 'Cave' })", "'Cave' is the name of a level from a file"],
    ["for i = 0, 256 do map.new(1, 1, { name = i }) end", "too many levels (the limit is 256)"],
    ["map.new(4096, 4096) for i = 0, 65535 do map.set(i % 256 * 16, i // 256 * 16, 1) end", "too many cells are set"],
    ["map.set(0, 0, 4)", "the layer Walls has no tile 4"],
    ["map.set(0, 0, 0, -1)", "a number from 0 to 536870912 expected, got -1"],
    ["map.set(0, 0, 0, 1, 'Wals')", "the level has no such layer; it has Moss, Walls, Floor"],
  ])("%s is an error", (source, message) => {
    expect(() => logOf(source, CAVE)).toThrow(message);
  });

  test("without a level there is nothing to set", () => {
    expect(() => logOf("map.set(0, 0, 1)", {})).toThrow("there is no level; map.new makes one");
  });
});

test("drawing a layer that is not there is reported once", () => {
  const { warnings } = runGame("function _draw() map.draw('Wals') end", smallScreen(6, 2, { ...CAVE, frames: 2 }));
  expect(warnings).toEqual(["game.lua:1: there is no layer 'Wals'; did you mean 'Walls'?"]);
});

test("changed cells and made levels outlast a save, and the top level's second run leaves them alone", () => {
  const source = `map.set(0, 0, 1, 9)
    function _init() map.set(0, 0) map.set(1, 0) map.new(1, 1) map.set(0, 0, 1, 4) map.level(0) end
    function _draw() gfx.cls(0) map.draw() console.log("old", map.cflag(0, 0), map.info("New").index) end`;
  const game = loadGame(source, { ...smallScreen(6, 2, CAVE), codeSwapper }).play();
  const edited = project(level("First", []), level("Cave", [WALLS, tileLayer("Floor", 2, [tile(2, 0)])]));
  game.console.reload(cartridgeOf(source.replace("old", "new"), smallScreen(6, 2, edited)));
  expect(rowsOf(game.play().console.graphics.screen)).toEqual(["..2233", "..2233"]);
  expect(game.log).toEqual(["old nil 1", "new nil 2"]);
});

test("a made level looks like its sprites drawn one by one, wherever the camera is", () => {
  const between = (min, max) => fc.integer({ min, max });
  const cells = fc.array(fc.tuple(between(-1, 40), between(-1, 40), between(0, 3)), { minLength: 200, maxLength: 300 });
  const property = fc.property(cells, between(-20, 70), between(-20, 70), (all, x, y) => {
    const start = `gfx.camera(${x}, ${y}) local cells = { ${all.map((cell) => `{ ${cell} }`)} }`;
    const byMap = "map.new(40, 40) for c in all(cells) do map.set(c[1], c[2], c[3]) end map.draw()";
    const bySprite =
      "for c in all(cells) do if c[1] % 41 < 40 and c[2] % 41 < 40 then spr.draw(c[3], c[1] * 2, c[2] * 2) end end";
    expect(drawn(37, 37, `${start} ${byMap}`, SPRITES)).toEqual(drawn(37, 37, `${start} ${bySprite}`, SPRITES));
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});
