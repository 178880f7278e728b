import { expect, test } from "vitest";
import { cartridgeOf } from "../../../tooling/testing/game.ts";
import { SimulatedMatch } from "../../../tooling/testing/net/simulated-match.ts";

const NAMES = `function _update()
  local now = tostring(page.seat(1)) .. " " .. tostring(page.seat(2))
  if now ~= before then console.log(now) end
  before = now
end`;

test("what a page brings follows its seat, from the tick in which it sits down", () => {
  const match = new SimulatedMatch(cartridgeOf(NAMES));
  match.run(0.1);
  const ada = match.join({ lag: 50 }, { seatData: '"Ada"' });
  match.run(1);
  const bob = match.join({ lag: 50 }, { seatData: '"Bob"' });
  match.run(1);
  bob.client.send({ type: "seatData", player: 0, json: '"Robert"' });
  match.run(1);
  bob.client.detach();
  match.run(1);
  bob.client.attach(match.link());
  match.run(1);
  expect(match.log).toEqual(["nil nil", "Ada nil", "Ada Bob", "Ada Robert", "Ada nil", "Ada Robert"]);
  expect([ada.log, ada.repairs]).toEqual([match.log.slice(1), []]);
});
