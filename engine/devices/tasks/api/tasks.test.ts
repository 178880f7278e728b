import { describe, expect, it } from "vitest";
import { loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";

describe.each(TIERS)("on the %s tier", (tier) => {
  const log = (source, frames) => runGame(source, { tier, frames }).log;

  it("runs a routine at once, and waits in game time", () => {
    const source = `task = tiny.run(function(word)
      console.log(word, tiny.frame)
      tiny.wait(0.5) console.log(tiny.frame)
      tiny.wait() console.log(tiny.frame)
      pcall(tiny.wait, 0.1) console.log(tiny.frame)
    end, "go")
    function _draw() if tiny.frame >= 36 then console.log(task.done) end end`;
    expect(log(source, 38)).toEqual(["go 0", "30", "31", "false", "37", "true", "true"]);
  });

  it("stops a routine by its handle, and all of them when the script is left", () => {
    const loop = (name) => `tiny.run(function() while true do tiny.wait() console.log("${name}") end end)`;
    const source = `if tiny.frame == 0 then first = ${loop("a")} ${loop("b")} end
      function _update() if tiny.frame == 2 then first:stop() elseif tiny.frame == 3 then tiny.exit(0) end end`;
    expect(log(source, 6)).toEqual(["a", "b", "b"]);
  });

  it("reports a routine's error at its line, once, and lets the others go on", () => {
    const source =
      'tiny.run(function()\ntiny.wait()\nerror("oops")\nend)\ntiny.run(function() tiny.wait(3 / 60) console.log("alive") end)';
    const game = loadGame(source, { tier }).tick(4);
    expect([game.error, game.errors.length, game.log]).toEqual(["game.lua:3: oops", 1, ["alive"]]);
  });

  it("tweens along a curve, and lands exactly", () => {
    const source = `box = { x = 0, y = 0.1 } juice.tween(box, { x = 16 }, 4 / 60, juice.powIn2) juice.tween(box, { y = 0.3 }, 0)
      function _draw() console.log(box.x, box.y) end`;
    expect(log(source, 5)).toEqual(["1 0.3", "4 0.3", "9 0.3", "16 0.3", "16 0.3"]);
  });

  it("lets a later tween take a field over, and a stopped one stay where it is", () => {
    const source = `box = new({ x = 0, y = 0 }) slow = juice.tween(box, { x = 8, y = 8 }, 8 / 60)
      function _update()
        if tiny.frame == 1 then juice.tween(box, { x = -1 }, 0) elseif tiny.frame == 5 then slow.stop() end
      end
      function _draw() if tiny.frame == 9 then console.log(box.x, box.y) end end`;
    expect(log(source, 9)).toEqual(["-1 4"]);
  });

  it("waits for a tween", () => {
    expect(
      log("tiny.run(function() tiny.wait(juice.tween({ x = 0 }, { x = 1 }, 0.1)) console.log(tiny.frame) end)", 9),
    ).toEqual(["6"]);
  });

  it.each([
    ["tiny.wait(1)", /only a function started by tiny.run can wait/],
    ["tiny.run(5)", /function expected, got number/],
    ["tiny.run(function() tiny.wait({}) end)", /number expected, got table/],
    ["juice.tween({}, { x = 1 }, 1)", /field 'x' of target must be a number, but is nil/],
    ["juice.tween({ x = 1 }, { x = 2 })", /seconds: number expected, got nil/],
  ])("refuses %s at the game's line", (call, message) => {
    const { error } = loadGame(`\n${call}`, { tier }).tick();
    expect(error).toMatch(message);
    expect(error).toMatch(/^game.lua:2: /);
  });
});
