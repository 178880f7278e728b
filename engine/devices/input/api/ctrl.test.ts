import { describe, expect, it } from "vitest";
import { loadGame, runGame } from "../../../../tooling/testing/game.ts";
import { KEYS, keyEvent } from "../keys.ts";
import { applyDeadZone, DEAD_ZONE } from "../pad.ts";

const down = (name) => keyEvent(KEYS[name], true);
const up = (name) => keyEvent(KEYS[name], false);
const pad = (button, isDown, more) => ({ type: "pad", player: 0, source: "gamepad", button, down: isDown, ...more });
const stick = (x, y, more) => ({ type: "stick", player: 0, source: "gamepad", x, y, ...more });
const STATES = `function states(...)
  return (ctrl.pressed(...) and "v" or "") .. (ctrl.pressing(...) and "=" or "") .. (ctrl.released(...) and "^" or "") end`;

/** What the expression gives at each tick, after that tick's events. A quiet tick comes first. */
function watch(expression, ticks, setup = "") {
  const game = runGame(`${STATES} ${setup} function _update() console.log(${expression}) end`);
  for (const events of ticks) {
    for (const event of events) game.console.send(event);
    game.play();
  }
  return game.log.slice(1);
}

describe("keys", () => {
  it("shows a press, a hold and a release, and a tap shorter than a tick exactly once", () => {
    expect(watch("states(keys.a)", [[down("a")], [down("a")], [up("a")], [], [down("a"), up("a")], []])).toEqual([
      "v=",
      "=",
      "^",
      "",
      "v^",
      "",
    ]);
  });

  it("holds Shift until both are up", () => {
    const right = (isDown) => ({ type: "key", code: "ShiftRight", key: KEYS.shift, down: isDown });
    expect(watch("states(keys.shift)", [[down("shift"), right(true)], [up("shift")], [right(false)]])).toEqual([
      "v=",
      "=",
      "^",
    ]);
  });

  it("does not let any-key stick after the release of a key that was not down", () => {
    expect(watch("states(0)", [[up("a")], [down("b")], [up("b")], []])).toEqual(["", "v=", "^", ""]);
  });

  it("ignores a surplus argument after a key", () => {
    expect(watch('ctrl.pressing(keys.a, "x"), ctrl.pressing("32")', [[down("a")]])).toEqual(["true true"]);
  });

  it("lets go of everything at once", () => {
    const held = [down("a"), pad("east", true), stick(1, 0), { type: "button", button: 0, down: true, x: 1, y: 1 }];
    const shown = watch('states(keys.a), states("east"), ctrl.stick().x, ctrl.touching(0) ~= nil', [
      held,
      [{ type: "release" }],
    ]);
    expect(shown).toEqual(["v= v= 1 true", "^ ^ 0 false"]);
  });
});

describe("the pointer", () => {
  it("works each button on its own", () => {
    const button = (which, isDown) => ({ type: "button", button: which, down: isDown, x: which + 0.9, y: 0 });
    const shown = watch(
      "x(0), x(1), x(2)",
      [[button(0, true), button(1, true), button(2, true)], [button(1, false)]],
      "function x(b) return (ctrl.touching(b) or {}).x end",
    );
    expect(shown).toEqual(["0 1 2", "0 nil 2"]);
  });

  it("keeps its last place on the screen, and is released but not pressed outside it", () => {
    const game = loadGame("function _update() console.log(ctrl.touch().x, ctrl.touching(0) ~= nil) end");
    const button = (down, x) => ({ type: "button", button: 0, down, x, y: 0 });
    for (const event of [button(true, 63), { type: "pointer", x: 64, y: 0 }, button(false, -1), button(true, 99)]) {
      game.console.send(event);
      game.play();
    }
    expect(game.log).toEqual(["63 true", "63 true", "63 false", "63 false"]);
  });

  it("draws a sprite where it is", () => {
    const game = loadGame(
      "gfx.cls(3) gfx.to_sheet(0) spr.sheet(0) spr = nil function _draw() gfx.cls(1) ctrl.touch(0) end",
    );
    game.console.send({ type: "pointer", x: 10, y: 20 });
    expect([game.play().pixel(9, 20), game.pixel(10, 20)]).toEqual([1, 3]);
  });
});

