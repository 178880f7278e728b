import { describe, expect, it } from "vitest";
import { debuggedGame } from "../../../tooling/testing/debugged-game.ts";
import { cartridgeOf, loadGame } from "../../../tooling/testing/game.ts";
import { codeSwapper } from "../reload/swapper.ts";
import { Debugger } from "./debugger.ts";

const SOURCE = debuggedGame("console.log(total, list[1])");

/** Attaches after the first tick, when the coroutine is already under way. */
function attached(breakpoints, source = SOURCE) {
  const game = loadGame(source, { codeSwapper }).play();
  const debug = new Debugger(game.console.lua);
  debug.attach();
  debug.setBreakpoints(breakpoints.map((each) => ({ file: "game.lua", ...each })));
  const lines = () => debug.frames().map(({ line }) => line);
  const step = (kind) => {
    debug.step(kind);
    game.console.resume();
    return lines();
  };
  return { game, debug, lines, step };
}

describe("the debugger", () => {
  it("pauses inside a coroutine, with every call and its variables", () => {
    const { game, debug, lines } = attached([{ line: 3 }]);
    game.tick(3);
    expect([game.console.paused, game.log.length, lines()]).toEqual([true, 1, [3, 8, 14]]);
    const [add, walker] = debug.frames();
    expect([add.name, add.locals, add.upvalues]).toEqual([
      "function 'add'",
      [{ name: "amount", value: 2 }],
      [{ name: "total", value: 1 }],
    ]);
    expect(walker.locals).toEqual([{ name: "step", value: 2 }]);
    game.console.resume();
    expect(game.log).toEqual(["1 1", "3 1"]);
  });

  it("pauses inside a sort callback, and hides the sort", () => {
    const { game, lines } = attached([{ line: 16 }]);
    game.tick();
    expect(lines()).toEqual([16, 15]);
  });

  it("steps in, out and over", () => {
    const { game, step } = attached([{ line: 8 }]);
    game.tick();
    expect([step("in"), step("over"), step("out"), step("over")]).toEqual([[3, 8, 14], [4, 8, 14], [9, 14], [15]]);
  });

  it("pauses only when a condition holds, and says when it fails", () => {
    const { game, debug } = attached([{ line: 3, condition: "amount == 4" }]);
    expect(game.tick(9).log).toHaveLength(3);
    debug.setBreakpoints([{ file: "game.lua", line: 4, condition: "amount.x" }]);
    game.console.resume();
    expect(debug.stop.error.message).toContain("attempt to index a number value");
  });

  it("never runs a condition as a statement", () => {
    const { game, debug } = attached([{ line: 4, condition: "total = 0" }]);
    game.tick();
    expect(debug.stop.error.message).toBe("a condition cannot assign; compare with ==");
    game.console.resume();
    expect(game.log.at(-1)).toBe("3 1");
  });

  it("evaluates in a frame", () => {
    const { game, debug } = attached([{ line: 3 }]);
    game.tick();
    const [add, , update] = debug.frames();
    expect(debug.evaluate(update, "#list, tiny.frame")).toEqual({ values: [2, 2] });
    debug.evaluate(add, "total = amount * 50");
    game.console.resume();
    expect(game.log.at(-1)).toBe("102 1");
  });

  it("reaches a file's local from a function that does not use it, and takes no outer local for a global", () => {
    const { game, debug } = attached([{ line: 16, condition: "total == 6" }]);
    game.tick(9);
    const [compare] = debug.frames();
    expect(debug.evaluate(compare, "total, tiny.frame")).toEqual({ values: [6, 3] });
    expect(debug.evaluate(compare, "list").error.message).toContain("the local 'list' is out of reach");
    debug.evaluate(compare, "total = 50");
    game.console.resume();
    expect(game.log.at(-1)).toBe("50 1");
  });

  it("gives a local of the paused call a value of any type, but none of its caller's", () => {
    const source = `local function show()
      local n, word = 1, "a"
      n = n + 1
      console.log(n + 1, #word)
    end
    function _update() local mine = 1 show() end`;
    const { game, debug } = attached([{ line: 4 }], source);
    game.tick();
    const [show, update] = debug.frames();
    debug.evaluate(show, "n, word = '40', { 1, 2, 3 }");
    expect(debug.frames()[0].locals[0]).toEqual({ name: "n", value: "40" });
    expect(debug.evaluate(update, "mine = 2").error.message).toContain("'mine' cannot be changed");
    game.console.resume();
    expect(game.log).toEqual(["3 1", "41 3"]);
  });

  it("reaches a file's local that no function uses, after a save too", () => {
    const source = (size) => `local size = ${size}\nlocal area = size * size\nfunction _update()\n ticked = true\nend`;
    const { game, debug } = attached([{ line: 4 }], source(3));
    const sizes = () => {
      game.tick();
      const { values } = debug.evaluate(debug.frames()[0], "size, area");
      game.console.resume();
      return values;
    };
    expect(sizes()).toEqual([3, 9]);
    game.console.reload(cartridgeOf(source(5)));
    expect(sizes()).toEqual([5, 25]);
  });

  it("stops at an uncaught error with its locals, but not at a caught one", () => {
    const source =
      "function _update()\n pcall(function() error('caught') end)\n local n = tiny.frame\n if n == 2 then n = n.x end\nend";
    const { game, debug } = attached([], source);
    game.tick();
    expect([debug.stop.reason, debug.stop.error.line, debug.frames()[0].locals]).toEqual([
      "error",
      4,
      [{ name: "n", value: 2 }],
    ]);
    game.console.resume();
    expect(game.error).toBe("game.lua:4: attempt to index a number value (local 'n')");
  });

  it("stops once at a line that fails at every tick, until told to forget it", () => {
    const { game, debug } = attached([], "function _update()\n if tiny.frame > 1 then error('again') end\nend");
    const pauses = () => {
      const { paused } = game.tick().console;
      game.console.resume();
      return paused;
    };
    expect([pauses(), pauses()]).toEqual([true, false]);
    debug.forgetErrors();
    expect(pauses()).toBe(true);
  });

  it("lets the game run on when detached", () => {
    const { game, debug } = attached([{ line: 3 }]);
    game.tick();
    debug.detach();
    game.console.resume();
    expect(game.play(2).log.at(-1)).toBe("10 1");
  });
});
