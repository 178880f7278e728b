import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { TIERS } from "../../tooling/testing/game.ts";
import { decodePng } from "../pack/image/png.ts";
import { runGameTests } from "./runner.ts";

const GAME = `hero = { x = 0, jumps = 0 } ctrl.menu({ "Quit" })
best, luck = floppy.get("best"), math.rnd(1000000)
function _update()
  if ctrl.pressing(keys.right) then hero.x = hero.x + 1 end
  if ctrl.pressed("south", 2) then hero.jumps = hero.jumps + 1 console.log("hop") end
  clicked = ctrl.touched(0) or clicked
  tilt, name, chosen = ctrl.stick(3), ctrl.edit(name or ""), ctrl.chosen()
  if doomed then error("doom") end
end
function _draw() gfx.cls(1) gfx.pset(hero.x, 0, 8) end`;

async function mote(folder, options = {}) {
  const lines = [];
  const print = (line) => lines.push(line);
  const status = await runGameTests(folder, { vm: "compiled", ...options }, { log: print, error: print });
  return { status, text: lines.join("\n") };
}

const withTests = (tests) => writeFolder({ "game.lua": GAME, "tests/game_test.lua": tests });

describe.each(TIERS)("on the %s tier", (vm) => {
  it("drives a new game for each test", async () => {
    const folder = withTests(`
      test("walks", function() hold("right", 10) wait(3) expect(game.hero, { x = 10, jumps = 0 }) end)
      test("starts afresh", function() expect(game.hero.x, 0) expect(game.tiny.frame, 1) expect(hero, nil) end)
      test("waits", function() press(keys.right) wait_until(function() return game.hero.x == 25 end) expect(game.tiny.frame, 26) end)
      test("pads", function() tap("south", 2) tap("south", 2) stick(0.25, 0, 3) wait() expect(logs(), { "hop", "hop" }) expect(game.tilt.x, 0.3, 0.06) end)
      test("clicks", function() click(3, 4) expect(game.clicked, { x = 3, y = 4 }) end)
      test("types and chooses", function() type_text("Zoëy\\b") choose("Quit") expect({ game.name, game.chosen }, { "Zoë", "Quit" }) end)
      test("saves", { saves = { best = { 9 } } }, function() expect(game.best, { 9 }) end)`);
    expect(await mote(folder, { vm })).toEqual({
      status: 0,
      text: expect.stringMatching(/^ok +tests\/game_test.lua: walks\n[\s\S]*\n7 passed, 0 failed$/),
    });
  });

  it("lets a test change a game that has a _draw(alpha)", async () => {
    const folder = writeFolder({
      "game.lua": "function _draw(alpha) end",
      "game_test.lua": `test("two", function() game.ctrl.players(2) wait() expect(game.ctrl.players(), 2) end)`,
    });
    expect(await mote(folder, { vm })).toEqual({ status: 0, text: expect.stringContaining("1 passed") });
  });

  it.each([
    ["expect(game.hero, { x = 1, jumps = 0 })", "tests/game_test.lua:2: expected 1 at .x, got 0"],
    ["expect(game.hero, { x = 0 })", "tests/game_test.lua:2: expected nil at .jumps, got 0"],
    ['assert(false, "mine")', "tests/game_test.lua:2: mine"],
    ['choose("Exit")', 'tests/game_test.lua:2: the pause menu has no item "Exit"; it has "Quit"'],
    ['tap("spaec")', "tests/game_test.lua:2: control: a name in `keys`"],
    ["wait_until(function() end, 5)", "tests/game_test.lua:2: still not true after 5 ticks"],
    ['wait_until(function() end, 5, "it lands")', "tests/game_test.lua:2: it lands: still not true after 5 ticks"],
    ['wait_until(function() end, "it lands")', "tests/game_test.lua:2: it lands: still not true after 600 ticks"],
    ['expect_screen("../up")', "tests/game_test.lua:2: the screen's name"],
    ["game.doomed = true wait(1)", "game.lua:8: doom"],
    ["if then", "tests/game_test.lua:2:"],
  ])("fails at the line of %s", async (line, message) => {
    const { status, text } = await mote(withTests(`test("bad", function()\n${line}\nend)`), { vm });
    expect(text).toContain(`      ${message}`);
    expect(text).not.toContain("[mote test]");
    expect(status).toBe(1);
  });
});

