import { describe, expect, it } from "vitest";
import { cartridgeOf, loadGame } from "../../../tooling/testing/game.ts";
import { codeSwapper } from "./swapper.ts";

/** Plays two ticks, then saves each list of replacements in turn and plays one more. Gives what each last tick logged. */
function afterSaves(files, ...saves) {
  let current = typeof files === "string" ? { "game.lua": files } : files;
  const game = loadGame(current["game.lua"], { files: current, codeSwapper }).play(2);
  return saves.map((replacements) => {
    const edit = (source) => Object.entries(replacements).reduce((text, [from, to]) => text.replace(from, to), source);
    current = Object.fromEntries(Object.entries(current).map(([path, source]) => [path, edit(source)]));
    game.console.reload(cartridgeOf(current["game.lua"], { files: current }));
    game.log.length = 0;
    return game.play().log.join("|");
  });
}

describe("a code swap", () => {
  it("keeps globals and file-level locals, takes edited values, and does not run _init", () => {
    const source = `local speed, x = 4, 0
      local double = speed * 2
      score = 0
      function _init() score = 100 end
      function _update() x = x + speed score = score + 1 console.log("old", x, score, double) end`;
    expect(afterSaves(source, { old: "new" }, { "= 4,": "= 5," }, { "score = 0": "score = 7" })).toEqual([
      "new 12 103 8",
      "new 17 104 10",
      "new 22 8 10",
    ]);
  });

  it("keeps a value that is only worked out from an edited one, once play has changed it", () => {
    const source = `local width = 100
      local x, edge = width / 2, width - 1
      local function make(y) return { y = y, far = width } end
      ball = make(width / 4)
      bat = make(
        10)
      function _update() x = x + 1 ball.y = ball.y + 1 bat.y = bat.y + 1 console.log(x, edge, ball.y, ball.far, bat.y) end`;
    expect(afterSaves(source, { 100: "200" }, { "/ 4": "/ 5" }, { "10)": "70)" })).toEqual([
      "53 199 28 200 13",
      "54 199 41 200 14",
      "55 199 42 200 71",
    ]);
  });

  it("changes only the edited field of a table", () => {
    const source = `local player = { x = 0, speed = 1, solid = true }
      function _update() player.x = player.x + player.speed console.log(player.x, player.solid, player.hat) end`;
    expect(afterSaves(source, { "speed = 1, solid = true": "speed = 10, hat = 'red'" })).toEqual(["12 nil red"]);
  });

  it("edits the table that _init has put in the place of the top level's, and keeps the rest of it", () => {
    const source = `local game = { score = 0, speed = 2, hero = { x = 0, jump = 5 } }
      function _init() game = { score = 0, speed = 2, hero = { x = 0, jump = 5 } } end
      function _update()
        game.score, game.hero.x = game.score + 1, game.hero.x + game.speed
        console.log(game.score, game.speed, game.hero.x, game.hero.jump)
      end`;
    expect(afterSaves(source, { "speed = 2": "speed = 3" }, { "jump = 5": "jump = 9" })).toEqual([
      "3 3 7 5",
      "4 3 10 9",
    ]);
  });

  it("draws again for a preview, and undoes what _draw does to the game", () => {
    const source = (color) => `local draws, seen = 0, {}
      function _draw() draws = draws + 1 seen[#seen + 1] = true gfx.cls(${color}) console.log(draws, #seen, tiny.frame) end`;
    const game = loadGame(source(1), { codeSwapper }).play(2);
    game.console.reload(cartridgeOf(source(2)));
    game.console.redraw();
    expect(game.pixels[0]).toBe(2);
    expect(game.play().log).toEqual(["1 1 1", "2 2 2", "3 3 2", "3 3 3"]);
  });

  it("does not fill a list again, unless its initialiser changes", () => {
    const source = `local coins = {}
      for i = 1, 5 do coins[#coins + 1] = { value = i } end
      function _update() table.remove(coins) console.log("left", #coins) end`;
    expect(afterSaves(source, { left: "now" }, { "1, 5": "1, 9" })).toEqual(["now 2", "now 8"]);
  });

  it("keeps values drawn at random, even with a new draw before them, and leaves the stream alone", () => {
    const source = `--top
      local drawn = math.random(1e9)
      local pick = math.rnd({ {}, {}, {}, {}, {}, {} })
      function _update() console.log(drawn, pick == first, math.random(1e9)) first = pick end`;
    const untouched = loadGame(source).play(3).log[2];
    expect(afterSaves(source, { "--top": "local other = math.random(1e9)" })).toEqual([untouched]);
  });

  it("updates the methods of objects that new has made, and gives them new ones", () => {
    const source = `local Ship = { hp = 3, name = "sloop" }
      function Ship:say() return "old" end
      function Ship:hit() self.hp = self.hp - 1 end
      function _init() ship = new(Ship) end
      function _update() ship:hit() console.log(ship:say(), ship.hp, ship.name) end`;
    const save = {
      'return "old" end': 'return self:shout() end function Ship:shout() return "new" end',
      sloop: "junk",
    };
    expect(afterSaves(source, save, { '"new"': '"newer"' })).toEqual(["new 0 junk", "newer -1 junk"]);
  });

  it("updates functions that a constructor made, with their own variables", () => {
    const source = `local function counter() local n, self = 0, {} function self.step() n = n + 1 return n end return self end
      function _init() c = counter() end
      function _update() console.log(c.step()) end`;
    expect(afterSaves(source, { "n + 1": "n + 10" })).toEqual(["12"]);
  });

  it("follows a function to wherever the game has put it", () => {
    const source = `local function menu() return "menu" end
      local function play() return "play" end
      local state, handlers = menu, { function() return "a" end }
      function _init() state, kept, set = play, handlers[1], { [play] = true } end
      function _update() console.log(state(), kept(), set[play]) end`;
    expect(afterSaves(source, { '"play"': '"PLAY"', '"a"': '"b"' }, { '"b"': '"c"' })).toEqual([
      "PLAY b true",
      "PLAY c true",
    ]);
  });

  it("does not take one unchanged function for an edit of another", () => {
    const source = `local steps = { function() return "a" end, function() return "b" end }
      function _init() kept = steps[1] end
      function _update() console.log(kept(), steps[1](), steps[2]()) end`;
    expect(afterSaves(source, { "steps = {": 'steps = { function() return "new" end,' })).toEqual(["a new a"]);
  });

  it("does not confuse tables when a variable now holds another", () => {
    const source = `scene = nil
      Menu, Game = { name = "menu" }, { name = "game" }
      scene = Menu
      function Menu.draw() return "m" end
      function Game.draw() return "g" end
      function _init() scene = Game end
      function _update() console.log(scene.name, scene.draw(), Menu.draw()) end`;
    expect(
      afterSaves(source, { '"m"': '"M"' }, { "scene = Menu": "scene = Game" }, { "scene = Game\n": "scene = Menu\n" }),
    ).toEqual(["game g M", "game g M", "menu M M"]);
  });

  it.each([
    ["at the top", 'local m = require("m") function _update() console.log(m.step()) end'],
    ["from _init", 'function _init() m = require("m") end function _update() console.log(m.step()) end'],
  ])("updates a module required %s", (_, main) => {
    const module = "local M, n, by = {}, 0, 1 function M.step() n = n + by return 'old ' .. n end return M";
    expect(afterSaves({ "game.lua": main, "m.lua": module }, { old: "new" }, { "0, 1": "0, 10" })).toEqual([
      "new 3",
      "new 13",
    ]);
  });

  it("loads a module that the save is the first to require, and updates it later", () => {
    const files = {
      "game.lua": "--top\nfunction _update() console.log(m and m.name()) end",
      "m.lua": "return { name = function() return 'old' end }",
    };
    expect(afterSaves(files, { "--top": "m = require('m')" }, { old: "new" })).toEqual(["old", "new"]);
  });

  it("does not add to another file's state twice", () => {
    const files = {
      "game.lua": 'local world = require("world") world.add() function _update() console.log("n", world.count()) end',
      "world.lua": "local n = 0 return { add = function() n = n + 1 end, count = function() return n end }",
    };
    expect(afterSaves(files, { '"n"': '"N"' })).toEqual(["N 1"]);
  });

  it("lets a suspended coroutine call the new functions and see the new values", () => {
    const source = `local word = "a"
      local function say() return word .. "1" end
      local co = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(say() .. i) end end)
      function _update() console.log(co(), tiny.frame) end`;
    expect(afterSaves(source, { '"a"': '"b"', '"1"': '"2"' })).toEqual(["b23 3"]);
  });

  it("keeps a handle unless the call that makes it is edited", () => {
    const source = `local rng = math.rng(1)
      function _update() console.log("a", rng == last) last = rng end`;
    expect(afterSaves(source, { '"a"': '"b"' }, { "rng(1)": "rng(2)" })).toEqual(["b true", "b false"]);
  });

  it("keeps a function that has only moved, and reports its new line", () => {
    const source =
      "local function fail() error('here') end\nfunction _update() console.log(fail == last) last = fail if go then fail() end end";
    const game = loadGame(source, { codeSwapper }).play(2);
    game.console.reload(cartridgeOf(`go = true\n\n${source}`));
    expect([game.tick().log.at(-1), game.error]).toEqual(["true", "game.lua:3: here"]);
  });

  it("changes nothing when the new top level fails", () => {
    const source = "local n = 0 function _update() n = n + 1 console.log(n) end";
    const game = loadGame(source, { codeSwapper }).play(2);
    game.console.reload(cartridgeOf(`${source.replace("n + 1", "n + 5")}\nerror("broken")`));
    expect(game.tick().log.at(-1)).toBe("3");
    expect(game.error).toBe("game.lua:2: broken");
  });
});
