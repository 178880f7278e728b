import { expect, test, vi } from "vitest";
import { cartridgeOf } from "../../../../tooling/testing/game.ts";
import { loggingHost, SimulatedMatch } from "../../../../tooling/testing/net/simulated-match.ts";
import { HASH_EVERY } from "../wire/packets.ts";

const PRESSES = `function _update()
  for player = 1, 2 do
    if ctrl.pressed("south", player) then console.log(player, tiny.frame, math.rnd(1000)) end
  end
end`;

/** Each look at the clock finds it `step` milliseconds later. */
function batched(source, step, { log = [], crashed } = {}) {
  let time = 0;
  const host = { ...loggingHost(log), now: () => (time += step), timeoutSeconds: 0.01 };
  return new SimulatedMatch(cartridgeOf(source), { host, batchMilliseconds: 1, records: true, crashed });
}

function mostBehind(match, ticks) {
  const { authority } = match;
  const behind = Array.from({ length: ticks }, () => {
    match.run(1 / 60);
    return authority.tick - authority.console.ticks;
  });
  return Math.max(...behind);
}

test("a small game's ticks are played together, and a screen that joins in between agrees with the rest", () => {
  const log = [];
  const match = batched(PRESSES, 0.001, { log });
  const first = match.join({ lag: 40 });
  expect(mostBehind(match, 67)).toBe(HASH_EVERY - 1);
  expect(match.authority.console.ticks).toBeLessThan(match.authority.tick);
  const second = match.join({ lag: 40 });
  match.run(1);
  for (let change = 0; change < 20; change++) {
    for (const screen of [first, second]) screen.set("south", change % 2 === 0);
    match.run(0.07);
  }
  match.run(1.1);
  expect(match.authority.recording().ticks).toBe(match.authority.tick);
  expect(log).toHaveLength(20);
  for (const screen of [first, second]) expect([screen.log, screen.repairs]).toEqual([log, []]);
});

test("a game whose tick is long never waits", () => {
  expect(mostBehind(batched(PRESSES, 1), 60)).toBe(0);
});

test("an endless loop in a tick that waited still ends the match", () => {
  const crashed = vi.fn();
  const match = batched("function _update() while tiny.frame == 30 do end end", 0.02, { crashed });
  match.run(1);
  expect(crashed).toHaveBeenCalledOnce();
  expect(match.authority.tick).toSatisfy((tick) => tick > 30 && tick <= 30 + HASH_EVERY);
});
