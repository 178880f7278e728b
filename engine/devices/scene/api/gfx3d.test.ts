import { describe, expect, test } from "vitest";
import { encodeRgbaPng } from "../../../../cli/pack/image/png.ts";
import { type GameOptions, loadGame, runGame, type TestGame, TIERS } from "../../../../tooling/testing/game.ts";

const colors = ["#000000", "#ffffff", "#ff0000", "#a00008", "#500010", "#0000ff", "#0000a0", "#000050", "#00ff00"];
const [BLACK, WHITE, RED, MID_RED, DARK_RED, BLUE, MID_BLUE, DARK_BLUE, GREEN] = colors.map((_, at) => at + 1);
/** One sprite of 2 x 2: red and blue over green and a hole. */
const rgba = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 255, 0, 0, 0, 0);
const OPTIONS: GameOptions = {
  manifest: { colors, sprites: { width: 2, height: 2 }, spritesheets: ["sheet.png"] },
  files: { "sheet.png": encodeRgbaPng({ width: 2, height: 2, rgba }) },
};
/** Unlit and from the front, with 4 pixels to a unit and the origin at (32, 24). */
const FRONT = "gfx3d.light(0, -1, 0, 1) cam3d.ortho(12) cam3d.look(0, 0, 10, 0, 0, 0) ";
/** Likewise from above, lit from above and from the left. */
const ABOVE = "gfx3d.light(1, -1, 0) cam3d.ortho(12) cam3d.look(0, 30, 0, 0, 0, 0) ";

const draw = (source: string, frames = 1) => runGame(source, { ...OPTIONS, frames });
const count = (game: TestGame, color: number) => game.pixels.filter((pixel) => pixel === color).length;
const used = (game: TestGame) => [...new Set(game.pixels)].sort();
const numbers = (game: TestGame) =>
  game.log.flatMap((line) => line.split(/\s+/).map((word) => +(+word).toFixed(3) + 0));

describe("meshes", () => {
  test.each(TIERS)("a box covers its size, on the %s tier", (tier) => {
    expect(count(runGame(`${FRONT} gfx3d.draw(mesh3d.box(4, 2, 1, 3))`, { ...OPTIONS, tier }), RED)).toBe(16 * 8);
  });

  test.each([
    ["box(4, 4, 4)", 8],
    ["sphere(2)", 8],
    ["cylinder(2, 4)", 8],
    ["cone(2, 4)", 9],
  ])("%s shows its outside from all round", (solid, front) => {
    const views = [
      [0.1, 0],
      [1.6, 0],
      [3.2, 0],
      [4.8, 0],
      [0, 1.57],
      [0, -1.57],
    ].map(
      ([yaw, pitch]) =>
        `gfx3d.clear_depth() gfx3d.draw(mesh, 0, 0, 0, ${yaw}, ${pitch}) console.log(gfx3d.depth(32, 24))`,
    );
    const depths = numbers(draw(`${FRONT} local mesh = mesh3d.${solid} ${views.join(" ")}`));
    expect(depths[0]).toBeCloseTo(front, 0);
    expect(Math.max(...depths)).toBeLessThan(9.3);
  });

  test("a mesh knows its size, and one from tables has its faces' colours and one side", () => {
    const mesh = (more: string) => `mesh3d.new({ vertices = {{0,0,0}, {2,0,0}, {2,2,0}, {0,2,0}, {-2,0,0}, {-2,2,0}},
      faces = {{1,2,3,4}, {5,1,4,6, color = 6}}, color = 3, ${more} })`;
    const game = draw(
      `${FRONT} local m = ${mesh("")} gfx3d.draw(m) console.log(m.x, m.y, m.width, m.height, m.triangles)`,
    );
    expect([count(game, RED), count(game, BLUE), game.pixel(36, 20)]).toEqual([64, 64, RED]);
    expect(numbers(game)).toEqual([0, 1, 4, 2, 4]);
    expect(used(draw(`${FRONT} gfx3d.draw(${mesh("")}, 0, 0, 0, math.pi)`))).toEqual([BLACK]);
    expect(draw(`${FRONT} gfx3d.draw(${mesh("two_sided = true")}, 0, 0, 0, math.pi)`).pixel(36, 20)).toBe(BLUE);
    expect(draw(`${FRONT} gfx3d.draw(${mesh("")}, 0, 0, 0, 0, 0, 0, -1, 1, 1)`).pixel(36, 20)).toBe(BLUE);
  });

  test("a texture and a billboard are the right way up, with holes that leave the depth alone", () => {
    const quarters = (source: string) => {
      const game = draw(`${FRONT} ${source} gfx3d.draw(mesh3d.box(4, 4, 0, 2), 0, 0, -5)`);
      expect([RED, BLUE, GREEN, WHITE].map((color) => count(game, color))).toEqual([64, 64, 64, 64]);
      return [game.pixel(28, 20), game.pixel(36, 20), game.pixel(28, 28), game.pixel(36, 28)];
    };
    expect(quarters("gfx3d.draw(mesh3d.texture(mesh3d.box(4, 4, 1), 0, 0, 2, 2))")).toEqual([RED, BLUE, GREEN, WHITE]);
    expect(quarters("gfx3d.draw(mesh3d.texture(mesh3d.box(4, 4, 1), 0, 0, 2, 2, 2))")).toEqual([
      WHITE,
      WHITE,
      WHITE,
      WHITE,
    ]);
    expect(quarters("gfx3d.sprite(0, 0, -2, 0, 4)")).toEqual([RED, BLUE, GREEN, WHITE]);
    expect(quarters("gfx3d.sdraw(0, 0, 2, 2, 0, -2, 0, 4, true)")).toEqual([BLUE, RED, WHITE, GREEN]);
  });

  test("placements nest: yaw turns +z toward +x, pitch dips it, and roll lifts +x", () => {
    const spot = (pushes: string, at: string) => {
      const where = draw(`${FRONT} ${pushes} gfx3d.circlef(${at}, 0, 3)`).pixels.indexOf(RED);
      return [where % 64, Math.floor(where / 64)];
    };
    const off = "gfx3d.push(0.1, -0.1, 0)";
    expect(spot(`${off} gfx3d.push(0, 0, 0, math.pi / 2)`, "0, 0, 2")).toEqual([40, 24]);
    expect(spot(`${off} gfx3d.push(0, 0, 0, 0, math.pi / 2)`, "0, 0, 2")).toEqual([32, 32]);
    expect(spot(`${off} gfx3d.push(0, 0, 0, 0, 0, math.pi / 2)`, "2, 0, 0")).toEqual([32, 16]);
    expect(
      spot(
        `${off} gfx3d.push(1, 0, 0, math.pi / 2, 0, 0, 2) gfx3d.push(0, 1, 1) gfx3d.push(9, 9, 9) gfx3d.pop()`,
        "0, 0, 0",
      ),
    ).toEqual([44, 16]);
  });
});

