import { readFileSync } from "node:fs";
import { join } from "node:path";
import opentype from "opentype.js";
import { expect, test } from "vitest";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { loadFolder } from "../../../tooling/testing/game.ts";
import { addFontFile } from "../../authoring/font/add.ts";
import { editManifest } from "../../authoring/manifest-editor.ts";

/** The last row of each stands on the baseline, and each is followed by a column of space. */
const PICTURES = {
  H: ["#.#", "###", "#.#"],
  i: ["#", ".", "#"],
  É: [".#", "..", "##", "#.", "##"],
  日: ["###", "#.#", "###"],
};
const SIZE = 4;

function otf() {
  const unit = 1000 / SIZE;
  const glyphs = Object.entries({ ".notdef": [""], " ": ["."], ...PICTURES }).map(([name, rows], index) => {
    const path = new opentype.Path();
    for (const [y, row] of rows.toReversed().entries()) {
      for (const { index: x } of row.matchAll(/#/g)) {
        path.moveTo(x * unit, y * unit);
        path.lineTo((x + 1) * unit, y * unit);
        path.lineTo((x + 1) * unit, (y + 1) * unit);
        path.lineTo(x * unit, (y + 1) * unit);
        path.close();
      }
    }
    const advanceWidth = (rows[0].length + 1) * unit;
    return new opentype.Glyph({
      name: `g${index}`,
      unicode: index ? name.codePointAt(0) : undefined,
      advanceWidth,
      path,
    });
  });
  const names = { familyName: "T", styleName: "R" };
  return new Uint8Array(
    new opentype.Font({ ...names, unitsPerEm: 1000, ascender: 1000, descender: 0, glyphs }).toArrayBuffer(),
  );
}

function bdf() {
  const entries = Object.entries({ " ": ["."], ...PICTURES }).flatMap(([character, rows]) => [
    `STARTCHAR x\nENCODING ${character.codePointAt(0)}\nDWIDTH ${rows[0].length + 1} 0`,
    `BBX ${rows[0].length} ${rows.length} 0 0\nBITMAP`,
    ...rows.map((row) =>
      Number.parseInt(row.padEnd(8, ".").replaceAll("#", "1").replaceAll(".", "0"), 2).toString(16).padStart(2, "0"),
    ),
    "ENDCHAR",
  ]);
  return ["STARTFONT 2.1", `SIZE ${SIZE} 72 72`, ...entries, "ENDFONT"].join("\n").replaceAll("\n", "\r\n");
}

const FILES = { "f.otf": otf(), "f.bdf": bdf() };
const sized = (height) => ({ size: { width: height, height } });

async function add(file, request, files) {
  const folder = writeFolder({
    "_tiny.json": '{"resolution": {"width": 24, "height": 12}}',
    "game.lua": "",
    ...FILES,
    ...files,
  });
  await editManifest(folder, async (editor) => addFontFile(editor, file, request));
  return folder;
}

async function rowsOf(folder, text) {
  writeFolder({ "game.lua": `gfx.cls(0) text.font("f") text.print("${text}", 0, 3, 1)` }, folder);
  const game = (await loadFolder(folder)).play();
  const rows = game.pixels.join("").replaceAll("1", "#").replaceAll("0", ".").match(/.{24}/g);
  return rows
    .map((row) => row.replace(/\.+$/, ""))
    .join("\n")
    .trim()
    .split("\n");
}

test.each(Object.keys(FILES))("%s is proportional, and an accent does not shrink it", async (file) => {
  const folder = await add(file, { ...sized(SIZE), chars: "HiÉ" });
  expect(await rowsOf(folder, "HiiÉ H")).toEqual([
    ".........#",
    "",
    "#.#.#.#.##...#.#",
    "###.....#....###",
    "#.#.#.#.##...#.#",
  ]);
});

test.each(Object.keys(FILES))(
  "%s gains the characters that the game's text comes to use, on one baseline",
  async (file) => {
    const folder = await add(file, sized(SIZE));
    expect(await rowsOf(folder, "H日É")).toEqual([".........#", "", "#.#.###.##", "###.#.#.#", "#.#.###.##"]);
  },
);

test("a font from elsewhere is kept in the game", async () => {
  const folder = await add(join(writeFolder({ "far.bdf": bdf() }), "far.bdf"), { name: "f" });
  expect(readFileSync(join(folder, "far.bdf"), "utf8")).toBe(bdf());
  expect(await rowsOf(folder, "日")).toEqual(PICTURES.日);
});

test("a bitmap can be doubled", async () => {
  expect(await rowsOf(await add("f.bdf", sized(2 * SIZE)), "i")).toEqual(["##", "##", "", "", "##", "##"]);
});

test.each([
  [bdf(), 6, "f.bdf is a bitmap of size 4, so its size can be 4, 8 and so on, but not 6."],
  [bdf().slice(0, -20), 4, "f.bdf is cut short"],
  [bdf().replace("BBX 3 3", "BBX 3 9"), 4, 'f.bdf is damaged, in the glyph for "H".'],
  ["hello", 4, "f.bdf is not a BDF font."],
])("a bad BDF is refused by name (%#)", async (text, size, message) => {
  await expect(add("f.bdf", sized(size), { "f.bdf": text })).rejects.toThrow(message);
});
