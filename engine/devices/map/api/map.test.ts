import { describe, expect, test } from "vitest";
import { asepriteOf } from "../../../../tooling/testing/aseprite.ts";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { entity, entityLayer, gridLayer, level, tile, tileLayer } from "../../../../tooling/testing/ldtk.ts";
import { COLORS, pngOf } from "../../../../tooling/testing/pictures.ts";

const TILES = pngOf(["2345", "3.54"]);

function world(project, files = {}, path = "world.ldtk") {
  return {
    manifest: { colors: COLORS, levels: [path], resolution: { width: 6, height: 3 } },
    files: {
      [path]: JSON.stringify(Array.isArray(project) ? { levels: project } : project),
      "tiles.png": TILES,
      ...files,
    },
  };
}

/** The screen, with "." for black. */
function picture(game) {
  return game.pixels.join("").replaceAll("1", ".").match(/.{6}/g);
}

const drawn = (options, before = "") => picture(runGame(`${before} map.draw()`, options));
const logged = (source, options) => runGame(source, options).log;
const field = (name, type, value) => ({ __identifier: name, __type: type, __value: value });
const FIRST_TILE = ["23....", "3.....", "......"];

describe("loading", () => {
  test("an IntGrid layer draws its own auto-tiles", () => {
    const layer = gridLayer("Walls", 2, ["1"], { __tilesetRelPath: "tiles.png", autoLayerTiles: [tile(0, 0)] });
    expect(drawn(world([level("A", [layer])]))).toEqual(FIRST_TILE);
  });

  test("levels in separate files are found from the project", () => {
    const separate = JSON.stringify(level("A", [tileLayer("T", 2, [tile(0, 0)])]));
    const project = [level("A", null, { externalRelPath: "world/A.ldtkl" })];
    expect(drawn(world(project, { "maps/world/A.ldtkl": separate }, "maps/world.ldtk"))).toEqual(FIRST_TILE);
  });

  test("a layer's offset shifts its tiles, flags and entities", () => {
    const offset = { __pxTotalOffsetX: 3, __pxTotalOffsetY: -1 };
    const hero = entity("Hero", "h", 8, 8, { __worldX: 108, __worldY: 8 });
    const layers = [
      tileLayer("T", 2, [tile(0, 2)], offset),
      gridLayer("G", 2, ["7"], offset),
      entityLayer("E", [hero], offset),
    ];
    const options = world([level("A", layers)]);
    expect(drawn(options)).toEqual(["......", "...23.", "...3.."]);
    const source = `console.log(map.flag(2, 0), map.flag(3, -1), map.flag(4, 0), map.flag(4, 1), map.cflag(0, 0))
      local hero = map.entity("h") console.log(hero.x, hero.y, hero.world_x, hero.world_y)`;
    expect(logged(source, options)).toEqual(["nil 7 7 nil 7", "11 7 111 7"]);
  });

  test("tiles are cut at the tileset's grid", () => {
    const levels = [level("A", [tileLayer("T", 4, [tile(0, 0)], { __tilesetDefUid: 9 })])];
    expect(drawn(world({ levels, defs: { tilesets: [{ uid: 9, tileGridSize: 2 }] } }))).toEqual(FIRST_TILE);
  });

  test("fields keep fractions, external enums, accents and holes", () => {
    const fieldInstances = [
      field("speed", "Float", 1.1),
      field("job", "ExternEnum.Job", "Thief"),
      field("names", "Array<String>", ["é", null, "c"]),
    ];
    const options = world([level("A", [entityLayer("E", [entity("Hero", "h", 0, 0, { fieldInstances })])])]);
    const source =
      "local f = map.entities().Hero[1].fields console.log(f.speed, f.job, #f.names[1], f.names[2], f.names[3])";
    expect(logged(source, options)).toEqual(["1.1 Thief 2 nil c"]);
  });

  test("an Aseprite tileset is read like any image", () => {
    const tiles = asepriteOf({ width: 1, height: 1, frames: [{ cels: [{ pixels: [0, 0, 255, 255] }] }] });
    const layer = tileLayer("T", 1, [tile(1, 0)], { __tilesetRelPath: "tiles.aseprite" });
    expect(drawn(world([level("A", [layer])], { "tiles.aseprite": tiles }))[0]).toBe(".4....");
  });

  test("a layer without a tileset file draws nothing", () => {
    const layer = tileLayer("Icons", 2, [tile(0, 0)], { __tilesetRelPath: null });
    expect(drawn(world([level("A", [layer])]))).toEqual(["......", "......", "......"]);
  });

  test("the levels of several worlds are numbered one after another", () => {
    const worlds = [{ levels: [level("A", []), level("B", [])] }, { levels: [level("C", [])] }];
    const source = 'map.level("C") console.log(map.level(), map.count())';
    expect(logged(source, world({ levels: [], worlds }))).toEqual(["2 3"]);
  });

  test("a tileset is looked for beside the project, then in the game's folder", () => {
    const project = (path) => [level("A", [tileLayer("T", 2, [tile(0, 0)], { __tilesetRelPath: path })])];
    const files = { "maps/tiles.png": pngOf(["55", "55"]), "maps/own.png": pngOf(["44", "44"]) };
    const firstRow = (path) => drawn(world(project(path), files, "maps/world.ldtk"))[0];
    expect(["tiles.png", "own.png", "../tiles.png"].map(firstRow)).toEqual(["55....", "44....", "23...."]);
  });

  test.each([
    ["gone.png", "gone.png, named by world.ldtk, does not exist."],
    ["../tiles.png", "../tiles.png, named by world.ldtk, is outside the game's folder."],
    ["Tiles.png", "Tiles.png, named by world.ldtk, differs in letter case from the file tiles.png."],
  ])("the tileset %s is refused by name", (path, message) => {
    const options = world([level("A", [tileLayer("T", 2, [tile(0, 0)], { __tilesetRelPath: path })])]);
    expect(() => cartridgeOf("", options)).toThrow(message);
  });

  test.each([
    [{}, 'world.ldtk: "levels" is missing; it must be a list.'],
    [[level("A", null)], 'world.ldtk: the level A has no "layerInstances".'],
    [[level("A", [gridLayer("G", 0, ["1"])])], '"levels[0].layerInstances[0].__gridSize" must be a whole number'],
    [[level("A", [gridLayer("G", 8, ["1"], { __cWid: 9 })])], 'has 1 values in "intGridCsv" for 9 x 1 cells.'],
    [[level("A", [tileLayer("T", 8, [{ px: [0] }])])], '"levels[0].layerInstances[0].gridTiles" must be tiles'],
  ])("a broken project is refused by name: %#", (project, message) => {
    expect(() => cartridgeOf("", world(project))).toThrow(message);
  });
});

