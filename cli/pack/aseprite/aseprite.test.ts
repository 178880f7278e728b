import fc from "fast-check";
import { expect, test } from "vitest";
import { asepriteOf, TILE_FLIP_X, TILE_FLIP_Y } from "../../../tooling/testing/aseprite.ts";
import { cartridgeOf } from "../../../tooling/testing/game.ts";
import { level, tile, tileLayer } from "../../../tooling/testing/ldtk.ts";
import { COLORS, drawn, pngOf, rgbaOf, rowsOf } from "../../../tooling/testing/pictures.ts";
import { UserError } from "../../user-error.ts";
import { decodeAseprite, decodeAsepriteSheet } from "./aseprite.ts";

const flatten = (file) => [...decodeAsepriteSheet(asepriteOf(file), "a.ase").image.rgba];
const cel = (layer, row, more = {}) => ({ layer, width: row.length, pixels: rgbaOf([row]), ...more });
const oneFrame = (width, layers, cels, more = {}) => ({ width, height: 1, layers, frames: [{ cels }], ...more });

test("flattens visible layers from the back, clipped to the canvas", () => {
  const cels = [cel(1, "3.3", { x: -2 }), cel(0, "222"), cel(2, "44", { x: 3, uncompressed: true })];
  expect(flatten(oneFrame(4, [{}, {}, {}], cels))).toEqual(rgbaOf(["3224"]));
});

test("leaves out hidden layers, layers in hidden groups and reference layers", () => {
  const layers = [
    { hidden: true },
    { group: true, hidden: true },
    { level: 1 },
    { group: true },
    { level: 1 },
    { reference: true },
  ];
  const cels = [0, 2, 4, 5].map((layer, x) => cel(layer, "2", { x }));
  expect(flatten(oneFrame(4, layers, cels))).toEqual(rgbaOf(["..2."]));
});

test("a cel's z-index moves it among the layers", () => {
  expect(flatten(oneFrame(1, [{}, {}], [cel(0, "2", { zIndex: 1 }), cel(1, "3")]))).toEqual(rgbaOf(["2"]));
});

test("a linked cel repeats another frame's", () => {
  const frames = [{ cels: [cel(0, "2", { x: 1 })] }, { cels: [] }, { cels: [{ link: 0 }] }];
  expect(flatten({ width: 2, height: 1, frames })).toEqual(rgbaOf([".2...2"]));
  expect(decodeAseprite(asepriteOf({ width: 2, height: 1, frames }), "a.ase").width).toBe(2);
});

test("reads grey", () => {
  expect(flatten(oneFrame(2, [{}], [{ pixels: [90, 255, 7, 0] }], { depth: 16 }))).toEqual([
    90, 90, 90, 255, 0, 0, 0, 0,
  ]);
});

test.each([false, true])("reads indexed colour (old palette: %s), which is solid on a background", (oldPalette) => {
  const indexed = { depth: 8, oldPalette, transparentIndex: 1, palette: ["2", "3", "4"].map((mark) => rgbaOf([mark])) };
  expect(flatten(oneFrame(3, [{}], [{ pixels: [0, 1, 2] }], indexed))).toEqual(rgbaOf(["2.4"]));
  expect(flatten(oneFrame(3, [{ background: true }], [{ pixels: [0, 1, 2] }], indexed))).toEqual(rgbaOf(["234"]));
});

test("applies the opacity of layers and cels", () => {
  const cels = [cel(0, "1."), cel(1, "55", { opacity: 128 })];
  expect(flatten(oneFrame(2, [{}, { opacity: 128 }], cels))).toEqual([64, 64, 64, 255, 255, 255, 255, 64]);
});

test.each([
  ["multiply", 1, [82, 20, 0]],
  ["screen", 2, [224, 133, 255]],
  ["darken", 4, [102, 51, 0]],
  ["difference", 10, [102, 51, 255]],
  ["luminosity", 15, [149, 74, 0]],
  ["addition", 16, [255, 153, 255]],
  ["subtract", 17, [102, 51, 0]],
])("blends by %s", (_, blendMode, color) => {
  const cels = [{ pixels: [204, 102, 0, 255] }, { layer: 1, pixels: [102, 51, 255, 255] }];
  expect(flatten(oneFrame(1, [{}, { blendMode }], cels))).toEqual([...color, 255]);
});

test.each([
  ["multiply over a half-transparent pixel", 1, [0, 0, 0, 128], [200, 200, 200, 255], [50, 50, 50, 255]],
  ["screen, both half-transparent", 2, [200, 40, 0, 128], [0, 100, 250, 128], [151, 90, 166, 192]],
  ["saturation, where red and green tie", 13, [102, 102, 204, 255], [255, 0, 0, 255], [144, 70, 255, 255]],
])("blends as Aseprite does: %s", (_, blendMode, below, above, expected) => {
  expect(flatten(oneFrame(1, [{}, { blendMode }], [{ pixels: below }, { layer: 1, pixels: above }]))).toEqual(expected);
});

test("a group with a mode and an opacity of its own is flattened first, if the header says that they count", () => {
  const layers = [{}, { group: true, blendMode: 16, opacity: 128 }, { level: 1 }, { level: 1 }];
  const cels = [0, 2, 3].map((layer) => ({
    layer,
    pixels: [layer ? 0 : 100, layer === 2 ? 200 : 0, layer === 3 ? 200 : 0, 255],
  }));
  expect(flatten(oneFrame(1, layers, cels, { flags: 3 }))).toEqual([100, 0, 100, 255]);
  expect(flatten(oneFrame(1, layers, cels))).toEqual([0, 0, 200, 255]);
});

