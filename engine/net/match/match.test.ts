import { describe, expect, test } from "vitest";
import { installedPath } from "../../../cli/installation.ts";
import { pack } from "../../../cli/pack/pack.ts";
import { cartridgeOf } from "../../../tooling/testing/game.ts";
import { loggingHost, SimulatedMatch, START } from "../../../tooling/testing/net/simulated-match.ts";
import { PLAYER_COUNT } from "../../devices/input/events.ts";
import { KEYS, keyEvent } from "../../devices/input/keys.ts";
import { MemoryStorage } from "../../devices/saves/storage.ts";
import { MatchReplay } from "../../timeline/match-replay.ts";
import type { Conditions } from "../link/simulated.ts";

const BAD = { lag: 150, jitter: 30, loss: 0.1, duplicates: 0.05 };
const PRESSES = `
function _update()
  for player = 1, 8 do
    if ctrl.pressed("south", player) then console.log("press " .. player .. " at " .. tiny.frame) end
  end
end`;
const count = (log: string[], start: string) => log.filter((line) => line.startsWith(start)).length;
const matchOf = (source: string, options = {}) => new SimulatedMatch(cartridgeOf(source), options);

test("on a bad network, eight seats lose no press, never stall, and log what the authority does, once", () => {
  const match = matchOf(PRESSES);
  const screens = Array.from({ length: PLAYER_COUNT }, () => match.join(BAD));
  match.run(2);
  for (let change = 0; change < 200; change++) {
    for (const screen of screens) {
      screen.set("south", change % 2 === 0);
      match.run(0.002 + match.random() * 0.008);
    }
  }
  match.run(2);
  for (const { log, client, repairs, stalls } of screens) {
    expect(count(match.log, `press ${client.players[0] + 1} `)).toBe(100);
    expect([log, repairs, stalls]).toEqual([match.log, [], 0]);
  }
});

test("a player's own press shows in the next tick, and the authority plays it in that same tick", () => {
  const match = matchOf(`${PRESSES} function _draw() seen = ctrl.pressed("south") and tiny.frame or seen end`);
  const screen = match.join({ lag: 100 });
  match.run(2);
  const before = screen.client.tick;
  screen.set("south", true);
  while (screen.client.tick === before) match.run(0.001);
  const { lua } = screen.console;
  const guessed = lua.get(lua.globals, "seen");
  expect(match.log).toEqual([]);
  match.run(1);
  expect([match.log, screen.client.figures.lastCorrection]).toEqual([[`press 1 at ${guessed}`], 0]);
});

test("taps that a stall has held back each land once, in ticks of their own", () => {
  const match = matchOf(PRESSES);
  const conditions: Conditions = { lag: 40 };
  const screen = match.join(conditions);
  match.run(1);
  conditions.stalledUntil = match.clock.now() + 400;
  for (let change = 0; change < 10; change++) {
    screen.set("south", change % 2 === 0);
    match.run(0.03);
  }
  match.run(1);
  expect([new Set(match.log).size, screen.log]).toEqual([5, match.log]);
});

test("a seat that is frozen for 5 seconds holds up nobody, is back within a second, and misses no line", () => {
  const match = matchOf(`function _update() console.log(tiny.frame) end`);
  const conditions: Conditions = { lag: 80 };
  const [frozen, other] = [match.join(conditions), match.join({ lag: 80 })];
  match.run(1);
  const before = other.client.tick;
  frozen.frozen = true;
  conditions.stalledUntil = match.clock.now() + 5000;
  match.run(5);
  expect([Math.abs(other.client.tick - before - 300) <= 1, other.stalls]).toEqual([true, 0]);
  frozen.frozen = false;
  match.run(0.5);
  expect(frozen.client.tick).toBeGreaterThan(match.authority.tick);
  expect(frozen.log).toEqual(match.log.slice(match.log.indexOf(frozen.log[0])).slice(0, frozen.log.length));
  expect([frozen.endings, frozen.log.length > 350]).toEqual([[], true]);
});

test("a seat whose link is blocked holds up none of the other seven, and past 64 samples it is told to reconnect", () => {
  const match = matchOf(PRESSES);
  const conditions: Conditions = { lag: 40 };
  const blocked = match.join(conditions);
  const others = Array.from({ length: 7 }, () => match.join({ lag: 40 }));
  match.run(1);
  conditions.stalledUntil = Number.MAX_SAFE_INTEGER;
  for (let change = 0; change < 20; change++) {
    for (const screen of others) screen.set("south", change % 2 === 0);
    match.run(0.05);
  }
  match.run(0.2);
  for (const { log, stalls } of others) expect([count(log, "press"), stalls]).toEqual([70, 0]);
  expect(blocked.stalls).toBeGreaterThan(0);

  const [deaf] = others;
  const link = match.link();
  deaf.client.detach();
  deaf.client.attach(link);
  match.run(0.5);
  link.post = () => {};
  for (let change = 0; change < 70 && deaf.endings.length === 0; change++) {
    deaf.set("south", change % 2 === 0);
    match.run(1 / 60);
  }
  expect(deaf.endings).toEqual(["slow"]);
});

