import { expect, test } from "vitest";
import { pack } from "../cli/pack/packer.ts";
import { catalogue } from "../cli/reference/catalogue.ts";
import { toLuaString } from "../engine/lua/strings.ts";
import { TestGame } from "../testing/game.ts";
import { examplesOf, GAME } from "./playground-kit.ts";

const { cartridge, warnings } = pack(GAME);

test("the first program scores when the comet is steered to the star", () => {
  expect(warnings).toEqual([]);
  const game = new TestGame(cartridge).play(20).press("left").play(20).release("left").play(55);
  expect(game.log).toEqual([expect.stringMatching(/^stars:\s1$/)]);
});

test("every example has an address of its own, and runs to its end in the playground's game", () => {
  const examples = catalogue().flatMap(examplesOf);
  expect(new Set(examples.map(({ name }) => name)).size).toBe(examples.length);
  const game = new TestGame(cartridge).tick();
  const failures = examples.flatMap(({ name, code }) => {
    game.log.length = game.errors.length = 0;
    game.console.reload({ ...cartridge, sources: new Map([["game.lua", toLuaString(`${code}console.log("end")`)]]) });
    game.tick(3);
    return game.error || !game.log.includes("end") ? [`${name}: ${game.error}`] : [];
  });
  expect(failures).toEqual([]);
});
