import { describe, expect, it } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../tooling/testing/game.ts";

const twoScripts = (other) => ({ manifest: { scripts: ["game.lua", "other.lua"] }, files: { "other.lua": other } });
const OTHER = 'function _setState(s) console.log("got", s) end function _update() console.log("other", tiny.frame) end';

describe.each(TIERS)("on the %s tier", (tier) => {
  describe("tiny.exit", () => {
    it.each([
      ["pcall", "pcall(tiny.exit, 1)"],
      ["xpcall", 'xpcall(function() tiny.exit("1") end, console.log)'],
      ["a coroutine", 'coroutine.resume(coroutine.create(function() tiny.exit("other.lua") end))'],
      ["a sort", "table.sort({ 2, 1 }, function() tiny.exit(1) end)"],
      ["tiny.run", "tiny.run(function() tiny.exit(1) end)"],
    ])("passes through %s", (_, leave) => {
      const source = `function _update() ${leave} console.log("never") end function _draw() console.log("never") end`;
      expect(runGame(source, { tier, frames: 2, ...twoScripts(OTHER) }).log).toEqual(["other 1"]);
    });

    it.each(["2", "-1", '"nowhere.lua"'])("to %s is a Lua error that lists the scripts", (which) => {
      const { log } = runGame(`console.log(pcall(tiny.exit, ${which}))`, { tier, ...twoScripts(OTHER) });
      expect(log[0]).toMatch(/^false .*there is no script .*0 "game.lua", 1 "other.lua"/);
    });

    it("gives a script that leaves in _init no tick, and hands over false", () => {
      const source =
        'function _init() tiny.exit(1) end function _getState() return false end function _update() console.log("never") end';
      expect(runGame(source, { tier, frames: 2, ...twoScripts(OTHER) }).log).toEqual(["got false", "other 1"]);
    });

    it("still starts the next script after _getState fails", () => {
      const source = 'function _getState() error("no") end function _update() tiny.exit(1) end';
      const game = loadGame(source, { tier, ...twoScripts(OTHER) }).tick(3);
      expect([game.error, game.log]).toEqual(["game.lua:1: no", ["other 1"]]);
    });

    it("hands over functions that still see the old globals", () => {
      const source =
        'secret = "old" function _getState() return function() return secret end end function _update() tiny.exit(1) end';
      const other = "function _setState(f) console.log(f(), secret) end";
      expect(runGame(source, { tier, frames: 2, ...twoScripts(other) }).log).toEqual(["old nil"]);
    });
  });

  it("runs a boot script first, and calls its _resources once", () => {
    const boot = `function _init() console.log("init") end function _resources() console.log("resources") end
      function _getState() return "booted" end function _update() if tiny.frame == 2 then tiny.exit(0) end end`;
    const game = loadGame(OTHER, { tier, manifest: { bootScript: "boot.lua" }, files: { "boot.lua": boot } });
    expect([game.console.booting, game.play().console.booting, game.play().console.booting]).toEqual([
      true,
      true,
      false,
    ]);
    expect(game.play().log).toEqual(["init", "resources", "got booted", "other 1"]);
  });

  describe("errors", () => {
    it("abandon only their tick, and a run of them is reported once", () => {
      const source = `function _update()
        if tiny.frame == 2 or tiny.frame == 3 or tiny.frame == 5 then error("at " .. tiny.frame) end
      end
      function _draw() console.log(tiny.frame) end`;
      const game = loadGame(source, { tier }).tick(6);
      expect(game.log).toEqual(["1", "4", "6"]);
      expect(game.errors.map(({ file, line, message }) => [file, line, message])).toEqual([
        ["game.lua", 2, "at 2"],
        ["game.lua", 2, "at 5"],
      ]);
    });

    it("in _init leave the callbacks running", () => {
      const game = loadGame('function _init() error("no") end function _update() console.log(tiny.frame) end', {
        tier,
      }).tick(3);
      expect([game.error, game.log]).toEqual(["game.lua:1: no", ["1", "2"]]);
    });

    it("in _draw(alpha) are reported once, though the ticks between succeed", () => {
      expect(loadGame('function _draw(alpha) error("no") end', { tier }).tick(5).errors).toHaveLength(1);
    });

    it("from the watchdog stop the game until the next save", () => {
      let time = 0;
      const source = 'function _update()\nconsole.log("tick")\nwhile true do end\nend';
      const game = loadGame(source, { tier, now: () => (time += 500), timeoutSeconds: 3 }).tick(3);
      expect([game.log, game.errors[0].line]).toEqual([["tick"], 3]);
      game.console.reload(cartridgeOf('function _update() console.log("mended") end'));
      expect([game.tick().log, game.console.error]).toEqual([["tick", "mended"], undefined]);
    });
  });

  describe("_draw(alpha)", () => {
    it("runs once a display frame, and not with the tick", () => {
      const game = loadGame('function _update() console.log("update") end function _draw(a) console.log(a) end', {
        tier,
      });
      expect(game.console.draw(0.1)).toBe(false);
      game.console.tick();
      game.console.tick();
      expect([game.console.draw(0.25), game.console.renderTime, game.console.draw(0.5)]).toEqual([
        true,
        1.25 / 60,
        true,
      ]);
      expect(game.log).toEqual(["update", "update", "0.25", "0.5"]);
    });

    it("leaves the game's random numbers alone", () => {
      const source =
        "function _update() console.log(math.rnd(1000), math.random(1000)) end function _draw(a) math.rnd(9) math.random() end";
      const undrawn = loadGame(source, { tier });
      for (let i = 0; i < 5; i++) undrawn.console.tick();
      expect(undrawn.log).toEqual(runGame(source, { tier, frames: 5 }).log);
    });
  });

  it("keeps two consoles apart", () => {
    const source =
      "n = 0 function _update() n = n + math.rnd(100) floppy.put('n', n) console.log(n, ctrl.pressing(keys.a)) end";
    const [first, second] = [loadGame(source, { tier }), loadGame(source, { tier })];
    for (let i = 0; i < 3; i++) {
      first.play();
      second.press("a").play(2);
    }
    expect(first.log).toEqual(runGame(source, { tier, frames: 3 }).log);
  });
});

it("holds a paused tick, does nothing until it is resumed, and then finishes it", () => {
  const game = loadGame(
    'function _update() console.log("update", ctrl.pressed(keys.a)) end function _draw() console.log("draw") end',
  ).play();
  const { lua } = game.console;
  const enter = lua.enter.bind(lua);
  lua.enter = function* (...call) {
    lua.enter = enter;
    yield;
    return yield* enter(...call);
  };
  game.log.length = 0;
  game.tick().press("a").tick(3);
  game.console.reload(cartridgeOf('function _update() console.log("new", ctrl.pressed(keys.a)) end'));
  expect([game.console.paused, game.console.ticks, game.log]).toEqual([true, 2, []]);
  game.console.resume();
  expect([game.console.paused, game.tick().log]).toEqual([false, ["update false", "draw", "new true"]]);
});
