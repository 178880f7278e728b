import { expect, test } from "vitest";
import { DEFAULT_PALETTE, namedPalette } from "../../cli/pack/image/palettes.ts";
import { pack } from "../../cli/pack/pack.ts";
import { catalogue } from "../../cli/reference/catalogue.ts";
import { toLuaString } from "../../engine/lua/strings.ts";
import { TestGame } from "../testing/game.ts";
import { examplesOf, GAME } from "./playground-kit.ts";
import { ENDINGS, OPENINGS, staged } from "./playground-staging.ts";

/** It and black are too dark to count as something to see. */
const DARK_BLUE = 2;
const { cartridge, warnings } = pack(GAME);

test("the first program scores when the comet is steered to the star", () => {
  expect(warnings).toEqual([]);
  const game = new TestGame(cartridge).play(20).press("left").play(20).release("left").play(55);
  expect(game.log).toEqual([expect.stringMatching(/^stars:\s1$/)]);
});

test("the colours are numbered as in a new game", () => {
  expect(cartridge.manifest.colors).toEqual(namedPalette(DEFAULT_PALETTE));
});

test("an example logs what it would assert", () => {
  expect(staged("f", "assert(f(1) == 2 and g())")).toBe("console.log(f(1), g()) -- 2, true");
});

test("every example has an address of its own, runs to its end in the playground's game, and draws or logs", () => {
  const examples = catalogue().flatMap(examplesOf);
  const names = new Set(examples.map(({ name }) => name));
  expect(names.size).toBe(examples.length);
  expect([...OPENINGS.keys(), ...ENDINGS.keys()].filter((name) => !names.has(name))).toEqual([]);
  const failures = examples.flatMap(({ name, code }) => {
    const sources = new Map([["game.lua", toLuaString(`${code}console.log("end")`)]]);
    const game = new TestGame({ ...cartridge, sources }).tick(15);
    if (game.error || !game.log.includes("end")) return [`${name}: ${game.error}`];
    return game.log.length > 1 || game.pixels.some((color) => color > DARK_BLUE) ? [] : [`${name} shows nothing`];
  });
  expect(failures).toEqual([]);
});
