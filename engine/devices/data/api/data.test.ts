import { describe, expect, test } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { codeSwapper } from "../../../lua/reload/swapper.ts";

const listing = (files) => ({ files, manifest: { data: Object.keys(files) } });

describe.each(TIERS)("%s", (tier) => {
  const logOf = (source, options) => runGame(source, { ...options, tier }).log;

  test("JSON, CSV and text arrive as tables and strings", () => {
    const files = {
      "a.json": '{ "clé": ["é", 1.5, null, true], "__proto__": 2, "1": "\\u00e9" }',
      "b.csv": "id,hp\nbat,3\n",
      "été.txt": "one\r\ntwo\r\n",
    };
    const source = `local a, b = data.load("a.json"), data.load("b.csv")
      local list = a["clé"]
      console.log(list[1], list[2], list[3], list[4], a.__proto__, a["1"] == "é", #b, b[1].id, b[1].hp + 1)
      console.log(data.load("été.txt") == "one\\ntwo")`;
    expect(logOf(source, listing(files))).toEqual(["é 1.5 nil true 2 true 1 bat 4", "true"]);
  });

  test("each call gives tables of its own", () => {
    const source = 'data.load("a.json").hero.hp = 0 console.log(data.load("a.json").hero.hp)';
    expect(logOf(source, listing({ "a.json": '{"hero":{"hp":3}}' }))).toEqual(["3"]);
  });

  test("a folder gives its data files, which a game can list", () => {
    const files = { "text/fr.json": "1", "text/en.json": "2", "text/book.xlsx": "", "credits.md": "me" };
    const source = 'console.log(table.concat(data.list(), " "), #data.list("text/"))';
    expect(logOf(source, { files, manifest: { data: ["text", "./credits.md"] } })).toEqual([
      "text/en.json text/fr.json credits.md 2",
    ]);
  });

  test("a file that is not listed is an error that offers the nearest", () => {
    expect(() => logOf('data.load("item.json")', listing({ "items.json": "1" }))).toThrow(
      /game.lua:1: .*'item.json' is not in "data" in _tiny.json; did you mean 'items.json'/,
    );
  });

  test("a game may have a global of its own named data", () => {
    expect(logOf("data = { 7 } console.log(data[1])", {})).toEqual(["7"]);
  });
});

describe("saving a data file", () => {
  function afterSave(source, before, after, host = { codeSwapper }) {
    const game = loadGame(source, { ...listing(before), ...host }).play(2);
    game.console.reload(cartridgeOf(source, listing({ ...before, ...after })));
    return game.play().log.at(-1);
  }

  test("changes what the top level loaded and worked out, and keeps the rest of the game", () => {
    const source = `local story, rules, n = data.load("a.txt"), data.load("a.json"), 0
      local dash = rules.speed * 2
      function _update() n, rules.hp = n + 1, rules.hp - 1 console.log(story, rules.speed, dash, rules.hp, n) end`;
    const before = { "a.txt": "old", "a.json": '{"speed":1,"hp":9}' };
    expect(afterSave(source, before, { "a.txt": "new", "a.json": '{"speed":4,"hp":9}' })).toBe("new 4 8 6 3");
  });

  test("changes a table that _init loaded, in place", () => {
    const source = `function _init() rows = data.load("a.csv") bat = rows[1] end
      function _update() bat.hp = bat.hp - 1 console.log(#rows, bat.hp, bat.speed, rows[#rows].hp) end`;
    const before = { "a.csv": "hp,speed\n9,1" };
    expect(afterSave(source, before, { "a.csv": "hp,speed\n9,2" })).toBe("1 6 2 6");
    expect(afterSave(source, before, { "a.csv": "hp,speed\n9,1\n5,1" })).toBe("2 6 1 5");
  });

  test("starts the script again where code cannot be swapped, and only if the file has changed", () => {
    const source = 'local story, n = data.load("a.txt"), 0 function _update() n = n + 1 console.log(story, n) end';
    expect(afterSave(source, { "a.txt": "old" }, { "a.txt": "new" }, { tier: "fengari" })).toBe("new 1");
    expect(afterSave(source, { "a.txt": "old" }, {}, { tier: "fengari" })).toBe("old 3");
  });
});
