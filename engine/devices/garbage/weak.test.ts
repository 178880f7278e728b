import { describe, expect, test } from "vitest";
import { cartridgeOf, runGame, TestGame, TIERS } from "../../../tooling/testing/game.ts";
import { States } from "../../console/states.ts";
import { codeSwapper } from "../../lua/reload/swapper.ts";

const COUNT = "local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end\n";

/** Each makes `thing`, keeps it in one way, and has `let_go` end that. */
const HOLDERS = {
  "a global": "held = thing  function let_go() held = nil end",
  "an upvalue": "function let_go() thing = nil end",
  "a key": "held = { [thing] = true }  function let_go() held = nil end",
  "a metatable": "held = setmetatable({}, thing)  function let_go() setmetatable(held, nil) end",
  "the strings' metatable": "getmetatable('').held = thing  function let_go() getmetatable('').held = nil end",
  "a coroutine's body": "local kept = thing  let_go = coroutine.wrap(function() return kept end)",
  "a waiting local": "let_go = coroutine.wrap(function(kept) pcall(coroutine.yield) end)  let_go(thing)",
  "waiting varargs": "let_go = coroutine.wrap(function(...) coroutine.yield() return #{ ... } end)  let_go(1, thing)",
  "a waiting temporary": `box = { thing }
    let_go = coroutine.wrap(function() rawequal(table.remove(box), coroutine.yield()) end)  let_go()`,
  "a coroutine that then fails": `co = coroutine.create(function(kept) coroutine.yield() error("no") end)
    coroutine.resume(co, thing)  function let_go() coroutine.resume(co) end`,
  "a task": "local kept = thing  let_go = tiny.run(function() tiny.wait(99) return kept end).stop",
  "a tween": "local tween = juice.tween(thing, { x = 9 }, 99)  function let_go() tween.stop() tween = nil end",
  "a weak table's live key":
    "key = {}  held = setmetatable({ [key] = thing }, { __mode = 'k' })  function let_go() key = nil end",
};

describe.each([
  ["compiled", {}],
  ["compiled, with a code swapper", { codeSwapper, keepsStates: true }],
  ["fengari", { tier: "fengari" }],
])("%s", (_, options) => {
  const logOf = (source, frames) => runGame(COUNT + source, { ...options, frames }).log;

  test.each(Object.entries(HOLDERS))("%s keeps a value alive, until it lets go", (_, holder) => {
    const source = `weak = setmetatable({}, { __mode = "v" })
      do local thing = { x = 0 }  weak[1] = thing  ${holder} end
      function _update()
        if tiny.frame == 2 then console.log(count(weak)) let_go() let_go = nil end
        if tiny.frame == 4 then console.log(count(weak)) end
        collectgarbage()
      end`;
    expect(logOf(source, 4)).toEqual(["1", "0"]);
  });

  test("only objects go, from the sides that are weak", () => {
    const source = `kept = {}
      local function filled(mode)
        return setmetatable({ [{}] = 1, [kept] = {}, {}, kept, text = "a", sine = math.sin, made = function() end,
          main = coroutine.running(), other = coroutine.create(print), [coroutine.wrap(print)] = kept }, { __mode = mode })
      end
      local tables = { filled("k"), filled("v"), filled("kv"), filled(""), filled(1) }
      collectgarbage()
      function _update() if tiny.frame == 2 then for _, t in ipairs(tables) do console.log(count(t)) end end end`;
    expect(logOf(source, 2)).toEqual(["8", "6", "4", "10", "10"]);
  });

  test("a value does not keep its own key alive, but keeps the next of a chain", () => {
    const source = `local weak = setmetatable({}, { __mode = "k" })
      local links = {}
      for i = 1, 50 do links[i] = {} end
      for i = 49, 1, -1 do weak[links[i]] = { links[i + 1], links[i] } end
      first, links = links[21], nil
      function _update() console.log(count(weak)) if tiny.frame == 2 then first = nil end collectgarbage() end`;
    expect(logOf(source, 3)).toEqual(["49", "29", "0"]);
  });

  const WATCH = `local weak, last = setmetatable({}, { __mode = "k" }), 0
    function watch() if count(weak) < last then console.log(tiny.frame - 1) end last = count(weak) end\n`;

  test("entries go once a second, and less often while there are none", () => {
    const source = `${WATCH} function _update() if tiny.frame < 70 or tiny.frame > 200 then weak[{}] = 1 end watch() end`;
    expect(logOf(source, 370)).toEqual(["60", "120", "300", "360"]);
  });

  test("the collector can be stopped and stepped, but not by a frame", () => {
    const source = `${WATCH} collectgarbage("stop")
      console.log(collectgarbage("isrunning"), collectgarbage("count"), collectgarbage("setpause", 100))
      function _update() weak[{}] = 1 watch() if tiny.frame >= 80 then collectgarbage("step") end end
      function _draw(alpha) collectgarbage() end`;
    expect(logOf(source, 150)).toEqual(["false 0 0", "80", "140"]);
  });

  test("a loop that waits goes on past entries that have gone", () => {
    const source = `kept = { {}, {} }
      local weak = setmetatable({}, { __mode = "k" })
      for i, key in ipairs({ kept[1], {}, {}, kept[2], {} }) do weak[key] = i end
      tiny.run(function() for _, i in pairs(weak) do console.log(i) collectgarbage() tiny.wait(0.04) end end)`;
    expect(logOf(source, 12)).toEqual(["1", "4"]);
  });
});

test.each(TIERS)("a game with no weak table is not made inspectable, on the %s tier", (tier) => {
  const inspectable = (source) => runGame(source, { tier }).console.lua.options.inspectable;
  expect([inspectable("collectgarbage()"), inspectable("x = { __mode = 'k' }")]).toEqual([false, true]);
});

test("entries go at the same ticks after a restore and after a load", () => {
  const cartridge = cartridgeOf(`${COUNT} local weak = setmetatable({}, { __mode = "v" })
    function _update() weak[tiny.frame] = {} next(weak) console.log(count(weak)) end`);
  const [first, second] = [1, 2].map(() => new TestGame(cartridge, { keepsStates: true }));
  const [states, others] = [new States(first.play(50).console), new States(second.console)];
  const snapshot = states.save();
  others.load(states.toBytes());
  const later = first.play(20).log.slice(50);
  states.restore(snapshot);
  expect(later.slice(9, 11)).toEqual(["60", "1"]);
  expect([first.play(20).log.slice(70), second.play(20).log, others.hash()]).toEqual([later, later, states.hash()]);
});
