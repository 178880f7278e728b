import { describe, expect, it } from "vitest";
import { loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { KEYS, keyEvent } from "../keys.ts";

const down = (name, player) => ({ ...keyEvent(KEYS[name], true), player });
const up = (name, player) => ({ ...keyEvent(KEYS[name], false), player });
const pad = (player, source, button) => ({ type: "pad", player, source, button, down: true });
const mapping = (keyboard, actions = {}, player = undefined) => ({
  type: "mapping",
  player,
  mapping: { keyboard, actions },
});
const attach = (player, attached = true) => ({ type: "keyboard", player, attached });
const WHO = `function who(name, most)
  local found = ""
  for player = 1, most or 2 do if ctrl.pressing(name, player) then found = found .. player end end
  return found == "" and "-" or found
end`;

/** What the expression gives at each tick, after that tick's events. A quiet tick comes first. */
function watch(expression, ticks, setup = "") {
  const game = runGame(`${WHO} ${setup} function _update() console.log(${expression}) end`);
  for (const events of ticks) {
    for (const event of events) game.console.send(event);
    game.play();
  }
  return game.log.slice(1);
}

describe("a seat with a screen of its own", () => {
  it("has a lone player's keys, and gives the first seat its whole keyboard back", () => {
    const ticks = [[down("w")], [attach(1)], [up("w"), down("up", 1)], [attach(1, false)], [down("w")]];
    expect(watch('who("up"), ctrl.connected(2)', ticks)).toEqual(["2 false", "1 true", "2 true", "- false", "2 false"]);
  });

  it("has an action's keys, and its owner's remapping and labels", () => {
    const own = [mapping([{ "action jump": "KeyZ" }], {}, 7), { type: "labels", player: 7, labels: { KeyZ: "Y" } }];
    const ticks = [[down("space", 7)], own, [down("z", 7), down("space")]];
    expect(
      watch('who("jump", 8), ctrl.label("jump", 8), ctrl.label("jump")', ticks, 'ctrl.bind("jump", keys.space)'),
    ).toEqual(["8 Space Space", "- Y Space", "18 Y Space"]);
  });

  it("types for a game that gives each player keys, as Tiny's do", () => {
    const ticks = [[down("up", 1)], [down("up")], [up("up", 1)], [up("up")]];
    expect(watch("ctrl.pressing(keys.up), who(keys.up)", ticks)).toEqual(["true 2", "true 12", "true 1", "false -"]);
  });

  it("does not move player 1 with the keys that steer it", () => {
    const ticks = [[down("left", 1), down("p", 1)]];
    expect(watch('ctrl.pressing(keys.left), ctrl.pressing("left", 2), ctrl.pressing(keys.p)', ticks)).toEqual([
      "false true true",
    ]);
  });

  it("has a pointer, which is the game's one unless another player is dragging", () => {
    const move = (x, player) => ({ type: "pointer", x, y: 0, player });
    const button = (isDown, x) => ({ type: "button", button: 0, down: isDown, x, y: 0 });
    const ticks = [[move(5), move(9, 1)], [button(true, 6), move(10, 1)], [button(false, 6)], [move(11, 1)]];
    expect(watch("ctrl.touch().x, ctrl.touch(nil, 1).x, ctrl.touch(nil, 2).x, ctrl.touching(0, 2)", ticks)).toEqual([
      "9 5 9 nil",
      "6 6 10 nil",
      "6 6 10 nil",
      "11 6 11 nil",
    ]);
  });
});

it("leaves phones and other screens alone when this screen lets go, and lets go of one seat by name", () => {
  const held = [pad(0, "gamepad", "east"), pad(1, "phone", "east"), down("x", 2), pad(3, "gamepad", "east")];
  const ticks = [held, [{ type: "release" }], [{ type: "release", player: 1 }], [{ type: "release", player: 2 }]];
  expect(watch('who("east", 4)', ticks)).toEqual(["1234", "23", "3", "-"]);
});

describe("sharing the keyboard", () => {
  it("is not begun by asking who is connected, nor by rumble", () => {
    const shown = watch('ctrl.connected(2), ctrl.rumble(1, 1, 2), ctrl.pressing("up"), ctrl.players()', [[down("w")]]);
    expect(shown).toEqual(["false nil true 1"]);
  });

  it("ends with the script that asked about a second player, unless the game has said how many play", () => {
    const labels = (title) => {
      const files = { "play.lua": 'function _update() console.log(ctrl.label("south")) end' };
      const manifest = { scripts: ["game.lua", "play.lua"] };
      return runGame(`function _update() ${title} tiny.exit(1) end`, { files, manifest, frames: 2 }).log;
    };
    expect([labels('ctrl.pressed("south", 2)'), labels("ctrl.players(2)")]).toEqual([["Z"], ["K"]]);
  });

  it("is as the game says", () => {
    const setup = "function count() ctrl.players(ctrl.pressing(keys.n) and 2 or 1) return ctrl.players() end";
    expect(watch('count(), who("up"), ctrl.device(2)', [[down("w")], [down("n")]], setup)).toEqual([
      "1 1 nil",
      "2 2 keyboard",
    ]);
  });

  it("gives any player keys, which move their stick too", () => {
    const setup = `ctrl.players(3)
      ctrl.bind("fire", "south", { keys.m }, {}, { keys.b, keys.n })
      ctrl.bind("left", "left", { keys.a }, { keys.left }, { keys.h })`;
    const ticks = [[down("n"), down("left")], [down("f"), down("h"), up("left")], [down("m")]];
    const shown = 'who("fire", 3), ctrl.stick(1).x, ctrl.stick(2).x, ctrl.stick(3).x, ctrl.label("fire", 3)';
    expect(watch(shown, ticks, setup)).toEqual(["3 0 -1 0 B", "23 0 0 -1 B", "123 0 0 -1 B"]);
  });

  it("leaves the second player a key when the first chose theirs while alone", () => {
    expect(watch('who("south"), ctrl.label("south", 2)', [[mapping([{ south: "KeyF" }]), down("f")]])).toEqual(["1 K"]);
  });
});

it("keeps the keys that one player's pad types out of another's actions", () => {
  const setup = 'ctrl.bind("jump", keys.up, "south") ctrl.bind("talk", keys.enter)';
  const ticks = [[pad(1, "gamepad", "up"), pad(1, "gamepad", "start")], [pad(0, "gamepad", "up")]];
  expect(watch('who("jump"), who("talk")', ticks, setup)).toEqual(["- 2", "1 2"]);
});

describe("a chosen key", () => {
  it("loses its job in another action", () => {
    const setup = 'ctrl.bind("jump", keys.space) ctrl.bind("retry", keys.r)';
    expect(
      watch('who("jump", 1), who("retry", 1)', [[mapping([], { jump: { code: "KeyR" } }), down("r")]], setup),
    ).toEqual(["1 -"]);
  });

  it("loses its own number, so that Left and Right can be swapped in a game that reads keys", () => {
    const swapped = mapping([{ left: "ArrowRight", right: "ArrowLeft", "key 55": "KeyM" }]);
    const shown = "ctrl.pressing(keys.left), ctrl.pressing(keys.right), ctrl.pressing(keys.x), ctrl.pressing(keys.m)";
    expect(watch(shown, [[swapped, down("right"), down("m")]])).toEqual(["true false true false"]);
  });

  it("keeps its job when the action that it was chosen for is gone", () => {
    expect(watch("ctrl.pressing(keys.r)", [[mapping([{ "action old": "KeyR" }]), down("r")]])).toEqual(["true"]);
  });
});

describe("_draw(alpha)", () => {
  it("changes nothing that a tick reads by what it asks", () => {
    const ticks = [[pad(0, "gamepad", "south"), down("w")]];
    const read = 'ctrl.pressing(keys.space), ctrl.pressing("up"), ctrl.label("south"), ctrl.players()';
    const asking = 'function _draw(alpha) ctrl.pressing("south") ctrl.stick(2) ctrl.label("east", 2) end';
    expect(watch(read, ticks, asking)).toEqual(watch(read, ticks));
    expect(watch(read, ticks)).toEqual(["true true Space 1"]);
  });

  it("sees the second player's keys, and has its buttons offered on a phone", () => {
    const game = runGame('function _draw(alpha) console.log(ctrl.label("up", 2), ctrl.pressing("east")) end');
    expect([game.log, game.console.controls.offer()]).toEqual([["W false"], { east: "B" }]);
  });

  it.each(['ctrl.bind("jump", "south")', "ctrl.players(2)"])("may not call %s", (call) => {
    expect(loadGame(`function _draw(alpha) ${call} end`).tick().error).toMatch(/from _init or _update/);
  });
});

it("names an on-screen button, and its label, after its action", () => {
  const game = runGame(`ctrl.bind("wall_jump", keys.space, "l")
    function _update() ctrl.pressed("south") console.log(ctrl.label("wall_jump"), ctrl.device()) end`);
  game.console.send({ type: "stick", player: 0, source: "touch", x: 0, y: 0 });
  expect(game.play().log).toEqual(["Space keyboard", "Wall jump touch"]);
  expect(game.console.controls.offer()).toEqual({ south: "A", l: "Wall jump" });
});

describe.each(TIERS)("on the %s tier", (tier) => {
  it("has a name for Escape, which no other key answers to", () => {
    const game = loadGame("function _update() console.log(ctrl.pressed(keys.escape)) end", { tier });
    expect(game.press("left").play().press("escape").play().log).toEqual(["false", "true"]);
  });

  it.each([
    ["ctrl.pressed(keys.esc)", /control.*key or name expected, got nil/],
    ["ctrl.pressing(keys.esc)", /control.*got nil/],
    ["ctrl.released()", /control.*got nil/],
    ['ctrl.bind("quit", keys.esc, "east")', /control.*got nil/],
    ['ctrl.bind("quit", { keys.esc, keys.q })', /control.*got nil/],
    ['ctrl.bind("quit", { "east" })', /holds only keys/],
    ["ctrl.players(0)", /count.*1 to 8 expected/],
  ])("refuses %s", (call, message) => {
    expect(loadGame(call, { tier }).tick().error).toMatch(message);
  });
});
