import { describe, expect, it } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../tooling/testing/game.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import { codeSwapper } from "../lua/reload/swapper.ts";

const counter = (word, more = "") => `count = 0
function _init() console.log("init") end
function _update() count = count + 1 console.log("${word}", count) end
${more}`;
const KEEPS_STATE = "function _getState() return count end function _setState(kept) count = kept end";

function save(game, source, options) {
  game.log.length = 0;
  game.console.reload(cartridgeOf(source, options));
  return game.tick().log;
}

describe.each(TIERS)("on the %s tier", (tier) => {
  it("restarts a script that has _getState once, with its state", () => {
    const game = runGame(counter("old", KEEPS_STATE), { tier, codeSwapper, frames: 2 });
    expect(save(game, counter("new", KEEPS_STATE))).toEqual(["init", "new 3"]);
  });

  it("keeps that state through a save whose _init fails", () => {
    const game = runGame(counter("old", KEEPS_STATE), { tier, frames: 2 });
    save(game, counter("broken", `${KEEPS_STATE} function _init() error("no") end`));
    expect(save(game.tick(5), counter("new", KEEPS_STATE))).toEqual(["init", "new 3"]);
  });

  it("restarts any script where the host cannot swap code", () => {
    expect(save(runGame(counter("old"), { tier, frames: 2 }), counter("new"))).toEqual(["init", "new 1"]);
  });

  it("leaves the old code running after a save that does not compile, until a good one clears the error", () => {
    let recoveries = 0;
    const game = runGame(counter("old"), { tier, recovered: () => recoveries++ });
    expect(save(game, counter("new", "if then"))).toEqual(["old 2"]);
    expect([game.console.error.file, game.console.error.line, recoveries]).toEqual(["game.lua", 4, 0]);
    expect(save(game, counter("old"))).toEqual(["old 3"]);
    expect([game.console.error, recoveries]).toEqual([undefined, 1]);
  });

  it.each(["if then", 'error("top")', 'function _init() error("init") end'])(
    "starts a game that began with `%s` at the next save",
    (fault) => {
      const game = loadGame(fault, { tier, codeSwapper }).tick(2);
      expect(game.errors).toHaveLength(1);
      expect(save(game, counter("new"))).toEqual(["init", "new 1"]);
      expect(game.console.error).toBeUndefined();
    },
  );

  it("restarts for a new resolution, and not for a new name or colour", () => {
    const source = counter("tick", "function _init(w) console.log(w) end");
    const game = runGame(source, { tier, codeSwapper });
    expect(save(game, source, { manifest: { name: "other", colors: ["#102030"] } })).toEqual(["tick 2"]);
    expect([...game.console.graphics.display.colors.slice(4, 7)]).toEqual([16, 32, 48]);
    expect(save(game, source, { manifest: { resolution: { width: 10, height: 10 } } })).toEqual(["10", "tick 1"]);
    expect(game.pixels).toHaveLength(100);
  });

  it("starts over when the manifest names another first script", () => {
    const game = runGame(counter("old", KEEPS_STATE), { tier, codeSwapper });
    const moved = { manifest: { scripts: ["first.lua"] }, files: { "first.lua": counter("first", KEEPS_STATE) } };
    expect(save(game, counter("old", KEEPS_STATE), moved)).toEqual(["init", "first 1"]);
  });
});

describe("with a host that swaps code", () => {
  it("keeps the game going, and finds callbacks that are new", () => {
    const game = runGame(counter("old"), { codeSwapper, frames: 2 });
    expect(save(game, counter("new", "function _draw(alpha) console.log(alpha) end"))).toEqual(["new 3", "1"]);
  });

  it("takes the files that compile, while another does not", () => {
    const game = runGame(counter("old"), { codeSwapper });
    expect(save(game, counter("new"), { files: { "draft.lua": "if" } })).toEqual(["new 2"]);
    expect(game.console.error.file).toBe("draft.lua");
  });

  it("lets the top level write no save, start no task and shake no pad a second time", () => {
    const storage = new MemoryStorage();
    const rumbles = [];
    const top = (n) =>
      `floppy.put("n", ${n}) ctrl.rumble() tiny.run(function() while true do tiny.wait() console.log("task") end end)`;
    const game = runGame(top(1), { codeSwapper, storage, rumble: (request) => rumbles.push(request) });
    expect(save(game, top(2))).toEqual(["task"]);
    expect([storage.read("test-n"), rumbles.length]).toEqual(["1", 1]);
  });
});