it("gives a test its seed, and runs only what the filter names", async () => {
  const folder = withTests(
    'for seed = 1, 2 do test("seed " .. seed, { seed = seed }, function() error(game.luck) end) end',
  );
  const [first, second] = await Promise.all(
    ["seed 1", "seed 2"].map(async (filter) => (await mote(folder, { filter })).text),
  );
  expect(first).toContain("0 passed, 1 failed");
  expect(first.split("\n")[1]).not.toBe(second.split("\n")[1]);
});

it("stores a screen with --update, then compares with it and draws the difference", async () => {
  const testing = (ticks) => `test("looks", function() hold("right", ${ticks}) expect_screen("walked") end)`;
  const folder = withTests(testing(2));
  const picture = (ending) => join(folder, "tests/screens/game_test", `walked${ending}`);
  expect(await mote(folder)).toEqual({ status: 1, text: expect.stringMatching(/no stored picture .*--update/) });
  expect([
    (await mote(folder, { update: true })).status,
    (await mote(folder)).status,
    existsSync(picture(".actual.png")),
  ]).toEqual([0, 0, false]);

  const stored = readFileSync(picture(".png"));
  writeFolder({ "tests/game_test.lua": testing(3) }, folder);
  expect(await mote(folder)).toEqual({ status: 1, text: expect.stringContaining("game_test.lua:1: 2 pixels differ") });
  const { rgba } = decodePng(readFileSync(picture(".diff.png")), "diff");
  expect([1, 2, 3, 4].map((x) => rgba[x * 4] === 255)).toEqual([false, true, true, false]);
  expect(readFileSync(picture(".png"))).toEqual(stored);
});

it("does not pass where nothing was tested", async () => {
  await expect(mote(writeFolder({ "game.lua": GAME }))).rejects.toThrow(/There is no test in/);
  await expect(mote(withTests('test("a", function() end)'), { filter: "zzz" })).rejects.toThrow(/contains "zzz"/);
  expect((await mote(withTests(""))).status).toBe(1);
});

it.each([
  ["tiny.frame == 30", "expect(game.tiny.frame, 1)"],
  ["ctrl.pressed(keys.space)", 'expect(game.hero, nil) tap("space")'],
])("a test starts after a boot script that leaves by itself, or else in it: %s", async (condition, opening) => {
  const folder = writeFolder({
    "_tiny.json": '{ "bootScript": "boot.lua" }',
    "boot.lua": `function _update() if ${condition} then tiny.exit(0) end end`,
    "game.lua": GAME,
    "game_test.lua": `test("starts", function() ${opening} expect(game.hero.x, 0) end)`,
  });
  expect((await mote(folder)).text).toMatch(/1 passed, 0 failed$/);
});

it("passes and fails the same tests with --rollback", async () => {
  const folder = withTests(`
    test("walks", function() hold("right", 10) wait(3) expect(game.hero.x, 10) end)
    test("pokes", function() wait(4) game.hero.x = 7 hold("right", 5) expect(game.hero.x, 12) end)
    test("is wrong", function() hold("right", 4) expect(game.hero.x, 5) end)`);
  const [plain, rolled] = [await mote(folder), await mote(folder, { rollback: 3 })];
  const timeless = ({ status, text }) => [status, text.replace(/[\d.]+ m?s\b/g, "")];
  expect(timeless(rolled)).toEqual(timeless(plain));
  expect(plain.text).toMatch(/2 passed/);
});