test("the margin follows the jitter: at once upwards, slowly downwards, and never past 250 ms", () => {
  const match = matchOf("");
  const conditions: Conditions = { lag: 1000 / 6 };
  const { client } = match.join(conditions);
  const marginAfter = (seconds: number, jitter: number) => {
    conditions.jitter = jitter;
    match.run(seconds);
    return client.figures.margin;
  };
  expect(marginAfter(3, 0)).toBeLessThan(3);
  expect(Math.abs(client.figures.roundTrip - 167)).toBeLessThan(3);
  expect(marginAfter(0.7, 60)).toBeGreaterThan(60);
  expect(marginAfter(1, 0)).toBeGreaterThan(40);
  expect(marginAfter(15, 0)).toBeLessThan(5);
  // It starts to shrink with the next quick packet, so look at every moment.
  expect(Math.max(...Array.from({ length: 100 }, () => marginAfter(0.02, 500)))).toBe(250);
});

describe("seats", () => {
  const SEATS = `
    function _update()
      local now = table.concat(net.players(), " ") .. " in " .. tostring(net.code())
      if now ~= before then console.log(now) end
      before = now
    end
    function _draw(alpha) shown = table.concat(net.here(), " ") end`;

  test("a screen brings a seat for each gamepad, a ninth player watches, and takes the first seat that is given up", () => {
    const match = matchOf(SEATS);
    const sofa = match.join();
    sofa.client.send({ type: "seat", player: 3, connected: true });
    match.run(0.2);
    const others = Array.from({ length: 7 }, () => match.join());
    match.run(0.2);
    expect([sofa.client.players, others[0].client.players, others[6].client.players]).toEqual([[0, 1], [2], []]);
    expect([sofa.client.roster.spectators, match.log.at(-1)]).toEqual([1, "1 2 3 4 5 6 7 8 in TEST"]);
    others[1].client.detach({ forGood: true });
    match.run(0.2);
    expect(others[6].client.players).toEqual([3]);
  });

  test("a player who drops gets the same seat back, and a newcomer does not", () => {
    const match = matchOf(SEATS);
    const [first] = [match.join(), match.join()];
    match.run(0.2);
    first.client.detach();
    match.run(1);
    match.join();
    match.run(0.2);
    first.client.attach(match.link());
    match.run(0.2);
    expect(match.log.slice(-4)).toEqual(["1 2 in TEST", "2 in TEST", "2 3 in TEST", "1 2 3 in TEST"]);
  });

  test("in a full room a dropped player's seat is kept from a spectator, for 30 seconds", () => {
    const match = matchOf(SEATS);
    const [sofa, dropping, watching] = [match.join(), match.join(), match.join()];
    for (const player of [1, 2, 3, 4, 5, 6]) sofa.client.send({ type: "seat", player, connected: true });
    watching.client.detach({ forGood: true });
    match.run(0.2);
    watching.client.attach(match.link());
    const seat = dropping.client.players;
    for (const seconds of [10, 29]) {
      dropping.client.detach();
      match.run(seconds);
      dropping.client.attach(match.link());
      match.run(0.2);
      expect([dropping.client.players, watching.client.players]).toEqual([seat, []]);
    }
    dropping.client.detach();
    match.run(31.5);
    expect([watching.client.players, seat.length]).toEqual([seat, 1]);
  });

  test("after a handover everybody has the seat that they had, whoever comes first", () => {
    const match = matchOf(SEATS);
    const screens = [match.join(), match.join(), match.join()];
    match.run(0.5);
    const heir = new SimulatedMatch(match.cartridge, { clock: match.clock, start: screens[1].client.moment() });
    Object.assign(heir, { clock: match.clock });
    match.authority.close("left");
    match.run(0.1);
    const newcomer = heir.join({}, { name: "newcomer" });
    match.run(0.2);
    for (const screen of screens.toReversed()) screen.client.attach(heir.link());
    match.run(0.5);
    expect([...screens, newcomer].map(({ client }) => client.players)).toEqual([[0], [1], [2], [3]]);
    expect(heir.log).toEqual(["1 2 3 4 in TEST"]);
  });

  test("each has its own keys, remapping and pointer, and no keyboard reaches an empty seat", () => {
    const match = matchOf(`function _update()
      for player = 1, 3 do
        if ctrl.pressed("south", player) then console.log("south " .. player) end
        local touch = ctrl.touched(0, player)
        if touch then console.log("touch " .. player .. " " .. touch.x) end
      end
    end`);
    const first = match.join();
    match.run(0.2);
    const tap = (screen: typeof first, key: number) => {
      for (const down of [true, false]) screen.client.send(keyEvent(key, down));
      match.run(0.2);
    };
    for (const key of [KEYS.f, KEYS.z]) tap(first, key);
    const second = match.join();
    match.run(0.2);
    second.client.send({ type: "mapping", mapping: { keyboard: [{ south: "KeyP" }], actions: {} } });
    for (const [screen, key] of [[first, KEYS.p] as const, [second, KEYS.z] as const, [second, KEYS.p] as const])
      tap(screen, key);
    second.client.send({ type: "button", button: 0, down: true, x: 12.5, y: 3 });
    match.run(0.2);
    expect(match.log).toEqual(["south 1", "south 2", "touch 2 12"]);
  });

  test("only _draw(alpha) may ask who is at this screen, and what it writes reaches no tick", () => {
    const match = matchOf(`
      function _update() if tiny.frame == 60 then console.log(select(2, pcall(net.here)), shown) end end
      function _draw(alpha) shown = net.here()[1] if tiny.frame == 50 then console.log("I am " .. shown) end end`);
    const screens = [match.join({}, { draws: true }), match.join({}, { draws: true })];
    match.run(2);
    expect(match.log).toEqual([expect.stringMatching(/only _draw\(alpha\) may ask this.*nil/)]);
    expect(screens.map(({ log, repairs }) => [log[0], log.at(-1), repairs])).toEqual([
      ["I am 1", match.log[0], []],
      ["I am 2", match.log[0], []],
    ]);
  });
});

