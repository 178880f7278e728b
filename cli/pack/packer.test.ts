import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { level, tile, tileLayer } from "../../tooling/testing/ldtk.ts";
import { COLORS, pngOf } from "../../tooling/testing/pictures.ts";
import { UserError } from "../user-error.ts";
import { encodeCartridge } from "./encode.ts";
import { Packer } from "./packer.ts";

const game = (manifest, files = {}) =>
  writeFolder({
    "_tiny.json": typeof manifest === "string" ? manifest : JSON.stringify(manifest),
    "game.lua": "",
    ...files,
  });
const pack = (folder) => new Packer(folder).pack();

async function refusal(folder) {
  const error = await pack(folder).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

const WHOLE = {
  name: "Zoé",
  colors: COLORS,
  scripts: ["game.lua"],
  spritesheets: ["my art/héros.png"],
  levels: ["w.ldtk"],
};
const WHOLE_FILES = {
  "game.lua": 'x = [[\né]]\nprint("é")\n',
  "my art/héros.png": pngOf(["2.", "34"]),
  "tiles.png": pngOf(["5"]),
  "w.ldtk": JSON.stringify({ levels: [level("A", [tileLayer("T", 1, [tile(0, 0)])])] }),
};

describe("the manifest", () => {
  test.each(["game.lua", "main.lua"])("a folder with only %s is a game", async (script) => {
    const folder = writeFolder({ [script]: "" });
    expect((await pack(folder)).cartridge.manifest).toMatchObject({
      name: basename(folder),
      id: basename(folder),
      scripts: [script],
      resolution: { width: 256, height: 256 },
      sprites: { width: 16, height: 16 },
      zoom: 2,
    });
  });

  test("the id is the name, null is the default, and unknown keys are ignored", async () => {
    const { settings } = await pack(game({ name: "Pong", sound: null, zoom: null, author: "me" }, { "icon.png": "" }));
    expect(settings).toMatchObject({ id: "Pong", zoom: 2, icon: "icon.png" });
  });

  test.each([
    ["", "_tiny.json is empty."],
    ["[]", "_tiny.json must be an object, not a list of 0."],
    ['{\n"zoom": 2\n"name": "x"}', "_tiny.json:3: this is not valid JSON (comma expected)."],
    ['{"scripts": ["game.lua"', "_tiny.json:1: this is not valid JSON (it ends too soon)."],
    [{ version: "V2" }, '_tiny.json: "version" must be "V1", not "V2".'],
    [{ zoom: 0 }, '_tiny.json: "zoom" must be at least 1, not 0.'],
    [
      { resolution: { width: 2049, height: 1 } },
      '_tiny.json: "resolution.width" must be a whole number from 1 to 2048, not 2049.',
    ],
    [{ sprites: { width: 8 } }, '_tiny.json: "sprites.height" is missing; it must be a whole number from 1 to 8192.'],
    [{ colors: ["#000000", "red"] }, '_tiny.json: "colors[1]" must be a colour such as "#ff8800", not "red".'],
    [{ colors: Array(256).fill("#000000") }, '_tiny.json: "colors" must be at most 255 entries, not a list of 256.'],
    [{ scripts: "game.lua" }, '_tiny.json: "scripts" must be a list, not "game.lua".'],
    [{ effects: { crt: 2 } }, '_tiny.json: "effects.crt" must be true, false or a number from 0 to 1, not 2.'],
    [{ scripts: ["game.lua", "menu.lua"] }, 'menu.lua, named by "scripts[1]" in _tiny.json, does not exist.'],
    [
      { bootScript: "Game.lua" },
      'Game.lua, named by "bootScript" in _tiny.json, differs in letter case from the file game.lua.',
    ],
    [
      { scripts: ["a/../../x.lua"] },
      `a/../../x.lua, named by "scripts[0]" in _tiny.json, is outside the game's folder.`,
    ],
    [
      { scripts: ["C:\\x.lua"] },
      `C:/x.lua, named by "scripts[0]" in _tiny.json, must be a path relative to the game's folder.`,
    ],
    [{ scripts: ["."] }, '., named by "scripts[0]" in _tiny.json, is not a file.'],
    [{ spritesheets: ["game.lua"] }, "game.lua is not a PNG image."],
  ])("%j is refused in a sentence", async (manifest, message) => {
    expect(await refusal(game(manifest))).toBe(message);
  });

  test("an empty folder says how to make a game", async () => {
    expect(await refusal(writeFolder({}))).toMatch(/^There is no game in .*"mote create" makes one\.$/);
  });
});

describe("files", () => {
  test("sheets that together pass the limit are refused from their headers", async () => {
    const largest = Buffer.from(pngOf(["2"]));
    largest.write("0000200000002000", 16, "hex");
    const spritesheets = ["a.png", "b.png", "c.png", "d.png"];
    const folder = game({ spritesheets }, Object.fromEntries(spritesheets.map((name) => [name, largest])));
    await expect(new Packer(folder).pack()).rejects.toThrow(/^With d.png, .* larger than the limit of 200 MB/);
  });

  test("JSON that nests without end is refused by name", async () => {
    await expect(new Packer(game("[".repeat(100_000))).pack()).rejects.toThrow("_tiny.json is nested too deeply");
  });

  test("files as Windows and macOS save them give the same bytes", async () => {
    const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const manifest = JSON.stringify(WHOLE, null, 2).replace("art/", "art\\\\").replace(/\n}$/, ", // the end\n}");
    const { "my art/héros.png": hero, ...others } = WHOLE_FILES;
    const saved = game(windows(manifest), {
      ...others,
      ["my art/héros.png".normalize("NFD")]: hero,
      "game.lua": windows(others["game.lua"]),
      "w.ldtk": windows(others["w.ldtk"]),
    });
    const bytes = async (folder) => encodeCartridge((await pack(folder)).cartridge);
    expect(await bytes(saved)).toEqual(await bytes(game(WHOLE, WHOLE_FILES)));
  });

  test.each(["_tiny.json", "game.lua"])("%s in UTF-16 is named as such", async (path) => {
    const folder = game({}, { [path]: Buffer.from("\uFEFF{}", "utf16le") });
    expect(await refusal(folder)).toContain(`${path} is not UTF-8 text`);
  });

  test("a cartridge comes back from its bytes as it was", async () => {
    const { cartridge } = await pack(game(WHOLE, WHOLE_FILES));
    expect(decodeCartridge(encodeCartridge(cartridge))).toEqual(cartridge);
  });

  test("unlisted modules are packed; tests, stubs and hidden folders are not", async () => {
    const names = ["lib/a.lua", "a_test.lua", "_tiny.stub.lua", ".git/x.lua", "node_modules/x.lua", "notes.txt"];
    const { cartridge } = await pack(game({}, Object.fromEntries(names.map((name) => [name, ""]))));
    expect([...cartridge.sources.keys()]).toEqual(["game.lua", "lib/a.lua"]);
  });

  test("no link leads out of the folder, and a circle of links ends", async () => {
    const outside = writeFolder({ "other.lua": "" });
    const folder = game({});
    symlinkSync(outside, join(folder, "out"));
    symlinkSync(folder, join(folder, "again"));
    symlinkSync("game.lua", join(folder, "alias.lua"));
    symlinkSync("nothing", join(folder, "broken.lua"));
    expect([...(await pack(folder)).cartridge.sources.keys()]).toEqual(["game.lua", "alias.lua"]);
    writeFolder({ "_tiny.json": '{"scripts": ["out/other.lua"]}' }, folder);
    expect(await refusal(folder)).toContain("is outside the game's folder, through a link.");
  });

  test("colours outside the palette give one warning, on every build", async () => {
    const packer = new Packer(
      game({ colors: ["#ff0000", "#0000f0"], spritesheets: ["a.png", "a.png"] }, { "a.png": pngOf(["2.44"]) }),
    );
    const warning = "a.png has colours outside the palette, each drawn as the nearest one in it: #0000FF.";
    expect((await packer.pack()).warnings).toEqual([warning]);
    const { warnings, cartridge } = await packer.pack();
    expect([warnings, [...cartridge.sheets[0].image.pixels]]).toEqual([[warning], [1, 0, 2, 2]]);
  });
});

