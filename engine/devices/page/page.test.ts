import { describe, expect, it } from "vitest";
import { loadGame, runGame, TIERS } from "../../../tooling/testing/game.ts";
import { MAX_MESSAGE_BYTES } from "../../cartridge/limits.ts";
import { States } from "../../console/states.ts";
import { MAX_WAITING } from "./messages.ts";
import { messageOf, readMessage, seatDataOf } from "./values.ts";

function listen(source, options = {}) {
  const sent = [];
  const game = loadGame(source, { ...options, message: (message) => sent.push(message) });
  const tell = (name, value, player) => game.console.send({ type: "message", ...messageOf(name, value), player });
  return { game, sent, tell };
}

describe.each(TIERS)("on the %s tier", (tier) => {
  it("carries values both ways, in order, and a message of the first tick reaches the top level", () => {
    const source =
      "local function echo() for name, value in page.receive do page.send(name, value) end end echo() _update = echo";
    const { game, sent, tell } = listen(source, { tier });
    const values = [{ who: "Zoë", times: [1, 2.5], ok: false }, undefined, "</script>"];
    for (const value of values) tell("é", value);
    game.tick();
    tell("later", 7);
    game.tick();
    expect(sent.map(readMessage)).toEqual([
      ...values.map((value) => ({ name: "é", value })),
      { name: "later", value: 7 },
    ]);
  });

  it("gives back whatever a save can hold, when a page returns it", () => {
    const source = `page.send("state", { [5] = "\\255\\0", hero = new({ hp = 3 }) })
      function _update() local name, back = page.receive() if name then console.log(back[5]:byte(), #back[5], back.hero.hp) end end`;
    const { game, sent, tell } = listen(source, { tier });
    game.tick();
    tell("state", readMessage(sent[0]).value);
    expect(game.tick().log).toEqual(["255 2 3"]);
  });
});

it("runs the same with nobody listening, limits included", () => {
  const source = `function _update()
    local count = 0
    while pcall(page.send, "n", count) do count = count + 1 end
    if count > 0 then console.log(tiny.frame, count, page.receive()) end
  end`;
  const { game, sent } = listen(source);
  expect(game.play(61).log).toEqual(["1 240 nil", "60 240 nil"]);
  expect([loadGame(source).play(61).log, sent.length]).toEqual([game.log, 480]);
});

it("names players from 1, and keeps a seat's data until it is left", () => {
  const { game, sent, tell } = listen(
    'function _update() console.log((page.seat(2) or {}).name, page.receive()) page.send("hi", nil, 2) end',
  );
  game.console.send({ type: "seatData", player: 1, json: seatDataOf({ name: "Ada" }) });
  tell("buy", true, 1);
  game.tick();
  game.console.send({ type: "seatData", player: 1 });
  expect([game.tick().log, sent[0].player]).toEqual([["Ada buy true 2", "nil nil"], 1]);
});

it("drops the oldest of too many unread messages, and says so once", () => {
  const { game, tell } = listen("console.log(page.receive())");
  for (let n = 0; n < MAX_WAITING + 3; n++) tell("n", n);
  expect(game.tick()).toMatchObject({ log: ["n 3"], warnings: [expect.stringContaining("are unread")] });
});

it.each([
  [`page.send("a", ("x"):rep(${MAX_MESSAGE_BYTES - 1}))`, "message too large (the limit is 60 kB)"],
  [`for i = 1, 17 do page.send("a", ("x"):rep(${MAX_MESSAGE_BYTES - 2})) end`, "too much sent"],
  ['page.send("")', "1 to 64 bytes expected"],
  ['page.send("a", 0 / 0)', "value is nan"],
  ['page.send("a", 1, 9)', "1 to 8 expected"],
  ['function _draw(alpha) page.send("a") end', "call this from _update"],
  ["function _draw(alpha) page.receive() end", "call this from _update"],
])("refuses %s", (source, message) => {
  expect(loadGame(source).tick().error).toContain(message);
});

it("says what a message loses", () => {
  expect(runGame('page.send("a", { f = print })').warnings).toEqual([expect.stringContaining("value.f is a function")]);
});

it.each([
  [[undefined], "name must be a string"],
  [["a", { best: Number.NaN }], '"best" is NaN'],
  [["a", new Map()], "not plain data"],
  [["a", "é".repeat(MAX_MESSAGE_BYTES / 2)], "larger than the limit of 60 kB"],
])("refuses the page %#", (values, message) => {
  expect(() => messageOf(...values)).toThrow(message);
});

it("keeps unread messages, seats and the second's count in a saved state", () => {
  const source = `for i = 1, 239 do page.send("n") end
    function _update() if tiny.frame > 1 then console.log(page.seat(), pcall(page.send, "n"), (pcall(page.send, "n")), page.receive()) end end`;
  const [first, second] = [1, 2].map(() => listen(source, { keepsStates: true }));
  first.tell("a", 1, 2);
  first.game.console.send({ type: "seatData", player: 0, json: seatDataOf("Ada") });
  const states = new States(first.game.tick().console);
  const snapshot = states.save();
  new States(second.game.console).load(states.toBytes());
  first.game.tick();
  states.restore(snapshot);
  expect([...first.game.tick().log, ...second.game.tick().log]).toEqual(Array(3).fill("Ada true false a 1 3"));
});