describe("the draw state", () => {
  const wall = (color: number, z = 0) => `gfx3d.draw(mesh3d.box(99, 99, 0, ${color}), 0, 0, ${z}) `;

  test("clip, remap, dither and stencil apply, and a dropped pixel hides nothing", () => {
    expect(count(draw(`${FRONT} gfx.clip(3, 4, 5, 6) gfx.pal(3, 6) ${wall(RED)}`), BLUE)).toBe(30);
    const dithered = draw(`${FRONT} gfx.dither(1) ${wall(RED)} gfx.dither() ${wall(BLUE, -1)}`);
    expect([count(dithered, RED), count(dithered, BLUE)]).toEqual([192, 2880]);
    expect(count(draw(`${FRONT} gfx.draw_mode(2) shape.rectf(0, 0, 4, 4, 2) gfx.draw_mode(3) ${wall(RED)}`), RED)).toBe(
      16,
    );
  });

  test("the depth lasts through a picture, and no longer", () => {
    expect(used(draw(`${FRONT} ${wall(RED)} ${wall(BLUE, -1)}`))).toEqual([RED]);
    for (const fresh of ["gfx3d.clear_depth()", "cam3d.look(0, 0, 10, 0, 0, 0)", "gfx.pane()"]) {
      expect(used(draw(`${FRONT} ${wall(RED)} ${fresh} ${wall(BLUE, -1)}`))).toEqual([BLUE]);
    }
    const game = draw(
      `${FRONT} function _draw(alpha) if drawn then ${wall(BLUE, -1)} else ${wall(RED)} end drawn = true end`,
    );
    game.console.draw(1);
    expect(used(game)).toEqual([BLUE]);
  });

  test("a line is hidden by what is in front, shows on what it lies on, and may start behind the eye", () => {
    const game = draw(
      `${FRONT} ${wall(BLUE)} gfx3d.draw(mesh3d.box(2, 2, 2, 9)) gfx3d.line(-1e6, 0.1, 0, 1e6, 0.1, 0, 3)`,
    );
    expect(count(game, RED)).toBe(64 - 8);
    const road = draw("cam3d.look(0, 1, 0, 0, 1, -1) gfx3d.line(0, 0, 50, 0, 0, -1000, 3)");
    expect([count(road, RED), road.pixel(32, 47), road.pixel(32, 24)]).toEqual([24, RED, RED]);
  });
});