describe("packing again", () => {
  test.each([
    ["game.lua", "y = 1", ["sources"]],
    ["new.lua", "", ["sources"]],
    ["my art/héros.png", pngOf(["5.", "34"]), ["sheets"]],
    ["tiles.png", pngOf(["2"]), ["map"]],
    ["_tiny.json", JSON.stringify({ ...WHOLE, zoom: 3 }), ["manifest"]],
    ["_tiny.json", JSON.stringify({ ...WHOLE, colors: COLORS.toReversed() }), ["manifest", "sheets", "fonts", "map"]],
    ["notes.txt", "", []],
  ])("a change to %s converts only what depends on it: %#", async (path, content, fields) => {
    const folder = game(WHOLE, WHOLE_FILES);
    const packer = new Packer(folder);
    const before = (await packer.pack()).cartridge;
    writeFolder({ [path]: content }, folder);
    const after = (await packer.pack()).cartridge;
    expect(Object.keys(after).filter((field) => after[field] !== before[field])).toEqual(fields);
    expect(after.map.levels[0]).toBe(before.map.levels[0]);
    expect(encodeCartridge(after)).toEqual(encodeCartridge((await pack(folder)).cartridge));
  });

  test("a file that is deleted and restored is an error only meanwhile", async () => {
    const folder = game(WHOLE, WHOLE_FILES);
    const packer = new Packer(folder);
    const before = await packer.pack();
    const tiles = readFileSync(join(folder, "tiles.png"));
    rmSync(join(folder, "tiles.png"));
    await expect(packer.pack()).rejects.toThrow("tiles.png, named by w.ldtk, does not exist.");
    writeFolder({ "tiles.png": tiles }, folder);
    expect(await packer.pack()).toEqual(before);
  });
});
