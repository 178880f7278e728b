import { describe, expect, test, vi } from "vitest";
import { loadGame, TIERS } from "../../tooling/testing/game.ts";
import { States } from "../console/states.ts";

const memoryLimit = 4 * 2 ** 20;
const FULL = "game.lua:3: not enough memory (the limit is 4 MB)";

/** The first tick that fails, if one of the next `most` does. */
function failingTick(game, most = 300) {
  for (let tick = 0; tick < most; tick++) if (game.tick().console.halted) return game.console.ticks;
  return undefined;
}

describe.each(TIERS)("on the %s tier", (tier) => {
  const start = (line) => loadGame(`local kept = {}\nfunction _update()\n${line}\nend`, { tier, memoryLimit });

  test.each([
    ["long strings", 'while true do kept[#kept + 1] = ("x"):rep(1e4):upper() end'],
    ["tables in a local", "local list = {} while true do list[#list + 1] = { x = 1.5, {} } end"],
    ["a linked list", "local head while true do head = { next = head } end"],
    ["closures", "local f while true do local g = f f = function() return g end end"],
    ["keys", 'for i = 1, math.huge do kept["key" .. i] = i end'],
    ["a grid", "local grid = {} for y = 1, 1e4 do grid[y] = {} for x = 1, 1e4 do grid[y][x] = x / 3 end end"],
    ["one growing string", 'local text = "" for i = 1, math.huge do text = text .. ("x"):rep(2e5) end'],
    ["coroutines", "while true do kept[#kept + 1] = coroutine.create(print) end"],
    ["meshes", "kept[#kept + 1] = mesh3d.sphere(1, 1, 48)"],
    ["colour tables", "for i = 1, 10 do kept[#kept + 1] = gfx.color_table(function() end) end"],
    ["a slow leak", "for i = 1, 300 do table.insert(kept, { name = tostring(i) }) end"],
    ["under pcall", 'while true do pcall(function() kept[#kept + 1] = ("x"):rep(1e4):upper() end) end'],
  ])("filling memory stops the game at its line: %s", (_, line) => {
    const game = start(line);
    expect(failingTick(game)).toBeDefined();
    expect(game.error).toBe(FULL);
  });

  test("garbage does not count", () => {
    const game = start('for i = 1, 500 do kept[i] = { ("x"):rep(1000) .. i } end');
    expect(failingTick(game, 40)).toBeUndefined();
  });

  test("meshes that were dropped do not count", () => {
    expect(failingTick(start("kept[1] = mesh3d.sphere(1, 1, 48)"), 60)).toBeUndefined();
  });

  test("a host whose own heap is nearly full stops the game", () => {
    const game = loadGame("\n\nwhile true do end", { tier, isOutOfMemory: () => true }).tick();
    expect(game.error).toBe("game.lua:3: not enough memory");
  });
});

test("a string that is held in many places counts once", () => {
  const source = `local text, kept = ("x"):rep(1e5), {}
    function _update() for i = 1, 1000 do kept[i] = { text } end end`;
  expect(failingTick(loadGame(source, { memoryLimit }), 100)).toBeUndefined();
});

test("far from the limit, a census is spread over many ticks", () => {
  const source = `local world = {}
    for i = 1, 5000 do world[i] = { x = i } end
    function _update() for i = 1, 200 do world[i].v = { x = 1 } end end`;
  const game = loadGame(source, { memoryLimit: 4 * memoryLimit }).play();
  const counted = vi.spyOn(game.console.lua, "addContents");
  const perTick = Array.from({ length: 600 }, () => {
    counted.mockClear();
    game.play();
    return counted.mock.calls.length;
  });
  expect(perTick.reduce((sum, count) => sum + count)).toBeGreaterThan(5000);
  expect(Math.max(...perTick)).toBeLessThan(1000);
});

describe("with saved states", () => {
  const source = `local kept = {}
    function _update()
      for i = 1, 10 do kept[#kept + 1] = ("x"):rep(1e4) .. #kept end
    end`;
  const start = () => {
    const game = loadGame(source, { memoryLimit, keepsStates: true });
    return { game, states: new States(game.console) };
  };

  test("going back frees memory, and the limit is passed again at about the same tick", () => {
    const { game, states } = start();
    game.play(10);
    const snapshot = states.save();
    const first = failingTick(game);
    states.restore(snapshot);
    expect(game.console.halted).toBe(false);
    // 4 MB are 42 ticks' worth, and a census comes at least every eighth of that.
    for (const tick of [first, failingTick(game)]) expect(tick).toSatisfy((it) => it >= 42 && it <= 48);
  });

  test("what a state brings with it counts", () => {
    const [one, other] = [start(), start()];
    one.game.play(35);
    other.states.load(one.states.toBytes());
    expect(failingTick(other.game, 25)).toBeDefined();
    expect(other.game.error).toBe(FULL);
  });
});