describe("light", () => {
  const ball =
    "cam3d.look(0, 0, 3, 0, 0, 0) gfx.cls(2) gfx3d.light(1, -1, 0, 0.25) gfx3d.draw(mesh3d.sphere(1, 3, 24))";

  test("shades come from the colour's own ramp, after the remap, and darken away from the light", () => {
    const game = draw(ball);
    expect(used(game)).toEqual([WHITE, RED, MID_RED, DARK_RED]);
    expect([game.pixel(24, 16), game.pixel(40, 32)]).toEqual([RED, DARK_RED]);
    expect(used(draw(`gfx.pal(3, 6) ${ball}`))).toEqual([WHITE, BLUE, MID_BLUE, DARK_BLUE]);
  });

  test("fog thickens with distance across one large face", () => {
    const game = draw(
      "gfx3d.fog(1, 4, 12) cam3d.look(0, 1, 0, 0, 1, -1) gfx.cls(2) gfx3d.draw(mesh3d.plane(999, 999, 3))",
    );
    expect([47, 35, 30, 26].map((y) => game.pixel(32, y))).toEqual([RED, RED, MID_RED, BLACK]);
  });

  test("a shadow lies along the light, darkens once, and comes from out of sight too", () => {
    const ground = `${ABOVE} gfx3d.draw(mesh3d.plane(99, 99, 3)) gfx3d.shadows(0) local roof = mesh3d.plane(2, 2, 6)`;
    const once = draw(`${ground} gfx3d.draw(roof, -20, 20, 0)`);
    expect([count(once, MID_RED), once.pixel(32, 24), count(once, BLUE)]).toEqual([64, MID_RED, 0]);
    expect(draw(`${ground} gfx3d.draw(roof, -20, 20, 0) gfx3d.draw(roof, -21, 21, 0)`).pixels).toEqual(once.pixels);
    expect(used(draw(`${ground} gfx3d.shadows() gfx3d.draw(roof, -20, 20, 0)`))).toEqual([RED]);
    expect(used(draw(`${ground} gfx3d.draw(roof, 0, -1, 0)`))).toEqual([RED]);
  });

  test("a shadow keeps to the ground: not on thin air, nor on what stands in front", () => {
    const start = "gfx3d.light(1, -1, 0) cam3d.look(0, 9, 1, 0, 0, 0) gfx.cls(3) local roof = mesh3d.plane(2, 2, 3)";
    const cast = "gfx3d.shadows(0) gfx3d.draw(roof, -20, 20, 0)";
    expect(used(draw(`${start} ${cast}`))).toEqual([RED]);
    expect(used(draw(`${start} gfx3d.draw(roof, 0, 2, 0) ${cast}`))).toEqual([RED]);
    expect(used(draw(`${start} gfx3d.draw(roof) ${cast}`))).toEqual([RED, MID_RED]);
  });
});

