import { describe, expect, test } from "vitest";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { SCRIPT_STREAMS } from "../devices/random/streams.ts";
import { SCHEDULER } from "../devices/tasks/scheduler.ts";
import * as saved from "../lua/schema.ts";
import { Rollback } from "../timeline/rollback.ts";
import { States } from "./states.ts";

describe("the first difference is named as Lua would reach it", () => {
  const SETUP = `enemies = { {}, {}, { x = 1, tags = { ["on fire"] = true } } }
    local lives, boss = 3, setmetatable({}, { __index = { hp = 9 } })
    function die() lives = lives - 1 return boss end
    walk = coroutine.wrap(function() local steps = 0 while true do steps = steps + 1 coroutine.yield() end end)
    walk()`;

  test.each([
    ["enemies[3].x = 1.5", "enemies[3].x", "1.5", "1"],
    ["enemies[3].x = -0 * 1", "enemies[3].x", "-0", "1"],
    ['enemies[3].tags["on fire"] = "no"', 'enemies[3].tags["on fire"]', '"no"', "true"],
    ["enemies[4] = 4", "enemies[4]", "4", "nil"],
    ["enemies[2].y = 2", "enemies[2].y", "2", "nil, or set at another time"],
    ["die()", "lives", "2", "3"],
    ["walk()", "steps", "2", "1"],
    ["spr.sheet(2)", "drawing.graphics.state.sheet", "2", "0"],
    ["gfx.pset(3, 0, 7)", "drawing.graphics.screen.pixels[3]", "7", "1"],
  ])("%s", (change, path, here, there) => {
    const cartridge = cartridgeOf(`${SETUP} function _update() if ctrl.pressing(keys.x) and go() then ${change} end end
      function go() return floppy.get("go") end`);
    const [changed, plain] = ["true", "false"].map((go) => {
      const storage = { read: () => go, write() {}, remove() {} };
      return new States(new TestGame(cartridge, { keepsStates: true, storage }).press("x").play().console);
    });
    expect(changed.hash()).not.toBe(plain.hash());
    expect(changed.difference(plain.toBytes())).toEqual({ path, here, there });
  });
});

describe("a device that leaves a field out is caught", () => {
  /** Runs `check` with one field of a schema changed, or left out. */
  function spoiling(schema, key, replacement, check) {
    const { fields } = schema;
    const { [key]: _, ...others } = fields;
    // A copy, since what is worked out from a schema is kept by its identity.
    const spoiled = { ...schema, fields: replacement ? { ...others, [key]: replacement } : others };
    const rollback = new Rollback(3);
    const source = "enemies = {}  function _update() enemies[1] = { x = math.random(99) } tiny.run(tiny.wait, 1) end";
    const game = new TestGame(cartridgeOf(source), rollback.wrap({})).play();
    const entries = Object.entries(game.console.state);
    const state = entries.map(([name, [object, own]]) => [name, [object, own === schema ? spoiled : own]]);
    Object.defineProperty(game.console, "state", { value: Object.fromEntries(state) });
    const states = new States(game.console);
    check(states, () => rollback.step(states, () => game.play()));
  }

  test("not at all when nothing is left out", () => {
    spoiling(SCHEDULER, "jobs", SCHEDULER.fields.jobs, (_, step) =>
      expect([step(), step()]).toEqual([undefined, undefined]),
    );
  });

  test("by a save, if its schema does not list it", () => {
    spoiling(SCHEDULER, "jobs", undefined, (states) => {
      expect(() => states.toBytes()).toThrow("the state cannot be saved: tweens.jobs is missing from its schema");
    });
  });

  test("by rollback, if its schema calls it a cache", () => {
    spoiling(SCRIPT_STREAMS, "tick", saved.cache, (_, step) => {
      expect(step()).toMatch(/^after going back 1 tick, enemies\[1\]\.x is \d+ where it had been \d+$/);
    });
  });
});

describe("rollback notices a difference between its whole comparisons", () => {
  test.each([
    ["old.x = n", "old.x is 2 where it had been 1"],
    ["old[n == 1 and 'a' or 'b'] = 5", "old.b is 5 where it had been nil"],
    ["old[1] = { pos = { n } }", "old[1].pos[1] is 2 where it had been 1"],
    ["old[-5] = n == 1 and old or _G", "old[-5] is a table where it had been another"],
    ["local a = {} old.list = { a, n == 1 and a or {} }", "old.list[2] is a table where it had been another"],
    ["old.f = function() return n end", "n is 2 where it had been 1"],
    ["count = n", "count is 2 where it had been 1"],
    ["if n == 2 then still.x = 5 end", "still.x is 5 where it had been nil"],
    ["if n == 1 then still.x = 5 end", "still.x is nil where it had been 5"],
    ["spr.sheet(n)", "drawing.graphics.state.sheet is 2 where it had been 1"],
    ["gfx.pset(3, 0, 6 + n)", "drawing.graphics.screen.pixels[3] is 8 where it had been 7"],
  ])("%s", (change, problem) => {
    const rollback = new Rollback(1);
    const source = `old, still = {}, {} local count
      function _update() local n = floppy.get("n") if tiny.frame == 3 then ${change} end return count end`;
    // Storage that is not restored, and so tells the two playings of the third tick apart.
    let reads = 0;
    const storage = { read: () => `${++reads === 5 ? 2 : 1}`, write() {} };
    const game = new TestGame(cartridgeOf(source), { ...rollback.wrap({}), storage }).play();
    const states = new States(game.console);
    const problems = [1, 2].map(() => rollback.step(states, () => game.play()));
    expect(problems).toEqual([undefined, `after going back 1 tick, ${problem}`]);
  });
});

describe("between its whole comparisons, rollback", () => {
  /** Gives how often the game drew, and its log. */
  function roll(source) {
    const rollback = new Rollback(3);
    const log = [];
    const game = new TestGame(cartridgeOf(source), rollback.wrap({ log: (line) => log.push(line) })).play();
    const { console } = game;
    const states = new States(console);
    let draws = 0;
    const play = () => {
      console.tick();
      draws += Number(console.draw(1));
    };
    for (let tick = 0; tick < 8; tick++) expect(rollback.step(states, play, () => console.tick())).toBeUndefined();
    return { draws, log };
  }

  test("leaves out _draw(alpha), though a tick hears by the camera that it placed", () => {
    const { draws, log } = roll(`function _update() console.log((cam3d.hear(0, 0, 0))) end
      function _draw(alpha) cam3d.look(tiny.frame, 0, 5, tiny.frame, 0, 0) end`);
    // The first check is a whole one.
    expect(draws).toBe(9);
    expect(new Set(log).size).toBe(log.length);
  });

  test("replays a _draw(alpha) that the game depends on", () => {
    const { log } = roll("n = 0 function _update() console.log(n) end function _draw(alpha) n = n + 1 end");
    expect(log).toEqual([..."012345678"]);
  });
});

test("the interpreter says that it keeps no states", () => {
  const { console } = new TestGame(cartridgeOf(""), { tier: "fengari", keepsStates: true });
  expect(() => new States(console)).toThrow("only on the compiled tier");
});
