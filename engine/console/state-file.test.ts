// States come from strangers in online play.
import { expect, test } from "vitest";
import { busyGame } from "../../tooling/testing/busy-game.ts";
import { forge, fuzzState, tokensOf } from "../../tooling/testing/forged-states.ts";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { tokensToBytes } from "../lua/snapshot/bytes.ts";
import { Tag } from "../lua/snapshot/tokens.ts";
import { Hash } from "../math/hash.ts";
import { HEADER_BYTES, packState, readHeader, STATE_SIGNATURE } from "./state-file.ts";
import { States } from "./states.ts";

const FORGERIES = Number(process.env.MOTE_FORGERIES ?? 400);

function statesOf(cartridge, ticks, host = {}) {
  return new States(new TestGame(cartridge, { keepsStates: true, ...host }).play(ticks).console);
}

const CARTRIDGE = cartridgeOf("list = { 'marker' }  loaded = load('return \"loaded\"')");
const FILE = statesOf(CARTRIDGE, 1).toBytes();

/** With some tokens in place of one. */
function replacing(token, replacement) {
  const tokens = tokensOf(FILE);
  const at = tokens.indexOf(token);
  return forge(FILE, tokensToBytes(tokens.slice(0, at).concat(replacement, tokens.slice(at + 1))));
}

function claimingLength(length) {
  const file = FILE.slice();
  const view = new DataView(file.buffer);
  view.setFloat64(HEADER_BYTES - 8, length, true);
  view.setFloat64(STATE_SIGNATURE.length, new Hash().bytes(file.subarray(STATE_SIGNATURE.length + 8)).value, true);
  return file;
}

test.each([
  ["nothing", () => new Uint8Array(0), "this is not a saved state"],
  ["half a header", () => FILE.subarray(0, 20), "damaged: it ends too soon"],
  ["half a file", () => FILE.subarray(0, FILE.length >> 1), "damaged: its checksum is wrong"],
  ["a changed bit", () => FILE.map((byte, at) => (at === 99 ? byte ^ 1 : byte)), "damaged: its checksum is wrong"],
  ["another game's", () => statesOf(cartridgeOf("list = {}"), 1).toBytes(), "saved from another game"],
  ["another build's", () => packState(new Uint8Array(9), { ...readHeader(FILE), layout: 1 }), "another build of Mote"],
  ["a huge length", () => claimingLength(2 ** 40), "too large (the limit is 256 MB in memory)"],
  ["more than its length", () => claimingLength(99), "damaged: it does not inflate to its length"],
  ["a native that Mote lacks", () => replacing("math.floor", ["constructor"]), "names a function that Mote lacks"],
  ["a variable as a value", () => replacing("marker", [Tag.box]), "damaged: a value is missing"],
  ["too much source", () => replacing('return "loaded"', ["x = 1 ".repeat(200_000)]), "too large"],
  ["source that is no Lua", () => replacing('return "loaded"', ["}}"]), "something that this game cannot have"],
  ["millions of coroutines", () => replacing("marker", new Array(2e6).fill(Tag.thread)), "too large"],
])("%s is refused by name, and changes nothing", (_, file, message) => {
  const states = statesOf(CARTRIDGE, 3);
  const before = states.trace();
  expect(() => states.load(file())).toThrow(message);
  expect(states.differenceFrom(before)).toBeUndefined();
});

test("loading is under the watchdog", () => {
  let [time, step] = [0, 0];
  const now = () => {
    time += step;
    return time;
  };
  const states = statesOf(CARTRIDGE, 1, { now });
  step = 1000;
  expect(() => states.load(replacing("marker", new Array(1e5).fill(1)))).toThrow("takes too much time or memory");
});

test.each([
  ["for i = 1, 4321 do if i == 1 then coroutine.yield() end end", 4321, 1e300, "ran for more than"],
  [
    "for _ in pairs(list) do turns = turns + 1 if turns == 4321 then coroutine.yield() end end",
    4321,
    -1e300,
    "in no place",
  ],
])("a waiting loop cannot be made to run unwatched: %s", (loop, token, forged, message) => {
  const cartridge = cartridgeOf(`list, turns = {}, 0  for i = 1, 5000 do list[i] = true end
    function _update() go = go or coroutine.wrap(function() ${loop} end)  go() end`);
  let looks = 0;
  const game = new TestGame(cartridge, { keepsStates: true, timeoutSeconds: 1, now: () => ++looks }).play();
  const states = new States(game.console);
  const file = states.toBytes();
  const tokens = tokensOf(file).map((each) => (each === token ? forged : each));
  expect(() => {
    states.load(forge(file, tokensToBytes(tokens)));
    game.play();
  }).toThrow(message);
});

test("a changed state is refused, or else is only a game", { timeout: FORGERIES * 200 }, () => {
  const cartridge = busyGame();
  const { problems, refusals, loaded } = fuzzState(cartridge, statesOf(cartridge, 20).toBytes(), 0, FORGERIES);
  expect(problems.slice(0, 5)).toEqual([]);
  expect(refusals.size).toBeGreaterThan(10);
  expect(loaded).toBeGreaterThan(FORGERIES / 10);
});
