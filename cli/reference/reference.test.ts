import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { toLuaString } from "../../engine/lua/strings.ts";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { BareLua } from "../../tooling/testing/lua.ts";
import { installedPath } from "../installation.ts";
import { catalogue, pathOf } from "./catalogue.ts";
import { referencePages } from "./pages.ts";
import { editorStubs } from "./stubs.ts";

const sections = catalogue();
const pages = referencePages(sections);
const stubs = editorStubs();

describe("the reference is up to date (npm run docs rewrites it)", () => {
  test.each([...pages])("%s", async (file, text) => {
    await expect(text).toMatchFileSnapshot(installedPath(`docs/api/${file}`));
  });

  test("no page is left over", () => {
    expect(readdirSync(installedPath("docs/api")).filter((file) => !pages.has(file))).toEqual([]);
  });
});

describe("every example runs as a game", () => {
  const blank = cartridgeOf("");

  test.each(sections)("$name", ({ name, members, handles }) => {
    const signatures = [
      ...members.filter((member) => member.kind !== "constant"),
      ...handles.flatMap((handle) => handle.methods),
    ];
    // One console for a library, since making one takes far longer than an example does.
    const game = new TestGame(blank).tick();
    const failures = signatures.flatMap((signature) => {
      const source = toLuaString(`${signature.example}\nconsole.log("finished")`);
      game.log.length = game.errors.length = 0;
      game.console.reload({ ...blank, sources: new Map([["game.lua", source]]) });
      game.tick(3);
      const shown = signature.example.includes(signature.name) && game.log.includes("finished");
      const problem = game.error ?? (shown ? undefined : "it does not show the function");
      return problem ? [`${name} ${signature.name}: ${problem}`] : [];
    });
    expect(failures).toEqual([]);
  });
});

test("every library and member is described, once", () => {
  const described = sections.flatMap((section) => [section, ...section.members, ...section.handles]);
  expect(described.filter(({ doc }) => !doc).map(({ name }) => name)).toEqual([]);
  const paths = sections.flatMap(({ name, members }) => members.map((member) => pathOf(name, member.name)));
  expect(paths.filter((path, at) => paths.indexOf(path) !== at)).toEqual([]);
});

describe("the editor stubs", () => {
  test("are Lua that defines every function", () => {
    const paths = sections.flatMap(({ name, members }) =>
      members.filter(({ kind }) => kind !== "constant").map((member) => pathOf(name, member.name)),
    );
    const checks = paths.map((path) => `if not ${path} then log(${JSON.stringify(path)}) end`);
    const program = `local log, _ENV = console.log, {}\n${stubs}\n${checks.join("\n")}`;
    expect(new BareLua().run(program)).toEqual([]);
  });

  test("annotate parameters, results and handles", () => {
    expect(stubs).toContain(
      "---@param text string\n---@param pattern string\n---@param start? number\n---@param plain? boolean\n---@return integer?\n---@return integer?\n---@return any ...\nstring.find = function(text, pattern, start, plain) end",
    );
    expect(stubs).toContain("---@return { x: number, y: number }\nvec2.add =");
    expect(stubs).toContain("---@class Rng\nlocal Rng = {}");
    expect(stubs).toContain('keys["0"] = nil');
    expect(stubs).toContain("ws = floppy");
  });
});
