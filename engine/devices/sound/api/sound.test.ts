import { describe, expect, test } from "vitest";
import { cartridgeOf, loadGame, TIERS } from "../../../../tooling/testing/game.ts";
import { soft } from "../../../../tooling/testing/reference-synth.ts";
import { frequencyOf, Listener, largestDifference, peak } from "../../../../tooling/testing/sound.ts";
import { codeSwapper } from "../../../lua/reload/swapper.ts";
import { MAX_SOUNDS } from "../jukebox.ts";
import { renderPiece } from "../offline.ts";

const TICK = 735;
const STEP = 1.5 / 32_767;
const note = (name, beat = 0, duration = 1) => ({ note: name, beat, duration, volume: 1 });
/** Effect 0 is 30 ticks of A4, release included. Sequence 0 holds A4, and sequence 1 A5. */
const BANK = {
  instruments: [
    { index: 0, sustain: 1, release: 0.25, harmonics: [1] },
    { index: 1, sustain: 1, harmonics: [0.1], modulations: [] },
    { index: 2, wave: "NOISE", sustain: 1, harmonics: [1] },
  ],
  musicalBars: [
    { index: 0, instrumentIndex: 0, tempo: 240, beats: [note("A4")] },
    { instrumentIndex: 0 },
    { index: 2, instrumentIndex: 2, tempo: 1200, beats: [note("C6"), note("C6", 0.5)] },
    { index: 3, instrumentIndex: 16, beats: [note("A4")] },
  ],
  sequences: ["A4", "A5"].map((name, index) => ({
    index,
    tempo: 600,
    tracks: [{ instrumentIndex: 1, beats: [note(name)] }],
  })),
};
const withBank = (bank = BANK) => ({ manifest: { sound: "game.sfx" }, files: { "game.sfx": JSON.stringify(bank) } });

