import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asepriteOf } from "../../../../tooling/testing/aseprite.ts";
import { cartridgeOf, runGame } from "../../../../tooling/testing/game.ts";
import { drawn, pngOf, rgbaOf, rowsOf, smallScreen } from "../../../../tooling/testing/pictures.ts";
import { Graphics } from "../graphics.ts";
import { Transform } from "../transform.ts";

const frameOf = (row, milliseconds = 100) => ({ milliseconds, cels: [{ pixels: rgbaOf([row]) }] });
const hero = asepriteOf({
  width: 3,
  height: 1,
  frames: [frameOf("1.."), frameOf(".2.", 200), frameOf("..3"), frameOf("44.")],
  tags: [
    { name: "walk", from: 0, to: 2 },
    { name: "back", from: 0, to: 2, direction: "reverse" },
    { name: "sway", from: 0, to: 3, direction: "pingPong" },
    { name: "yaws", from: 0, to: 2, direction: "pingPongReverse" },
    { name: "twice", from: 2, to: 3, repeats: 2 },
    { name: "bow", from: 0, to: 2, direction: "pingPong", repeats: 2 },
    { name: "flâner", from: 3, to: 3, direction: "pingPong" },
  ],
});
const art = {
  manifest: { spritesheets: ["grid.png", "art/hero.aseprite", "things"], sprites: { width: 3, height: 2 } },
  files: {
    "grid.png": pngOf(["123", "45."]),
    "art/hero.aseprite": hero,
    "things/key.png": pngOf(["....", ".23.", "....", "...."]),
    "things/walk_2.png": pngOf(["2"]),
    "things/walk_10.png": pngOf(["3"]),
    "things/7.png": pngOf(["4"]),
    "things/empty.png": pngOf([".."]),
    "things/pets/cat.ase": hero,
    "things/notes.txt": "not a picture",
  },
};
const logOf = (source) => runGame(source, smallScreen(4, 4, art)).log;

describe("frames by name", () => {
  test("keep their origin, and flip within their untrimmed size", () => {
    expect(drawn(4, 3, 'spr.draw("key", 1, 0) spr.draw("things/key", 0, 0, true, true)', art)).toEqual([
      "....",
      "..23",
      ".32.",
    ]);
    expect(logOf('console.log(spr.size("key")) console.log(spr.size(0))')).toEqual(["4 4", "3 2"]);
  });

  test("an Aseprite file is also a sheet with its frames side by side", () => {
    expect(drawn(12, 1, 'spr.sheet("art/hero.aseprite") spr.sdraw()', art)).toEqual(["1...2...344."]);
  });

  test("an animation's name draws its first frame, and an empty frame nothing", () => {
    expect(drawn(6, 1, 'spr.draw("hero") spr.draw("pets/cat/back", 3) spr.draw("empty")', art)).toEqual(["1....3"]);
  });

  test("a string of digits is a sprite number", () => {
    expect(drawn(4, 1, 'spr.draw("7") spr.draw("things/7", 3)', art)).toEqual(["1234"]);
  });

  test("a short name that two sheets have goes by the current sheet", () => {
    expect(logOf('for n = 1, 2 do spr.sheet(n) console.log(spr.anim("walk", 0)) end')).toEqual([
      "hero/#1",
      "things/walk_2",
    ]);
    expect(() => logOf('spr.draw("walk")')).toThrow("several sheets have 'walk'; write 'hero/walk' or 'things/walk'");
  });

  test("files of the same name in two folders go by their paths", () => {
    const twins = { manifest: { spritesheets: ["a/x.ase", "b/x.ase"] }, files: { "a/x.ase": hero, "b/x.ase": hero } };
    expect(runGame('console.log(spr.anim("b/x.ase/walk", 0))', twins).log).toEqual(["b/x.ase/#1"]);
  });

  test("an unknown name lists the ones there are", () => {
    expect(() => logOf('spr.anim("hero/wlak")')).toThrow(
      "named 'hero/wlak'; there are hero/walk, hero/back, hero/sway",
    );
    expect(() => logOf('spr.draw("kye")')).toThrow("things/key");
    expect(() => runGame('spr.draw("key")')).toThrow("there are none");
  });

  test("saved art shows at once", () => {
    const source = 'function _draw() gfx.cls(0) spr.draw("key") end';
    const game = runGame(source, smallScreen(2, 1, art));
    const files = { ...art.files, "things/key.png": pngOf([".5"]) };
    game.console.reload(cartridgeOf(source, smallScreen(2, 1, { ...art, files })));
    expect(rowsOf(game.play().console.graphics.screen)).toEqual([".5"]);
  });
});