describe("water", () => {
  test("its slope is the change in its height, and both move with time", () => {
    const source = `water3d.waves(1, 10, 3) water3d.hollow(2, 3, 6, 2) local h, e = water3d.height, 1e-5
      function _update() console.log(water3d.slope(1, 5)) console.log((h(1 + e, 5) - h(1, 5)) / e, (h(1, 5 + e) - h(1, 5)) / e) end`;
    const values = numbers(draw(source, 20));
    for (let at = 0; at < values.length; at += 4)
      for (const axis of [0, 1]) expect(values[at + axis]).toBeCloseTo(values[at + axis + 2], 2);
    expect(values[0]).not.toBeCloseTo(values[76], 1);
  });

  test("what is drawn is at the height that Lua samples", () => {
    const game = draw(`${ABOVE} water3d.waves(1, 16) water3d.hollow(0, 0, 9, 2) water3d.draw({ 8, 7, 6 })
      for x = 0, 63, 7 do console.log(30 - gfx3d.depth(x, 9) - water3d.height((x - 31.5) / 4, (9 - 23.5) / 4)) end`);
    expect(Math.max(...numbers(game).map(Math.abs))).toBeLessThan(0.2);
    expect(used(game)).toContain(DARK_BLUE);
  });

  test.each([
    "cam3d.look(1, 2, 0, 9, 0, 5)",
    "cam3d.look(-70, 9, 3, -72, 0, 1)",
    "cam3d.ortho(30) cam3d.look(9, 7, 8, 0, 0, 0)",
  ])("it is the same when drawn through many small clips, each of which hides other cells: %s", (camera) => {
    const sea = `${camera} water3d.waves(1.5, 6) water3d.hollow(4, 3, 5, 3) local blues = { 8, 7, 6, 5 }`;
    const pieces = draw(`${sea} for i = 0, 47 do gfx.clip(i % 8 * 8, i // 8 * 8, 8, 8) water3d.draw(blues) end`);
    expect(pieces.pixels.join()).toBe(draw(`${sea} water3d.draw(blues)`).pixels.join());
    expect(used(pieces).length).toBeGreaterThan(3);
  });

  test.each(["0, 3, 0, 9, 3, 2", "500, 1.5, -70, 499, 1.5, -70"])(
    "it reaches the horizon with no gap, from %s",
    (camera) => {
      const game = draw(`cam3d.look(${camera}) water3d.draw({ 8, 7, 6 })`);
      expect(game.pixels.subarray(24 * 64).includes(BLACK)).toBe(false);
      expect(game.pixels.subarray(0, 23 * 64).every((pixel) => pixel === BLACK)).toBe(true);
    },
  );
});

describe("misuse", () => {
  test.each(["0/0", "1/0", "-1/0", "1e30", "-1e300"])("%s draws nothing, and the next picture is right", (bad) => {
    const game = draw(`local bad, box = ${bad}, mesh3d.box(1, 1, 1, 3) gfx3d.shadows(0)
      gfx3d.draw(box, bad) gfx3d.draw(box, 0, 0, bad) gfx3d.draw(box, 0, 0, 0, 0, 0, 0, bad)
      gfx3d.line(bad, 0, 0, 1, 1, 1, 3) gfx3d.circlef(0, bad, 0, 1, 3) gfx3d.circlef(0, 0, 0, bad, 3)
      gfx3d.sprite(0, 0, 0, bad) gfx3d.sprite(0, 0, 0, 0, bad)
      cam3d.look(bad, 2, 5, 0, 0, 0) gfx3d.draw(box) water3d.draw({ 3 }) cam3d.shake(0/0)
      function _update() if tiny.frame > 1 then ${FRONT} gfx3d.draw(box) end end`);
    expect(used(game)).toEqual([BLACK]);
    expect(count(game.play(3), RED)).toBe(16);
  });

  test.each([
    ["gfx3d.draw({})", "mesh expected, got table"],
    ["gfx3d.pop()", "no push to undo"],
    ["for i = 1, 99 do gfx3d.push() end", "more than 64 pushes"],
    ["mesh3d.box(0/0, 1, 1)", "width: a number from 0"],
    ["mesh3d.sphere(1, 3, 1e9)", "sides: a number from 3 to 128"],
    ["mesh3d.new({ vertices = {{0, 0}}, faces = {} })", "vertex 1 must be"],
    ["mesh3d.new({ vertices = {{0, 0, 0}}, faces = {{1, 1, 1}, {0, 1, 1}} })", "face 2 must list"],
    ["mesh3d.new({ vertices = {{0, 0, 0}}, faces = {{1, 1, 1, uv = {0}}} })", "face 1 needs two numbers"],
    ["mesh3d.new({ verts = {} })", "unknown key 'verts'"],
    ["mesh3d.load('ship.glb')", `'ship.glb' is not in "models"`],
    ["water3d.draw({})", "a list of 1 to 255"],
    ["gfx.pane(3, 2)", "no pane 3 of 2"],
    ["cam2d.bounds(1, 2)", "x, y, width and height"],
    ["cam3d.lens(180)", "from 1 to 170"],
  ])("%s is an error", (source, message) => {
    expect(loadGame(source, OPTIONS).tick().error).toContain(message);
  });

  test("endless drawing is stopped by the watchdog within a few draws", () => {
    let now = 0;
    const source =
      "local ball = mesh3d.sphere(1, 3, 128) function _update() for i = 1, 1e9 do console.log(i) gfx3d.draw(ball) end end";
    const game = loadGame(source, { ...OPTIONS, timeoutSeconds: 1, now: () => (now += 200) }).tick();
    expect(game.error).toContain("is this an endless loop?");
    expect(game.log.length).toBeLessThan(100);
  });
});
