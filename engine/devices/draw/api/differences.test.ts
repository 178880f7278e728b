// Where Mote draws otherwise than Tiny on purpose. docs/drawing.md lists the same points.
import { expect, test } from "vitest";
import { encodeRgbaPng } from "../../../../cli/pack/image/png.ts";
import { runGame } from "../../../../tooling/testing/game.ts";
import { drawn, pngOf, rowsOf, smallScreen } from "../../../../tooling/testing/pictures.ts";

const sheet = {
  manifest: { spritesheets: ["a.png"], sprites: { width: 2, height: 1 } },
  files: { "a.png": pngOf(["23"]) },
};
const logOf = (source, options = {}, frames = 1) => runGame(source, { ...smallScreen(4, 2, options), frames }).log;

test("a scrolled view shows what lies beyond the first screenful, under a clip too", () => {
  const source = "gfx.camera(100, 50) gfx.clip(0, 0, 3, 2) shape.rectf(100, 50, 4, 1, 4) spr.draw(0, 100, 51)";
  expect(drawn(4, 2, source, sheet)).toEqual(["444.", "23.."]);
});

test("a circle or triangle that reaches the screen with only its last column is drawn", () => {
  expect(drawn(2, 3, "shape.circlef(-1, 1, 1, 2)")).toEqual(["2.", "2.", "2."]);
  expect(drawn(2, 3, "shape.trianglef(0, 0, 0, 2, -5, 1, 2)")).toEqual(["2.", "2.", "2."]);
});

test("colour 0 is written even if the palette has black", () => {
  expect(drawn(3, 1, "gfx.cls(1) gfx.pset(0, 0, 0) shape.rectf(1, 0, 1, 1, 0)")).toEqual(["..1"]);
  expect(logOf("gfx.cls(0) console.log(gfx.pget(0, 0))")).toEqual(["0"]);
});

test("a repeated palette colour reads back as the index drawn", () => {
  const source = "gfx.cls(3) spr.sheet(gfx.to_sheet(0)) console.log(gfx.pget(0, 0), spr.pget(0, 0))";
  expect(logOf(source, { manifest: { colors: ["#000000", "#ff0000", "#ff0000", "#ff0000"] } })).toEqual(["3 3"]);
});

test("every index of a large palette is itself", () => {
  const colors = Array.from({ length: 255 }, (_, i) => `#0000${i.toString(16).padStart(2, "0")}`);
  const source = `for _, c in ipairs{127, 128, 255} do
    gfx.cls(c) gfx.to_sheet(0) gfx.cls(1) spr.sdraw() console.log(gfx.pget(0, 0), spr.pget(0, 0)) end`;
  expect(logOf(source, { manifest: { colors } })).toEqual(["127 127", "128 128", "255 255"]);
});

test("sprites and text are drawn in call order", () => {
  expect(drawn(3, 1, "spr.draw(0) gfx.pal(2, 4) spr.draw(0, 1) gfx.pal() spr.draw(0, 2)", sheet)).toEqual(["242"]);
  expect(drawn(3, 1, 'print("T", 0, 0, 2) print("T", 1, 0, 3) print("T", 2, 0, 2)')).toEqual(["232"]);
});

test("a line just beyond the top or left edge leaves no stray pixels", () => {
  expect(drawn(6, 2, "shape.line(0, -1, 12, 0, 2)")).toEqual(["......", "......"]);
  expect(drawn(2, 3, "shape.line(-1, 0, 0, 12, 2)")).toEqual(["..", "..", ".."]);
});

test("whole quotients in a line are exact", () => {
  expect(drawn(7, 5, "shape.line(0, 0, 6, 4, 2)")).toEqual(["2......", ".22....", "...2...", "....22.", "......2"]);
});

test("spr.pset shows in later draws only", () => {
  expect(drawn(4, 1, "spr.draw(0) spr.pset(0, 0, 4) spr.draw(0, 2)", sheet)).toEqual(["2343"]);
});

test("a sheet just captured can be drawn, read and captured again", () => {
  const source = `gfx.pset(0, 0, 2) spr.sheet(gfx.to_sheet("a")) spr.sdraw(1, 0)
    gfx.draw_mode(0) gfx.to_sheet("a") spr.sdraw(gfx.pget(1, 0), 0)`;
  expect(drawn(5, 1, source)).toEqual(["2222."]);
});

test("gfx.to_sheet appends for a negative number, and takes nothing as 0", () => {
  expect(logOf("console.log(gfx.to_sheet(-1), gfx.to_sheet(-7), gfx.to_sheet())", sheet)).toEqual(["1 2 0"]);
});

test.each([1, 2])("a tick that ends in mode %i keeps its picture", (mode) => {
  expect(drawn(2, 1, `function _draw() gfx.cls(3) gfx.draw_mode(${mode}) end`)).toEqual(["33"]);
});

test("gfx.cls in mode 2 changes neither screen nor stencil", () => {
  const source = "gfx.draw_mode(2) gfx.pset(1, 0, 1) gfx.cls(4) gfx.draw_mode(3) shape.rectf(0, 0, 3, 1, 2)";
  expect(drawn(3, 1, source)).toEqual([".2."]);
});

test("after a switch of script the mode in force is reported, and the sheet is 0 again", () => {
  const files = { "next.lua": "console.log(gfx.draw_mode(), spr.sheet())" };
  const options = { manifest: { scripts: ["game.lua", "next.lua"] }, files };
  expect(logOf("function _update() gfx.draw_mode(4) spr.sheet(3) tiny.exit(1) end", options, 3)).toEqual(["4 0"]);
});

test("negative and hex colours work everywhere", () => {
  expect(drawn(2, 1, "gfx.pset(0, 0, -3) shape.gradient(1, 0, 1, 99, -4, 2)")).toEqual(["34"]);
  const source = `spr.pset(0, 0, "#0000f0") gfx.pal("#00ff00", "#ffffff") spr.draw(0)
    shape.gradient(2, 0, 1, 99, "#f00000", 1)`;
  expect(drawn(3, 1, source, sheet)).toEqual(["452"]);
});

test("accented letters have a width in the built-in font", () => {
  expect(logOf('console.log(text.width("éÿŸÇ"), text.width("€"))')).toEqual(["16 0"]);
  expect(drawn(8, 4, 'print("éÑ")')).toEqual(drawn(8, 4, 'print("EN")'));
});

test("half-transparent pixels go by the file's own values", () => {
  const png = encodeRgbaPng({ width: 1, height: 1, rgba: Uint8Array.of(201, 201, 201, 128) });
  const manifest = { colors: ["#c7c7c7", "#c8c8c8", "#c9c9c9", "#cacaca"], spritesheets: ["a.png"] };
  const game = runGame("spr.sdraw()", smallScreen(1, 1, { manifest, files: { "a.png": png } }));
  expect(rowsOf(game.console.graphics.screen)).toEqual(["3"]);
});
