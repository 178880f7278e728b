import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as opentype from "opentype.js/dist/opentype.mjs";
import { describe, expect, test, vi } from "vitest";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { loadFolder } from "../../tooling/testing/game.ts";
import { COLORS, pngOf } from "../../tooling/testing/pictures.ts";
import { decodePng } from "../pack/image/png.ts";
import { pack } from "../pack/pack.ts";
import { runProgram } from "../program.ts";

const MANIFEST = `\uFEFF{\r\n\t"author": "me", // unknown\r\n\t"colors": ${JSON.stringify(COLORS)},\r\n\t"scripts": ["game.lua", "menu.lua"]\r\n}\r\n`;

const game = (files = {}) => writeFolder({ "_tiny.json": MANIFEST, "game.lua": "", "menu.lua": "", ...files });
const manifestOf = (folder) => readFileSync(join(folder, "_tiny.json"), "utf8");

async function mote(...words) {
  const [log, error] = ["log", "error"].map((name) => vi.spyOn(console, name).mockImplementation(() => {}));
  try {
    await runProgram(words);
    return { out: log.mock.calls.join("\n"), error: error.mock.calls.join("\n"), status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

describe("add", () => {
  test("files go by their extension, once, and the rest of the manifest stays", async () => {
    const folder = game({ "art/a.png": pngOf(["2"]) });
    const { out } = await mote(
      "add",
      "-d",
      folder,
      "art\\a.png",
      join(folder, "art/a.png"),
      "./menu.lua",
      "x.doc",
      "a.sfx",
      "b.sfx",
    );
    expect(out).toMatch(/a\.png is in "spritesheets" already\.\nmenu\.lua is in "scripts" already\.\nSkipped x\.doc/);
    const added = '"menu.lua"],\r\n\t"spritesheets": [\r\n\t\t"art/a.png"\r\n\t],\r\n\t"sound": "b.sfx"';
    expect(manifestOf(folder)).toBe(MANIFEST.replace('"menu.lua"]', added));
  });

  test("a game without a manifest keeps its entry script first", async () => {
    const folder = writeFolder({ "main.lua": "", "end.lua": "", "boot.lua": "" });
    await mote("add", "-d", folder, "end.lua");
    await mote("add", "-d", folder, "--boot", "boot.lua");
    expect(JSON.parse(manifestOf(folder))).toEqual({ scripts: ["main.lua", "end.lua"], bootScript: "boot.lua" });
  });

  test.each([
    [["new.lua", "../x.lua"], "../x.lua is outside the game's folder."],
    [["Menu.lua"], "Menu.lua differs in letter case from the file menu.lua."],
    [["notes.xyz"], "Nothing was added."],
    [["menu.lua"], 'menu.lua is in "scripts" already.\nNothing was added.'],
    [["--boot", "a.png"], "--boot takes exactly one .lua file."],
    [["a.ttf"], "a.ttf is a font: add it with --font."],
    [["--font", "solid.png"], "Give the characters of solid.png in reading order with --chars."],
    [["--font", "solid.png", "--chars", "AB"], "solid.png does not hold 2 characters in any grid"],
    [["--font", "bad.ttf"], "Cannot read bad.ttf as a font"],
  ])("%j is refused, and changes nothing", async (words, message) => {
    const folder = game({ "solid.png": pngOf(["5555"]), "bad.ttf": "not a font" });
    expect(await mote("add", "-d", folder, ...words)).toMatchObject({
      status: 1,
      error: expect.stringContaining(message),
    });
    expect(manifestOf(folder)).toBe(MANIFEST);
  });

  test.each([
    [
      ["55.55.55.", "55.55.55.", ".........", "55....55.", "55....55.", "........."],
      [],
      { width: 3, height: 3, characters: ["ABC", "D é"] },
    ],
    [["..........", "....55.55.", "....55.55."], ["--chars", "AB"], { x: 4, width: 3, height: 3, characters: ["AB"] }],
    [["5555", "5555"], ["--chars", "A❤️", "--size", "2"], { width: 2, height: 2, characters: ["A❤️"] }],
  ])("an image font's grid is found: %#", async (rows, words, bank) => {
    const folder = game({ "small.png": pngOf(rows) });
    await mote("add", "-d", folder, "--font", "small.png", "--chars", "ABCD é", ...words);
    expect(pack(folder).cartridge.fonts).toMatchObject([{ name: "small", banks: [{ x: 0, y: 0, ...bank }] }]);
  });

  test("an outline font is drawn pixel for pixel at its own size", async () => {
    const glyph = (name, advanceWidth, corners) => {
      const path = new opentype.Path();
      for (const [at, [x, y]] of corners.entries()) path[at === 0 ? "moveTo" : "lineTo"](x * 250, y * 250);
      return new opentype.Glyph({
        name,
        unicode: name.length === 1 ? name.charCodeAt(0) : undefined,
        advanceWidth,
        path,
      });
    };
    const ell = glyph("L", 1000, [
      [0, 0],
      [3, 0],
      [3, 1],
      [1, 1],
      [1, 4],
      [0, 4],
    ]);
    const glyphs = [glyph(".notdef", 500, []), glyph(" ", 750, []), ell];
    const font = new opentype.Font({
      familyName: "T",
      styleName: "R",
      unitsPerEm: 1000,
      ascender: 1000,
      descender: 0,
      glyphs,
    });
    const folder = game({ "t.otf": new Uint8Array(font.toArrayBuffer()) });
    const { out } = await mote("add", "-d", folder, "--font=title", "--size", "4", "--chars", "LX", "t.otf");
    expect(out).toContain("t.otf has no glyph for: X");
    const [{ image, ...packed }] = pack(folder).cartridge.fonts;
    expect(packed).toMatchObject({ name: "title", spaceWidth: 3, banks: [{ width: 4, height: 4, characters: ["L"] }] });
    expect(image.pixels.join("").match(/..../g)).toEqual(["5000", "5000", "5000", "5550"]);
    const again = await mote("add", "-d", folder, "--font=title", "--size", "8", "--chars", "L", "t.otf");
    expect(again).toMatchObject({ status: 1, error: expect.stringContaining("title.png exists already") });
  });
});

test("resources lists files, and deletes only their entries", async () => {
  const folder = game({ "f.png": pngOf(["5"]) });
  await mote("add", "-d", folder, "--font=tiny", "--chars", "A", "f.png");
  await mote("add", "-d", folder, "gone.png");
  expect((await mote("resources", "-d", folder)).out).toMatch(
    /1 {2}menu\.lua\n.*\n.*gone\.png \(not found\)\nfonts\n.*tiny: f\.png/,
  );
  const { out, status } = await mote(
    "resources",
    "-d",
    folder,
    "--delete",
    "menu.lua",
    "--delete",
    "tiny",
    "gone.png",
    "nope",
  );
  expect([status, out.includes("nope is not listed")]).toEqual([0, true]);
  expect(pack(folder).settings).toMatchObject({ scripts: ["game.lua"], fonts: [], spritesheets: [] });
  expect(existsSync(join(folder, "menu.lua"))).toBe(true);
});

test("update changes all the settings or none", async () => {
  const folder = game();
  expect((await mote("update", "-d", folder, "--zoom", "3", "--entry-point", "nope.lua")).status).toBe(1);
  expect(manifestOf(folder)).toBe(MANIFEST);
  const { out } = await mote(
    "update",
    "-d",
    folder,
    "--zoom",
    "3",
    "--entry-point",
    "menu.lua",
    "--show-cursor",
    "--hide-cursor",
  );
  expect(out).toMatch(/zoom +3/);
  expect(pack(folder).settings).toMatchObject({ zoom: 3, hideMouseCursor: true, scripts: ["menu.lua", "game.lua"] });
});

test("palette takes an image's colours, darkest first", async () => {
  const folder = game({ "a.png": pngOf(["3.23"]), "b.png": pngOf(["42"]), "palette.png": "mine" });
  expect((await mote("palette", "-d", folder, "--print", "a.png")).out).toBe("  1  #00FF00\n  2  #FF0000");
  expect(manifestOf(folder)).toBe(MANIFEST);
  await mote("palette", "-d", folder, "a.png");
  expect(pack(folder).settings.colors).toEqual(["#FF0000", "#00FF00"]);
  await mote("palette", "-d", folder, "--append", "b.png", "--palette");
  expect(pack(folder).settings.colors).toEqual(["#FF0000", "#00FF00", "#0000FF"]);
  const chart = decodePng(readFileSync(join(folder, "palette1.png")), "");
  expect([chart.width, chart.height, chart.rgba[3], ...chart.rgba.slice(-4)]).toEqual([64, 64, 0, 0, 0, 255, 255]);
});

test("a replaced palette prints old and new numbers, and one that is appended to has none to print", async () => {
  const folder = writeFolder({
    "_tiny.json": '{ "colors": ["#000000", "#ff0000", "#00ff00", "#0000f0"] }',
    "new.hex": "000000\n0000ff\n00ff00\nff0000\n",
    "more.hex": "ffffff\nFF0000\n111111",
    "game.lua": "",
  });
  const { out } = await mote("palette", "-d", folder, "new.hex");
  expect(out.split("(old -> new):\n")[1]).toBe(
    "  2 -> 4    #ff0000\n  4 -> 2    #0000f0 is gone; the nearest is #0000FF",
  );
  expect((await mote("palette", "-d", folder, "--append", "more.hex")).out).not.toContain("->");
  expect(pack(folder).settings.colors.join(" ")).toBe("#000000 #0000FF #00FF00 #FF0000 #FFFFFF #111111");
});

describe("create", () => {
  test("a new game plays, and has its own name, id and editor stubs", async () => {
    const parent = writeFolder({});
    const [first, second] = ["Mon jeu é", "b"].map((name) => join(parent, name));
    await mote("create", first, "--yes");
    await mote("create", second);
    expect(readdirSync(first)).toEqual(
      expect.arrayContaining([".luarc.json", "_tiny.stub.lua", "icon.png", "palette.png"]),
    );
    expect(pack(first)).toMatchObject({ warnings: [], settings: { name: "Mon jeu é", sound: "default-sound.sfx" } });
    expect(pack(first).settings.id).not.toBe(pack(second).settings.id);
    expect(new Set((await loadFolder(first)).press("space").play(30).pixels).size).toBeGreaterThan(5);
  });

  test("Tiny's flags are all recorded", async () => {
    const folder = writeFolder({ "a.png": pngOf(["5"]) });
    const flags =
      "--game-resolution 160x144 --game-script src/go.lua --sprite-size 8x4 --zoom 4 --hide-mouse-cursor yes";
    await mote(
      "create",
      folder,
      "--game-name",
      'A "b"',
      ...`${flags} --boot-script boot.lua --spritesheets a.png,b.png --palette 3`.split(" "),
    );
    const { settings, cartridge } = pack(folder);
    expect(settings).toMatchObject({
      name: 'A "b"',
      resolution: { width: 160, height: 144 },
      sprites: { width: 8, height: 4 },
      zoom: 4,
      hideMouseCursor: true,
      colors: ["#081820", "#346856", "#88C070", "#E0F8D0"],
    });
    expect(cartridge.sheets.map(({ name, image }) => [name, image.width])).toEqual([
      ["a.png", 1],
      ["b.png", 64],
    ]);
    expect((await loadFolder(folder)).play(5).console.script).toBe("src/go.lua");
  });

  test.each(["_tiny.json", "main.lua", "default-sound.sfx"])("a folder with %s is left alone", async (file) => {
    const folder = writeFolder({ [file]: "mine" });
    expect(await mote("create", folder, "--yes")).toMatchObject({
      status: 1,
      error: expect.stringContaining(`${file} exists already`),
    });
    expect(readdirSync(folder)).toEqual([file]);
  });
});
