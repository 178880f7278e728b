import { describe, expect, it } from "vitest";
import { cartridgeOf, TestGame } from "../../../tooling/testing/game.ts";
import { Listener, largestDifference, peak } from "../../../tooling/testing/sound.ts";
import { copyOf } from "../../cartridge/sound/bank.ts";
import { SAMPLES_PER_TICK } from "../../cartridge/sound/piece.ts";
import { States } from "../../console/states.ts";
import { isBank, isSource } from "./shapes.ts";
import { stockBank } from "./stock.ts";

/** It keeps every kind of handle from one tick to the next, and edits the bank through them. */
const GAME = `local lead, effect, song = sfx.instrument(5), sfx.sfx(0), sfx.sequence(0)
local track, harmonics, sweep, vibrato = song.track(1), lead.harmonics, lead.sweep, lead.vibrato
song.generate({ bpm = 900, drum_instrument = 4 })
local music, hum, held = song.play(), sound.play({ wave = "sine", duration = 0.3, loop = true }), sound.note("C3", 1)
function _update()
  local frame = tiny.frame
  harmonics[2], sweep.sweep, vibrato.depth, track.volume = frame / 100, frame, frame, frame / 100
  effect.set_note({ note = "C5", beat = frame / 50, duration = 0.02 })
  if frame % 7 == 0 then last = effect.play() end
  if frame == 25 then hum.stop(0.2) held.stop() end
  console.log(harmonics[2], #effect.notes, last and last.playing, hum.playing, music.playing, lead == sfx.instrument(5))
end`;

function started(source, host = {}) {
  const game = new TestGame(cartridgeOf(source), { keepsStates: true, ...host });
  return { game, states: new States(game.console) };
}

describe("the sound device's state", () => {
  it("is restored in place, and goes on the same from bytes in another console", () => {
    const { game, states } = started(GAME);
    game.play(15);
    const [snapshot, bytes] = [states.save(), states.toBytes()];
    const later = game.play(30).log.slice(15);
    const hash = states.hash();
    states.restore(snapshot);
    expect([game.play(30).log.slice(45), states.hash()]).toEqual([later, hash]);

    const other = started(GAME);
    other.states.load(bytes);
    expect([other.game.play(30).log, other.states.hash()]).toEqual([later, hash]);
  });

  it("takes up music and loops where they stand, after a load", () => {
    const source = `local song = sfx.sequence(0)
      song.generate({ bpm = 900, drum_instrument = 4 })
      song.play()
      sound.play({ wave = "sine", duration = 0.13, loop = true, pan = -0.5 })`;
    const [whole, rest] = [new Listener(), new Listener()];
    const first = started(source, { sound: whole });
    first.game.play(20);
    const second = started(source, { sound: rest });
    second.states.load(first.states.toBytes());
    second.game.console.resumeOutput();
    for (const { game } of [first, second]) game.play(20);
    expect(peak(rest.channel())).toBeGreaterThan(0.2);
    expect(largestDifference(rest.channel(), whole.channel().subarray(20 * SAMPLES_PER_TICK))).toBeLessThan(1e-4);
  });

  it("is the same however many frames have played sounds", () => {
    const source = `function _init() long = sound.play({ duration = 9 }) end
      function _draw(alpha) sound.play({ duration = 9 }) sound.note("C4") sfx.instrument(1) end`;
    const hashAfter = (frames) => {
      const { game, states } = started(source);
      game.tick();
      for (let frame = 0; frame < frames; frame++) game.console.draw(1);
      return states.hash();
    };
    expect(hashAfter(200)).toBe(hashAfter(0));
  });

  it("refuses a bank or a source that the device could not work with", () => {
    const damaged = (damage) => {
      const bank = copyOf(stockBank());
      damage(bank);
      return isBank(bank);
    };
    expect(damaged((bank) => Object.assign(bank, { author: "kept" }))).toBe(true);
    expect(damaged((bank) => bank.instruments[0].modulations.pop())).toBe(false);
    expect(damaged((bank) => Object.assign(bank.instruments[0], { harmonics: Array(9999).fill(1) }))).toBe(false);
    expect(damaged((bank) => Object.assign(bank.sequences[0].tracks[0].beats[0], { note: "H9" }))).toBe(false);
    expect([{ kind: "effects", index: "length" }, { kind: "bank" }, null].filter(isSource)).toEqual([]);
  });
});
