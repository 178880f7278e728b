// Keeps the manual true, as far as a program can. The tutorial and the API reference have tests of their own.
import { existsSync, readdirSync } from "node:fs";
import { posix } from "node:path";
import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { installedPath } from "../cli/installation.ts";
import { catalogue } from "../cli/reference/catalogue.ts";
import { loadGame } from "../tooling/testing/game.ts";
import { entity, entityLayer, gridLayer, level } from "../tooling/testing/ldtk.ts";
import { codeBlocks, commandLines, prose, readPage } from "../tooling/testing/markdown.ts";

/** Their prose names functions that Mote lacks, on purpose. */
const ABOUT_THE_ABSENT = ["CHANGELOG.md", "docs/architecture.md", "docs/coming-from-tiny.md", "docs/lua.md"];
/** A block that opens with a file's name needs the rest of its game. */
const PART_OF_A_GAME = /^-- \S+\.lua/;
const LAYERS = [
  entityLayer("Things", [entity("Player", "player", 8, 0)]),
  gridLayer("Ground", 8, ["...", "...", "111"]),
];
const WITH_A_MAP = {
  manifest: { levels: ["world.ldtk"], data: ["items.csv"] },
  files: { "items.csv": "name,price\nSword,12", "world.ldtk": JSON.stringify({ levels: [level("Level", LAYERS)] }) },
};

const pagesIn = (folder) =>
  readdirSync(installedPath(folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);
const guides = ["README.md", "CHANGELOG.md", ...pagesIn("docs")];
const libraries = new Map(catalogue().map(({ name, members }) => [name, members.map((member) => member.name)]));
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const inlineCode = (page) => matches(prose(page), /`([^`]+)`/g);
const blocksOf = (page, ...languages) =>
  codeBlocks(page).flatMap(({ language, code }) => (languages.includes(language) ? [code] : []));

/** As GitHub makes them. */
function anchors(path) {
  return matches(prose(readPage(path)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(path) {
  const links = matches(prose(readPage(path)), /\]\(((?!https:)[^)]+)\)/g).map((link) => link.split("#"));
  return links.map(([file, anchor]) => ({ file: file ? posix.join(posix.dirname(path), file) : path, anchor }));
}

async function flagsOf(name) {
  const command = new Command();
  (await import(`../cli/commands/${name}.ts`)).default(command);
  return ["--help", ...command.options.flatMap(({ short, long }) => [short, long])];
}

test("the README lists every guide and every example game", () => {
  const games = readdirSync(installedPath("carts")).filter((name) => !name.includes("."));
  const linked = linksOf("README.md").map(({ file }) => file);
  const wanted = [...pagesIn("docs"), ...games.map((name) => `carts/${name}`)];
  expect(wanted.filter((path) => !linked.includes(path))).toEqual([]);
});

test("every picture is shown", () => {
  const linked = guides.flatMap(linksOf).map(({ file }) => file);
  const pictures = readdirSync(installedPath("docs/images")).map((name) => `docs/images/${name}`);
  expect(pictures.filter((path) => !linked.includes(path))).toEqual([]);
});

test("every link leads somewhere", () => {
  const isBroken = ({ file, anchor }) =>
    !existsSync(installedPath(file)) || (anchor && !anchors(file).includes(anchor));
  const links = [...guides, ...pagesIn("docs/api")].flatMap((from) => linksOf(from).map((link) => ({ from, ...link })));
  expect(links.filter(isBroken)).toEqual([]);
});

describe.each(guides)("%s", (path) => {
  const page = readPage(path);

  test("names only source files that exist", () => {
    const isSource = (code) => /^(engine|runtime-web|cli|carts|tooling)\/[\w./-]*$/.test(code);
    expect(inlineCode(page).filter((code) => isSource(code) && !existsSync(installedPath(code)))).toEqual([]);
  });

  test("names only library members that exist", () => {
    const code = [...(ABOUT_THE_ABSENT.includes(path) ? [] : inlineCode(page)), ...blocksOf(page, "lua")].join("\n");
    const unknown = [...code.matchAll(/(?<![\w./-])(\w+)\.(?!js\b)(\w+)/g)]
      .filter(([, library, member]) => libraries.get(library)?.includes(member) === false)
      .map(([name]) => name);
    expect(unknown).toEqual([]);
  });

  test("gives commands only flags that they have", async () => {
    const lines = [...inlineCode(page), ...blocksOf(page, "sh", "")].flatMap(commandLines);
    for (const [, name, ...words] of lines.filter(
      ([program, name]) => program === "mote" && /^[a-z]+$/.test(name ?? ""),
    )) {
      const flags = words.flatMap((word) => /^--?[a-z-]+/.exec(word) ?? []);
      expect(await flagsOf(name), `mote ${name}`).toEqual(expect.arrayContaining(flags));
    }
  });

  test("has Lua that runs", () => {
    for (const source of blocksOf(page, "lua")) {
      const game = loadGame(
        PART_OF_A_GAME.test(source) ? `local function unused()\n${source}\nend` : source,
        WITH_A_MAP,
      );
      expect(game.tick(3).press("space").tick(3).error, source).toBeUndefined();
    }
  });
});
