import { readdirSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runGameTests } from "../cli/game-tests/runner.ts";
import { Packer } from "../cli/pack/packer.ts";
import { TestGame } from "../tooling/testing/game.ts";

const KEYS = ["left", "right", "up", "down", "space", "enter", "z", "x", "w", "a", "s", "d", "f"];
const TICKS_PER_KEY = 6;
const KEY_COUNT = 40;
const root = import.meta.dirname;
const games = readdirSync(root).filter(
  (name) => !name.includes(".") && readdirSync(join(root, name)).includes("_tiny.json"),
);

/** A checksum of the screen after each of a fixed run of random keys, then the log. */
function mash(cartridge, tier) {
  const game = new TestGame(cartridge, { tier, seed: 1 }).play();
  const keys = ["space", "enter", ...fc.sample(fc.constantFrom(...KEYS), { seed: 1, numRuns: KEY_COUNT })];
  const screens = keys.map((key) => crc32(game.press(key).play(TICKS_PER_KEY).release(key).pixels));
  return [screens, game.log];
}

describe.each(games)("%s", { timeout: 120_000 }, (name) => {
  const folder = join(root, name);

  it("passes its own tests", async () => {
    const failures = [];
    const status = await runGameTests(folder, { vm: "compiled" }, { log() {}, error: (line) => failures.push(line) });
    expect([status, failures]).toEqual([0, []]);
  });

  it("plays the same on both tiers", async () => {
    const { cartridge } = await new Packer(folder).pack();
    expect(mash(cartridge, "compiled")).toEqual(mash(cartridge, "fengari"));
  });
});