test("a client that differs is repaired, is told where, and the match goes on", () => {
  const match = matchOf(`enemies = { { x = 1 }, { x = 2 } } ${PRESSES}`);
  const screen = match.join(BAD);
  match.run(1);
  // As a fault in a browser would: in every tick that it plays, for a while.
  const { lua } = screen.console;
  const tick = screen.console.tick.bind(screen.console);
  screen.console.tick = () => {
    tick();
    if (screen.repairs.length === 0) lua.set(lua.get(lua.get(lua.globals, "enemies"), 2), "x", 99);
  };
  match.run(3);
  screen.set("south", true);
  match.run(3);
  expect(screen.repairs).toEqual([{ path: "enemies[2].x", here: "99", there: "2" }]);
  expect([screen.endings, screen.log.length, screen.log]).toEqual([[], 1, match.log]);
});

test("the match's saves are the host's, and are written once, by confirmed ticks", () => {
  const written: string[] = [];
  const source = `function _update()
    if ctrl.pressed("south") then floppy.put("wins", floppy.get("wins") + 1) console.log(floppy.get("wins")) end
  end`;
  const start = { ...START, saves: new Map([["test-wins", "40"]]) };
  const match = matchOf(source, { start, saved: (key: string, text: string) => written.push(`${key}=${text}`) });
  // A page's host comes with its player's own storage.
  const storage = new MemoryStorage({ "test-wins": "7" });
  const screens = [match.join(), match.join(BAD, { host: { storage } })];
  match.run(2);
  for (const down of [true, false, true]) {
    for (const screen of screens) screen.set("south", down);
    match.run(0.5);
  }
  expect([written, screens[1].log, screens[1].repairs]).toEqual([["test-wins=41", "test-wins=42"], ["41", "42"], []]);
  expect([...storage.entries]).toEqual([["test-wins", "7"]]);
});

test("Sunset Volley plays unchanged for a player who comes late, and its recording replays offline", () => {
  const { cartridge } = pack(installedPath("carts/sunset-volley"));
  const sources = new Map(cartridge.sources);
  const telling =
    "local play = _update function _update() play() if tiny.frame % 30 == 0 then console.log(match.ball.x, match.players[2].x, match.players[2].human) end end";
  sources.set("game.lua", `${sources.get("game.lua")}\n${telling}`);
  const match = new SimulatedMatch({ ...cartridge, sources }, { records: true });
  const screens = [match.join({}, { draws: true })];
  match.run(2);
  screens.push(match.join(BAD, { draws: true }));
  for (let change = 0; change < 60; change++) {
    const key = [KEYS.space, KEYS.left, KEYS.right][Math.floor(match.random() * 3)];
    screens[change % 2].client.send(keyEvent(key, match.random() < 0.6));
    match.run(0.1);
  }
  expect([match.log.at(-1), screens.flatMap(({ repairs }) => repairs)]).toEqual([expect.stringContaining("true"), []]);
  const replayed: string[] = [];
  const replay = new MatchReplay(
    match.cartridge,
    JSON.parse(JSON.stringify(match.authority.recording())),
    loggingHost(replayed),
  );
  while (!replay.finished) replay.step();
  expect(replayed).toEqual(match.log);
});
