import { describe, expect, test } from "vitest";
import { cartridgeOf } from "../../../tooling/testing/game.ts";
import { SimulatedMatch, SimulatedScreen, START } from "../../../tooling/testing/net/simulated-match.ts";
import { type InputEvent, PLAYER_COUNT } from "../../devices/input/events.ts";
import { MemoryStorage } from "../../devices/saves/storage.ts";
import { linkPair } from "../link/simulated.ts";
import { PROTOCOL } from "../protocol.ts";
import { cartridgeName } from "./match-console.ts";
import { encodeEvents } from "./wire/events.ts";
import { writeMessage } from "./wire/messages.ts";
import { writeConfirmation, writeInputs } from "./wire/packets.ts";

const PRESSES = `
function _update()
  for player = 1, 8 do
    if ctrl.pressed("south", player) then console.log("press " .. player .. " at " .. tiny.frame) end
  end
end`;
const count = (log: string[], start: string) => log.filter((line) => line.startsWith(start)).length;
const matchOf = (source: string, options = {}) => new SimulatedMatch(cartridgeOf(source), options);

describe("a client that is not Mote's", () => {
  function setUp(greeting = {}) {
    const match = matchOf(PRESSES);
    const honest = match.join();
    match.run(0.5);
    const link = match.link();
    const endings: string[] = [];
    const hello = { protocol: PROTOCOL, cartridge: cartridgeName(match.cartridge), name: "other", canHost: false };
    link.onClose = (ending) => endings.push(ending);
    link.send(writeMessage({ type: "hello", ...hello, wanted: [0], places: Array(PLAYER_COUNT).fill(0), ...greeting }));
    match.run(0.1);
    const post = (...samples: { tick: number; input: Uint8Array }[]) => {
      link.post(writeInputs({ heard: 0, tick: 0, stamp: 0, after: 0, samples }));
      match.run(0.5);
    };
    return { match, honest, link, endings, post };
  }
  const press = (player: number) =>
    encodeEvents([{ type: "pad", player, source: "gamepad", button: "south", down: true }]);

  test("cannot press for another seat, or in the past", () => {
    const { match, post } = setUp();
    const now = match.authority.tick;
    post({ tick: 1, input: press(0) }, { tick: 2, input: press(1) });
    expect(match.log).toEqual([expect.stringMatching(/^press 2 at/)]);
    expect(Number(match.log[0].split(" ").at(-1))).toBeGreaterThanOrEqual(now);
  });

  test.each<[string, InputEvent[] | Uint8Array]>([
    ["seating itself", [{ type: "keyboard", player: 1, attached: false }]],
    ["a key with an endless name", [{ type: "key", player: 1, code: "K".repeat(99), key: 0, down: true }]],
    [
      "a remapping that no state could hold",
      [{ type: "mapping", player: 1, mapping: { keyboard: [{ "key 1.5": "KeyA" }], actions: {} } }],
    ],
    ["bytes that are no events", Uint8Array.of(0xff, 0xff)],
  ])("is closed for %s, and the others play on", (_, input) => {
    const { match, honest, endings, post } = setUp();
    post({ tick: 1, input: input instanceof Uint8Array ? input : encodeEvents(input) });
    honest.set("south", true);
    match.run(0.5);
    expect([endings, honest.log.length]).toEqual([["invalid"], 1]);
  });

  test.each([
    [{ protocol: PROTOCOL + 1, wanted: "all" }, "version"],
    [{ cartridge: "another" }, "cartridge"],
    [{ wanted: [8] }, "invalid"],
  ])("is told what is wrong with the greeting %j", (greeting, ending) => {
    expect(setUp(greeting).endings).toEqual([ending]);
  });

  test("is closed for changing seats without end, which everybody would be sent", () => {
    const { match, link, endings } = setUp();
    for (let i = 0; i < 100; i++) link.send(writeMessage({ type: "want", wanted: i % 2 ? [0] : [] }));
    match.run(0.1);
    expect(endings).toEqual(["invalid"]);
  });

  test("can post anything at all without harm to the match", () => {
    const { match, honest } = setUp();
    for (let i = 0; i < 200; i++) {
      const link = match.link();
      const noise = Uint8Array.from({ length: match.random() * 12 }, () => match.random() * (i % 2 ? 256 : 6));
      const places = Array(PLAYER_COUNT).fill(null);
      const hello = { protocol: PROTOCOL, cartridge: cartridgeName(match.cartridge), name: "noise", canHost: false };
      link.send(writeMessage({ type: "hello", ...hello, wanted: [0], places }));
      link.post(Uint8Array.of(0, 0, 0, 0, 0, noise.length, ...noise));
      link.send(noise);
      match.run(0.02);
    }
    match.run(1);
    expect([honest.endings, honest.repairs, count(match.log, "error")]).toEqual([[], [], 0]);
  });
});