describe.each(TIERS)("%s", (tier) => {
  /** `script` gives the Lua to run in each tick, from 1. */
  function listen(script, frames, more = {}) {
    const sound = Object.assign(new Listener(), more);
    const steps = Object.entries(script).map(([tick, lua]) => `if tick == ${tick} then ${lua} end`);
    const source = `log = console.log tick = 0 function _update() tick = tick + 1 ${steps.join(" ")} end`;
    const game = loadGame(source, { tier, sound, ...withBank() }).play(frames);
    return { game, source, sound, log: game.log, left: sound.channel("left"), right: sound.channel("right") };
  }
  const logOf = (lua) => listen({ 1: lua }, 1).log;
  const errorOf = (lua) => loadGame(`function _update() ${lua} end`, { tier, ...withBank() }).tick().error;
  const ticks = (samples, from, to) => samples.subarray((from - 1) * TICK, to * TICK);

  test("a sound starts with its tick, and is playing for as many ticks as it lasts", () => {
    const { left, log, game } = listen({ 3: "h = sound.sfx(0)", 32: "log(h.playing)", 33: "log(h.playing)" }, 40);
    const expected = renderPiece(game.console.cartridge.sound.effects[0]);
    expect(largestDifference(left, [...new Array(2 * TICK).fill(0), ...expected])).toBeLessThan(STEP);
    expect(log).toEqual(["true", "false"]);
  });

  test("with no output at all, a game sees the same", () => {
    const { source, log } = listen(
      { 1: "h = sound.sfx(0, false, { pitch = 2 })", 15: "log(h.playing)", 16: "log(h.playing)" },
      16,
    );
    expect(log).toEqual(["true", "false"]);
    expect(loadGame(source, { tier, ...withBank() }).play(16).log).toEqual(log);
  });

  test("a loop plays until it is cut, which may be repeated, with a colon too", () => {
    const { left, log } = listen(
      { 1: "h = sound.sfx(0, true)", 65: "log(h.playing) h:stop() h.stop() log(h.playing)" },
      70,
    );
    expect(log).toEqual(["true", "false"]);
    expect(peak(ticks(left, 64, 64))).toBeCloseTo(0.5, 2);
    expect(peak(ticks(left, 65, 70))).toBe(0);
  });

  test("music that may have started late can still be stopped once its ticks are up", () => {
    const sent = [];
    const source = `local h = sfx.sequence(0).play() function _update() if not h.playing then h.stop() end end`;
    const sound = { beginTick() {}, send: ({ kind }) => sent.push(kind) };
    loadGame(source, { tier, sound, ...withBank() }).play(240);
    expect(sent).toEqual(["play", "stop"]);
  });

  test("sound.music mirrors sound.sfx", () => {
    const { left, log } = listen(
      { 1: "log(sound.music(1).playing, sound.music(9).playing, (pcall(sound.music, 0, 1)))" },
      10,
    );
    expect(log).toEqual(["true false false"]);
    expect(frequencyOf(left)).toBeCloseTo(880, 0);
  });

  test("what has no samples, or an instrument outside the bank, does not play", () => {
    const lua =
      "log(sound.sfx(1, true).playing, sfx.sfx(1).play().playing, sound.sfx(3).playing, sfx.sfx(3).instrument)";
    expect(logOf(lua)).toEqual(["false false false nil"]);
  });

  test("sound.sfx plays the file as loaded, and play() the edits", () => {
    const edit = "sfx.sfx(0).set_note({ note = 'A5', beat = 0, duration = 1, unique = true })";
    expect(frequencyOf(listen({ 1: `${edit} sound.sfx(0)` }, 10).left)).toBeCloseTo(440, 0);
    expect(frequencyOf(listen({ 1: `${edit} sfx.sfx(0).play()` }, 10).left)).toBeCloseTo(880, 0);
  });

  test("a sequence's object keeps its first version until it is invalidated", () => {
    const edit = "s = sfx.sequence(0) s.play().stop() s.track(0).set_note({ beat = 0, note = 'A3' })";
    expect(frequencyOf(listen({ 1: `${edit} s.play()` }, 10).left)).toBeCloseTo(440, 0);
    expect(frequencyOf(listen({ 1: `${edit} s.invalidate() s.play()` }, 10).left)).toBeCloseTo(220, 0);
  });

  test("noise is the same on every play", () => {
    const { left } = listen({ 1: "sfx.sfx(2).play()", 11: "sfx.sfx(2).play()" }, 20);
    expect(peak(left)).toBeGreaterThan(0.05);
    expect(ticks(left, 11, 20)).toEqual(ticks(left, 1, 10));
  });

  describe("held notes", () => {
    test("sum through the soft limit, and a ninth drops the oldest", () => {
      const hold = (count) => `for i = ${count} do sound.note(notes.note(50 + i), 1) end`;
      expect(peak(listen({ 1: "sound.note('A4')" }, 5).left)).toBeCloseTo(soft(0.5), 3);
      expect(listen({ 1: hold("1, 9") }, 5).left).toEqual(listen({ 1: hold("2, 9") }, 5).left);
      expect(listen({ 1: hold("2, 9") }, 5).left).not.toEqual(listen({ 1: hold("3, 9") }, 5).left);
    });

    test("stopping one that is not held is silent, and starting one again releases the first", () => {
      expect(peak(listen({ 1: "sfx.instrument(0).note_off('A4')" }, 5).left)).toBe(0);
      const { left } = listen({ 1: "sound.note('A4', 1)", 4: "h = sound.note('A4', 1)", 8: "h.stop()" }, 10);
      expect(peak(ticks(left, 5, 7))).toBeCloseTo(soft(0.05), 3);
      expect(peak(ticks(left, 9, 10))).toBe(0);
    });

    test("follow edits to their instrument", () => {
      const edit = "local h = sfx.instrument(1).harmonics h[1] = 0 h[2] = 0.5";
      const { left } = listen({ 1: "sfx.instrument(1).note_on('A4')", 6: edit }, 10);
      expect([frequencyOf(ticks(left, 1, 5)), frequencyOf(ticks(left, 6, 10))].map(Math.round)).toEqual([440, 880]);
    });
  });

  test("edits that crash Tiny, or are lost there", () => {
    const log = logOf(`
      log(sfx.instrument("unknown", true), sfx.instrument(16, true), sfx.instrument(0).name)
      local bare = sfx.instrument(1)
      bare.harmonics[5] = 0.5
      log(bare.harmonics[4], bare.harmonics[5], bare.sweep.sweep, bare.vibrato.active)
      sfx.sequence(0).generate({})
      log(sfx.sequence(0).track(3).beats[1].note, (pcall(notes.note, 108)), (pcall(notes.note, -1)))`);
    expect(log).toEqual(["nil nil Instrument 0", "0 0.5 440 false", "C2 false false"]);
  });

  test("save and export go to the host, and do nothing without one", () => {
    const written = [];
    const files = {
      saveBank: (bank) => written.push(bank.musicalBars[0].name),
      exportPiece: ({ length }) => written.push(length),
    };
    const lua = "sfx.sfx(0).name = 'été' log(select('#', sfx.save()), select('#', sfx.sfx(0).export()))";
    expect(listen({ 1: lua }, 1, { files }).log).toEqual(["0 0"]);
    expect(written).toEqual(["été", 30 * TICK]);
    expect(logOf(lua)).toEqual(["0 0"]);
  });

  describe("in play", () => {
    test("sound.play needs no file, and ends by itself", () => {
      const sound = new Listener();
      const source = `function _init() h = sound.play{ wave = "square", note = "C5", duration = 0.1 } end
        function _update() console.log(h.playing) end`;
      const { log } = loadGame(source, { tier, sound }).play(12);
      expect(log.indexOf("false")).toBe(8);
      expect(Math.abs(frequencyOf(sound.channel().subarray(200, 4400)) - 523.25)).toBeLessThan(2);
      expect(peak(ticks(sound.channel(), 9, 12))).toBe(0);
    });

    test("a sweep is heard at its stated rate, and a fall never gets loud", () => {
      const { left } = listen({ 1: "sound.play{ wave = 'sine', frequency = 400, sweep = 1000, duration = 1 }" }, 60);
      expect(Math.abs(frequencyOf(ticks(left, 30, 31)) - 900)).toBeLessThan(5);
      expect(
        peak(listen({ 1: "sound.play{ wave = 'triangle', sweep = -90000, duration = 0.5 }" }, 40).left),
      ).toBeLessThan(0.26);
    });

    test("volume, pitch and pan are set at the start and changed through the handle", () => {
      const change = "h.pan = sound.pan(64) h.pitch = 2 h.volume = 1 log(h.pan, h.pitch, h.volume)";
      const { left, right, log } = listen({ 1: "h = sound.sfx(0, false, { volume = 0.5, pan = -1 })", 5: change }, 8);
      expect([left, right].map((side) => peak(ticks(side, 1, 4)).toFixed(2))).toEqual(["0.25", "0.00"]);
      expect([left, right].map((side) => peak(ticks(side, 6, 8)).toFixed(2))).toEqual(["0.00", "0.50"]);
      expect(frequencyOf(ticks(right, 6, 8))).toBeCloseTo(880, 0);
      expect(log).toEqual(["1 2 1"]);
    });

    test("pan comes from a position", () => {
      const lua =
        "log(sound.pan(0), sound.pan(32), sound.pan(48), sound.pan(900), sound.pan(450, 500, 100), sound.pan(1, 1, 0))";
      expect(logOf(lua)).toEqual(["-1 0 0.5 1 -0.5 0"]);
    });

    test("a cross-fade ends the old music and leaves effects alone", () => {
      const script = {
        1: "old = sound.music(0, true) hum = sound.sfx(0, true, { volume = 0 })",
        11: "new = sound.crossfade(1, 0.5)",
        40: "log(old.playing)",
        41: "log(old.playing, new.playing, hum.playing)",
        51: "new.fade(0, 0.1)",
      };
      const { left, log } = listen(script, 60);
      expect(log).toEqual(["true", "false true true"]);
      expect([ticks(left, 1, 10), ticks(left, 42, 50)].map((part) => Math.round(frequencyOf(part)))).toEqual([
        440, 880,
      ]);
      expect(peak(ticks(left, 59, 60))).toBe(0);
    });

    test("one sound too many stops the oldest one-shot, not the music", () => {
      const fill = `m = sound.music(0, true) first = sound.sfx(0) for i = 3, ${MAX_SOUNDS} do sound.sfx(0) end`;
      expect(logOf(`${fill} log(first.playing) sound.sfx(0) log(first.playing, m.playing)`)).toEqual([
        "true",
        "false true",
      ]);
    });

    test.each([
      ["sound.play{ wave = 'sqare' }", "wave: sine, square, triangle, saw, pulse, noise or drum expected, got 'sqare'"],
      ["sound.play{ note = 'C#5' }", "note: a note name from 'C0' to 'B8', such as 'Fs4', expected, got 'C#5'"],
      ["sound.play{ duration = {} }", "duration: number expected, got table"],
      ["sound.music('theme.mid')", `'theme.mid' is not listed under "audio" or "music" in _tiny.json`],
      ["sfx.sfx(0).set_note{ note = 'C4', beat = 1e9 } sfx.sfx(0).play()", "too long (the limit is 3600 seconds)"],
    ])("%s is an error", (lua, message) => {
      expect(errorOf(lua)).toContain(message);
    });
  });
});