describe.each(TIERS)("calls on %s", (tier) => {
  const place = { pxWid: 32, pxHei: 16, worldX: 100, worldY: -8, fieldInstances: [field("music", "String", "cave")] };
  const levels = (coinX = 8) => [
    level("A", [entityLayer("E", [entity("Coin", "a", coinX, 0)]), gridLayer("G", 8, ["12", "34"])], {
      ...place,
      __neighbours: [{ levelIid: "iid-B", dir: "e" }],
    }),
    level("B", [entityLayer("E", [entity("Door", "b", 16, 0)]), tileLayer("T", 2, [tile(1000, 2000)])]),
  ];
  const options = { ...world(levels()), tier };

  test.each([
    [
      "the level after the last",
      "console.log(map.level(2), map.level(-1), map.level(0.5), map.level())",
      "nil nil nil 0",
    ],
    [
      "flags beside the layer",
      "console.log(map.cflag(2, 0), map.cflag(-1, 1), map.flag(-1, 0), map.flag(0, -7))",
      "nil nil nil nil",
    ],
    [
      "nil as the layer",
      "map.draw(nil) console.log(map.flag(8, 8, nil), map.cflag(1, 0, nil), #map.entities(nil).Coin)",
      "4 2 1",
    ],
    [
      "every cache after a change of level",
      'map.entities() map.entities("E") map.level(1) console.log(#map.entities().Door, #map.entities("E").Door)',
      "1 1",
    ],
    [
      "a level's details",
      `local l = map.info() local n = l.neighbours[1]
       console.log(l.index, l.name, l.width, l.height, l.world_x, l.fields.music, n.index, n.name, n.dir, map.info("B").index, map.info(2))`,
      "0 A 32 16 100 cave 1 B e 1 nil",
    ],
    [
      "an entity by iid",
      `local door, where = map.entity("b")
       console.log(map.entity("a") == map.entities().Coin[1], door.x, where, map.level(), (map.entity("nope")))`,
      "true 16 1 0 nil",
    ],
    [
      "a move",
      `local box = {x = 0, y = -20, width = 4, height = 4}
       local hit = map.move(box, 0, 1000, {one_way = 3, solid = {4}})
       console.log(box.y, hit.bottom, hit.top, map.move(box, 0, 9, {one_way = 3, solid = {}, drop = true}).bottom, box.y)`,
      "4 3 nil nil 13",
    ],
    [
      "a move among boxes, itself included",
      `local box, wall = {x = 30, y = 0, width = 4, height = 4}, {x = 50, y = 0, width = 4, height = 4}
       console.log(map.move(box, 99, 0, {boxes = {box, wall}}).right == wall, box.x, map.move(box, -99, 0).left, box.x)`,
      "true 46 2 16",
    ],
  ])("%s", (_, source, line) => {
    expect(logged(source, options)).toEqual([line]);
  });

  test.each([
    ["map.move({x = 0, y = 0}, 1, 1)", "a box needs a finite number as its 'width'"],
    ["map.move({x = 0, y = 0, width = 0, height = 1}, 1, 1)", "must be above 0"],
    ["map.move({x = 0, y = 0, width = 1, height = 1}, 0/0, 1)", "finite number expected, got nan"],
    ["map.move({x = 0, y = 0, width = 1, height = 1}, 1, 1, {layer = 'Wall'})", "no such layer; it has E, G"],
    ["map.move({x = 0, y = 0, width = 1, height = 1}, 1, 1, {solid = 'rock'})", "'solid' must be a collision value"],
    ["map.to(1)", "number expected, got nil"],
  ])("%s is an error", (source, reason) => {
    expect(loadGame(source, options).tick().error).toContain(reason);
  });

  test("tiles far beyond the first screenful are drawn", () => {
    expect(drawn(options, "map.level(1) gfx.camera(1000, 2000)")).toEqual(FIRST_TILE);
  });

  test("without a project, calls do nothing", () => {
    const source =
      "map.draw() console.log(map.level(), map.level(0), map.layer(), map.entities(), map.flag(0, 0), map.count(), map.info())";
    expect(logged(source, { tier })).toEqual(["0 nil nil nil nil 0 nil"]);
  });
});

describe("a reload", () => {
  const source = (note) => `map.level("A") -- ${note}
    function _init() map.level("B") map.entities().Coin[1].taken = true end
    function _update() console.log(map.info().name, map.entities().Coin[1].taken, map.flag(0, 0)) end`;
  const withCoin = (x, cell) => level("B", [entityLayer("E", [entity("Coin", "c", x, 0)]), gridLayer("G", 8, [cell])]);

  test("keeps the level, and the entities until they are edited", () => {
    const game = runGame(source("first"), world([level("A", []), withCoin(0, "1")]));
    game.console.reload(cartridgeOf(source("second"), world([withCoin(0, "2"), level("A", [])])));
    game.play();
    game.console.reload(cartridgeOf(source("second"), world([withCoin(8, "2"), level("A", [])])));
    expect(game.play().log).toEqual(["B true 1", "B true 2", "B nil 2"]);
  });
});