describe("a host that is not Mote's", () => {
  /** A guest that has had a true state and a tick, from an end of the link that the test now speaks for. */
  function setUp(source = PRESSES, host = {}) {
    const match = matchOf(source);
    const honest = match.join();
    match.run(0.5);
    const { state, ...moment } = honest.client.moment();
    const guest = new SimulatedScreen(match.cartridge, match.clock, "guest", { host });
    const { owner, guest: end } = linkPair(match.clock);
    guest.client.attach(end);
    const sendState = (bytes = state, changes = {}) =>
      owner.send(writeMessage({ type: "state", ...moment, ...changes }, bytes));
    const confirm = (input: Uint8Array, first = moment.tick + 1) =>
      owner.post(writeConfirmation({ first, ticks: [{ input }], received: 0, used: 0 }));
    return { match, guest, owner, state, sendState, confirm, tick: moment.tick };
  }

  test.each<[string, (host: ReturnType<typeof setUp>) => void]>([
    ["a state that is cut short", ({ sendState, state }) => sendState(state.subarray(0, -9))],
    ["a state of another match in the middle of one", ({ sendState, state }) => sendState(state, { seed: 1 })],
    ["input that is no events", ({ confirm }) => confirm(Uint8Array.of(0xff, 0xff))],
    [
      "a seat that does not exist",
      ({ owner }) => owner.send(writeMessage({ type: "roster", places: Array(8).fill(8), taken: [], spectators: 0 })),
    ],
    ["a million ticks in a packet", ({ owner }) => owner.post(Uint8Array.of(1, 0xc0, 0x84, 0x3d, 0, 0, 0))],
  ])("is left for %s", (_, misbehave) => {
    const host = setUp();
    host.sendState();
    host.match.run(0.1);
    misbehave(host);
    host.match.run(0.1);
    expect(host.guest.endings).toEqual([expect.stringMatching(/invalid|version/)]);
  });

  test("can send anything at all, and the guest at worst leaves", () => {
    const { match, guest, state, tick } = setUp();
    const { seed, startDate } = START;
    for (let i = 0; i < 150; i++) {
      const { owner, guest: end } = linkPair(match.clock);
      const noise = Uint8Array.from({ length: match.random() * 12 }, () => match.random() * (i % 2 ? 256 : 6));
      const echo = { stamp: 0, arrival: Math.floor(2 ** (match.random() * 48)), held: 0 };
      guest.client.attach(end);
      owner.send(writeMessage({ type: "state", tick, seed, startDate }, state));
      owner.post(
        writeConfirmation({ first: tick + 1, ticks: [{ input: noise, hash: 0 }], received: i, used: 0, echo }),
      );
      if (i % 3 === 0) owner.post(noise);
      match.run(0.04);
    }
    expect([new Set(guest.endings), count(guest.log, "error")]).toEqual([new Set(["invalid"]), 0]);
  });

  test("reaches neither the guest's saves nor its author's sound file, whatever the game is made to do", () => {
    const storage = new MemoryStorage({ "test-secret": '"mine"' });
    const saved: unknown[] = [];
    const sound = {
      beginTick() {},
      send() {},
      files: { saveBank: (bank) => saved.push(bank), exportPiece: (piece) => saved.push(piece) },
    };
    const source = `function _update()
      if not ctrl.pressed("north") then return end
      console.log(floppy.get("secret")) floppy.put("secret", "theirs") sfx.save()
    end`;
    const { match, guest, sendState, confirm } = setUp(source, { storage, sound });
    sendState();
    confirm(encodeEvents([{ type: "pad", player: 0, source: "gamepad", button: "north", down: true }]));
    match.run(0.1);
    expect([guest.log[0], [...storage.entries], saved]).toEqual(["nil", [["test-secret", '"mine"']], []]);
  });
});