test("what cannot be shown is a warning, and a hidden layer is never a reason to refuse", () => {
  const layers = [{ tilemap: true }, { hidden: true }, { blendMode: 99 }];
  const cels = [{ tiles: [1] }, { layer: 1, width: 60000, height: 60000 }, cel(2, "2")];
  const image = decodeAseprite(asepriteOf(oneFrame(1, layers, cels, { pixelSize: [2, 1] })), "a.ase");
  expect([...image.rgba]).toEqual(rgbaOf(["2"]));
  expect(image.warnings).toEqual([
    "a.ase uses what Mote leaves out: pixels that are not square; a tileset kept in another file (layer); " +
      "an unknown blend mode (layer).",
  ]);
});

test("draws tilemap layers, with flips", () => {
  const tileset = { width: 2, height: 2, count: 2, pixels: rgbaOf(["..", "..", "12", "34"]) };
  const cels = [{ width: 4, height: 1, tiles: [1, 0, 1 + TILE_FLIP_X, 1 + TILE_FLIP_Y] }];
  expect(flatten(oneFrame(8, [{ tilemap: true }], cels, { height: 2, tileset }))).toEqual(
    rgbaOf(["12..2134", "34..4312"]),
  );
});

test("stands for a font's PNG", () => {
  const fonts = [{ name: "f", spritesheet: "f.ASE", banks: [{ name: "b", width: 2, height: 1, characters: ["ab"] }] }];
  const files = { "f.ASE": asepriteOf(oneFrame(4, [{}], [cel(0, "2.22")])) };
  expect(drawn(4, 1, 'text.font(0) text.print("ba")', { manifest: { fonts }, files })).toEqual(["555."]);
});

test("stands for an LDtk tileset's PNG", () => {
  const layer = tileLayer("Ground", 1, [tile(0, 0, 1), tile(2, 0)], { __tilesetRelPath: "tiles.aseprite" });
  const files = {
    "world.ldtk": JSON.stringify({ levels: [level("One", [layer])] }),
    "tiles.aseprite": asepriteOf(oneFrame(2, [{}], [cel(0, "23")])),
  };
  expect(drawn(3, 1, "map.draw()", { manifest: { levels: ["world.ldtk"] }, files })).toEqual(["3.2"]);
});

test.each([
  [new Uint8Array(0), "a.ase is not an Aseprite file."],
  [pngOf(["1"]), "a.ase is not an Aseprite file."],
  [asepriteOf(oneFrame(2, [{}], [cel(0, "22")])).slice(0, -3), "a.ase is a damaged Aseprite file, or is cut short."],
  [asepriteOf(oneFrame(2, [{}], [{ pixels: rgbaOf(["2"]) }])), "a.ase is a damaged"],
  [asepriteOf(oneFrame(9000, [{}], [])), "a.ase is 9000 x 1 pixels; the limit is 8192 x 8192."],
  [asepriteOf(oneFrame(1, [{}], [{ width: 60000, height: 60000 }])), "A cel of a.ase is 60000 x 60000 pixels"],
  [
    asepriteOf({ width: 8000, height: 8000, frames: [{ cels: [] }, { cels: [] }] }),
    "a.ase has 2 frames of 8000 x 8000",
  ],
])("refuses bad file %#, by name", (bytes, message) => {
  expect(() => decodeAsepriteSheet(bytes, "a.ase")).toThrow(message);
});

test("a changed byte gives a picture or one sentence, never a crash", () => {
  const good = asepriteOf(
    oneFrame(2, [{}, {}], [cel(0, "23"), cel(1, "4")], { tags: [{ name: "t", from: 0, to: 0 }] }),
  );
  const survives = (at, value) => {
    try {
      const { image } = decodeAsepriteSheet(good.with(at, value), "a.ase");
      return image.rgba.length === image.width * image.height * 4;
    } catch (thrown) {
      return thrown instanceof UserError && thrown.message.includes("a.ase");
    }
  };
  fc.assert(fc.property(fc.nat(good.length - 1), fc.nat(255), survives), { seed: 1, numRuns: 1000 });
});

test("an atlas holds each frame's visible pixels and little else", () => {
  const padded = (mark) => pngOf(["........", `...${mark}${mark}...`, `...${mark}${mark}...`, "........"]);
  const files = Object.fromEntries([2, 3, 4, 5].map((mark) => [`art/${mark}.png`, padded(mark)]));
  const [{ image, frames }] = cartridgeOf("", { manifest: { colors: COLORS, spritesheets: ["art/"] }, files }).sheets;
  expect([...rowsOf(image).join("")].sort().join("")).toBe("2222333344445555");
  expect(frames?.prefix).toBe("art");
  expect(frames?.frames[0]).toMatchObject({ name: "2", width: 2, offsetX: 3, offsetY: 1, fullWidth: 8 });
});

test("an atlas without pictures, or with a broken one, is an error that names it", () => {
  const manifest = { spritesheets: ["art"] };
  expect(() => cartridgeOf("", { manifest, files: { "art/a.txt": "" } })).toThrow(/folder art, .* has no PNG/);
  expect(() => cartridgeOf("", { manifest, files: { "art/a.png": "x" } })).toThrow("art/a.png is not a PNG image.");
});