describe("animations", () => {
  test.each([
    ["hero", "nil", "122341223412", 0.5],
    ["hero/walk", "nil", "122312231223", 0.4],
    ["hero/walk", "true", "122333333333", 0.4],
    ["back", "nil", "322132213221", 0.4],
    ["sway", "nil", "122343221223", 0.8],
    ["yaws", "nil", "322122322122", 0.6],
    ["twice", "nil", "343444444444", 0.4],
    ["bow", "nil", "122322111111", 0.7],
    ["flâner", "nil", "444444444444", 0.1],
    ["things/walk", "nil", "202020202020", 0.2],
    ["things/walk_2", "nil", "222222222222", 0],
  ])("%s, once = %s, plays %s", (name, once, frames, seconds) => {
    const source = `local shown = ""
      for i = 0, 11 do shown = shown .. spr.anim("${name}", i * 6 / 60, ${once}):sub(-1) end
      console.log(shown, spr.duration("${name}"))`;
    expect(logOf(source)).toEqual([`${frames} ${seconds}`]);
  });

  test("go by the game's time unless told, and take any time", () => {
    const source = 'function _draw() console.log(spr.anim("hero")) end';
    expect(runGame(source, { ...smallScreen(4, 4, art), frames: 7 }).log.slice(4)).toEqual([
      "hero/#1",
      "hero/#2",
      "hero/#2",
    ]);
    const odd = 'console.log(spr.anim("hero", -0.05), spr.anim("hero", -1, true), spr.anim("hero", 0/0))';
    expect(logOf(odd)).toEqual(["hero/#4 hero/#1 hero/#1"]);
  });

  test("spr.facing names the nearest of eight directions", () => {
    const source = `for i = 0, 7 do for _, off in ipairs{-0.39, 0.39} do
      local angle = i * math.pi / 4 + off console.log(spr.facing(math.cos(angle), math.sin(angle))) end end`;
    expect(logOf(source)).toEqual(["e", "se", "s", "sw", "w", "nw", "n", "ne"].flatMap((name) => [name, name]));
    const mirrored =
      "console.log(spr.facing(-2, 2, true)) console.log(spr.facing(-0.1, 2, true)) console.log(spr.facing(0, 0))";
    expect(logOf(mirrored)).toEqual(["se true", "s false", "nil"]);
  });
});

describe("spr.rdraw", () => {
  test.each([
    ["0, 2, 2", ["....", ".123", ".45.", "...."]],
    ["0, 2, 0, math.pi / 2, 1, 1, 0, 0", ["41..", "52..", ".3..", "...."]],
    ["0, 3, 2, math.pi, 1, 1, 0, 0", [".54.", "321.", "....", "...."]],
    ["0, 0, 0, 0, 2, nil, 0, 0", ["1122", "1122", "4455", "4455"]],
    ["0, 3, 0, 0, -1, nil, 0, 0", ["321.", ".54.", "....", "...."]],
    ['"key", 2, 2, math.pi / 2', ["....", "..2.", "..3.", "...."]],
    ["0, 2, 2, 0, 0", ["....", "....", "....", "...."]],
  ])("(%s)", (call, picture) => {
    expect(drawn(4, 4, `spr.rdraw(${call})`, art)).toEqual(picture);
  });

  test("obeys the draw state", () => {
    const source =
      "gfx.camera(5, 5) gfx.clip(0, 0, 3, 2) gfx.pal(1, 5) gfx.dither(0xFFEF) spr.rdraw(0, 5, 5, 0, 2, 2, 0, 0)";
    expect(drawn(4, 3, source, art)).toEqual(["552.", ".52.", "...."]);
  });

  test("each pixel takes the one under its centre, and never a neighbouring sprite's", () => {
    const cell = ["123", "412"];
    const files = { "a.png": pngOf(["555555555", "555555555", ...cell.map((row) => `555${row}555`), "555555555"]) };
    const manifest = { spritesheets: ["a.png"], sprites: { width: 3, height: 2 } };
    const graphics = new Graphics(cartridgeOf("", smallScreen(20, 20, { manifest, files })));
    const real = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((value) => value / 100);
    const scale = fc.oneof(real(0.3, 8), real(-8, -0.3));
    const place = fc.integer({ min: -3, max: 22 });
    const poses = fc.record({
      x: place,
      y: place,
      angle: real(-7, 7),
      scaleX: scale,
      scaleY: scale,
      pivotX: real(-2, 5),
      pivotY: real(-2, 5),
    });
    const samples = (pose) => {
      graphics.clear(0);
      Object.assign(new Transform(graphics), pose).draw(4);
      const wrong = [...rowsOf(graphics.screen).join("")].filter((mark, at) => {
        const [dx, dy] = [(at % 20) + 0.5 - pose.x, Math.floor(at / 20) + 0.5 - pose.y];
        const u = pose.pivotX + (dx * Math.cos(pose.angle) + dy * Math.sin(pose.angle)) / pose.scaleX;
        const v = pose.pivotY + (dy * Math.cos(pose.angle) - dx * Math.sin(pose.angle)) / pose.scaleY;
        const slack = [-0.001, 0.001];
        return !slack.some((du) =>
          slack.some((dv) => (cell[Math.floor(v + dv)]?.[Math.floor(u + du)] ?? ".") === mark),
        );
      });
      expect(wrong).toEqual([]);
    };
    fc.assert(fc.property(poses, samples), { seed: 1, numRuns: 300 });
  });
});
