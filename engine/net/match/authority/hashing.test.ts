import { expect, test } from "vitest";
import { cartridgeOf } from "../../../../tooling/testing/game.ts";
import { SimulatedMatch } from "../../../../tooling/testing/net/simulated-match.ts";

test("with no time to hash, a client that differs is repaired later, but within ten seconds", () => {
  const match = new SimulatedMatch(cartridgeOf("score = 0"), { hashShare: () => 1e-9 });
  const screen = match.join();
  match.run(1);
  const { lua } = match.authority.console;
  lua.set(lua.globals, "score", 1);
  match.run(8);
  expect([screen.repairs, screen.endings]).toEqual([[], []]);
  match.run(2);
  expect(screen.repairs).toMatchObject([{ path: "score", there: "1" }]);
});
