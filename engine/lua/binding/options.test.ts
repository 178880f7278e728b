import { describe, expect, test } from "vitest";
import { loadGame, runGame, TIERS } from "../../../tooling/testing/game.ts";

const BOX = "{ x = 0, y = 0, width = 1, height = 1 }";

describe.each(TIERS)("on the %s tier", (tier) => {
  test.each([
    ['sound.play{ wav = "sine" }', "unknown key 'wav'; did you mean 'wave'?"],
    ["sound.play{ freq = 440 }", "did you mean 'frequency'?"],
    ["sound.sfx(0, false, { volme = 1 })", "did you mean 'volume'?"],
    ["sound.music(0, true, { 0.5 })", "unknown key '1'; there are volume, pitch, pan, fade"],
    [`map.move(${BOX}, 1, 1, { oneway = 2 })`, "did you mean 'one_way'?"],
    ["ctrl.options{ touchpad = false }", "did you mean 'touchPad'?"],
    ["sfx.sequence(0).generate{ scale = 'Minor' }", "did you mean 'scale_name'?"],
    ["sfx.sequence(0).track(0).set_note{ beat = 0, note = 'C4', volum = 1 }", "did you mean 'volume'?"],
  ])("%s is an error", (source, message) => {
    const { error } = loadGame(`\n${source}`, { tier }).tick();
    expect(error).toMatch(/^game\.lua:2: /);
    expect(error).toContain(message);
  });

  test("options may be inherited, and Tiny's functions still take objects with other fields", () => {
    const source = `local soft = { volume = 0.2 } soft.__index = soft
      sound.play(soft) sound.play(setmetatable({ wave = "sine" }, soft))
      sfx.sequence(0).track(0).set_note{ beat = 0, note = "C4", notes = 3, selected = true }
      console.log("played")`;
    expect(runGame(source, { tier }).log).toEqual(["played"]);
  });
});
