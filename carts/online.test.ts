import { expect, test } from "vitest";
import { installedPath } from "../cli/installation.ts";
import { Packer } from "../cli/pack/packer.ts";
import { SimulatedMatch } from "../tooling/testing/net/simulated-match.ts";

const BAD = { lag: 150, jitter: 30, loss: 0.1 };
const TELLING = `
local world, play = require("world"), _update
function _update()
  play()
  local second = world.heroes and world.heroes[2]
  if tiny.frame % 20 == 0 then console.log(world.name .. (second and " with a friend at " .. second.y or " alone")) end
end`;

test("Wick takes a second player in mid-run, who sees the mine from their own candle", async () => {
  const { cartridge } = await new Packer(installedPath("carts/dungeon")).pack();
  const sources = new Map(cartridge.sources).set("game.lua", cartridge.sources.get("game.lua") + TELLING);
  const match = new SimulatedMatch({ ...cartridge, sources });
  const hold = (screen, button, seconds) => {
    for (const down of [true, false]) {
      screen.set(button, down);
      match.run(seconds);
    }
  };
  const first = match.join({}, { draws: true });
  match.run(1);
  hold(first, "south", 0.2);
  first.client.send({ type: "text", player: 0, text: "Zoë\n" });
  for (let press = 0; press < 7; press++) hold(first, "south", 0.15);
  expect(match.log.at(-1)).toBe("Zoë alone");

  const second = match.join(BAD, { draws: true });
  match.run(1.5);
  const arrived = match.log.at(-1);
  expect(arrived).toMatch(/^Zoë with a friend/);
  first.set("south", true);
  second.set("south", true);
  hold(second, "down", 1);
  expect(match.log.at(-1)).not.toBe(arrived);
  expect([...first.repairs, ...second.repairs]).toEqual([]);
  const [one, two] = [first, second].map((screen) => screen.console.graphics.shown.pixels);
  expect(one.filter((pixel, at) => pixel !== two[at]).length).toBeGreaterThan(one.length / 4);
}, 60_000);