describe("pads", () => {
  it("keeps four players apart", () => {
    const shown = watch('states("south"), states("south", 4), ctrl.connected(4)', [
      [{ type: "seat", player: 3, connected: true }, pad("south", true, { player: 3 })],
      [{ type: "seat", player: 3, connected: false }],
    ]);
    expect(shown).toEqual([" v= true", " ^ false"]);
  });

  it("counts the buttons of a newly seen pad as already held", () => {
    expect(watch('states("east")', [[pad("east", true, { held: true })], [pad("east", false)]])).toEqual(["=", "^"]);
  });

  it("rescales the dead zone with no step", () => {
    const lengths = [DEAD_ZONE, DEAD_ZONE + 1e-6, (1 + DEAD_ZONE) / 2, 1, 1.4].map(
      (x) => applyDeadZone({ x, y: 0 }, DEAD_ZONE).x,
    );
    expect(lengths).toEqual([0, 0, 0.5, 1, 1].map((length) => expect.closeTo(length, 4)));
  });

  it("moves the stick by gamepad, touch, d-pad and keys, with Y up", () => {
    const ticks = [
      [stick(0.1, 0.1)],
      [stick(0, 0, {}), stick(0.1, 0, { source: "touch" })],
      [{ type: "release" }, pad("down", true)],
      [pad("down", false), down("w"), down("right")],
    ];
    expect(watch('("%.2f %.2f"):format(ctrl.stick().x, ctrl.stick().y)', ticks)).toEqual([
      "0.00 0.00",
      "0.10 0.00",
      "0.00 -1.00",
      "0.71 0.71",
    ]);
  });

  it("presses a direction once with a trembling stick", () => {
    expect(watch('states("left")', [[stick(-0.53, 0)], [stick(-0.5, 0)], [stick(-0.53, 0)], [stick(0, 0)]])).toEqual([
      "v=",
      "=",
      "=",
      "^",
    ]);
  });

  it("binds the keyboard by physical key, and labels it by the layout", () => {
    const german = [
      { type: "labels", labels: { KeyZ: "Y" } },
      { type: "key", code: "KeyZ", key: KEYS.y, down: true },
    ];
    expect(watch('states("south"), ctrl.label("south")', [german, [pad("east", true)]])).toEqual(["v= Y", "= A"]);
  });

  it("labels for touch once the on-screen controls appear, but not after a loss of focus", () => {
    const ticks = [[{ type: "release" }], [stick(0, 0, { source: "touch" })]];
    expect(watch('ctrl.label("south")', ticks)).toEqual(["Z", "A"]);
  });

  it("splits the keyboard once the game asks for a second player", () => {
    expect(watch('states("up"), states("up", 2), ctrl.label("up", 2)', [[down("w")], [down("up")]])).toEqual([
      " v= W",
      "v= = W",
    ]);
  });

  it("types arrows and space for a game that reads only keys", () => {
    const shown = watch("states(keys.left), states(keys.space)", [
      [stick(-1, 0), pad("south", true, { source: "touch" })],
      [stick(0, 0)],
      [down("a"), down("z")],
    ]);
    expect(shown).toEqual(["v= v=", "^ =", " ="]);
  });

  it("types nothing with a button that the game reads itself", () => {
    expect(watch('states("south"), states(keys.space)', [[pad("south", true)]])).toEqual(["v= "]);
  });

  it("lets a game that reads only keys be remapped", () => {
    const mapping = { keyboard: [{ south: "KeyJ" }], actions: {} };
    expect(
      watch('states(keys.space), ctrl.label("south")', [[], [{ type: "mapping", mapping }, down("j")], [up("j")]]),
    ).toEqual([" Space", "v= J", "^ J"]);
  });

  it("passes rumble and options to the host", () => {
    const requests = [];
    const game = runGame("ctrl.rumble(2, 60, 3) ctrl.rumble(0) ctrl.options({ touchPad = false })", {
      rumble: (request) => requests.push(request),
    });
    expect(requests).toEqual([{ player: 2, strength: 1, seconds: 5 }]);
    expect(game.console.controls.options).toEqual({ touchPad: false, pauseMenu: true });
  });
});

describe("actions", () => {
  const BIND = 'ctrl.bind("jump", keys.up, keys.k, "south") ctrl.bind("fire", keys.space, "west")';

  it("answers to its own keys and buttons only", () => {
    const shown = watch(
      'states("jump"), states("fire")',
      [[down("space")], [up("space"), pad("south", true)], [down("k")], [pad("south", false)], [up("k")]],
      BIND,
    );
    expect(shown).toEqual([" v=", "v= ^", "v= ", "= ", "^ "]);
  });

  it("follows the player's remapping", () => {
    const mapping = { keyboard: [], actions: { jump: { code: "KeyM", button: "north" } } };
    const ticks = [
      [{ type: "mapping", mapping }, down("up")],
      [down("m"), up("m")],
      [pad("south", true)],
      [pad("north", true)],
    ];
    expect(watch('states("jump"), ctrl.label("jump")', ticks, BIND)).toEqual([" M", "v^ M", " Y", "v= Y"]);
  });

  it.each([
    ['ctrl.pressed("jmp")', /there is no "jmp"; the names are jump, fire, up/],
    ['ctrl.bind("run", "shift")', /there is no "shift"; the names are up, down/],
    ['ctrl.pressed("jump", 9)', /player: 1 to 8 expected/],
    ["ctrl.pressing({})", /key or name expected, got table/],
  ])("refuses %s", (call, message) => {
    expect(loadGame(`${BIND} ${call}`).tick().error).toMatch(message);
  });
});