describe("reloading", () => {
  const KEEPS = `function _init() h = sound.music(0, true) sfx.sfx(0).name = "edited" voice = sfx.instrument(0) end
    function _update() console.log(h.playing, sfx.sfx(0).name, voice.release) end`;

  function started(source) {
    const sound = new Listener();
    const game = loadGame(source, { sound, codeSwapper, ...withBank() }).play(5);
    return { game, since: (tick) => sound.channel().subarray(tick * TICK) };
  }

  test("a reload that keeps the game going stops nothing, and its top level is not heard", () => {
    const { game, since } = started(KEEPS);
    game.console.reload(cartridgeOf(`sound.sfx(0) sound.note("C3") if h then h.stop() end ${KEEPS}`, withBank()));
    expect(game.play(5).log.at(-1)).toBe("true edited 0.25");
    const undisturbed = started(KEEPS);
    undisturbed.game.play(5);
    expect(largestDifference(since(0), undisturbed.since(0))).toBe(0);
  });

  test("a changed sound file is heard at once in the music, and seen through old handles", () => {
    const { game, since } = started(KEEPS);
    const changed = structuredClone(BANK);
    changed.sequences[0].tracks[0].beats[0].note = "A3";
    changed.instruments[0].release = 1;
    game.console.reload(cartridgeOf(KEEPS, withBank(changed)));
    expect(game.play(10).log.at(-1)).toBe("true SFX 0 1");
    expect(frequencyOf(since(6))).toBeCloseTo(220, 0);
  });

  test("a reload that restarts the script stops music and held notes", () => {
    const state = "function _getState() return {} end function _setState() end function _update() end";
    const { game, since } = started(`function _init() sound.music(0, true) sound.note("C4") end ${state}`);
    game.console.reload(cartridgeOf(state, withBank()));
    game.play(5);
    expect(peak(since(0))).toBeGreaterThan(0.1);
    expect(peak(since(6))).toBe(0);
  });

  test("a sound from the next script's _init starts with that script's first tick", () => {
    const sound = new Listener();
    const files = { "next.lua": "function _init() sound.play{} end" };
    const manifest = { scripts: ["game.lua", "next.lua"] };
    loadGame("function _update() tiny.exit(1) end", { sound, manifest, files }).play(3);
    expect(Math.floor(sound.channel().findIndex((sample) => sample !== 0) / TICK)).toBe(1);
  });

  test("sounds and edits outlast tiny.exit", () => {
    const sound = new Listener();
    const { manifest, files } = withBank();
    const game = loadGame("function _update() sound.music(0) sfx.sfx(0).name = 'kept' tiny.exit(1) end", {
      sound,
      manifest: { ...manifest, scripts: ["game.lua", "next.lua"] },
      files: { ...files, "next.lua": "function _update() console.log(sfx.sfx(0).name) end" },
    }).play(10);
    expect(game.log.at(-1)).toBe("kept");
    expect(frequencyOf(sound.channel().subarray(5 * TICK))).toBeCloseTo(440, 0);
  });
});
